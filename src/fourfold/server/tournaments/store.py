"""Changes tournaments under their lock, each with its rooms in one commit, and keeps copies.

A copy is only ever read from the database, so it holds nothing that was not committed.
"""

import asyncio
from collections import Counter, OrderedDict
from collections.abc import Callable
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from sqlalchemy import Connection, Select, select

from fourfold.language import t
from fourfold.server.background import Background
from fourfold.server.keys import is_token
from fourfold.server.refusals import RefusedError
from fourfold.server.rooms.within import RoomsWithin
from fourfold.server.storage.database import Database, after_commit, insert_new
from fourfold.server.storage.service_time import ServiceTime
from fourfold.server.storage.wakeups import announce
from fourfold.server.tournaments import limits, results, rows, seating
from fourfold.server.tournaments.model import Tournament
from fourfold.server.tournaments.rows import parts, tournaments
from fourfold.server.tournaments.views import Views

TOPIC_KIND = "tournaments"

_IDLE_KEPT = 2 * limits.LISTED
_BATCH = 20
_IDS = select(tournaments.c.id)

Edit = Callable[[Tournament], None]


class CachedTournament:
    """One tournament in hand. It lasts as long as someone refers to it."""

    def __init__(self, tournament: Tournament) -> None:
        self.views = Views(tournament)
        self.gone = False
        self.lock = asyncio.Lock()
        self.sockets: Counter[str] = Counter()  # here, by the kind of topic

    @property
    def tournament(self) -> Tournament:
        return self.views.tournament


def unknown_tournament() -> RefusedError:
    return RefusedError(
        "unknown-tournament", t("There is no such tournament. It may have expired.")
    )


class TournamentStore:
    def __init__(
        self, database: Database, within: RoomsWithin, time: ServiceTime, background: Background
    ) -> None:
        self.on_changed: Callable[[CachedTournament], None] = lambda cached: None
        self._database, self._within = database, within
        self._time, self._background = time, background
        self._cached: WeakValueDictionary[str, CachedTournament] = WeakValueDictionary()
        self._recent: OrderedDict[str, CachedTournament] = OrderedDict()

    async def add(self, tournament: Tournament) -> bool:
        """Saves a new tournament. False if its id or its code is in use."""
        row = rows.head_columns(tournament) | {"id": tournament.id}
        return await self._database.write(lambda db: insert_new(db, tournaments, row))

    async def current(self, tournament_id: str) -> CachedTournament:
        """The tournament as the database has it."""
        cached = self._cached.get(tournament_id)
        if cached is None:
            found = await self._load(tournament_id, None) if is_token(tournament_id) else None
            if found is None:
                raise unknown_tournament()
            cached = self._cached.setdefault(tournament_id, CachedTournament(found))
            self._adopt(cached, found)
        else:
            self._adopt(cached, await self._load(tournament_id, cached.tournament))
        if cached.gone:
            raise unknown_tournament()
        self._recent[tournament_id] = cached
        self._recent.move_to_end(tournament_id)
        if len(self._recent) > _IDLE_KEPT:
            self._recent.popitem(last=False)
        return cached

    async def change(self, tournament_id: str, edit: Edit) -> CachedTournament:
        """Returns once the edit is committed, or is known to change nothing."""
        await self._database.write(lambda db: self.change_within(db, tournament_id, edit))
        return await self.current(tournament_id)

    def change_within(self, db: Connection, tournament_id: str, edit: Edit) -> None:
        """Applies `edit` to a draft, and saves that with all that follows. For the writer."""
        cached = self._cached.get(tournament_id)
        known = cached.tournament if cached else None
        db.execute(
            select(tournaments.c.id).where(tournaments.c.id == tournament_id).with_for_update()
        )
        before = rows.load(db, tournament_id, known)
        if before is None:
            raise unknown_tournament()
        after, now = before.draft(), self._time.now()
        edit(after)
        if after.entrants != before.entrants:
            after.head.unpairable = False
        results.settle(after, now.service)
        if after == before:
            return
        after.revision, after.head.touched = before.revision + 1, now.service
        rows.save(db, before, after)
        self._within.change(db, seating.rooms_to_change(before, after))
        self._within.add(db, seating.rooms_to_open(db, before, after, now))
        announce(db, [(f"{TOPIC_KIND}/{tournament_id}", after.revision)])
        after_commit(db, partial(self._catch_up_later, tournament_id, after.revision))

    def hear(self, revisions: dict[str, int]) -> None:
        """Catches up on the watched tournaments that have reached these revisions."""
        for tournament_id, revision in revisions.items():
            cached = self._cached.get(tournament_id)
            if cached and cached.sockets and revision > cached.tournament.revision:
                self._catch_up_later(tournament_id, revision)

    async def poll(self) -> None:
        """Catches up on lost wake-ups, and on tournaments that have expired."""
        watched = {name: cached for name, cached in self._cached.items() if cached.sockets}
        if watched:
            query = select(tournaments.c.id, tournaments.c.revision)
            query = query.where(tournaments.c.id.in_(watched))
            stored = await self._database.read(lambda db: dict(db.execute(query).all()))
            self.hear(stored)
            for tournament_id in watched.keys() - stored.keys():
                self._adopt(watched[tournament_id], None)

    async def with_code(self, code: str) -> str | None:
        return next(iter(await self._ids(_IDS.where(tournaments.c.code == code))), None)

    async def listed(self) -> list[str]:
        query = _IDS.where(tournaments.c.listed.is_not(None)).order_by(tournaments.c.listed.desc())
        return await self._ids(query.limit(limits.LISTED))

    async def due(self, by: float) -> list[str]:
        return await self._ids(_IDS.where(tournaments.c.due <= by))

    async def expire(self, by: float) -> None:
        """Deletes those whose time is up. Their games stay in the archive."""
        expired = tournaments.c.expires <= by

        def delete(db: Connection) -> None:
            ids = db.scalars(_IDS.where(expired).limit(_BATCH).with_for_update()).all()
            db.execute(parts.delete().where(parts.c.tournament.in_(ids)))
            db.execute(tournaments.delete().where(tournaments.c.id.in_(ids)))

        while await self._ids(_IDS.where(expired).limit(1)):
            await self._database.write(delete)

    def _catch_up_later(self, tournament_id: str, revision: int) -> None:
        self._background.start(self._catch_up(tournament_id, revision))

    async def _catch_up(self, tournament_id: str, revision: int) -> None:
        cached = self._cached.get(tournament_id) or await self.current(tournament_id)
        async with cached.lock:  # so that a burst of changes is read once
            if revision > cached.tournament.revision:
                await self.current(tournament_id)

    def _adopt(self, cached: CachedTournament, found: Tournament | None) -> None:
        if found is None:
            cached.gone = True
            self._cached.pop(cached.tournament.id, None)
            self._recent.pop(cached.tournament.id, None)
        elif found.revision > cached.tournament.revision:
            cached.views = Views(found)
        else:
            return
        self.on_changed(cached)

    async def _load(self, tournament_id: str, known: Tournament | None) -> Tournament | None:
        return await self._database.read(lambda db: rows.load(db, tournament_id, known))

    async def _ids(self, query: Select[Any]) -> list[str]:
        return await self._database.read(lambda db: list(db.scalars(query)))
