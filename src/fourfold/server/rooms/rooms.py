"""The one way in to rooms, for routes and sockets alike, and the upkeep that they need."""

import asyncio
import logging
from collections.abc import Callable
from time import perf_counter

from fourfold.language import t
from fourfold.server.background import Background
from fourfold.server.identity.identities import Identities
from fourfold.server.refusals import RefusedError
from fourfold.server.rooms import views
from fourfold.server.rooms.access import vet
from fourfold.server.rooms.cache import CachedRoom, RoomCache
from fourfold.server.rooms.messages.commands import AnyCommand
from fourfold.server.rooms.messages.snapshot import Snapshot
from fourfold.server.rooms.presence import Presence
from fourfold.server.rooms.room import Command, Room
from fourfold.server.rooms.store import TOPIC_KIND, RoomStore
from fourfold.server.storage.service_time import ServiceTime
from fourfold.server.storage.topics import Topics
from fourfold.server.web.metrics import Metrics

log = logging.getLogger(__name__)

# A poll takes the rooms a few at a time, over these seconds, so that moves never queue behind it.
_ROOMS_A_POLL = 100
_POLL_SPREAD = 1.5


class Rooms:
    def __init__(
        self,
        store: RoomStore,
        time: ServiceTime,
        topics: Topics,
        background: Background,
        metrics: Metrics,
        identities: Identities,
        *,
        chat: bool,
    ) -> None:
        self.store, self.time = store, time
        self.cache = RoomCache(store, time, topics)
        self.presence = Presence(self.cache, time.server)
        self.is_warming: Callable[[Room], bool] = lambda room: False
        self._background, self._metrics = background, metrics
        self._identities, self._chat = identities, chat
        topics.own(TOPIC_KIND, self._catch_up)
        metrics.rooms.set_function(lambda: len(self.cache.watched()))

    def snapshot(self, cached: CachedRoom, place: int | None) -> Snapshot:
        room, now = cached.room, self.time.now()
        return views.snapshot(
            room,
            place,
            now,
            position=cached.position(),
            warming=self.is_warming(room),
            chat=self._chat,
        )

    async def command(self, cached: CachedRoom, secret_hash: str, asked: AnyCommand) -> int:
        """Commits a command, and returns the place of its seat. A refusal carries a snapshot."""
        began, command = perf_counter(), Command(secret_hash, **vars(asked))
        try:
            if command.type == "chat" and not self._chat:
                raise RefusedError("turned-off", t("This site has no chat."))
            await vet(self._identities, cached.room, command)
            await self.cache.change(cached, command)
        except RefusedError as refusal:
            place = cached.room.find_seat(secret_hash)
            if place is not None and refusal.error != "unavailable" and not cached.gone:
                refusal.snapshot = self.snapshot(cached, place)
            raise
        self._metrics.commands.labels(asked.type).observe(perf_counter() - began)
        return cached.room.own_seat(secret_hash)

    async def visit(self, room_ids: list[str]) -> list[CachedRoom]:
        """Brings rooms up to date. One that can't be read doesn't hold up the others."""
        found = await asyncio.gather(*map(self.cache.current, room_ids), return_exceptions=True)
        for failure in found:
            if not isinstance(failure, CachedRoom | RefusedError):
                log.error("Cannot read a room: %s", type(failure).__name__)
        return [cached for cached in found if isinstance(cached, CachedRoom)]

    async def sweep(self) -> None:
        """Does what is due, whether or not anyone is connected."""
        await self.visit(await self.store.due(self.time.now().service))

    async def poll(self) -> None:
        """Catches up on lost wake-ups, and on own writes that got through but weren't confirmed."""
        watched = self.cache.watched()
        for at in range(0, len(watched), _ROOMS_A_POLL):
            if at:
                await asyncio.sleep(_POLL_SPREAD * _ROOMS_A_POLL / len(watched))
            some = {cached.room.id: cached for cached in watched[at : at + _ROOMS_A_POLL]}
            revisions = await self.store.revisions(list(some))
            self._catch_up(revisions)
            for room_id in some.keys() - revisions.keys():
                self.cache.drop(some[room_id])
            await self.presence.mend(some.values())
        await self.presence.mend(())

    async def tidy(self) -> None:
        """Deletes the rooms whose time is up."""
        while expired := await self.store.expire(self.time.now().service):
            self._metrics.expired.inc(expired)
            log.info("Deleted %d expired rooms", expired)

    def _catch_up(self, revisions: dict[str, int]) -> None:
        for room_id, revision in revisions.items():
            cached = self.cache.in_hand(room_id)
            if cached and cached.sockets and revision > cached.room.revision:
                self._background.start(self.cache.catch_up(cached, revision))
