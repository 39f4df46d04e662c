"""Play, study and solve four in a row and its variants."""

import time
from importlib import import_module
from typing import TYPE_CHECKING, Any

from fourfold.game import Game
from fourfold.notation import PositionError
from fourfold.records import Record, RecordError, read_record, read_records, write_records
from fourfold.rules import Move, Outcome, Player
from fourfold.rules.errors import (
    FourfoldError,
    IllegalMoveError,
    MoveError,
    RulesError,
    UnreadableMoveError,
)

if TYPE_CHECKING:
    from fourfold.engine.engine import Engine
    from fourfold.engine.limit import Limit
    from fourfold.engine.verdict import Verdict
    from fourfold.proving.builder import prove
    from fourfold.review import Judgement, Review, review_game

__version__ = "0.1.0"
_IMPORTED_AT = time.time()  # the compile cache distrusts sources that were edited later

__all__ = [
    "Engine",
    "FourfoldError",
    "Game",
    "IllegalMoveError",
    "Judgement",
    "Limit",
    "Move",
    "MoveError",
    "Outcome",
    "Player",
    "PositionError",
    "Record",
    "RecordError",
    "Review",
    "RulesError",
    "UnreadableMoveError",
    "Verdict",
    "prove",
    "read_record",
    "read_records",
    "review_game",
    "write_records",
]

# Loaded on first use, so that `import fourfold` doesn't load Numba.
_LAZY: dict[str, str] = {
    "Engine": "fourfold.engine.engine",
    "Limit": "fourfold.engine.limit",
    "Verdict": "fourfold.engine.verdict",
    "prove": "fourfold.proving.builder",
    "Judgement": "fourfold.review",
    "Review": "fourfold.review",
    "review_game": "fourfold.review",
}
_PACKAGES = ("envs", "lab", "proofs", "puzzles", "render", "rules")


def __getattr__(name: str) -> Any:
    if name in _PACKAGES:
        return import_module(f"{__name__}.{name}")
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)


def __dir__() -> list[str]:
    return [*__all__, *_PACKAGES, "__version__"]
