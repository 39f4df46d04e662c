"""The rooms that this server has in hand: it changes them, saves them, and tells their watchers.

What it holds is a cache. A write is conditional on the revision, and an answer that writes
nothing is checked against the database first, so a stale copy never decides anything.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from typing import Protocol
from weakref import WeakValueDictionary

from fourfold.server import views
from fourfold.server.keys import is_token
from fourfold.server.refusals import RefusedError, unknown_room
from fourfold.server.room import Event, Room, Tick, apply
from fourfold.server.store.rooms import RoomStore
from fourfold.server.store.service_time import ServiceTime

_IDLE_ROOMS_KEPT = 1000


class Watcher(Protocol):
    seat: int | None

    def wake(self) -> None:
        """There is a new snapshot, or the room is gone. It must not block."""


class Held:
    """One room in hand. It lasts as long as someone refers to it."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.gone = False
        self.lock = asyncio.Lock()
        self.watchers: set[Watcher] = set()
        self._position = (-1, "")

    def position(self) -> str:
        if self._position[0] != self.room.version:
            self._position = self.room.version, views.position_of(self.room)
        return self._position[1]

    def wake(self) -> None:
        for watcher in self.watchers:
            watcher.wake()


class Hub:
    def __init__(self, store: RoomStore, time: ServiceTime) -> None:
        self.on_saved: Callable[[Room], None] = lambda room: None
        self._store = store
        self._time = time
        self._held: WeakValueDictionary[str, Held] = WeakValueDictionary()
        self._recent: OrderedDict[str, Held] = OrderedDict()

    def in_hand(self, room_id: str) -> Held | None:
        return self._held.get(room_id)

    def watched(self) -> list[Held]:
        return [held for held in self._held.values() if held.watchers]

    async def hold(self, room_id: str) -> Held:
        """The room, perhaps as it was a moment ago."""
        held = self._held.get(room_id)
        if held is None:
            room = await self._store.load(room_id) if is_token(room_id) else None
            if room is None:
                raise unknown_room()
            held = self._held.setdefault(room_id, Held(room))
        self._recent[room_id] = held
        self._recent.move_to_end(room_id)
        if len(self._recent) > _IDLE_ROOMS_KEPT:
            self._recent.popitem(last=False)
        return held

    async def current(self, room_id: str) -> Held:
        """The room as the database has it, after whatever time has done to it."""
        held = await self.hold(room_id)
        await self.change(held, Tick())
        return held

    async def change(self, held: Held, event: Event) -> None:
        """Returns once the event is committed, or is known to change nothing."""
        async with held.lock:
            while True:
                before = held.room
                try:
                    after = apply(before, event, self._time.now())
                except RefusedError:
                    # The refusal may be because a clock ran out, and its snapshot must show that.
                    if await self._settle(held, apply(before, Tick(), self._time.now())):
                        raise
                else:
                    if await self._settle(held, after):
                        return

    async def catch_up(self, held: Held, revision: int | None) -> None:
        """Another server may have saved this revision. None: the room may have been deleted."""
        async with held.lock:
            if revision is None or revision > held.room.revision:
                await self._reload(held)

    def drop(self, held: Held) -> None:
        held.gone = True
        self._held.pop(held.room.id, None)
        self._recent.pop(held.room.id, None)
        held.wake()

    async def _settle(self, held: Held, after: Room) -> bool:
        """Save `after`. False if what it was made from proves stale; that is then reloaded."""
        before = held.room
        if after is not before and await self._store.save(after, over=before.revision):
            held.room = after
            held.wake()
            self.on_saved(after)
            return True
        await self._reload(held)
        return after is before is held.room

    async def _reload(self, held: Held) -> None:
        room = await self._store.load(held.room.id, held.room)
        if room is None:
            self.drop(held)
            raise unknown_room()
        if room is not held.room:
            held.room = room
            held.wake()
