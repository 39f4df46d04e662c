"""Shows with no search that the mover cannot win, by pairing neighbouring columns.

In `pairing.py` the follower answers in the same column. Here two columns may be partners, by
Allis's rules:

- *baseinverse:* a disc on one's landing cell is answered on the other's.
- *lowinverse:* while both have an odd number of empty cells, a disc is answered on top, and the one
  that fills a column is answered in its partner.

Partners can end in several ways, whatever happens in the other columns. So a line is dead if some
column or pair denies it in all of its endings, and the mover cannot win if every line is dead.
That takes a millisecond, so it is asked of the position to be solved and not within the search.
"""

from collections.abc import Iterator
from functools import cache, reduce
from operator import or_

from fourfold.rules import Bits, Grid
from fourfold.rules.grid import run_starts


def mover_cannot_win(grid: Grid, mover: Bits, follower: Bits) -> bool:
    occupied = mover | follower
    if (grid.cells ^ occupied).bit_count() % 2:
        return False  # the follower would be left with a disc to place and nothing to answer
    columns = [grid.columns(grid.bit(x * grid.stride)) & ~occupied for x in range(grid.width)]

    def open_lines(cells: Bits, endings: list[Bits]) -> Bits:
        """The lines that the mover may get if all that is known is how these cells can end."""
        unknown = grid.cells & ~follower & ~cells
        return reduce(or_, (_lines_within(grid, unknown | ending) for ending in endings))

    @cache
    def ways_from(x: int) -> list[tuple[int, Bits]]:
        """Each way to defend column x: the columns that it takes, and the lines that it leaves."""
        ways = [(1, open_lines(columns[x], [_alone(columns[x])]))]
        if x + 1 < grid.width:
            a, b = columns[x : x + 2]
            ways += [(2, open_lines(a | b, endings)) for endings in _as_partners(a, b)]
        return ways

    def holds(x: int, lines: Bits) -> bool:
        if not lines or x == grid.width:
            return not lines
        return any(holds(x + taken, lines & left) for taken, left in ways_from(x))

    return holds(0, -1)


def holding_drop(grid: Grid, mover: Bits, other: Bits) -> int | None:
    """The column of a drop after which the opponent cannot win, if the pairings show one."""
    for x in sorted(range(grid.width), key=lambda x: abs(2 * x + 1 - grid.width)):
        cell = grid.landing(mover | other, grid.bit(x * grid.stride))
        if cell and mover_cannot_win(grid, other, mover | cell):
            return x
    return None


# A column is its empty cells, and an ending is those of them that the mover gets.


def _answered_on_top(column: Bits) -> Bits:
    return column & (column & -column) * 0b0101_0101_0101


def _alone(column: Bits) -> Bits:
    """An odd column's landing cell is paired with any other such, so the mover may get it."""
    landing = column & -column if column.bit_count() % 2 else 0
    return landing | _answered_on_top(column ^ landing)


def _as_partners(a: Bits, b: Bits) -> Iterator[list[Bits]]:
    """The endings of each way to pair these columns."""
    if not a or not b or (a | b).bit_count() % 2:
        return
    bases = a & -a, b & -b
    above = a ^ bases[0], b ^ bases[1]
    if a.bit_count() % 2:
        yield _lowinverse(a, b)
        yield [base | _alone(above[0]) | _alone(above[1]) for base in bases]
    else:
        yield [base | ending for base in bases for ending in _lowinverse(*above)]


def _lowinverse(a: Bits, b: Bits) -> list[Bits]:
    endings = []
    for filled, partner in (a, b), (b, a):
        taken = _answered_on_top(filled)
        while partner:
            answer = partner & -partner
            endings.append(taken | _answered_on_top(partner ^ answer))
            taken, partner = taken | answer, partner & ~(3 * answer)
    return endings


def _lines_within(grid: Grid, cells: Bits) -> Bits:
    """The lines' starts, with each direction's in a stretch of bits of its own."""
    steps = 1, grid.stride - 1, grid.stride, grid.stride + 1
    starts = (run_starts(cells, step, grid.line) for step in steps)
    return sum(found << place * grid.bit_count() for place, found in enumerate(starts))
