import math

import numpy as np
import pytest
from scipy import stats

from fourfold.lab import intervals


@pytest.mark.parametrize(("count", "size"), [(0, 400), (3, 1000), (20, 40), (7, 7)])
def test_a_share_has_wilsons_interval(count, size):
    expected = stats.binomtest(count, size).proportion_ci(method="wilson")
    assert intervals.share(count, size) == pytest.approx((count / size, *expected))


def test_a_mean_from_a_histogram():
    sample = [1] * 50 + [4] * 30 + [10] * 20
    expected = stats.norm.interval(0.95, 3.7, stats.sem(sample))
    assert intervals.mean({1: 50, 4: 30, 10: 20}) == pytest.approx((3.7, *expected))


def test_one_game_bounds_nothing():
    assert intervals.mean({21: 1}).columns("x") == {"x": 21, "x_low": None, "x_high": None}


@pytest.mark.parametrize(
    "odds", [(0.1, 0.1, 0.6, 0.1, 0.1), (0.02, 0, 0.08, 0, 0.9), (0.5, 0, 0, 0, 0.5)]
)
@pytest.mark.parametrize("pairs", [5, 40])
def test_a_scores_interval_covers_the_truth(odds, pairs):
    truth = np.dot(odds, range(5)) / 4
    matches = np.random.default_rng(1).multinomial(pairs, odds, 1000).tolist()
    scores = [intervals.score(dict(enumerate(counts)), 4) for counts in matches]
    assert all(score.low <= score.value <= score.high for score in scores)
    assert np.mean([score.low <= truth <= score.high for score in scores]) > 0.93


def test_elo():
    assert intervals.elo(intervals.Estimate(0.5, 0, 10 / 11)) == pytest.approx((0, -math.inf, 400))
