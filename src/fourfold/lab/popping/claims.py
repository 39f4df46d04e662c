"""The published figures, and how each is tested against ours."""

import math
from typing import NamedTuple

import numpy as np

from fourfold.lab.experiment import Row
from fourfold.lab.intervals import Estimate, Z, moments
from fourfold.lab.popping.findings import Pair
from fourfold.lab.report import Report

GAMES = 400
STANDARD_PLIES, POP_OUT_PLIES, POPS = 20.8, 29.5, 6.8
CENTRE, CENTRE_WINS, CENTRE_DRAWS, CENTRE_GAMES = "4", 5, 2, 7
POPPER_PLIES = 21  # Pekkala, 2014


class Comparison(NamedTuple):
    """`margin` is how far from ours the mean of 400 games falls, 19 times in 20."""

    published: float
    ours: float
    margin: float

    @property
    def within(self) -> bool:
        return abs(self.published - self.ours) <= self.margin


def compare_mean(published: float, report: Report, histogram: str) -> Comparison:
    _, mean, deviation = moments(dict(report[histogram]))
    return Comparison(published, mean, Z * deviation / math.sqrt(GAMES))


def compare_growth(without: Comparison, with_pops: Comparison) -> Comparison:
    """The ratio of two means, less 1. Their relative errors add in quadrature."""
    ratio = with_pops.ours / without.ours
    margin = ratio * math.hypot(without.margin / without.ours, with_pops.margin / with_pops.ours)
    return Comparison(with_pops.published / without.published - 1, ratio - 1, margin)


def chance_of_no_full_board(report: Report) -> float:
    return float((1 - report["full_boards"] / report["games"]) ** GAMES)


def lead(row: Row, other: Row) -> Estimate:
    """How much higher the first player's score is in `row`, by Newcombe's method."""
    gap = row["first_score"] - other["first_score"]

    def reach(own_end: str, other_end: str) -> float:
        return math.hypot(
            row["first_score"] - row[own_end], other["first_score"] - other[other_end]
        )

    low, high = "first_score_low", "first_score_high"
    return Estimate(gap, gap - reach(low, high), gap + reach(high, low))


def gain_from_popping(pair: Pair) -> Estimate:
    return lead(pair.pop_out.summary, pair.standard.summary)


def centre_and_rival(report: Report) -> tuple[Row, Row]:
    """The rows of the centre, and of the best other first move."""
    rows = {row["first_move"]: row for row in report.rows[:-1]}
    centre = rows.pop(CENTRE)
    return centre, max(rows.values(), key=lambda row: row["first_score"])


def chance_of_the_centres_record(centre: Row) -> float:
    """That seven games, at our rates of wins and draws, score as well as those published."""
    one_game = np.array([centre["second_wins"], centre["draws"], centre["first_wins"]])
    half_points = np.polynomial.polynomial.polypow(one_game / centre["games"], CENTRE_GAMES)
    return float(half_points[2 * CENTRE_WINS + CENTRE_DRAWS :].sum())
