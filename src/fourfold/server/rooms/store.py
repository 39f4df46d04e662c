"""Reads and writes rooms. Writes that wait together are committed together."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, String, bindparam, cast, func, select

from fourfold.server import limits
from fourfold.server.refusals import RefusedError, UnavailableError
from fourfold.server.rooms.open_seats import note_seats, open_seats_of
from fourfold.server.rooms.room import Change, Fact, Room
from fourfold.server.rooms.room.facts import SeatsChanged, opening_facts
from fourfold.server.rooms.rows import columns, read_room, rooms
from fourfold.server.storage.database import DamagedError, Database, insert_new
from fourfold.server.storage.outbox import Outbox
from fourfold.server.storage.wakeups import announce, read_revisions

TOPIC_KIND = "rooms"

_BATCH = 500
_GATHER = 0.008  # seconds
_ROOMS = select(rooms.c.id, rooms.c.state)
_SAVE = rooms.update().where(rooms.c.id == bindparam("room"), rooms.c.revision == bindparam("old"))


class _Write(NamedTuple):
    row: dict[str, Any]
    facts: list[Fact]
    saved: asyncio.Future[bool]


def topic_of(room_id: str) -> str:
    return f"{TOPIC_KIND}/{room_id}"


class RoomStore:
    def __init__(self, database: Database, outbox: Outbox) -> None:
        self._database, self._outbox = database, outbox
        self._waiting: list[_Write] = []
        self._flusher: asyncio.Task[None] | None = None
        outbox.in_same_commit(SeatsChanged, note_seats)

    async def add(self, room: Room) -> bool:
        """Saves a new room. False if its id or its invitation is in use."""
        row = columns(room) | {"id": room.id}
        facts = opening_facts(room)

        def insert(db: Connection) -> bool:
            if added := insert_new(db, rooms, row):
                self._outbox.add(db, facts)
            return added

        added = await self._database.write(insert)
        self._outbox.nudge(facts)
        return added

    async def save(self, change: Change, *, over: int) -> bool:
        """Commits a room with its facts. False, with nothing written, if `over` is stale."""
        room, saved = change.room, asyncio.get_running_loop().create_future()
        row = columns(room) | {"room": room.id, "old": over}
        self._waiting.append(_Write(row, change.facts, saved))
        if self._flusher is None or self._flusher.done():
            self._flusher = asyncio.create_task(self._flush())
        return bool(await saved)

    async def load(self, room_id: str, known: Room | None = None) -> Room | None:
        """The stored room. That is `known` itself, if it is still current."""
        query = select(rooms.c.revision, rooms.c.state).where(rooms.c.id == room_id)
        row = await self._database.read(lambda db: db.execute(query).first())
        if row is None:
            return None
        if known and known.revision == row.revision:
            return known
        room = read_room(room_id, row.state)
        room.revision = row.revision  # writes go by the column, so an edited row can't stall them
        return room

    async def load_many(self, ids: Collection[str]) -> list[Room]:
        """Those of the rooms that exist and can be read."""
        try:
            return await self._select(_ROOMS.where(rooms.c.id.in_(ids)))
        except DamagedError:
            whole = []
            for room_id in ids:
                with suppress(DamagedError):
                    whole += await self._select(_ROOMS.where(rooms.c.id == room_id))
            return whole

    async def open_to(self, profile: int, *, challenges: bool) -> list[Room]:
        """The rooms in which a profile is challenged, or else has a game that is not over."""
        seats = await self._database.read(lambda db: open_seats_of(db, profile))
        ids = [room for room, secret_hash in seats if challenges != bool(secret_hash)]
        return await self.load_many(ids[-limits.SEATS_LISTED :]) if ids else []

    async def invited_by(self, invitation: str) -> Room | None:
        return await self._find(rooms.c.invitation == invitation)

    async def joined_with(self, key: str) -> Room | None:
        return await self._find(rooms.c.join_key == key)

    async def listed(self) -> list[Room]:
        """The open challenges that may have their host, newest first."""
        query = _ROOMS.where(rooms.c.listed.is_not(None))
        newest = query.order_by(rooms.c.listed.desc()).limit(3 * limits.CHALLENGES_LISTED)
        return await self._select(newest)

    async def revisions(self, ids: list[str]) -> dict[str, int]:
        """Of those rooms that still exist."""
        # One row for all: the driver hands over the GIL at every row, which slows the event loop.
        pair = rooms.c.id + ":" + cast(rooms.c.revision, String)
        query = select(func.aggregate_strings(pair, " ")).where(rooms.c.id.in_(ids))
        return await self._database.read(lambda db: read_revisions(db.scalar(query) or ""))

    async def due(self, by: float) -> list[str]:
        return await self._database.read(lambda db: list(db.scalars(_earliest("due", by))))

    async def owed(self, by: float) -> list[str]:
        """Rooms in which the computer has been to move since that time or before."""
        return await self._database.read(lambda db: list(db.scalars(_earliest("owed", by))))

    async def expire(self, by: float) -> int:
        """Deletes a batch of the rooms whose time is up, and returns how many."""
        # The outer condition is checked again if a row changes while this waits for it.
        chosen = (rooms.c.id.in_(_earliest("expires", by)), rooms.c.expires <= by)
        statement = rooms.delete().where(*chosen)
        return await self._database.write(lambda db: db.execute(statement).rowcount)

    async def delete(self, room: Room) -> None:
        """Deletes the room, unless it has changed since."""
        statement = rooms.delete().where(rooms.c.id == room.id, rooms.c.revision == room.revision)
        await self._database.write(lambda db: db.execute(statement).close())

    async def _find(self, condition: ColumnElement[bool]) -> Room | None:
        return next(iter(await self._select(_ROOMS.where(condition))), None)

    async def _select(self, query: Select[Any]) -> list[Room]:
        def readable(db: Connection) -> list[Room]:
            found = []
            for row in db.execute(query).all():
                with suppress(RefusedError):
                    found.append(read_room(row.id, row.state))
            return found

        return await self._database.read(readable)

    async def _flush(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:_BATCH], self._waiting[_BATCH:]
            # One order on every server, so that no two batches can deadlock.
            batch.sort(key=lambda write: write.row["room"])
            try:
                outcomes = await self._database.write(partial(self._commit, batch))
            except Exception as error:
                # Those behind would each wait as long again, to hear the same.
                batch, self._waiting = batch + self._waiting, []
                for write in batch:
                    if not write.saved.done():
                        fresh = UnavailableError() if isinstance(error, UnavailableError) else error
                        write.saved.set_exception(fresh)
                continue
            for write, outcome in zip(batch, outcomes, strict=True):
                self._outbox.nudge(write.facts)
                if not write.saved.done():
                    write.saved.set_result(outcome)
            if self._waiting or len(batch) > 1:
                # Under load, let a batch gather: a commit costs the same for one write as for many.
                await asyncio.sleep(_GATHER)

    def _commit(self, batch: list[_Write], db: Connection) -> list[bool]:
        rows = [write.row for write in batch]
        outcomes = [True] * len(rows)
        if db.execute(_SAVE, rows).rowcount != len(rows):
            db.rollback()  # some lost a race, and only one at a time tells which
            outcomes = [db.execute(_SAVE, row).rowcount == 1 for row in rows]
        saved = [write for write, outcome in zip(batch, outcomes, strict=True) if outcome]
        self._outbox.add(db, [fact for write in saved for fact in write.facts])
        announce(db, [(topic_of(write.row["room"]), write.row["revision"]) for write in saved])
        return outcomes


def _earliest(column: str, by: float) -> Select[Any]:
    return select(rooms.c.id).where(rooms.c[column] <= by).order_by(rooms.c[column]).limit(_BATCH)
