"""Counts this server's sockets, and keeps each room told which of its seats have one here."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from fourfold.server import limits
from fourfold.server.hub import Held, Hub, Watcher
from fourfold.server.refusals import BusyError, RefusedError, UnavailableError
from fourfold.server.room import Arrive, Leave


class Presence:
    def __init__(self, hub: Hub, server: str, *, scale: float) -> None:
        self.sockets = 0
        self.capacity = limits.SOCKETS
        self._hub = hub
        self._server = server
        self._an_address = limits.SOCKETS_AN_ADDRESS * scale
        self._by_address: Counter[str] = Counter()
        self._unsaved: set[Held] = set()

    def admit(self, address: str) -> None:
        if self.sockets >= self.capacity:
            raise BusyError
        if self._by_address[address] >= self._an_address:
            raise _too_many("Too many connections from your address.")
        self.sockets += 1
        self._by_address[address] += 1

    def release(self, address: str) -> None:
        self.sockets -= 1
        self._by_address[address] -= 1
        if not self._by_address[address]:
            del self._by_address[address]

    @asynccontextmanager
    async def attending(self, held: Held, watcher: Watcher) -> AsyncIterator[None]:
        alike = sum(other.seat == watcher.seat for other in held.watchers)
        if watcher.seat is None and alike >= limits.SPECTATORS_A_ROOM:
            raise _too_many("This room has no space for more spectators.")
        if watcher.seat is not None and alike >= limits.SOCKETS_A_SEAT:
            raise _too_many("This seat is open in too many tabs.")
        held.watchers.add(watcher)
        try:
            await self._save(held)
            yield
        finally:
            held.watchers.discard(watcher)
            await self._save(held)

    async def mend(self, watched: Iterable[Held]) -> None:
        """Save what the database missed while it was away, or another server struck out."""
        rooms, self._unsaved = self._unsaved.union(watched), set()
        await asyncio.gather(*(self._save(held) for held in rooms if self._difference(held)))

    async def _save(self, held: Held) -> None:
        try:
            # Sockets come and go during each write, so look again until nothing differs.
            while not held.gone and (event := self._difference(held)):
                await self._hub.change(held, event)
        except UnavailableError:
            self._unsaved.add(held)
        except RefusedError:
            pass  # the room has expired

    def _difference(self, held: Held) -> Arrive | Leave | None:
        here = {watcher.seat for watcher in held.watchers}
        for place, seat in enumerate(held.room.seats):
            if (place in here) != (self._server in seat.servers):
                return (Arrive if place in here else Leave)(place, self._server)
        return None


def _too_many(reason: str) -> RefusedError:
    return RefusedError(429, "too-many-sockets", reason, retry_after=5)
