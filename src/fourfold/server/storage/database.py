"""Connections, and the threads that keep them off the event loop."""

import asyncio
import logging
import socket
import sqlite3
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, func, select
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from fourfold.rules.errors import FourfoldError
from fourfold.server import limits
from fourfold.server.refusals import UnavailableError
from fourfold.server.storage.address import shown
from fourfold.server.storage.migrate import migrate

T = TypeVar("T")
log = logging.getLogger(__name__)

_READERS = 2
_AFTER_COMMIT = "after_commit"
# Without these, a PostgreSQL that vanishes from the network holds a thread for many minutes.
POSTGRES_TIMEOUTS: dict[str, Any] = {
    "connect_timeout": 3,
    "tcp_user_timeout": 5000,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 2,
}


class DamagedError(UnavailableError):
    def __init__(self) -> None:
        super().__init__("Part of this site's database is damaged. Its host has to restore it.")


class Database:
    """All writes go through one connection, in order. Failures surface as UnavailableError."""

    def __init__(self, url: URL) -> None:
        """Connects and migrates. Raises FourfoldError, with what the host should know."""
        self.url = url
        self.shared = url.get_backend_name() == "postgresql"
        self._failing: set[Engine] = set()
        self._under_way: set[_Transaction] = set()
        try:
            connect = _postgres if self.shared else _sqlite
            self._writes, self._reads = connect(url, writer=True), connect(url, writer=False)
            with self._writes.begin() as connection:
                migrate(connection)
        except (SQLAlchemyError, OSError) as error:
            raise FourfoldError(f"cannot open the database {shown(url)}: {_cause(error)}") from None
        self._writer = ThreadPoolExecutor(1, "writer")
        self._readers = ThreadPoolExecutor(_READERS, "reader")

    @property
    def writable(self) -> bool:
        """Whether the last write succeeded. A server writes every second."""
        return self._writes not in self._failing

    async def read(self, query: Callable[[Connection], T]) -> T:
        return await self._run(self._readers, self._reads, query)

    async def write(self, transaction: Callable[[Connection], T]) -> T:
        """Returns once it is committed."""
        return await self._run(self._writer, self._writes, transaction)

    def close(self) -> None:
        for transaction in self._under_way:
            transaction.abandon()
        for threads, engine in ((self._readers, self._reads), (self._writer, self._writes)):
            threads.shutdown(cancel_futures=True)
            engine.dispose()

    async def _run(
        self, threads: ThreadPoolExecutor, engine: Engine, work: Callable[[Connection], T]
    ) -> T:
        verb = "write" if engine is self._writes else "read"
        transaction = _Transaction(engine)
        self._under_way.add(transaction)
        try:
            async with asyncio.timeout(limits.STORE_WAIT):
                loop = asyncio.get_running_loop()
                result = await loop.run_in_executor(threads, transaction.run, work)
        except (SQLAlchemyError, TimeoutError) as error:
            transaction.abandon()
            self._under_way.discard(transaction)
            damaged = _is_damage(error)
            if engine not in self._failing:
                advice = ". Stop the server, and put a backup in place with `fourfold restore`"
                log.error("Cannot %s the database: %s%s", verb, _cause(error), advice * damaged)
            self._failing.add(engine)
            raise (DamagedError if damaged else UnavailableError) from None
        finally:
            if transaction.idle:  # a cancelled one may still be running
                self._under_way.discard(transaction)
        if engine in self._failing:
            self._failing.remove(engine)
            log.info("Can %s the database again", verb)
        for callback in transaction.callbacks:
            callback()
        return result


def after_commit(db: Connection, callback: Callable[[], object]) -> None:
    """Has `callback` called on the event loop once this transaction is committed.

    It is for wake-ups: a crash or a timeout loses it, and a savepoint's rollback doesn't cancel it.
    """
    db.info[_AFTER_COMMIT].append(callback)


def take_turn(db: Connection, name: str) -> None:
    """Waits until no other server's transaction has this turn, and keeps it until the commit."""
    if db.dialect.name == "postgresql":
        db.execute(select(func.pg_advisory_xact_lock(zlib.crc32(name.encode()))))


def insert(db: Connection, table: Table) -> Any:
    """An INSERT that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
    return import_module(f"sqlalchemy.dialects.{db.dialect.name}").insert(table)


def insert_new(db: Connection, table: Table, row: dict[str, Any]) -> bool:
    """Adds a row, unless one of its unique values is in use. Returns whether it did."""
    # Counted, as RETURNING needs SQLite 3.35, which RHEL 9 lacks.
    statement = insert(db, table).on_conflict_do_nothing().execution_options(preserve_rowcount=True)
    return bool(db.execute(statement, row).rowcount)


def upsert(db: Connection, table: Table, row: dict[str, Any]) -> None:
    """Adds a row, or changes the one that has its primary key."""
    statement = insert(db, table).values(row)
    db.execute(statement.on_conflict_do_update(index_elements=table.primary_key, set_=row))


class _Transaction:
    """Work on one connection, which another thread can cut if PostgreSQL stops answering."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._socket: int | None = None
        self._abandoned = False
        self.callbacks: list[Callable[[], object]] = []

    @property
    def idle(self) -> bool:
        return self._socket is None

    def run(self, work: Callable[[Connection], T]) -> T:
        with self._engine.connect() as connection:
            try:
                try:
                    result = self._attempt(connection, work)
                except DBAPIError as error:
                    # A pooled connection from before a restart. Nothing is committed: begin again.
                    if self._abandoned or not error.connection_invalidated:
                        raise
                    connection.rollback()
                    result = self._attempt(connection, work)
                connection.commit()
            except DBAPIError:
                if self._socket is not None:  # after a failover it may stay read-only for good
                    connection.invalidate()
                raise
            finally:
                self._socket = None
        return result

    def abandon(self) -> None:
        self._abandoned = True
        if (descriptor := self._socket) is not None:
            with suppress(OSError), socket.socket(fileno=socket.dup(descriptor)) as twin:
                twin.shutdown(socket.SHUT_RDWR)

    def _attempt(self, connection: Connection, work: Callable[[Connection], T]) -> T:
        if connection.dialect.name == "postgresql":
            driver: Any = connection.connection.driver_connection
            self._socket = driver.fileno()
        self.callbacks = connection.info[_AFTER_COMMIT] = []
        return work(connection)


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


def _is_damage(error: Exception) -> bool:
    code = getattr(getattr(error, "orig", None), "sqlite_errorcode", 0)
    return code & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _cause(error: Exception) -> str:
    """The driver's first line: later ones can quote the row."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    return str(cause).partition("\n")[0] or "no answer in time"
