"""Makes the moves that the computer owes.

The server that saves the position searches at once. Any server takes over a move that has been
owed for a while. Both may search, but an answer names its version, so only one is played.
"""

import asyncio
import logging
from typing import NamedTuple

from fourfold.engine.levels import LEVELS, PLAIN_SECONDS
from fourfold.rules.errors import FourfoldError
from fourfold.server import limits
from fourfold.server.background import Background
from fourfold.server.rooms.room import ComputerMove, Room
from fourfold.server.rooms.rooms import Rooms
from fourfold.server.settings import Settings
from fourfold.workers import JobFailedError, Pool
from fourfold.workers.warming import Warming

log = logging.getLogger(__name__)

TAKE_OVER_AFTER = 5.0
_PAUSE_AFTER_FAILURE = 1.0
_DEEP_LEVELS = ("hard", "best")  # the others play the same whether or not a game is compiled
_HEAD_START = 3.0  # seconds of queueing that a quick level gains on the next
_LEAST_COLD_SECONDS = 0.3


class _Search(NamedTuple):
    version: int
    level: str


class Computer:
    def __init__(
        self, rooms: Rooms, warming: Warming, background: Background, settings: Settings
    ) -> None:
        # Slightly nice, so that people's moves get the processor before any search does.
        self.pool = Pool(settings.workers, niceness=5)
        self._rooms, self._warming, self._background = rooms, warming, background
        self._choose = f"{settings.player}:choose"
        self._thinking: dict[str, tuple[_Search, asyncio.Task[None]]] = {}
        rooms.cache.on_saved, rooms.is_warming = self.attend, self.is_warming
        warming.on_ready = self._tell_rooms

    def is_busy(self) -> bool:
        return max(len(self._thinking), self._warming.pool.jobs) >= limits.GAME_QUEUE

    def is_warming(self, room: Room) -> bool:
        return room.computer in _DEEP_LEVELS and self._warming.is_under_way(room.game.rules)

    def is_thinking(self, room_id: str) -> bool:
        return room_id in self._thinking

    def attend(self, room: Room) -> None:
        """Starts the search that this room needs, and drops one that it no longer does."""
        if room.computer is None:
            return
        wanted = _Search(room.version, room.computer) if room.computer_to_move else None
        if room.id in self._thinking and self._thinking[room.id][0] != wanted:
            task = self._thinking.pop(room.id)[1]
            if task is not asyncio.current_task():
                task.cancel()
        if room.status == "playing" and room.computer in _DEEP_LEVELS:
            self._warming.want(room.game.rules)
        if wanted and room.id not in self._thinking:
            self._thinking[room.id] = wanted, self._background.start(self._think(room, wanted))

    async def take_over(self, after: float = TAKE_OVER_AFTER) -> None:
        """Attends to the rooms in which a move has been owed for so many seconds."""
        owed = await self._rooms.store.owed(self._rooms.time.now().service - after)
        for cached in await self._rooms.visit([r for r in owed if not self.is_thinking(r)]):
            self.attend(cached.room)

    def _tell_rooms(self, rules: str) -> None:
        for cached in self._rooms.cache.watched():
            if cached.room.computer and cached.room.game.rules == rules:
                self._rooms.cache.wake(cached)

    async def _think(self, room: Room, search: _Search) -> None:
        """After a failure the move is still owed, and upkeep asks for it again."""
        rules, cache = room.game.rules, self._rooms.cache
        share = min(1, self.pool.size / len(self._thinking))
        try:
            move = await self.pool.run(
                self._choose,
                *(room.game, search.level, room.seed + room.version),
                max(_LEAST_COLD_SECONDS, share * PLAIN_SECONDS),
                seconds=limits.SEARCH_DEADLINE,
                rank=asyncio.get_running_loop().time() + _HEAD_START * LEVELS.index(search.level),
                needs=rules if search.level in _DEEP_LEVELS else None,
                on_part=lambda cold: self._warming.found_cold(rules),
            )
            await cache.change(await cache.hold(room.id), ComputerMove(room.version, move))
        except (JobFailedError, FourfoldError, OSError) as error:
            log.error("The computer failed to move in %s: %s", rules, error)
            await asyncio.sleep(_PAUSE_AFTER_FAILURE)
        finally:
            if self._thinking.get(room.id) == (search, asyncio.current_task()):
                del self._thinking[room.id]
