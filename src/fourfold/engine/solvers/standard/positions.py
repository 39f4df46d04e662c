"""Random positions, for tuning and for tests."""

import random

from fourfold.engine.solvers.standard.tactics import safe_drops
from fourfold.rules import Bits, Grid
from fourfold.rules.bits import indexes


def quiet_position(grid: Grid, discs: int, chance: random.Random) -> tuple[Bits, Bits]:
    """The mover's and the opponent's discs, after random drops that allow no win at once."""
    while True:
        own = other = 0
        for _ in range(discs):
            occupied = own | other
            drops = safe_drops(grid, occupied, grid.threats(other, grid.cells ^ occupied))
            if not drops:
                break
            own, other = other, own | 1 << chance.choice(list(indexes(drops)))
        else:
            return own, other
