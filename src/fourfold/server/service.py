"""One server's parts, wired together, and the upkeep that runs beside them."""

import asyncio

from fourfold.game import Game
from fourfold.server.analysis.analyst import Analyst
from fourfold.server.archive.archive import Archive
from fourfold.server.background import Background
from fourfold.server.computer.computer import Computer
from fourfold.server.identity.identities import Identities
from fourfold.server.lobby.lobby import Lobby
from fourfold.server.moderation.admin import Admin
from fourfold.server.moderation.console import Console
from fourfold.server.moderation.reports import Reports
from fourfold.server.notices.choices import Choices, exported
from fourfold.server.notices.notices import Notices
from fourfold.server.pairing.pairing import Pairing
from fourfold.server.profiles.handover import Handovers
from fourfold.server.profiles.profiles import Profiles
from fourfold.server.profiles.sign_ins import SignIns
from fourfold.server.ratings.ratings import Ratings
from fourfold.server.refusals import UnavailableError
from fourfold.server.rooms.rooms import Rooms
from fourfold.server.rooms.socket import open_room_feed
from fourfold.server.rooms.store import TOPIC_KIND, RoomStore
from fourfold.server.rooms.within import RoomsWithin
from fourfold.server.settings import Settings
from fourfold.server.storage.address import file_of
from fourfold.server.storage.database import Database
from fourfold.server.storage.outbox import Outbox
from fourfold.server.storage.service_time import REPORT_INTERVAL, ServiceTime
from fourfold.server.storage.topics import Topics
from fourfold.server.storage.wakeups import WakeupListener
from fourfold.server.tournaments.tournaments import Tournaments
from fourfold.server.web.health import HealthChecks
from fourfold.server.web.metrics import Metrics
from fourfold.server.web.sockets import Sockets
from fourfold.variants import variant_classes
from fourfold.workers.warming import Warming

SWEEP_INTERVAL = 0.5
POLL_INTERVAL = 3.0  # under a heartbeat, so that a lost wake-up costs less than one
_TIDY_INTERVAL = 60.0
_IDLE_INTERVAL = 5.0
_DEATHS_IN_A_ROW = 4  # of workers, after which the server is unhealthy


class Service:
    """Routes find each attribute by its class, with `part_of`."""

    def __init__(self, settings: Settings, database: Database, time: ServiceTime | None = None):
        self.settings = settings
        self.database = database
        self.time = time or ServiceTime(database)
        self.background = Background()
        self.metrics = Metrics()
        self.topics = Topics()
        self.outbox = Outbox(database, self.time)
        self.sockets = Sockets(self.topics, self.metrics, settings)
        self.health = HealthChecks([self._check_database, self._check_workers])
        self.warming = Warming(settings.player)

        store = RoomStore(database, self.outbox)
        self.identities = Identities(database, self.time)
        self.rooms = Rooms(
            store,
            self.time,
            self.topics,
            self.background,
            self.metrics,
            self.identities,
            chat=settings.chat,
        )
        self.sockets.feeds[TOPIC_KIND] = open_room_feed
        self.computer = Computer(self.rooms, self.warming, self.background, settings)
        self.analyst = Analyst(database, self.warming, self.background, settings)
        self.lobby = Lobby(self.rooms, self.identities, self.computer.is_busy, settings)
        self.ratings = Ratings(database, self.outbox)
        self.archive = Archive(database, self.outbox, self.rooms, keep_days=settings.keep_days)
        self.within = RoomsWithin(self.rooms.cache, self.outbox, self.time, self.topics)
        self.handovers = Handovers(self.outbox, self.within)
        self.sign_ins = SignIns(database, self.time, self.handovers, settings)
        self.profiles = Profiles(database, self.rooms, self.archive, self.ratings, self.handovers)
        self.pairing = Pairing(database, self.time, self.within)
        self.reports = Reports(database, self.rooms, self.profiles)
        self.notices = Notices(
            settings, database, self.outbox, self.rooms, self.archive, self.background
        )
        postman = self.notices.postman
        self.choices = Choices(database, self.time, postman, self.sign_ins, settings.scale)
        self.profiles.exporters["notices"] = exported
        self.tournaments = Tournaments(
            database,
            self.outbox,
            self.topics,
            self.background,
            self.rooms,
            self.within,
            self.lobby,
            self.profiles,
            settings,
        )
        self.sockets.feeds |= self.tournaments.feeds
        self.admin = Admin(
            database,
            self.time,
            store,
            self.within,
            self.handovers,
            self.sign_ins,
            self.tournaments.shut_down,
        )

        self._pools = {
            "games": self.computer.pool,
            "study": self.analyst.pool,
            "compiling": self.warming.pool,
        }
        self._listener: WakeupListener | None = None
        self._measure()

    async def start(self) -> None:
        await self.time.report()
        if self.database.shared:
            self._listener = WakeupListener(self.database.url, self.topics.hear)
        if file := file_of(self.database.url):
            self.background.start(Console(self.admin, file).run())
        await self.notices.start()
        repeat = self.background.repeat
        repeat(self.time.report, REPORT_INTERVAL)
        repeat(self.rooms.sweep, SWEEP_INTERVAL)
        repeat(self.computer.take_over, SWEEP_INTERVAL)
        repeat(self.pairing.pair, SWEEP_INTERVAL)
        repeat(self.rooms.poll, POLL_INTERVAL)
        repeat(self.tidy, _TIDY_INTERVAL)
        self.tournaments.start()
        self.background.start(self.outbox.run())
        self.background.start(self.computer.take_over(after=float("-inf")))
        if self.settings.warm_up:
            self.background.start(self._warm_up())

    async def stop(self) -> None:
        if self._listener:
            await self._listener.stop()
        self.notices.close()
        await self.background.stop()
        await self.warming.close()
        self.computer.pool.close()
        self.analyst.pool.close()
        self.tournaments.close()
        self.sign_ins.passwords.close()
        self.database.close()

    async def tidy(self) -> None:
        """Deletes whatever has been kept for long enough."""
        await self.time.forget_old_servers()
        await self.rooms.tidy()
        await self.archive.tidy()
        await self.identities.tidy()
        await self.pairing.tidy()
        await self.notices.postman.tidy()
        await self.tournaments.tidy()
        await self.analyst.kept.tidy()

    async def _warm_up(self) -> None:
        """Compiles the first screen's game, and then the others whenever no worker is busy."""
        games = [variant.name for variant in variant_classes()]
        await self.warming.survey(games)
        self.warming.want(Game().rules)
        while True:
            await asyncio.sleep(_IDLE_INTERVAL)
            if not any(pool.jobs for pool in self._pools.values()):
                any(map(self.warming.want, games))  # stops at the first that needs it

    async def _check_database(self) -> None:
        await self.rooms.store.revisions([""])
        if not self.database.writable:
            await self.time.report()

    async def _check_workers(self) -> None:
        if any(pool.deaths_in_a_row >= _DEATHS_IN_A_ROW for pool in self._pools.values()):
            raise UnavailableError("The engine's workers keep dying. See the server's log.")

    def _measure(self) -> None:
        metrics = self.metrics
        metrics.tasks.set_function(lambda: len(asyncio.all_tasks()))
        metrics.service_time.set_function(lambda: self.time.now().service)
        for name, pool in self._pools.items():
            metrics.watch_pool(name, pool)
