"""Service time: seconds that pass only while some server is up and can write.

Each server counts on from the greatest time that any has reported, and reports once a second.
It reads no wall clock, and stops counting soon after its last report that was saved.
"""

import secrets
import time
from collections.abc import Callable

from sqlalchemy import Column, Connection, Double, String, Table, delete, select

from fourfold.server.limits import HOUR
from fourfold.server.now import Now
from fourfold.server.storage.database import Database, upsert
from fourfold.server.storage.schema import metadata

REPORT_INTERVAL = 1.0
_COAST = 2.0

# The service time at which each server last reported. The greatest is the service time.
servers = Table(
    "servers",
    metadata,
    Column("id", String, primary_key=True),
    Column("reported", Double, nullable=False),
)


class ServiceTime:
    def __init__(
        self,
        database: Database,
        monotonic: Callable[[], float] = time.monotonic,
        wall: Callable[[], float] = time.time,
    ) -> None:
        self.server = secrets.token_urlsafe(6)
        self._database = database
        self._monotonic, self._wall = monotonic, wall
        self._base, self._based_at = 0.0, monotonic()
        self._reports: dict[str, float] = {}

    def now(self) -> Now:
        return Now(self._at(self._monotonic()), self._wall(), self._reports)

    async def report(self) -> None:
        """Save this server's time, and catch up with the others'."""
        if not self._reports:
            stored = await self._database.read(_reports)
            self._base, self._based_at = max(stored.values(), default=0.0), self._monotonic()
        mine = self._at(self._monotonic())

        def exchange(db: Connection) -> dict[str, float]:
            upsert(db, servers, {"id": self.server, "reported": mine})
            return _reports(db)

        reports = await self._database.write(exchange)
        moment = self._monotonic()
        self._base, self._based_at = max(self._at(moment), *reports.values()), moment
        self._reports = reports | {self.server: self._base}

    async def forget_old_servers(self) -> None:
        statement = delete(servers).where(servers.c.reported < self._base - HOUR)
        await self._database.write(lambda db: db.execute(statement).close())

    def _at(self, moment: float) -> float:
        return self._base + min(moment - self._based_at, _COAST)


def _reports(db: Connection) -> dict[str, float]:
    return {row.id: row.reported for row in db.execute(select(servers))}
