"""One server's parts, wired together, and the upkeep that runs beside them."""

import asyncio
import logging
from time import perf_counter

from fourfold.game import Game
from fourfold.server import keys, limits, views
from fourfold.server.chores import Chores
from fourfold.server.computer import TAKE_OVER_AFTER, Computer
from fourfold.server.hub import Held, Hub
from fourfold.server.lobby import Lobby
from fourfold.server.messages.commands import Command
from fourfold.server.metrics import Metrics
from fourfold.server.presence import Presence
from fourfold.server.refusals import RefusedError
from fourfold.server.room import Order
from fourfold.server.settings import Settings
from fourfold.server.store.database import Database
from fourfold.server.store.rooms import RoomStore
from fourfold.server.store.service_time import REPORT_INTERVAL, ServiceTime
from fourfold.server.store.wakeups import Listener
from fourfold.server.study.desk import Desk
from fourfold.server.workers.pool import Pool

log = logging.getLogger(__name__)

SWEEP_INTERVAL = 0.5
POLL_INTERVAL = 3.0  # under a heartbeat, so that a lost wake-up costs less than one
_TIDY_INTERVAL = 60.0
_ROOMS_A_POLL = 200  # at a time, so that moves get their turn in between


class Service:
    def __init__(self, settings: Settings, database: Database, time: ServiceTime | None = None):
        scale = settings.crowd / limits.CROWD
        self.settings = settings
        self.database = database
        self.time = time or ServiceTime(database)
        self.store = RoomStore(database)
        self.chores = Chores()
        self.hub = Hub(self.store, self.time)
        self.presence = Presence(self.hub, self.time.server, scale=scale)
        self.computer = Computer(
            self.hub, self.chores, workers=settings.workers, player=settings.player
        )
        self.hub.on_saved = self.computer.attend
        self.lobby = Lobby(self.store, self.hub, self.time, self.computer, scale=scale)
        # Analysis has workers of its own, which get the processor only when games don't want it.
        studying = max(1, settings.workers - 1)
        self.study = Pool(studying, queue=limits.STUDY_QUEUE, niceness=limits.STUDY_NICENESS)
        self.desk = Desk(self.study, studying, database, self.chores, scale=scale)
        self.metrics = self._measured()
        self._listener: Listener | None = None

    async def start(self) -> None:
        await self.time.report()
        if self.database.shared:
            self._listener = Listener(self.database.url, self.wake)
        self.chores.repeat(self.time.report, REPORT_INTERVAL)
        self.chores.repeat(self.sweep, SWEEP_INTERVAL)
        self.chores.repeat(self.poll, POLL_INTERVAL)
        self.chores.repeat(self.tidy, _TIDY_INTERVAL)
        self.chores.repeat(self.desk.tidy, _TIDY_INTERVAL)
        self.chores.start(self._take_over(by=float("inf")))
        if self.settings.warm_up:
            self.chores.start(self.computer.prepare(Game().rules, ("medium", "easy", "hard")))

    async def stop(self) -> None:
        if self._listener:
            await self._listener.stop()
        await self.chores.stop()
        await self.computer.pool.close()
        await self.study.close()
        self.database.close()

    def snapshot(self, held: Held, place: int | None) -> str:
        room, warming = held.room, self.computer.is_warming(held.room)
        return views.snapshot(
            room, place, self.time.now(), position=held.position(), warming=warming
        )

    async def command(self, held: Held, secret: str, command: Command) -> str:
        """Carries it out, and returns the seat's new snapshot. A refusal has one too."""
        began, secret_hash = perf_counter(), keys.hashed(secret)
        try:
            await self.hub.change(held, Order(secret_hash, command))
        except RefusedError as refusal:
            place = held.room.find_seat(secret_hash)
            if place is not None and refusal.status < 500 and not held.gone:
                refusal.snapshot = self.snapshot(held, place)
            raise
        self.metrics.commands.labels(command.type).observe(perf_counter() - began)
        return self.snapshot(held, held.room.own_seat(secret_hash))

    def wake(self, revisions: dict[str, int]) -> None:
        for room_id, revision in revisions.items():
            held = self.hub.in_hand(room_id)
            if held and held.watchers and revision > held.room.revision:
                self.chores.start(self.hub.catch_up(held, revision))

    async def sweep(self) -> None:
        """Do what is due, whether or not anyone is connected."""
        now = self.time.now().service
        await self._visit(await self.store.due(now))
        await self._take_over(by=now - TAKE_OVER_AFTER)

    async def poll(self) -> None:
        """Catch up on lost wake-ups, and on own writes that got through but weren't confirmed."""
        watched = self.hub.watched()
        for at in range(0, len(watched), _ROOMS_A_POLL):
            some = {held.room.id: held for held in watched[at : at + _ROOMS_A_POLL]}
            revisions = await self.store.revisions(list(some))
            self.wake(revisions)
            for room_id in some.keys() - revisions.keys():
                self.hub.drop(some[room_id])
            await self.presence.mend(some.values())
        await self.presence.mend(())

    async def tidy(self) -> None:
        await self.time.forget_old_servers()
        while expired := await self.store.expire(self.time.now().service):
            self.metrics.expired.inc(len(expired))
            log.info("Deleted %d expired rooms", len(expired))

    async def _take_over(self, *, by: float) -> None:
        owed = [room for room in await self.store.owed(by) if not self.computer.is_thinking(room)]
        for held in await self._visit(owed):
            self.computer.attend(held.room)

    async def _visit(self, room_ids: list[str]) -> list[Held]:
        """One room that can't be read mustn't hold up the others."""
        found = await asyncio.gather(*map(self.hub.current, room_ids), return_exceptions=True)
        for failure in found:
            if not isinstance(failure, Held | RefusedError):
                log.error("Cannot read a room: %s", type(failure).__name__)
        return [held for held in found if isinstance(held, Held)]

    def _measured(self) -> Metrics:
        metrics = Metrics()
        metrics.sockets.set_function(lambda: self.presence.sockets)
        metrics.rooms.set_function(lambda: len(self.hub.watched()))
        metrics.tasks.set_function(lambda: len(asyncio.all_tasks()))
        metrics.jobs.labels("games").set_function(lambda: self.computer.pool.jobs)
        metrics.jobs.labels("study").set_function(lambda: self.study.jobs)
        metrics.service_time.set_function(lambda: self.time.now().service)
        return metrics
