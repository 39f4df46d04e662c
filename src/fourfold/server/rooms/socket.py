"""A room as the topic of a socket."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.websockets import WebSocket

from fourfold.server import limits
from fourfold.server.identity.caller import known_caller
from fourfold.server.refusals import RefusedError, UnavailableError
from fourfold.server.rooms import views
from fourfold.server.rooms.access import BY_PROFILE, secret_hash_for
from fourfold.server.rooms.cache import CachedRoom, unknown_room
from fourfold.server.rooms.messages.commands import COMMAND
from fourfold.server.rooms.messages.snapshot import Snapshot
from fourfold.server.rooms.rooms import Rooms
from fourfold.server.web.context import part_of
from fourfold.server.web.errors import parse
from fourfold.server.web.sockets import Feed


@asynccontextmanager
async def open_room_feed(socket: WebSocket, room: str, secret: str | None) -> AsyncIterator[Feed]:
    rooms = part_of(socket, Rooms)
    cached = await rooms.cache.current(room)
    secret_hash = await secret_hash_for(socket, cached.room, secret) if secret else None
    feed = _RoomFeed(rooms, cached, secret_hash, socket if secret == BY_PROFILE else None)
    watch = asyncio.create_task(feed.watch_sign_in()) if secret == BY_PROFILE else None
    try:
        async with rooms.presence.attending(cached, feed.place):
            yield feed
    finally:
        if watch:
            watch.cancel()


class _RoomFeed:
    """`signed_in` is the socket, where its profile and not a secret gave it the seat."""

    def __init__(
        self, rooms: Rooms, cached: CachedRoom, secret_hash: str | None, signed_in: WebSocket | None
    ) -> None:
        self.cached = cached
        self.place = cached.room.own_seat(secret_hash) if secret_hash else None
        self._rooms, self._hash, self._signed_in = rooms, secret_hash, signed_in
        self._dismissal: RefusedError | None = None
        self._drift: list[bool] = []

    async def watch_sign_in(self) -> None:
        """Ends the feed soon after its sign-in has ended."""
        while self._signed_in and not self._dismissal:
            await asyncio.sleep(limits.HEARTBEAT)
            try:
                await known_caller(self._signed_in)
            except UnavailableError:
                pass
            except RefusedError as refusal:
                self._dismissal = refusal
        self._rooms.cache.wake(self.cached)

    @property
    def revision(self) -> int:
        return self.cached.room.revision

    def snapshot(self) -> Snapshot:
        if self.cached.gone:
            raise unknown_room()
        if self._dismissal:
            raise self._dismissal
        if self._hash:  # a tournament may have given the seat to another device
            self.cached.room.own_seat(self._hash)
        self._drift = views.drift(self.cached.room, self._rooms.time.now())
        return self._rooms.snapshot(self.cached, self.place)

    def has_drifted(self) -> bool:
        return views.drift(self.cached.room, self._rooms.time.now()) != self._drift

    async def command(self, text: str | bytes) -> str:
        asked = parse(COMMAND, text)
        if not self._hash:
            raise RefusedError("no-secret", "Spectators can only watch.")
        if self._signed_in:
            await known_caller(self._signed_in)
        await self._rooms.command(self.cached, self._hash, asked)
        return asked.id
