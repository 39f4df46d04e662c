"""A worker's engine, and the jobs that compile games and play the computer's moves."""

from functools import cache

from fourfold.engine.limit import Limit
from fourfold.engine.ready import ReadyEngine, is_compiled
from fourfold.game import Game
from fourfold.rules.errors import FourfoldError
from fourfold.workers.child import emit, unwanted
from fourfold.workers.warming import COLD


@cache
def engine() -> ReadyEngine:
    """This worker's one engine."""
    return ReadyEngine()


def is_warm(rules: str) -> bool:
    return is_compiled(rules)


def warm(rules: str) -> None:
    if not is_compiled(rules):
        engine().warm(Game(rules))
    if not is_compiled(rules):
        raise FourfoldError("the compiled code could not be saved in the cache")


def choose(game: Game, level: str, seed: int, cold_seconds: float) -> str:
    """Chooses a move. `cold_seconds` bounds a deep search in a game that is not compiled."""
    limit = None
    if level in ("hard", "best") and not engine().is_ready(game):
        emit(COLD)
        limit = Limit(seconds=cold_seconds)
    return str(engine().choose(game, level, seed, limit=limit, stop=unwanted))
