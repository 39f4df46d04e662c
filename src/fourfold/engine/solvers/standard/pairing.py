"""Bounds without search, from strategies that pair the empty cells.

The *follower* answers each of the mover's discs in the cell paired with it. Counting rows from the
top, that gives the follower rows 1, 3, 5, ... of every column (Allis's *claimeven*):

    f f f f     f  the follower's, by answering on top
    m m m m     m  the mover's
    f b f b     b  the landing cell of a column with an odd number of empty cells
    m x m o

The `b` cells are paired with each other, and counted as the mover's. If even so the mover has no
line, the mover cannot win; and if the follower then has one, the follower wins.

With an odd number of empty cells, one `b` has no partner. The follower then needs a threat in such
a column, on one of the mover's rows (Allis's *odd threat*): answering on top there wins before the
column runs out.
"""

from fourfold.engine.compiled.intrinsics import popcount
from fourfold.engine.solvers.standard.scores import UNKNOWN
from fourfold.engine.solvers.standard.tactics import cells_above
from fourfold.rules import Bits, Grid
from fourfold.rules.grid import run_starts

MOST_WITHOUT_THREATS = 2  # the best score that a pairing proves for a follower with no threat yet
_ALTERNATE_ROWS = 0b1010_1010_1010  # of the tallest board, with its top row set
_MOST_ROWS = 12


def follower_rows(grid: Grid) -> Bits:
    """The top row, and every second row below it."""
    return grid.floor * (_ALTERNATE_ROWS >> (_MOST_ROWS - grid.height))


def mover_at_most(grid: Grid, mover: Bits, occupied: Bits, threats: Bits, empties: int) -> int:
    """An upper bound on the mover's score, or UNKNOWN.

    `threats` are the follower's. The mover must have no win at once.
    """
    empty = grid.cells ^ occupied
    rows = follower_rows(grid)
    unpaired = grid.landings(occupied) & rows
    claimed = (empty & rows) ^ unpaired
    if empties & 1:
        # Adding a landing cell to the empty cells clears its column.
        odd_threats = threats & ~rows & ~(empty + unpaired)
        if not odd_threats:
            # Answering on top stops every upright line, whatever the parity.
            return UNKNOWN if _has_lying_line(grid, mover | empty) else 0
        column = grid.columns(grid.feet(odd_threats & -odd_threats))
        claimed = (claimed & ~column) | (column & empty & ~rows)

    wins = threats & claimed
    unreached = cells_above(grid, wins)
    conceded = mover | (empty & ~(claimed | unreached))
    if _has_lying_line(grid, conceded) or run_starts(conceded, 1, grid.line):
        return UNKNOWN
    if wins:
        # The mover delays by filling all else, and keeps out of each threat's cell and its support.
        return -(popcount(unreached) >> 1) - popcount(wins & ~unreached)
    follower = occupied ^ mover
    if not grid.has_line(follower | claimed):
        return 0
    below_top = ~(grid.floor << (grid.height - 1))
    return -MOST_WITHOUT_THREATS if grid.has_line(follower | (claimed & below_top)) else -1


def _has_lying_line(grid: Grid, discs: Bits) -> bool:
    stride, line = grid.stride, grid.line
    return (
        run_starts(discs, stride - 1, line)
        | run_starts(discs, stride, line)
        | run_starts(discs, stride + 1, line)
    ) != 0
