"""What the study measures."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple, TypeVar

from fourfold.engine.limit import Limit
from fourfold.engine.verdict import Verdict
from fourfold.game import Game
from fourfold.lab.opening_games import openings
from fourfold.lab.random_play import random_games
from fourfold.lab.report import Report
from fourfold.lab.running import RunOptions

Result = TypeVar("Result")

SEED = 1
DOUBLE_FOUR_RULES = ("opponent", "popper")


@dataclass(frozen=True)
class Plan:
    """`rounds` gives each strength's games from every opening; the stronger cost more."""

    random_games: int = 1_000_000
    rounds: dict[str, int] = field(
        default_factory=lambda: {"easy": 20, "medium": 20, "depth=7": 10, "depth=10": 4}
    )
    nodes: int = 200_000_000


class Pair(NamedTuple):
    """One experiment, without pops and with them."""

    standard: Report
    pop_out: Report


class Findings(NamedTuple):
    plan: Plan
    random: Pair
    openings: dict[str, Pair]  # by strength
    solutions: dict[str, Verdict]  # by double-four rule


def measure(
    plan: Plan,
    workers: int | None,
    cluster: str | None,
    progress: Callable[[int, int], object] | None,
) -> Findings:
    from fourfold.engine.engine import Engine

    options: RunOptions = {"workers": workers, "cluster": cluster}
    games, steps = ("standard", "pop-out"), count(1)

    def step(result: Result) -> Result:
        if progress:
            progress(next(steps), len(games) * (1 + len(plan.rounds)) + len(DOUBLE_FOUR_RULES))
        return result

    random = Pair(*(step(random_games(g, plan.random_games, seed=SEED, **options)) for g in games))
    by_strength = {
        player: Pair(*(step(openings(g, player, rounds=n, seed=SEED, **options)) for g in games))
        for player, n in plan.rounds.items()
    }
    limit = Limit(nodes=plan.nodes)
    solutions = {
        rule: step(Engine(book=False).solve(Game(f"pop-out,double-four={rule}"), limit))
        for rule in DOUBLE_FOUR_RULES
    }
    return Findings(plan, random, by_strength, solutions)
