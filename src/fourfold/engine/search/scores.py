"""The scale of the search. A score is from the side of the player to move.

-WIN ... -DECISIVE   -SURE ... 0 ... SURE   DECISIVE ... WIN
 a loss in n plies        estimates         a win in n plies, as WIN - n
"""

import math

WIN = 30_000
LONGEST_WIN = 250
DECISIVE = WIN - LONGEST_WIN
SURE = 20_000
INFINITE = WIN + 1

_SPREAD = 400
_NEARLY_ONE = 0.99


def as_estimate(score: int) -> float:
    """A score on the public scale, which stops short of -1 and 1."""
    return round(_NEARLY_ONE * math.tanh(score / _SPREAD), 3)


def as_score(estimate: float) -> int:
    """The score of an estimate, or of the nearest that there can be."""
    return round(_SPREAD * math.atanh(max(-_NEARLY_ONE, min(_NEARLY_ONE, estimate / _NEARLY_ONE))))
