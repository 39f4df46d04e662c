"""Opens and changes rooms within another feature's transaction, so that both commit or neither."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection, select

from fourfold.server.refusals import RefusedError
from fourfold.server.rooms.cache import RoomCache
from fourfold.server.rooms.room import Change, Event, Room, apply
from fourfold.server.rooms.room.facts import opening_facts
from fourfold.server.rooms.rows import columns, read_room, rooms
from fourfold.server.rooms.store import topic_of
from fourfold.server.storage.database import after_commit
from fourfold.server.storage.outbox import Outbox
from fourfold.server.storage.service_time import ServiceTime
from fourfold.server.storage.topics import Topics
from fourfold.server.storage.wakeups import announce


class RoomsWithin:
    """Its methods run on the writer's thread."""

    def __init__(self, cache: RoomCache, outbox: Outbox, time: ServiceTime, topics: Topics) -> None:
        self._cache, self._outbox, self._time, self._topics = cache, outbox, time, topics

    def add(self, db: Connection, opened: Sequence[Room]) -> None:
        """Saves new rooms in which both seats are taken."""
        if opened:
            db.execute(rooms.insert(), [columns(room) | {"id": room.id} for room in opened])
            self._publish(db, [Change(room, opening_facts(room)) for room in opened])

    def change(self, db: Connection, events: Mapping[str, Event]) -> None:
        """Applies an event to each room, by id. One that is gone, or refuses it, is passed over."""
        changes = []
        for room_id in sorted(events):  # the order in which every writer locks rooms
            this = rooms.c.id == room_id
            query = select(rooms.c.revision, rooms.c.state).where(this).with_for_update()
            if (row := db.execute(query).first()) is None:
                continue
            with suppress(RefusedError):
                before = read_room(room_id, row.state)
                before.revision = row.revision
                change = apply(before, events[room_id], self._time.now())
                if change.room is not before:
                    db.execute(rooms.update().where(this), columns(change.room))
                    changes.append(change)
        if changes:
            self._publish(db, changes)

    def _publish(self, db: Connection, changes: list[Change]) -> None:
        self._outbox.add(db, [fact for change in changes for fact in change.facts])
        announce(db, [(topic_of(room.id), room.revision) for room, _ in changes])
        after_commit(db, partial(self._tell, changes))

    def _tell(self, changes: list[Change]) -> None:
        self._topics.hear({topic_of(room.id): room.revision for room, _ in changes})
        for room, facts in changes:
            self._outbox.nudge(facts)
            self._cache.on_saved(room)
