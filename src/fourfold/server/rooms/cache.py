"""The rooms that this server has in hand: it changes them, saves them, and tells their watchers.

What it holds is a cache. A write is conditional on the revision, and an answer that writes
nothing is checked against the database first, so a stale copy never decides anything.
"""

import asyncio
from collections import Counter, OrderedDict
from collections.abc import Callable
from weakref import WeakValueDictionary

from fourfold.language import t
from fourfold.server.keys import is_token
from fourfold.server.refusals import RefusedError
from fourfold.server.rooms import views
from fourfold.server.rooms.messages.position import Position
from fourfold.server.rooms.room import Change, Event, Room, Tick, apply
from fourfold.server.rooms.store import RoomStore, topic_of
from fourfold.server.storage.service_time import ServiceTime
from fourfold.server.storage.topics import Topics

_IDLE_ROOMS_KEPT = 1000


class CachedRoom:
    """One room in hand. It lasts as long as someone refers to it."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.gone = False
        self.lock = asyncio.Lock()
        self.sockets: Counter[int | None] = Counter()  # here, by place; None is a spectator's
        self._position: tuple[int, Position] | None = None

    def position(self) -> Position:
        if self._position is None or self._position[0] != self.room.version:
            self._position = self.room.version, views.position_of(self.room)
        return self._position[1]


def unknown_room() -> RefusedError:
    return RefusedError("unknown-room", t("There is no such room. It may have expired."))


class RoomCache:
    def __init__(self, store: RoomStore, time: ServiceTime, topics: Topics) -> None:
        self.on_saved: Callable[[Room], None] = lambda room: None
        self._store, self._time, self._topics = store, time, topics
        self._rooms: WeakValueDictionary[str, CachedRoom] = WeakValueDictionary()
        self._recent: OrderedDict[str, CachedRoom] = OrderedDict()

    def in_hand(self, room_id: str) -> CachedRoom | None:
        return self._rooms.get(room_id)

    def watched(self) -> list[CachedRoom]:
        return [cached for cached in self._rooms.values() if cached.sockets]

    async def hold(self, room_id: str) -> CachedRoom:
        """The room, perhaps as it was a moment ago."""
        cached = self._rooms.get(room_id)
        if cached is None:
            room = await self._store.load(room_id) if is_token(room_id) else None
            if room is None:
                raise unknown_room()
            cached = self._rooms.setdefault(room_id, CachedRoom(room))
        self._recent[room_id] = cached
        self._recent.move_to_end(room_id)
        if len(self._recent) > _IDLE_ROOMS_KEPT:
            self._recent.popitem(last=False)
        return cached

    async def current(self, room_id: str) -> CachedRoom:
        """The room as the database has it, after whatever time has done to it."""
        cached = await self.hold(room_id)
        await self.change(cached, Tick())
        return cached

    async def change(self, cached: CachedRoom, event: Event) -> None:
        """Returns once the event is committed, or is known to change nothing."""
        async with cached.lock:
            while True:
                before = cached.room
                try:
                    change = apply(before, event, self._time.now())
                except RefusedError:
                    # The refusal may be because a clock ran out, and its snapshot must show that.
                    if await self._settle(cached, apply(before, Tick(), self._time.now())):
                        raise
                else:
                    if await self._settle(cached, change):
                        return

    async def catch_up(self, cached: CachedRoom, revision: int) -> None:
        """Reloads the room, if another server has saved a later revision."""
        async with cached.lock:
            if revision > cached.room.revision:
                await self._reload(cached)

    def wake(self, cached: CachedRoom) -> None:
        """Has each of the room's sockets here send a new snapshot."""
        self._topics.wake(topic_of(cached.room.id))

    def drop(self, cached: CachedRoom) -> None:
        cached.gone = True
        self._rooms.pop(cached.room.id, None)
        self._recent.pop(cached.room.id, None)
        self.wake(cached)

    async def _settle(self, cached: CachedRoom, change: Change) -> bool:
        """Saves a change. False if what it was made from proves stale; that is then reloaded."""
        before, after = cached.room, change.room
        if after is not before and await self._store.save(change, over=before.revision):
            cached.room = after
            self.wake(cached)
            self.on_saved(after)
            return True
        await self._reload(cached)
        return after is before is cached.room

    async def _reload(self, cached: CachedRoom) -> None:
        room = await self._store.load(cached.room.id, cached.room)
        if room is None:
            self.drop(cached)
            raise unknown_room()
        if room is not cached.room:
            cached.room = room
            self.wake(cached)
