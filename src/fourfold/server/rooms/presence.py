"""Keeps each room told which of its seats have one here."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from fourfold.language import t
from fourfold.server import limits
from fourfold.server.refusals import RefusedError, UnavailableError
from fourfold.server.rooms.cache import CachedRoom, RoomCache
from fourfold.server.rooms.room import Arrive, Leave
from fourfold.server.web.sockets import too_many_sockets


class Presence:
    def __init__(self, cache: RoomCache, server: str) -> None:
        self._cache = cache
        self._server = server
        self._unsaved: set[CachedRoom] = set()

    @asynccontextmanager
    async def attending(self, cached: CachedRoom, place: int | None) -> AsyncIterator[None]:
        """Counts a socket of the seat at `place`, or of a spectator, while it is open."""
        if place is None and cached.sockets[place] >= limits.SPECTATORS_A_ROOM:
            raise too_many_sockets(t("This room has no space for more spectators."))
        if place is not None and cached.sockets[place] >= limits.SOCKETS_A_SEAT:
            raise too_many_sockets(t("This seat is open in too many tabs."))
        cached.sockets[place] += 1
        try:
            await self._save(cached)
            yield
        finally:
            cached.sockets -= Counter([place])
            await self._save(cached)

    async def mend(self, watched: Iterable[CachedRoom]) -> None:
        """Save what the database missed while it was away, or another server struck out."""
        rooms, self._unsaved = self._unsaved.union(watched), set()
        await asyncio.gather(*(self._save(cached) for cached in rooms if self._difference(cached)))

    async def _save(self, cached: CachedRoom) -> None:
        try:
            # Sockets come and go during each write, so look again until nothing differs.
            while not cached.gone and (event := self._difference(cached)):
                await self._cache.change(cached, event)
        except UnavailableError:
            self._unsaved.add(cached)
        except RefusedError:
            pass  # the room has expired

    def _difference(self, cached: CachedRoom) -> Arrive | Leave | None:
        here = cached.sockets
        for place, seat in enumerate(cached.room.seats):
            if (place in here) != (self._server in seat.servers):
                return (Arrive if place in here else Leave)(place, self._server)
        return None
