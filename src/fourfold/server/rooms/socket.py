"""A room as the topic of a socket."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.websockets import WebSocket

from fourfold.server import keys
from fourfold.server.refusals import RefusedError
from fourfold.server.rooms import views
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
    feed = _RoomFeed(rooms, await rooms.cache.current(room), secret)
    async with rooms.presence.attending(feed.cached, feed.place):
        yield feed


class _RoomFeed:
    def __init__(self, rooms: Rooms, cached: CachedRoom, secret: str | None) -> None:
        self.cached = cached
        self._hash = keys.hashed(secret) if secret else None
        self.place = cached.room.own_seat(self._hash) if self._hash else None
        self._rooms, self._secret = rooms, secret
        self._drift: list[bool] = []

    @property
    def revision(self) -> int:
        return self.cached.room.revision

    def snapshot(self) -> Snapshot:
        if self.cached.gone:
            raise unknown_room()
        if self._hash:  # a tournament may have given the seat to another device
            self.cached.room.own_seat(self._hash)
        self._drift = views.drift(self.cached.room, self._rooms.time.now())
        return self._rooms.snapshot(self.cached, self.place)

    def has_drifted(self) -> bool:
        return views.drift(self.cached.room, self._rooms.time.now()) != self._drift

    async def command(self, text: str | bytes) -> str:
        asked = parse(COMMAND, text)
        if not self._secret:
            raise RefusedError("no-secret", "Spectators can only watch.")
        await self._rooms.command(self.cached, self._secret, asked)
        return asked.id
