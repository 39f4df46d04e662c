"""Fits a net's chances to the results of its games."""

from collections.abc import Sequence

import numpy as np

from fourfold.engine.net.chances import KNOTS, Chances
from fourfold.rules import Player
from fourfold.training.matches import Sample

# Positions in one game share its result, so these are worth only a few games.
_PRIOR_POSITIONS = 5
_STIFFNESS = 15


def fitted_chances(samples: Sequence[Sample]) -> Chances:
    """For each player, the line through the KNOTS that fits best and never turns back.

    Where games are few it stays near the estimate's own meaning, with no draws.
    """
    knots, unit = np.array(KNOTS), np.eye(len(KNOTS))
    estimates = [estimate for sample in samples for estimate in sample.estimates]
    shares = np.array([np.interp(estimates, knots, row) for row in unit])
    bends = np.diff(np.diff(unit, axis=0) / np.diff(knots)[:, None], axis=0)
    costs = shares @ shares.T + _PRIOR_POSITIONS * unit + _STIFFNESS * bends.T @ bends

    def fitted(player: Player, sign: int) -> tuple[float, ...]:
        wins = np.array([s.winner == player for s in samples for _ in s.estimates], float)
        prior = _PRIOR_POSITIONS * (1 + sign * knots) / 2
        rising = np.linalg.solve(costs, shares @ wins + prior)[::sign]
        above, below = np.maximum.accumulate(rising), np.minimum.accumulate(rising[::-1])[::-1]
        # Only a proof is certain.
        return tuple(np.clip((above + below) / 2, 0.005, 0.99)[::sign].round(3).tolist())

    return Chances(fitted(Player.FIRST, 1), fitted(Player.SECOND, -1))
