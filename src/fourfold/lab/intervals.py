"""Estimates with their 95% confidence intervals."""

import math
from collections.abc import Mapping
from statistics import NormalDist
from typing import NamedTuple

from fourfold.lab.experiment import Row

CONFIDENCE = 0.95
_QUANTILE = (1 + CONFIDENCE) / 2
Z = NormalDist().inv_cdf(_QUANTILE)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def columns(self, name: str) -> Row:
        """For a table. JSON has no infinity, so what is unbounded is None."""
        names = (name, f"{name}_low", f"{name}_high")
        return {n: x if math.isfinite(x) else None for n, x in zip(names, self, strict=True)}


def moments(histogram: Mapping[int, int]) -> tuple[int, float, float]:
    """The sample's size, mean and standard deviation. One value alone has no bound on that."""
    size = sum(histogram.values())
    average = sum(value * count for value, count in histogram.items()) / size
    squares = sum((value - average) ** 2 * count for value, count in histogram.items())
    return size, average, math.sqrt(squares / (size - 1)) if size > 1 else math.inf


def mean(histogram: Mapping[int, int]) -> Estimate:
    """By the normal approximation, which suits the thousands of games that chance plays."""
    size, average, deviation = moments(histogram)
    margin = Z * deviation / math.sqrt(size)
    return Estimate(average, average - margin, average + margin)


def share(count: int, size: int) -> Estimate:
    """Wilson's interval, which holds for rare events too."""
    centre = (count + Z**2 / 2) / (size + Z**2)
    margin = Z * math.sqrt(count * (size - count) / size + Z**2 / 4) / (size + Z**2)
    low, high = centre - margin if count else 0.0, centre + margin if count < size else 1.0
    return Estimate(count / size, low, high)


def score(points: Mapping[int, int], most: int) -> Estimate:
    """The share of the points won, from a histogram of results that run from 0 to `most`.

    The interval is Student's, after two results at each extreme have been added, as Agresti and
    Coull do for shares. Without them a clean sweep would claim certainty.
    """
    from scipy.special import stdtrit

    padded = {**points, 0: points.get(0, 0) + 2, most: points.get(most, 0) + 2}
    size, centre, deviation = moments(padded)
    margin = float(stdtrit(size - 1, _QUANTILE)) * deviation / math.sqrt(size)
    low, high = max(0, centre - margin), min(most, centre + margin)
    return Estimate(moments(points)[1] / most, low / most, high / most)


def elo(points: Estimate) -> Estimate:
    """The difference in rating that predicts this score."""
    return Estimate(
        *(400 * math.log10(x / (1 - x)) if 0 < x < 1 else (x - 0.5) * math.inf for x in points)
    )


def results(first: int, draws: int, second: int) -> Row:
    """The columns that describe some games from the first player's side."""
    counts = {"first_wins": first, "draws": draws, "second_wins": second}
    points = score({2: first, 1: draws, 0: second}, 2)
    return {"games": first + draws + second, **counts, **points.columns("first_score")}
