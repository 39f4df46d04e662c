"""From a net's estimate to each player's chance to win, as its own games bore that out."""

from typing import NamedTuple

import numpy as np

KNOTS = (-1.0, -0.9, -0.7, -0.45, -0.2, 0.0, 0.2, 0.45, 0.7, 0.9, 1.0)  # estimates


class Chances(NamedTuple):
    """How often each player went on to win from an estimate at each of the KNOTS."""

    first: tuple[float, ...]
    second: tuple[float, ...]

    def at(self, estimate: float) -> tuple[float, float]:
        """Both players' chances. What they leave is the chance of a draw."""
        first, second = (round(float(np.interp(estimate, KNOTS, row)), 3) for row in self)
        return first, min(second, round(1 - first, 3))
