"""Elo ratings for several players at once, by the Bradley-Terry model."""

import math
from collections.abc import Mapping

import numpy as np

from fourfold.lab.intervals import Estimate, Z, moments

_ELO = 400 / math.log(10)
_POINTS = 4  # half-points in a pair of games
_NEWTON_STEPS = 200


def ratings(players: int, meetings: Mapping[tuple[int, int], Mapping[int, int]]) -> list[Estimate]:
    """Ratings that average 0. `meetings[a, b]` counts the pairs of games by a's half-points.

    Each meeting gains half a drawn pair, so that a clean sweep has a finite rating. The intervals
    come from the spread of the pairs' results, padded as in `intervals.score`.
    """
    signs = np.zeros((len(meetings), players))
    pairs, shares, spreads = np.zeros((3, len(meetings)))
    for row, ((a, b), counts) in enumerate(meetings.items()):
        signs[row, [a, b]] = 1, -1
        pairs[row] = sum(counts.values()) + 0.5
        won = sum(points * count for points, count in counts.items()) / _POINTS
        shares[row] = (won + 0.25) / pairs[row]
        padded = {**counts, 0: counts.get(0, 0) + 2, _POINTS: counts.get(_POINTS, 0) + 2}
        _, mean, deviation = moments(padded)
        spreads[row] = deviation**2 / (mean * (_POINTS - mean))  # 1 if every pair is 2-0 or 0-2
    strengths = np.zeros(players)
    for _ in range(_NEWTON_STEPS):
        expected = 1 / (1 + np.exp(-signs @ strengths))
        weights = pairs * expected * (1 - expected)
        inverse = np.linalg.pinv(signs.T * weights @ signs, 1e-12)
        step = inverse @ signs.T @ (pairs * (shares - expected))
        strengths += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-9:
            break
    margins = Z * np.sqrt(np.diag(inverse @ (signs.T * (weights * spreads) @ signs) @ inverse))
    return [
        Estimate(*(round(float(_ELO * x), 3) for x in (value, value - margin, value + margin)))
        for value, margin in zip(strengths, margins, strict=True)
    ]
