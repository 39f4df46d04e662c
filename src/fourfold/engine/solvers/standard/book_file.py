"""The scores of 7x6 positions with 12 discs, from the `bitbully-databases` package.

Its file is a sorted run of five-byte records, which is searched where it lies:

- A position, as a big-endian signed 32-bit number. Each column, from the left, gives its discs from
  the floor (10 for the first player's, 11 for the second's) and then a 0. One more 0 ends it.
- A signed byte: 0 for a draw, or 100 less the plies to the end, negative if the mover loses.

It holds one of each pair of mirror images. Positions that it lacks are searched.
"""

import bisect
import functools

import numpy as np
from bitbully_databases import BitBullyDatabases  # type: ignore[import-untyped]
from numpy.typing import NDArray

from fourfold.engine.solvers.standard.scores import UNKNOWN, win_score
from fourfold.rules import Bits, Grid
from fourfold.rules.errors import FourfoldError

BOOK_EMPTIES = 42 - 12
RECORDS = 4_200_899
RECORD_BYTES = 5


@functools.cache
def mapped_book() -> NDArray[np.uint8]:
    return mapped_file("12-ply-dist", RECORDS * RECORD_BYTES)


def mapped_file(name: str, size: int) -> NDArray[np.uint8]:
    path = BitBullyDatabases.get_database_path(name)
    try:
        return np.memmap(path, np.uint8, "r", shape=size)
    except (OSError, ValueError) as error:
        raise FourfoldError(
            f"the opening book {path} is missing or cut short; reinstall bitbully-databases"
        ) from error


def encoded(grid: Grid, first: Bits, occupied: Bits) -> int:
    code = 0
    for column in range(grid.width):
        cell = grid.bit(column * grid.stride)
        while occupied & cell:
            code = code << 2 | (0b10 if first & cell else 0b11)
            cell <<= 1
        code <<= 1
    return code << 1


def stored_score(byte: int) -> int:
    if byte >= 128:
        return -win_score(BOOK_EMPTIES, 100 - (256 - byte))
    return win_score(BOOK_EMPTIES, 100 - byte) if byte else 0


def plain_book_score(grid: Grid, own: Bits, occupied: Bits) -> int:
    """The score of a position with 12 discs, or UNKNOWN, with nothing compiled."""
    book = mapped_book().data

    def code_at(start: int) -> int:
        return int.from_bytes(book[start : start + 4], signed=True)

    starts = range(0, len(book), RECORD_BYTES)
    for images in (own, occupied), (grid.mirrored(own), grid.mirrored(occupied)):
        code = int.from_bytes(encoded(grid, *images).to_bytes(4), signed=True)
        start = starts[bisect.bisect_right(starts, code, key=code_at) - 1]
        if code_at(start) == code:
            return stored_score(book[start + 4])
    return UNKNOWN
