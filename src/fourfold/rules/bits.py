"""Sets of cells, or of moves, as the bits of one integer."""

from collections.abc import Iterator
from typing import Annotated

# A Python integer here, and a 64- or 128-bit word once compiled. Only the word wraps round,
# so mask with the board after `~`, `+` and `<<`.
Bits = Annotated[int, "bits"]


def indexes(bits: Bits) -> Iterator[int]:
    """The places of the set bits, lowest first."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest
