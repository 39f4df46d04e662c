"""Reads and writes rooms. Writes that wait together are committed together."""

import asyncio
from collections.abc import Collection
from functools import partial
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    String,
    bindparam,
    cast,
    delete,
    func,
    select,
    update,
)

from fourfold.server import limits
from fourfold.server.refusals import UnavailableError, conflict
from fourfold.server.room import Room
from fourfold.server.store.database import Database
from fourfold.server.store.schema import rooms
from fourfold.server.store.wakeups import announce, read_revisions

_STATE = TypeAdapter(Room)
_BATCH = 500
_GATHER = 0.008  # seconds
_SAVE = update(rooms).where(rooms.c.id == bindparam("room"), rooms.c.revision == bindparam("old"))


class _Write(NamedTuple):
    row: dict[str, Any]
    saved: asyncio.Future[bool]


class RoomStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[_Write] = []
        self._flusher: asyncio.Task[None] | None = None

    async def add(self, room: Room) -> bool:
        """False if its id or its invitation is in use."""
        statement = self._database.insert(rooms).on_conflict_do_nothing().returning(rooms.c.id)
        row = columns(room) | {"id": room.id}
        return await self._database.write(lambda db: db.scalar(statement, row) is not None)

    async def save(self, room: Room, *, over: int) -> bool:
        """True once committed. False, with nothing written, if `over` isn't the stored revision."""
        saved = asyncio.get_running_loop().create_future()
        self._waiting.append(_Write(columns(room) | {"room": room.id, "old": over}, saved))
        if self._flusher is None or self._flusher.done():
            self._flusher = asyncio.create_task(self._flush())
        return bool(await saved)

    async def load(self, room_id: str, known: Room | None = None) -> Room | None:
        """The stored room. That is `known` itself, if it is still current."""
        query = select(rooms.c.revision, rooms.c.state).where(rooms.c.id == room_id)
        row = await self._database.read(lambda db: db.execute(query).first())
        if row is None:
            return None
        if room := known if known and known.revision == row[0] else _read(row[1]):
            return room
        raise conflict("unreadable-room", "This server does not have that room's game.")

    async def load_many(self, ids: Collection[str]) -> list[Room]:
        return await self._select(select(rooms.c.state).where(rooms.c.id.in_(ids)))

    async def invited_by(self, invitation: str) -> Room | None:
        return await self._find(rooms.c.invitation == invitation)

    async def joined_with(self, key: str) -> Room | None:
        return await self._find(rooms.c.join_key == key)

    async def listed(self) -> list[Room]:
        """The open challenges that may have their host, newest first."""
        query = select(rooms.c.state).where(rooms.c.listed.is_not(None))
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

    async def expire(self, by: float) -> list[str]:
        """Deletes a batch of the rooms whose time is up, and returns their ids."""
        # The outer condition is checked again if a row changes while this waits for it.
        chosen = (rooms.c.id.in_(_earliest("expires", by)), rooms.c.expires <= by)
        statement = delete(rooms).where(*chosen).returning(rooms.c.id)
        return await self._database.write(lambda db: list(db.scalars(statement)))

    async def _find(self, condition: ColumnElement[bool]) -> Room | None:
        return next(iter(await self._select(select(rooms.c.state).where(condition))), None)

    async def _select(self, query: Select[Any]) -> list[Room]:
        return await self._database.read(
            lambda db: [room for state in db.scalars(query).all() if (room := _read(state))]
        )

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
        if self._database.shared:
            saved = (row for row, outcome in zip(rows, outcomes, strict=True) if outcome)
            announce(db, [(row["room"], row["revision"]) for row in saved])
        return outcomes


def columns(room: Room) -> dict[str, Any]:
    waiting, expires = room.status == "waiting", room.expires
    listed = waiting and room.opponent == "anyone" and (room.daily or room.seats[0].servers)
    return {
        "revision": room.revision,
        "invitation": room.invitation if waiting else None,
        "join_key": room.join_key,
        "listed": room.touched if listed else None,
        "owed": room.moved if room.computer_to_move else None,
        "due": room.due,
        "expires": expires,
        "state": _STATE.dump_json(room).decode(),
    }


def _read(state: str) -> Room | None:
    """None if it can't be played here, as when its game was a plug-in that has been taken away."""
    try:
        return _STATE.validate_json(state)
    except ValidationError:
        return None


def _earliest(column: str, by: float) -> Select[Any]:
    return select(rooms.c.id).where(rooms.c[column] <= by).order_by(rooms.c[column]).limit(_BATCH)
