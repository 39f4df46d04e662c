"""Compiles games into the engine's cache, in a process of its own, so that no search waits."""

import asyncio
import logging
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from time import monotonic

from fourfold.engine.cache_root import cache_root
from fourfold.workers.pool import Pool

log = logging.getLogger(__name__)

COLD = "cold"  # a part that a job sends when it finds that its game is not compiled
COMPILE_DEADLINE = 15 * 60
_NICENESS = 10
_PAUSE_AFTER_FAILURE = 600.0


class Warming:
    """One game is compiled at a time, in the order in which they were wanted.

    `player` names the module with the jobs `warm(rules)` and `is_warm(rules)`.
    """

    def __init__(self, player: str) -> None:
        self.pool = Pool(1, niceness=_NICENESS)
        self.on_ready: Callable[[str], None] = lambda rules: None
        self._player = player
        self._ready: set[str] = set()
        self._compiles: dict[str, asyncio.Task[None]] = {}
        self._not_before: dict[str, float] = {}

    def is_under_way(self, rules: str) -> bool:
        return rules in self._compiles

    def want(self, rules: str) -> bool:
        """Has these rules compiled, if they aren't. Returns whether that is under way."""
        settled = rules in self._ready or monotonic() < self._not_before.get(rules, 0)
        if not settled and rules not in self._compiles:
            self._compiles[rules] = asyncio.create_task(self._compile(rules))
        return rules in self._compiles

    def found_cold(self, rules: str) -> None:
        """Compiles again what has gone from the cache, or was damaged there."""
        self._ready.discard(rules)
        self.want(rules)

    async def survey(self, games: Iterable[str]) -> None:
        """Notes which are in the cache already, so that they never queue behind a compile."""
        for rules in games:
            if await self.pool.run(f"{self._player}:is_warm", rules, rank=-1):
                self._ready.add(rules)
        await asyncio.to_thread(self.pool.rest)

    async def close(self) -> None:
        for task in self._compiles.values():
            task.cancel()
        await asyncio.gather(*self._compiles.values(), return_exceptions=True)
        self.pool.close()

    async def _compile(self, rules: str) -> None:
        try:
            await self.pool.run(f"{self._player}:warm", rules, seconds=COMPILE_DEADLINE, last=True)
            self._ready.add(rules)
        except Exception as error:
            log.error("Cannot compile %s: %s", rules, error)
            self._not_before[rules] = monotonic() + _PAUSE_AFTER_FAILURE
        finally:
            del self._compiles[rules]
        self.on_ready(rules)


@contextmanager
def writable_cache() -> Iterator[None]:
    """Gives the workers a temporary cache to share, if the usual one cannot be written."""
    try:
        cache_root().mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=cache_root()).close()
    except OSError:
        log.warning("Cannot write %s, so games are compiled at every start", cache_root())
    else:
        yield
        return
    with tempfile.TemporaryDirectory(prefix="fourfold-") as folder:
        os.environ["FOURFOLD_CACHE"] = folder
        yield
