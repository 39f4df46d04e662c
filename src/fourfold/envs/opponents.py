"""The built-in players, by name: chance, the engine's levels, and searches to a fixed depth."""

import random
import re
from collections.abc import Callable

from fourfold.engine.levels import LEVELS
from fourfold.engine.limit import Limit
from fourfold.game import Game
from fourfold.rules import Move
from fourfold.rules.errors import FourfoldError, quoted

Chooser = Callable[[Game, int], Move]  # takes a game and a seed

MAX_DEPTH = 30
NAMES = f"random, {', '.join(LEVELS)} or depth=N"


def read_opponent(text: str) -> str:
    """The name in its one spelling."""
    name = str(text).strip().lower()
    if name == "random" or name in LEVELS:
        return name
    found = re.fullmatch(r"depth[ =:-]*([0-9]{1,9})", name)
    if not found:
        raise FourfoldError(f"there is no player {quoted(text)}; choose {NAMES}")
    if not 1 <= int(found[1]) <= MAX_DEPTH:
        raise FourfoldError(f"a depth runs from 1 to {MAX_DEPTH}, not {found[1]}")
    return f"depth={int(found[1])}"


def opponent_named(text: str) -> Chooser:
    name = read_opponent(text)
    if name == "random":
        return lambda game, seed: random.Random(seed).choice(game.legal_moves())

    from fourfold.engine.engine import Engine

    engine = Engine()
    if name in LEVELS:
        return lambda game, seed: engine.choose(game, name, seed)
    limit = Limit(plies=int(name.removeprefix("depth=")))
    return lambda game, seed: engine.choose(game, seed=seed, limit=limit)
