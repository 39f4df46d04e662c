"""An engine that never waits for the compiler. Numba is loaded only once it is of use."""

from dataclasses import replace
from typing import Any

from fourfold.engine.budget import Stop
from fourfold.engine.compiled import on_compile
from fourfold.engine.compiled.cache import is_warmed
from fourfold.engine.engine import Engine, checked_limit, variant_of, warming_subject
from fourfold.engine.levels import EFFORTS, PLAIN_SECONDS, SETUP_NODES, read_level
from fourfold.engine.limit import Limit
from fourfold.engine.verdict import Verdict
from fourfold.game import Game
from fourfold.notation import read_rules
from fourfold.rules import Move

__all__ = ["PlainEngine", "ReadyEngine", "is_compiled", "on_compile"]

READY_TABLE_MB = 32  # a server runs several, and their searches are short
_PLAIN_TABLE_MB = 4  # plain Python fills no more
_COMPILED_NODES_A_SECOND = 1_000_000  # roughly; it turns a limit in nodes into one in time


def is_compiled(rules: str) -> bool:
    """Whether all that `Engine().warm(Game(rules))` compiles is whole in the cache on disk."""
    return is_warmed(warming_subject(read_rules(rules)))


class PlainEngine(Engine):
    """The same search as plain Python, with the shipped proofs and books but no other solver."""

    _compiles = False


class ReadyEngine(Engine):
    """Uses the compiled engine for a game that is compiled, and plain Python for any other.

    `easy` and `medium` play the same moves either way. In plain Python `hard` and `best` stop
    after PLAIN_SECONDS, and a limit in nodes ends about when it would have ended compiled.
    It compiles only in `warm`; another process's `Engine.warm` serves as well.
    """

    def __init__(self, book: bool = True, threads: int = 1, table_mb: int = READY_TABLE_MB) -> None:
        super().__init__(book, threads, table_mb)
        self._plain = PlainEngine(book, 1, min(table_mb, _PLAIN_TABLE_MB))
        self._loaded: set[str] = set()

    def is_ready(self, game: Game) -> bool:
        """Whether this game would be searched at full speed."""
        subject = warming_subject(variant_of(game))
        return subject in self._loaded or is_warmed(subject)

    def warm(self, game: Game, level: str | None = None) -> None:
        super().warm(game, level)
        if level is None or read_level(level) == "best":
            self._loaded.add(warming_subject(game.variant))

    def choose(
        self,
        game: Game,
        level: str = "hard",
        seed: int | None = None,
        *,
        limit: Limit | None = None,
        stop: Stop | None = None,
    ) -> Move:
        level, subject = read_level(level), warming_subject(variant_of(game))
        # Plain Python makes these moves in less time than Numba takes to load.
        if level == "easy" or (level == "medium" and limit is None and subject not in self._loaded):
            return self._plain.choose(game, level, seed)
        if self._load(game):
            return super().choose(game, level, seed, limit=limit, stop=stop)
        nodes = EFFORTS[level].nodes if level in EFFORTS else None
        in_setup = game.variant.in_setup(game.state)
        limit = checked_limit(limit, Limit(nodes=SETUP_NODES if in_setup else nodes))
        brief = replace(limit, seconds=min(limit.seconds or PLAIN_SECONDS, PLAIN_SECONDS))
        return self._plain.choose(game, level, seed, limit=brief, stop=stop)

    def solve(self, game: Game, limit: Limit | None = None, **options: Any) -> Verdict:
        if self._load(game):
            return super().solve(game, limit, **options)
        return self._plain.solve(game, _in_time(limit), **options)

    def analyse(
        self, game: Game, limit: Limit | None = None, **options: Any
    ) -> dict[Move, Verdict]:
        if self._load(game):
            return super().analyse(game, limit, **options)
        return self._plain.analyse(game, _in_time(limit), **options)

    def clear(self) -> None:
        super().clear()
        self._plain.clear()

    def _load(self, game: Game) -> bool:
        """Load all the game's kernels if they are on disk, so that none can go missing later."""
        if not self.is_ready(game):
            return False
        if warming_subject(game.variant) not in self._loaded:
            self.warm(game)
        return True


def _in_time(limit: Limit | None) -> Limit | None:
    if not isinstance(limit, Limit) or not limit.nodes:
        return limit
    seconds = max(PLAIN_SECONDS, limit.nodes / _COMPILED_NODES_A_SECOND)
    return replace(limit, seconds=min(seconds, limit.seconds or seconds))
