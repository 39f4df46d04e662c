"""Which drop to try first: a weighted sum of what it does to threats and to open lines.

The order changes only how long a search takes. Each of four *roles* has its own weights: the mover
must win or only hold out, with an even or an odd number of cells empty.
"""

from fourfold.engine.compiled.intrinsics import lowest_index, popcount
from fourfold.engine.compiled.memory import WORD_BYTES, Address, peek, peek_bits
from fourfold.engine.solvers.standard.pairing import follower_rows
from fourfold.engine.solvers.standard.tactics import cells_above, safe_drops
from fourfold.rules import Bits, Grid
from fourfold.rules.grid import run_starts

# In the order in which `drop_rank` reads their weights.
DROP_FEATURES = (
    "new threats on the mover's rows",
    "new threats on the opponent's rows",
    "new threats above the opponent's",
    "threatens to win at once",
    "has one threat on another",
    "gives up the threat above",
    "is two below a threat",
    "is below a threat",
    "safe replies",
    "own open lines",
    "own begun lines",
    "blocked open lines",
    "blocked strong lines",
    "opponent's open lines above",
    "opponent's strong lines above",
)
ROLES = 4
MOST_CELLS = 128

# The ordering's memory: for each role a weight a cell and then a weight a feature; after the
# roles, the lines through each cell.
ROLE_WORDS = MOST_CELLS + len(DROP_FEATURES)
LINES_WORDS = 6
ORDERING_WORDS = ROLES * ROLE_WORDS + MOST_CELLS * LINES_WORDS

# A set of lying lines, by their lowest cells: the falling, the level and the rising ones.
Lines = tuple[Bits, Bits, Bits]
# The mover's open and begun lines, and the opponent's open and strong ones. An open line has none
# of the other side's discs; a begun one also has a disc, and a strong one two.
Prospects = tuple[Lines, Lines, Lines, Lines]


def packed_lines(grid: Grid, falling: Bits, level: Bits, rising: Bits) -> Lines:
    """Where they can't collide, as on 7x6, all go in the first word, to be counted at once."""
    span = (grid.width - grid.line + 1) * grid.stride
    if grid.height <= 2 * (grid.line - 1) and 2 * span <= 64:
        return falling | rising | level << span, level & 0, level & 0
    return falling, level, rising


def prospects_of(grid: Grid, own: Bits, other: Bits) -> Prospects:
    falling = _prospects_along(grid, own, other, grid.stride - 1)
    level = _prospects_along(grid, own, other, grid.stride)
    rising = _prospects_along(grid, own, other, grid.stride + 1)
    return (
        packed_lines(grid, falling[0], level[0], rising[0]),
        packed_lines(grid, falling[1], level[1], rising[1]),
        packed_lines(grid, falling[2], level[2], rising[2]),
        packed_lines(grid, falling[3], level[3], rising[3]),
    )


def drop_rank(
    grid: Grid,
    ordering: Address,
    role: int,
    prospects: Prospects,
    occupied: Bits,
    own_threats: Bits,
    other_threats: Bits,
    drop: Bits,
    threats: Bits,
) -> int:
    """Higher is tried sooner. `threats` are the mover's after the drop."""
    cell = lowest_index(drop)
    rank = peek(ordering, role * ROLE_WORDS + cell)
    weights = ordering + (role * ROLE_WORDS + MOST_CELLS) * WORD_BYTES

    after = occupied | drop
    landings = grid.landings(after)
    fresh = threats & ~(own_threats | landings)
    rows = follower_rows(grid) if role & 1 else ~follower_rows(grid)
    rank += peek(weights, 0) * popcount(fresh & rows)
    rank += peek(weights, 1) * popcount(fresh & ~rows)
    rank += peek(weights, 2) * popcount(fresh & cells_above(grid, other_threats))
    rank += peek(weights, 3) * (threats & landings != 0)
    rank += peek(weights, 4) * (threats & (threats >> 1) != 0)
    rank += peek(weights, 5) * (drop & (own_threats >> 1) != 0)
    rank += peek(weights, 6) * (drop & (own_threats >> 2) != 0)
    rank += peek(weights, 7) * (drop & grid.columns(grid.feet(own_threats)) != 0)
    rank += peek(weights, 8) * popcount(safe_drops(grid, after, threats))

    through = ordering + (ROLES * ROLE_WORDS + cell * LINES_WORDS) * WORD_BYTES
    above = through + LINES_WORDS * WORD_BYTES
    rank += peek(weights, 9) * _count(prospects[0], through)
    rank += peek(weights, 10) * _count(prospects[1], through)
    rank += peek(weights, 11) * _count(prospects[2], through)
    rank += peek(weights, 12) * _count(prospects[3], through)
    rank += peek(weights, 13) * _count(prospects[2], above)
    return rank + peek(weights, 14) * _count(prospects[3], above)


def role_of(empties: int, goal: int) -> int:
    return 2 * (goal > 0) + (empties & 1)


def _prospects_along(grid: Grid, own: Bits, other: Bits, step: int) -> tuple[Bits, ...]:
    own_open = run_starts(grid.cells ^ other, step, grid.line)
    other_open = run_starts(grid.cells ^ own, step, grid.line)
    own_once, other_once, other_twice = own, other, other & 0
    for distance in range(1, grid.line):
        own_once |= own >> (distance * step)
        other_twice |= other_once & (other >> (distance * step))
        other_once |= other >> (distance * step)
    return own_open, own_open & own_once, other_open, other_open & other_twice


def _count(lines: Lines, among: Address) -> int:
    falling, level, rising = lines
    return (
        popcount(falling & peek_bits(falling, among, 0))
        + popcount(level & peek_bits(level, among, 2))
        + popcount(rising & peek_bits(rising, among, 4))
    )
