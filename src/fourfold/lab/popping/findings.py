"""What the study measures."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple, TypeVar

from fourfold.engine.limit import Limit
from fourfold.engine.verdict import Verdict
from fourfold.game import Game
from fourfold.lab.opening_games import openings
from fourfold.lab.random_play import random_games
from fourfold.lab.report import Report
from fourfold.lab.running import ProgressCallback, RunOptions

Result = TypeVar("Result")

SEED = 1
DOUBLE_FOUR_RULES = ("opponent", "popper")
_GAMES = ("standard", "pop-out")  # in the order of a Pair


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
    plan: Plan, folder: Path | None, options: RunOptions, progress: ProgressCallback | None
) -> Findings:
    from fourfold.engine.engine import Engine

    steps = count(1)

    def step(result: Result) -> Result:
        if progress:
            progress(next(steps), len(_GAMES) * (1 + len(plan.rounds)) + len(DOUBLE_FOUR_RULES))
        return result

    def pair(name: str, experiment: Callable[..., Report]) -> Pair:
        def report(game: str) -> Report:
            kept: RunOptions = {"folder": folder and folder / f"{name}-{game}"}
            return step(experiment(game, seed=SEED, **options | kept))

        return Pair(*map(report, _GAMES))

    random = pair("random", partial(random_games, games=plan.random_games))
    by_strength = {
        player: pair(f"openings-{player}", partial(openings, player=player, rounds=rounds))
        for player, rounds in plan.rounds.items()
    }
    limit = Limit(nodes=plan.nodes)
    solutions = {
        rule: step(Engine(book=False).solve(Game(f"pop-out,double-four={rule}"), limit))
        for rule in DOUBLE_FOUR_RULES
    }
    return Findings(plan, random, by_strength, solutions)
