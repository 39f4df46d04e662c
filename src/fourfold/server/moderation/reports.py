"""What players can do about someone: block them, and report them to the host."""

from typing import NamedTuple

from sqlalchemy import Connection, Table, func, select
from starlette.requests import HTTPConnection

from fourfold.language import t
from fourfold.server import keys, limits
from fourfold.server.identity.profile import Profile
from fourfold.server.identity.rows import blocks, profile_named, profile_with_id
from fourfold.server.moderation.messages import Blocked, Someone
from fourfold.server.moderation.rows import reports
from fourfold.server.profiles.profiles import Profiles
from fourfold.server.refusals import RefusedError
from fourfold.server.rooms.access import secret_hash_for
from fourfold.server.rooms.room import Room
from fourfold.server.rooms.rooms import Rooms
from fourfold.server.storage.database import Database, insert_new


class Accused(NamedTuple):
    profile: int | None  # the computer has none, nor has a seat from before there were profiles
    name: str
    room: str | None = None
    chat: str = ""


class Reports:
    def __init__(self, database: Database, rooms: Rooms, profiles: Profiles) -> None:
        self._database, self._rooms = database, rooms
        profiles.exporters["reports"] = _reports_by

    async def find(self, connection: HTTPConnection, someone: Someone) -> Accused:
        if someone.seat:
            room = (await self._rooms.cache.current(someone.seat.room)).room
            secret_hash = await secret_hash_for(connection, room, someone.seat.secret)
            return _sitting(room, 1 - room.own_seat(secret_hash))
        if (challenge := someone.challenge) is not None:
            offered = keys.is_token(challenge) and await self._rooms.store.invited_by(challenge)
            if not offered:
                raise RefusedError("unknown-challenge", t("That challenge is no longer open."))
            return _sitting(offered, 0)
        found = await self._database.read(lambda db: profile_named(db, someone.name or ""))
        if found is None:
            raise RefusedError("unknown-profile", t("Nobody has that name."))
        return Accused(found.id, found.name or "")

    async def block(self, caller: Profile, accused: Accused) -> None:
        def add(db: Connection) -> None:
            row = {"profile": caller.id, "blocked": _other(db, caller, accused)}
            if _count(db, blocks, "profile", caller) >= limits.BLOCKS_A_PROFILE:
                raise RefusedError("not-allowed", t("Your list of blocked players is full."))
            insert_new(db, blocks, row | {"name": accused.name})

        await self._database.write(add)

    async def unblock(self, caller: Profile, blocked: int) -> None:
        statement = blocks.delete().where(
            blocks.c.profile == caller.id, blocks.c.blocked == blocked
        )
        await self._database.write(lambda db: db.execute(statement).close())

    async def blocked_by(self, caller: Profile) -> list[Blocked]:
        query = select(blocks).where(blocks.c.profile == caller.id).order_by(blocks.c.name)
        found = await self._database.read(lambda db: db.execute(query).all())
        return [Blocked(id=row.blocked, name=row.name) for row in found]

    async def report(self, caller: Profile, accused: Accused, text: str) -> None:
        """Keeps the accused's chat with it, since the room may be gone when the host looks."""

        def add(db: Connection) -> None:
            row = {"reporter": caller.id, "accused": _other(db, caller, accused), "text": text}
            row |= {"room": accused.room}
            db.execute(reports.delete().filter_by(**row))  # a repeat replaces it
            if _count(db, reports, "reporter", caller) >= limits.REPORTS_A_PROFILE:
                raise RefusedError(
                    "not-allowed", t("The host has yet to read your earlier reports.")
                )
            seen = {"name": accused.name, "chat": accused.chat, "made": self._rooms.time.now().wall}
            db.execute(reports.insert(), row | seen)

        await self._database.write(add)


def _sitting(room: Room, place: int) -> Accused:
    seat, said = room.seats[place], (line.text for line in room.chat if line.seat == place)
    return Accused(seat.profile, seat.name, room.id, "\n".join(said))


def _other(db: Connection, caller: Profile, accused: Accused) -> int:
    profile = profile_with_id(db, accused.profile)
    if profile is None or profile.id == caller.id:
        raise RefusedError("not-allowed", t("There is nobody else there to block or report."))
    return profile.id


def _count(db: Connection, table: Table, column: str, caller: Profile) -> int:
    return db.scalar(select(func.count()).where(table.c[column] == caller.id)) or 0


def _reports_by(db: Connection, profile: int) -> list[dict[str, str]]:
    query = select(reports.c.name, reports.c.text).where(reports.c.reporter == profile)
    return [dict(row) for row in db.execute(query).mappings()]
