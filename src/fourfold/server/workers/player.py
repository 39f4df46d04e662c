"""The computer's side of a game. These are jobs: they run in a worker."""

from functools import cache
from typing import Any

import fourfold
from fourfold.game import Game
from fourfold.server.workers.child import unwanted


@cache
def engine() -> Any:
    """This worker's one engine."""
    return fourfold.Engine()


def warm(game: Game, level: str) -> None:
    engine().warm(game, level)


def choose(game: Game, level: str, seed: int) -> str:
    return str(engine().choose(game, level=level, seed=seed, stop=unwanted))
