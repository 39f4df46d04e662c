"""Keeps those who wait for an opponent, and seats them in pairs.

A seek is a row, so any server can pair it. Its secret becomes the seat's, so none is stored. Every
change takes the same turn, and the pair's room opens in the commit that takes them off the list.
"""

import secrets
from functools import partial
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import (
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Double,
    Index,
    Row,
    String,
    Table,
    func,
    select,
)

from fourfold.game import Game
from fourfold.notation import read_rules
from fourfold.rules.outcome import PLAYERS
from fourfold.server import keys, limits
from fourfold.server.identity.profile import Profile
from fourfold.server.identity.rows import blocked_pairs, profile_column, profiles, read_profiles
from fourfold.server.lobby.lobby import name_for
from fourfold.server.lobby.messages import Seated
from fourfold.server.pairing.matching import Seeker, match
from fourfold.server.pairing.messages import PairingPool, Seek, Seeking
from fourfold.server.ratings.ratings import Standing, read_standings
from fourfold.server.rooms.messages.commands import DailyChoice, LiveChoice
from fourfold.server.rooms.room import Join, Room, Terms, apply, open_room
from fourfold.server.rooms.within import RoomsWithin
from fourfold.server.storage.database import Database, insert, take_turn
from fourfold.server.storage.grouped import GroupedWrites
from fourfold.server.storage.schema import metadata
from fourfold.server.storage.service_time import ServiceTime

_CLOCK: TypeAdapter[LiveChoice | DailyChoice | None] = TypeAdapter(LiveChoice | DailyChoice | None)
_PAIRS_A_COMMIT = 50  # moves wait for the writer meanwhile
_KEPT = 10 * limits.MINUTE  # after its last asking, so that a late repeat still finds its seat

seeks = Table(
    "seeks",
    metadata,
    Column("secret", String, primary_key=True),  # hashed
    profile_column(),
    Column("name", String, nullable=False),
    Column("rules", String, nullable=False),
    Column("clock", String, nullable=False),  # as JSON
    Column("rated", Boolean, nullable=False),
    Column("status", String, nullable=False),
    Column("room", String),
    Column("since", Double, nullable=False),
    Column("asked", Double, nullable=False),
    Index("seeks_pool", "status", "rules", "clock"),
    Index("seeks_profile", "profile"),
)


class Pairing:
    def __init__(self, database: Database, time: ServiceTime, within: RoomsWithin) -> None:
        self._database, self._time, self._within = database, time, within
        self._noted = GroupedWrites(database, _note)

    async def is_known(self, request_id: str) -> bool:
        return await self._database.read(partial(_seek_of, _secret(request_id))) is not None

    async def seek(self, asked: Seek, profile: Profile) -> Seeking:
        """Puts a profile on the list, in place of any earlier seek, or keeps it there."""
        secret, now = _secret(asked.id), self._time.now().service
        state, age = await self._database.read(partial(self._state, secret))
        if age is None or (state.status == "waiting" and age > limits.SEEK_SILENCE / 3):
            await self._noted.write(_row(asked, profile, now))
            state, _ = await self._database.read(partial(self._state, secret))
        return state

    async def withdraw(self, request_id: str) -> Seeking:
        """Takes a seek off the list. If it was paired just before, the answer has its seat."""
        secret = _secret(request_id)

        def leave(db: Connection) -> Seeking:
            take_turn(db, "pairing")
            _withdraw(db, seeks.c.secret == keys.hashed(secret))
            return self._state(secret, db)[0]

        return await self._database.write(leave)

    async def pools(self) -> list[PairingPool]:
        """How many wait for each game and clock, the fullest first."""
        return [
            PairingPool(
                rules=rules,
                title=read_rules(rules).title,
                clock=_CLOCK.validate_json(clock),
                waiting=count,
            )
            for rules, clock, count in (await self._counts())[: limits.CHALLENGES_LISTED]
        ]

    async def pair(self) -> None:
        for rules, clock, count in await self._counts():
            while count > 1 and await self._database.write(partial(self._pair, rules, clock)):
                count -= 2 * _PAIRS_A_COMMIT

    async def tidy(self) -> None:
        statement = seeks.delete().where(seeks.c.asked < self._time.now().service - _KEPT)
        await self._database.write(lambda db: db.execute(statement).close())

    def _waiting(self) -> ColumnElement[bool]:
        lately = seeks.c.asked > self._time.now().service - limits.SEEK_SILENCE
        return (seeks.c.status == "waiting") & lately

    async def _counts(self) -> list[tuple[str, str, int]]:
        pool, count = (seeks.c.rules, seeks.c.clock), func.count()
        query = select(*pool, count).where(self._waiting()).group_by(*pool).order_by(count.desc())
        return await self._database.read(lambda db: [(*row,) for row in db.execute(query)])

    def _state(self, secret: str, db: Connection) -> tuple[Seeking, float | None]:
        """How a seek stands, and the seconds since it was last noted, if it ever was."""
        row = _seek_of(secret, db)
        age = None if row is None else self._time.now().service - row.asked
        if row is None or row.status == "withdrawn":
            return Seeking(status="withdrawn"), age
        if row.room:
            return Seeking(status="paired", seat=Seated(room=row.room, secret=secret)), age
        alike = seeks.c.rules == row.rules, seeks.c.clock == row.clock, seeks.c.secret != row.secret
        others = db.scalar(select(func.count()).where(self._waiting(), *alike))
        return Seeking(status="waiting", others=others or 0), age

    def _pair(self, rules: str, clock: str, db: Connection) -> bool:
        take_turn(db, "pairing")
        query = select(seeks).where(self._waiting(), seeks.c.rules == rules, seeks.c.clock == clock)
        oldest = query.order_by(seeks.c.since).limit(limits.SEEKS_MATCHED)
        rows = {row.profile: row for row in db.execute(oldest)}
        people = {p.id: p for p in read_profiles(db, profiles.c.id.in_(rows), ~profiles.c.banned)}
        standings, now = read_standings(db, rules, people), self._time.now().service
        seekers = [
            Seeker(each, standings.get(each, Standing()).rating.rating, now - rows[each].since)
            for each in people
        ]
        opened = []
        for pair in match(seekers, blocked_pairs(db, people))[:_PAIRS_A_COMMIT]:
            opened.append(room := self._open([(rows[each], people[each]) for each in pair]))
            both = seeks.c.secret.in_([rows[each].secret for each in pair])
            db.execute(seeks.update().where(both).values(status="paired", room=room.id))
        self._within.add(db, opened)
        return bool(opened)

    def _open(self, pair: list[tuple[Row[Any], Profile]]) -> Room:
        (host, host_profile), (guest, guest_profile) = pair
        clock, now = _CLOCK.validate_json(host.clock), self._time.now()
        control = clock.control() if clock else None
        rated = host.rated and guest.rated
        room_id = keys.derive(keys.new_request_id(), "room")
        room = open_room(
            Terms(Game(host.rules), "anyone", secrets.choice(PLAYERS), control, rated),
            now,
            room_id=room_id,
            secret_hash=host.secret,
            name=host.name,
            owner=host_profile.owner,
            invitation=room_id,
            seed=secrets.randbits(31),
        )
        return apply(room, Join(guest.secret, guest.name, room_id, guest_profile.owner), now).room


def _row(asked: Seek, profile: Profile, now: float) -> dict[str, Any]:
    variant = read_rules(asked.rules)
    return {
        "secret": keys.hashed(_secret(asked.id)),
        "profile": profile.id,
        "name": name_for(profile, asked.name),
        "rules": variant.full_name,
        "clock": _CLOCK.dump_json(asked.clock).decode(),
        "rated": asked.rated and bool(profile.name) and variant.full_name == variant.name,
        "status": "waiting",
        "since": now,
        "asked": now,
    }


def _note(db: Connection, rows: list[dict[str, Any]]) -> None:
    """Adds seeks, or notes that they were asked after. A profile's last replaces its others."""
    take_turn(db, "pairing")
    new = insert(db, seeks)
    renewing = new.on_conflict_do_update(
        index_elements=["secret"], set_={"asked": new.excluded.asked}
    )
    db.execute(renewing, list({row["secret"]: row for row in rows}.values()))
    latest = {row["profile"]: row["secret"] for row in rows}
    _withdraw(db, seeks.c.profile.in_(latest) & seeks.c.secret.not_in(latest.values()))


def _secret(request_id: str) -> str:
    return keys.derive(request_id, "seeker")


def _seek_of(secret: str, db: Connection) -> Row[Any] | None:
    return db.execute(select(seeks).where(seeks.c.secret == keys.hashed(secret))).first()


def _withdraw(db: Connection, which: ColumnElement[bool]) -> None:
    db.execute(seeks.update().where(which, seeks.c.status == "waiting").values(status="withdrawn"))
