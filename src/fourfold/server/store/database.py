"""Connections, and the threads that keep them off the event loop."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, Engine, Table, create_engine, event
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from fourfold.rules.errors import FourfoldError
from fourfold.server import limits
from fourfold.server.refusals import UnavailableError
from fourfold.server.store.address import shown
from fourfold.server.store.migrate import migrate

T = TypeVar("T")
log = logging.getLogger(__name__)

_READERS = 2
# Without these, a PostgreSQL that vanishes from the network holds a thread for many minutes.
POSTGRES_TIMEOUTS: dict[str, Any] = {
    "connect_timeout": 3,
    "tcp_user_timeout": 5000,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 2,
}


class Database:
    """All writes go through one connection, in order. Failures surface as UnavailableError."""

    def __init__(self, url: URL) -> None:
        """Connects and migrates. Raises FourfoldError, with what the host should know."""
        self.url = url
        self.shared = url.get_backend_name() == "postgresql"
        self._failing: set[Engine] = set()
        try:
            connect = _postgres if self.shared else _sqlite
            self._writes, self._reads = connect(url, writer=True), connect(url, writer=False)
            with self._writes.begin() as connection:
                migrate(connection)
        except (SQLAlchemyError, OSError) as error:
            raise FourfoldError(f"cannot open the database {shown(url)}: {_cause(error)}") from None
        self._writer = ThreadPoolExecutor(1, "writer")
        self._readers = ThreadPoolExecutor(_READERS, "reader")

    async def read(self, query: Callable[[Connection], T]) -> T:
        return await self._run(self._readers, self._reads, query)

    async def write(self, transaction: Callable[[Connection], T]) -> T:
        """Returns once it is committed."""
        return await self._run(self._writer, self._writes, transaction)

    def insert(self, table: Table) -> Any:
        """An INSERT that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
        return import_module(f"sqlalchemy.dialects.{self.url.get_backend_name()}").insert(table)

    def close(self) -> None:
        for threads, engine in ((self._readers, self._reads), (self._writer, self._writes)):
            threads.shutdown(cancel_futures=True)
            engine.dispose()

    async def _run(
        self, threads: ThreadPoolExecutor, engine: Engine, work: Callable[[Connection], T]
    ) -> T:
        verb = "write" if engine is self._writes else "read"
        try:
            async with asyncio.timeout(limits.STORE_WAIT):
                loop = asyncio.get_running_loop()
                result = await loop.run_in_executor(threads, _transact, engine, work)
        except (SQLAlchemyError, TimeoutError) as error:
            if engine not in self._failing:
                log.error("Cannot %s the database: %s", verb, _cause(error))
            self._failing.add(engine)
            raise UnavailableError from None
        if engine in self._failing:
            self._failing.remove(engine)
            log.info("Can %s the database again", verb)
        return result


def _transact(engine: Engine, work: Callable[[Connection], T]) -> T:
    with engine.connect() as connection:
        try:
            result = work(connection)
        except DBAPIError as error:
            # A pooled connection from before a restart. Nothing is committed, so begin again.
            if not error.connection_invalidated:
                raise
            connection.rollback()
            result = work(connection)
        connection.commit()
        return result


def _sqlite(url: URL, *, writer: bool) -> Engine:
    file = Path(url.database or "")
    file.parent.mkdir(parents=True, exist_ok=True)
    if not file.exists():
        file.touch(mode=0o600)  # it holds people's chat
    engine = _engine(url, writer, {"isolation_level": None, "timeout": 3})

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        durable = ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON")
        for pragma in durable if writer else ("query_only = ON",):
            connection.execute(f"PRAGMA {pragma}")

    if writer:
        event.listen(engine, "begin", lambda begun: begun.exec_driver_sql("BEGIN IMMEDIATE"))
    return engine


def _postgres(url: URL, *, writer: bool) -> Engine:
    try:
        import_module("psycopg")
    except ImportError:
        raise FourfoldError(
            'PostgreSQL needs an extra. In the checkout, run: pip install ".[postgres]"'
        ) from None
    # The second timeout frees the rows of a server that froze in the middle of a write.
    options = "-c statement_timeout=5s -c idle_in_transaction_session_timeout=10s"
    defaults = POSTGRES_TIMEOUTS | {"options": options}
    return _engine(url, writer, {k: v for k, v in defaults.items() if k not in url.query})


def _engine(url: URL, writer: bool, arguments: dict[str, Any]) -> Engine:
    return create_engine(
        url,
        connect_args=arguments,
        pool_size=1 if writer else _READERS,
        max_overflow=0,
        hide_parameters=True,
    )


def _cause(error: Exception) -> str:
    """The driver's first line: later ones can quote the row."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    return str(cause).partition("\n")[0] or "no answer in time"
