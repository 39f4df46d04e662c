"""Makes the moves that the computer owes.

The server that saves the position searches at once. Any server takes over a move that has been
owed for a while. Both may search, but an answer names its version, so only one is played.
"""

import asyncio
import logging

from fourfold.game import Game
from fourfold.rules.errors import FourfoldError
from fourfold.server import limits
from fourfold.server.chores import Chores
from fourfold.server.hub import Hub
from fourfold.server.refusals import RefusedError
from fourfold.server.room import ComputerMove, Room
from fourfold.server.workers.pool import JobFailedError, Pool

log = logging.getLogger(__name__)

TAKE_OVER_AFTER = 5.0
_PAUSE_AFTER_FAILURE = 1.0

Skill = tuple[str, str]  # rules and level


class Computer:
    def __init__(self, hub: Hub, chores: Chores, *, workers: int, player: str) -> None:
        # Slightly nice, so that people's moves get the processor before any search does.
        self.pool = Pool(
            workers, queue=limits.GAME_QUEUE, niceness=5, learning=limits.COMPILE_DEADLINE
        )
        self._hub, self._chores, self._player = hub, chores, player
        self._ready: set[Skill] = set()
        self._warming: dict[Skill, asyncio.Task[None]] = {}
        # Compiling takes long, so it always leaves a worker for games under way.
        self._compilers = asyncio.Semaphore(max(1, workers - 1))
        self._thinking: dict[str, tuple[int, asyncio.Task[None]]] = {}

    @property
    def busy(self) -> bool:
        return max(len(self._thinking), len(self._warming)) >= limits.GAME_QUEUE

    def is_warming(self, room: Room) -> bool:
        return room.computer is not None and (room.game.rules, room.computer) in self._warming

    def is_thinking(self, room_id: str) -> bool:
        return room_id in self._thinking

    def attend(self, room: Room) -> None:
        """Start the search that this room needs, and drop one that it no longer does."""
        if room.computer is None:
            return
        wanted = room.version if room.computer_to_move else None
        if room.id in self._thinking and self._thinking[room.id][0] != wanted:
            task = self._thinking.pop(room.id)[1]
            if task is not asyncio.current_task():
                task.cancel()
        if room.status == "playing":
            self.warm(room.game.rules, room.computer)
        if wanted is not None and room.id not in self._thinking:
            self._thinking[room.id] = wanted, self._chores.start(self._think(room, room.computer))

    def warm(self, rules: str, level: str) -> None:
        skill = rules, level
        if skill not in self._ready and skill not in self._warming:
            self._warming[skill] = self._chores.start(self._warm(skill))

    async def prepare(self, rules: str, levels: tuple[str, ...]) -> None:
        """Warm each level in turn, so that one worker does it all."""
        for level in levels:
            self.warm(rules, level)
            await self._warmed((rules, level))

    async def _warmed(self, skill: Skill) -> None:
        if skill in self._warming:
            await asyncio.shield(self._warming[skill])

    async def _warm(self, skill: Skill) -> None:
        rules, level = skill
        try:
            async with self._compilers:
                await self.pool.run(
                    f"{self._player}:warm",
                    *(Game(rules), level),
                    seconds=limits.SEARCH_DEADLINE,
                    topic=skill,
                )
            self._ready.add(skill)
        except (JobFailedError, RefusedError, FourfoldError) as error:
            log.error("Cannot prepare the computer for %s: %s", rules, error)
            await asyncio.sleep(_PAUSE_AFTER_FAILURE)
        finally:
            del self._warming[skill]
        for held in self._hub.watched():
            if (held.room.game.rules, held.room.computer) == skill:
                held.wake()

    async def _think(self, room: Room, level: str) -> None:
        """After a failure the move is still owed, and upkeep asks for it again."""
        try:
            await self._warmed((room.game.rules, level))
            move = await self.pool.run(
                f"{self._player}:choose",
                *(room.game, level, room.seed + room.version),
                seconds=limits.SEARCH_DEADLINE,
                topic=(room.game.rules, level),
            )
            await self._hub.change(await self._hub.hold(room.id), ComputerMove(room.version, move))
        except (JobFailedError, FourfoldError) as error:
            log.error("The computer failed to move in %s: %s", room.game.rules, error)
            await asyncio.sleep(_PAUSE_AFTER_FAILURE)
        finally:
            if self._thinking.get(room.id) == (room.version, asyncio.current_task()):
                del self._thinking[room.id]
