"""How much a search may spend."""

import math
from dataclasses import dataclass
from numbers import Integral, Real

from fourfold.rules.errors import FourfoldError, quoted

TABLE_MB = 64  # a solver's table, unless the engine is given another size


@dataclass(frozen=True, slots=True)
class Limit:
    """The search ends at the first of these that it reaches. `Limit()` sets no bound.

    `plies` alone is a search to that fixed depth. Only `seconds` depends on the machine; time
    spent compiling is not counted.
    """

    seconds: float | None = None
    nodes: int | None = None
    plies: int | None = None

    def __post_init__(self) -> None:
        if self.seconds is not None and not _is_positive(self.seconds, Real):
            raise FourfoldError(f"seconds must be a number above 0, not {quoted(self.seconds)}")
        for name, count in (("nodes", self.nodes), ("plies", self.plies)):
            if count is not None:
                check_count(name, count)


def check_count(name: str, count: int, most: int | None = None) -> None:
    if not _is_positive(count, Integral):
        raise FourfoldError(f"{name} must be a whole number from 1, not {quoted(count)}")
    if most is not None and count > most:
        raise FourfoldError(f"{name} must be {most:,} at most, not {quoted(count)}")


def _is_positive(number: object, kind: type) -> bool:
    if isinstance(number, bool) or not isinstance(number, Real) or not isinstance(number, kind):
        return False
    return not number <= 0 and number < math.inf
