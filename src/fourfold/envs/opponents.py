"""The built-in players, by name: chance, the engine's levels, and searches to a fixed depth."""

import random
import re
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from fourfold.engine.levels import LEVELS
from fourfold.engine.limit import Limit
from fourfold.game import Game
from fourfold.rules import Move
from fourfold.rules.errors import FourfoldError, quoted

if TYPE_CHECKING:
    from fourfold.engine.engine import Engine

Chooser = Callable[[Game, int], Move]  # takes a game and a seed
Agent = Callable[[Game], str | int]  # a user's player; a number is a column, from 1

MAX_DEPTH = 30
NAMES = f"random, {', '.join(LEVELS)} or depth=N"


def read_opponent(text: str) -> str:
    """The name in its one spelling."""
    if callable(text):
        raise FourfoldError(f"a function can't play in this experiment; choose {NAMES}")
    name = str(text).strip().lower()
    if name == "random" or name in LEVELS:
        return name
    found = re.fullmatch(r"depth[ =:-]*([0-9]{1,9})", name)
    if not found:
        raise FourfoldError(f"there is no player {quoted(text)}; choose {NAMES}")
    if not 1 <= int(found[1]) <= MAX_DEPTH:
        raise FourfoldError(f"a depth runs from 1 to {MAX_DEPTH}, not {found[1]}")
    return f"depth={int(found[1])}"


class Opponent:
    """A `Chooser`. Unlike a closure it pickles, and so does an environment that holds one."""

    def __init__(self, name: str) -> None:
        self.name = read_opponent(name)

    def __call__(self, game: Game, seed: int) -> Move:
        if self.name == "random":
            return random.Random(seed).choice(game.legal_moves())
        if self.name in LEVELS:
            return self._engine.choose(game, self.name, seed)
        limit = Limit(plies=int(self.name.removeprefix("depth=")))
        return self._engine.choose(game, seed=seed, limit=limit)

    @cached_property
    def _engine(self) -> "Engine":
        from fourfold.engine.engine import Engine

        return Engine()
