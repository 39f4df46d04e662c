"""Glicko-2, after Mark Glickman's "Example of the Glicko-2 system", and its numbered steps."""

import math
from collections.abc import Sequence
from typing import NamedTuple

TAU = 0.5  # how fast volatility may change
PROVISIONAL_ABOVE = 110.0
_SCALE = 173.7178
_TOLERANCE = 1e-6


class Rating(NamedTuple):
    rating: float = 1500.0
    deviation: float = 350.0
    volatility: float = 0.06

    @property
    def provisional(self) -> bool:
        return self.deviation > PROVISIONAL_ABOVE

    def idle(self, periods: int) -> "Rating":
        """The rating after so many periods without a game: the same, but less sure."""
        grown = math.hypot(self.deviation, _SCALE * self.volatility * math.sqrt(periods))
        return self._replace(deviation=min(grown, Rating().deviation))

    def after(self, results: Sequence[tuple["Rating", float]]) -> "Rating":
        """The rating after one period's games: each opponent, with 1, 0.5 or 0 points."""
        phi = self.deviation / _SCALE  # 2
        information = surprise = 0.0
        for opponent, points in results:  # 3 and 4
            weight = 1 / math.sqrt(1 + 3 * (opponent.deviation / _SCALE / math.pi) ** 2)
            expected = 1 / (1 + math.exp(-weight * (self.rating - opponent.rating) / _SCALE))
            information += weight**2 * expected * (1 - expected)
            surprise += weight * (points - expected)
        volatility = _volatility(self.volatility, phi, 1 / information, surprise / information)
        new_phi = 1 / math.sqrt(1 / (phi**2 + volatility**2) + information)  # 6 and 7
        return Rating(self.rating + _SCALE * new_phi**2 * surprise, _SCALE * new_phi, volatility)


def _volatility(sigma: float, phi: float, variance: float, delta: float) -> float:
    """Step 5: finds the root of `f` by the Illinois method."""
    start, spread = math.log(sigma**2), phi**2 + variance

    def f(x: float) -> float:
        grown = spread + math.exp(x)
        return math.exp(x) * (delta**2 - grown) / (2 * grown**2) - (x - start) / TAU**2

    a, b = start, math.log(delta**2 - spread) if delta**2 > spread else start - TAU
    while delta**2 <= spread and f(b) < 0:
        b -= TAU
    f_a, f_b = f(a), f(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        a, f_a = (b, f_b) if f_c * f_b <= 0 else (a, f_a / 2)
        b, f_b = c, f_c
    return math.exp(a / 2)
