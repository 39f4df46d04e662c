"""Carries facts, such as the end of a game, to the features that act on them.

    one commit:     the room's new state + the archive + a row here for each subscriber
    a later one:    a subscriber's own changes + the deletion of its row

So each consequence happens exactly once, wherever a server is killed, and holds up no move.
"""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from pydantic import TypeAdapter
from sqlalchemy import Column, Connection, Double, Index, String, Table, Text, select
from sqlalchemy.exc import OperationalError

from fourfold.server.refusals import UnavailableError
from fourfold.server.storage.database import Database, take_turn
from fourfold.server.storage.schema import Serial, metadata
from fourfold.server.storage.service_time import ServiceTime

log = logging.getLogger(__name__)

Fact = TypeVar("Fact")

POLL_INTERVAL = 1.0  # for the rows of a server that died
_GATHER = 0.02  # seconds
_RETRY_AFTER = 60.0
_BATCH = 25  # moves wait for the writer meanwhile

outbox = Table(
    "outbox",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("subscriber", String, nullable=False),
    Column("due", Double, nullable=False),  # later than now only after a failure
    Column("fact", Text, nullable=False),
    Index("outbox_subscriber", "subscriber", "id"),
)


@dataclass(frozen=True)
class _Subscriber:
    kind: type
    shape: TypeAdapter[Any]
    wants: Callable[[Any], object]
    apply: Callable[[Connection, Any], None]


class Outbox:
    def __init__(self, database: Database, time: ServiceTime) -> None:
        self._database, self._time = database, time
        self._at_once: list[tuple[type, Callable[[Connection, list[Any]], None]]] = []
        self._subscribers: dict[str, _Subscriber] = {}
        self._nudged = asyncio.Event()

    def in_same_commit(
        self, kind: type[Fact], apply: Callable[[Connection, list[Fact]], None]
    ) -> None:
        """Has facts of this kind applied in the commit that brings them about."""
        self._at_once.append((kind, apply))

    def subscribe(
        self,
        name: str,
        kind: type[Fact],
        apply: Callable[[Connection, Fact], None],
        wants: Callable[[Fact], object] = lambda fact: True,
    ) -> None:
        """Has each wanted fact applied once, later, on the writer's thread of any one server.

        The name and the fact's fields are stored, so they are part of the database's format.
        """
        self._subscribers[name] = _Subscriber(kind, TypeAdapter(kind), wants, apply)

    def add(self, db: Connection, facts: Sequence[object]) -> None:
        """Call it in the transaction that makes the facts true, and `nudge` after its commit."""
        for kind, apply in self._at_once:
            if some := [fact for fact in facts if isinstance(fact, kind)]:
                apply(db, some)
        rows = [
            {"subscriber": name, "due": 0, "fact": subscriber.shape.dump_json(fact).decode()}
            for name, subscriber in self._subscribers.items()
            for fact in facts
            if isinstance(fact, subscriber.kind) and subscriber.wants(fact)
        ]
        if rows:
            db.execute(outbox.insert(), rows)

    def nudge(self, facts: Sequence[object]) -> None:
        subscribers = self._subscribers.values()
        if any(isinstance(f, s.kind) and s.wants(f) for s in subscribers for f in facts):
            self._nudged.set()

    async def run(self) -> None:
        """Delivers until it is cancelled."""
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_INTERVAL):
                    await self._nudged.wait()
            await asyncio.sleep(_GATHER)
            self._nudged.clear()
            with suppress(UnavailableError):
                await self.deliver()

    async def deliver(self, *only: str) -> None:
        """Applies all that is due, to these subscribers or else to all."""
        due = outbox.c.due <= self._time.now().service
        known = outbox.c.subscriber.in_(only or self._subscribers)
        waiting = select(outbox.c.subscriber).where(due, known).distinct()
        while names := await self._database.read(lambda db: db.scalars(waiting).all()):
            for name in names:
                await self._database.write(partial(self._deliver_batch, name))

    def _deliver_batch(self, name: str, db: Connection) -> None:
        subscriber, now = self._subscribers[name], self._time.now().service
        take_turn(db, name)  # so that facts keep their order
        mine = select(outbox).where(outbox.c.subscriber == name, outbox.c.due <= now)
        for row in db.execute(mine.order_by(outbox.c.id).limit(_BATCH)).all():
            this = outbox.c.id == row.id
            try:
                with db.begin_nested():
                    subscriber.apply(db, subscriber.shape.validate_json(row.fact))
                    db.execute(outbox.delete().where(this))
            except OperationalError:
                raise
            except Exception as error:  # it must not hold up those behind it
                log.error("Cannot deliver a fact to %s: %s", name, type(error).__name__)
                db.execute(outbox.update().where(this).values(due=now + _RETRY_AFTER))
