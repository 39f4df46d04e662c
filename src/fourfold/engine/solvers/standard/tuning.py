"""Rebuilds `weights.json`: run `python -m fourfold.engine.solvers.standard.tuning`.

Each step solves one random 7x6 position twice, with all the weights nudged one way and then the
other, and moves them toward the side that took fewer nodes (Spall's SPSA). No clock is involved,
so a run repeats exactly.

Nodes are the target because fitting each position's best drop does worse: an order that is the same
from one position to the next makes the branches meet in the table.
"""

import math
import random
from collections.abc import Iterable

import numpy as np
from rich.progress import track

from fourfold.engine.budget import Budget
from fourfold.engine.limit import Limit
from fourfold.engine.solvers.standard.ordering import ROLES
from fourfold.engine.solvers.standard.positions import quiet_position
from fourfold.engine.solvers.standard.searcher import Searcher
from fourfold.engine.solvers.standard.shape import CLASSIC
from fourfold.engine.solvers.standard.weights import FEATURES, WEIGHTS_FILE, Weights, weights_text

STEPS = 40_000
_DISCS = range(10, 19)
_LIMIT = Limit(nodes=30_000)
_SMALL_SEARCH = 1_000  # added to both counts, so that trivial positions move nothing
_RATE = 0.12

# Where each weight starts, and how far it is nudged: less for a feature that counts many things.
_START = {
    "columns from the centre": (0, 8),
    "is in the centre": (0, 25),
    "row": (10, 6),
    "is on the follower's rows": (40, 25),
    "is on the floor": (0, 25),
    "is at the top": (0, 25),
    "new threats on the mover's rows": (180, 25),
    "new threats on the opponent's rows": (80, 25),
    "new threats above the opponent's": (-80, 25),
    "threatens to win at once": (-50, 35),
    "has one threat on another": (150, 25),
    "gives up the threat above": (-300, 35),
    "is two below a threat": (70, 25),
    "is below a threat": (50, 25),
    "safe replies": (-80, 8),
    "own open lines": (-10, 8),
    "own begun lines": (50, 8),
    "blocked open lines": (20, 8),
    "blocked strong lines": (30, 10),
    "opponent's open lines above": (30, 8),
    "opponent's strong lines above": (-20, 10),
}


def tuned_weights(rates: Iterable[float], seed: int = 1) -> Weights:
    """The weights after one step for each rate."""
    chance = random.Random(seed)
    searcher = Searcher(CLASSIC, table_bytes=0)
    start, nudges = np.array([[_START[feature]] * ROLES for feature in FEATURES]).transpose(2, 0, 1)
    weights = start.astype(float)
    for rate in rates:
        own, other = quiet_position(CLASSIC, chance.choice(_DISCS), chance)
        nudge = nudges * np.reshape(chance.choices((-1, 1), k=nudges.size), nudges.shape)
        costs = []
        for tried in (weights + nudge, weights - nudge):
            searcher.clear()
            searcher.order_by(tried.round().astype(np.int64))
            budget = Budget(_LIMIT)
            searcher.bounds(own, other, budget)
            costs.append(budget.nodes + _SMALL_SEARCH)
        weights -= rate * math.log(costs[0] / costs[1]) * nudge
    tuned: Weights = weights.round().astype(np.int64)
    return tuned


def falling_rates(steps: int) -> list[float]:
    return [_RATE * (1 - step / steps) for step in range(steps)]


if __name__ == "__main__":
    text = weights_text(tuned_weights(track(falling_rates(STEPS), "Tuning")))
    WEIGHTS_FILE.write_text(text, encoding="utf-8")
