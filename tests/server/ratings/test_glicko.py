import pytest

from fourfold.server.ratings.glicko import Rating


def test_glickmans_worked_example():
    games = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    rating, deviation, volatility = Rating(1500, 200, 0.06).after(games)
    assert (rating, deviation) == pytest.approx((1464.06, 151.52), abs=0.01)
    assert volatility == pytest.approx(0.05999, abs=1e-5)


def test_an_upset_raises_the_volatility():
    assert Rating(1200, 40).after([(Rating(2200, 40), 1)]).volatility > 0.06


def test_idle_weeks_make_a_rating_less_sure_but_no_less_than_a_newcomers():
    settled = Rating(1800, 60)
    assert settled.idle(0) == settled
    assert settled.idle(1) == pytest.approx((1800, 60.9, 0.06), abs=0.01)
    assert settled.idle(10_000) == (1800, 350, 0.06)
