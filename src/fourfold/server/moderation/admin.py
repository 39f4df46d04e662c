"""What the host can do to people and rooms. Each order is one transaction, and is logged in it."""

import logging
import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial

from sqlalchemy import Connection, select

from fourfold.rules.errors import quoted
from fourfold.server.identity import rows
from fourfold.server.identity.names import read_name
from fourfold.server.identity.profile import Profile
from fourfold.server.lobby.codes import read_code
from fourfold.server.moderation.rows import admin_log, reports
from fourfold.server.profiles.handover import Handovers
from fourfold.server.profiles.profiles import erase
from fourfold.server.profiles.sign_ins import SignIns, end_sign_ins, rename
from fourfold.server.refusals import RefusedError
from fourfold.server.rooms.open_seats import open_seats_of
from fourfold.server.rooms.room.events import CallOff, Expel, Withdraw
from fourfold.server.rooms.rows import read_room, rooms
from fourfold.server.rooms.store import RoomStore
from fourfold.server.rooms.within import RoomsWithin
from fourfold.server.storage.database import Database
from fourfold.server.storage.service_time import ServiceTime

log = logging.getLogger(__name__)

_LOG_SHOWN = 200
_ID_LOGGED = 6  # characters of a room's id: too few to open it


@dataclass(frozen=True)
class Order:
    verb: str
    target: str = ""
    value: str = ""


class Admin:
    def __init__(
        self,
        database: Database,
        time: ServiceTime,
        store: RoomStore,
        within: RoomsWithin,
        handovers: Handovers,
        sign_ins: SignIns,
        close_tournament: Callable[[Connection, str], bool],
    ) -> None:
        self._database, self._time, self._store = database, time, store
        self._within, self._handovers, self._sign_ins = within, handovers, sign_ins
        self._close_tournament = close_tournament

    async def obey(self, order: Order) -> str:
        """Returns what to tell the host. Raises RefusedError."""
        match order.verb:
            case "reports":
                return await self._database.read(_list_reports)
            case "log":
                return await self._database.read(_list_log)
            case "challenges":
                return await self._list_challenges()
            case "close":
                return await self._logged(partial(self._close, order.target))
            case "dismiss":
                return await self._logged(partial(_dismiss, order.target))
            case "reset":
                password = secrets.token_urlsafe(9)
                hashed = await self._sign_ins.passwords.hash(password)
                done = await self._logged(partial(self._reset, order.target, hashed))
                return f"{done} The new password is: {password}"
        return await self._logged(partial(self._treat, order))

    async def _logged(self, work: Callable[[Connection], str]) -> str:
        def transaction(db: Connection) -> str:
            entry = work(db)
            db.execute(admin_log.insert().values(made=self._time.now().wall, entry=entry))
            return entry

        entry = await self._database.write(transaction)
        log.info("Admin: %s", entry)
        await self._handovers.finish()
        return entry

    async def _list_challenges(self) -> str:
        lines = [
            f"{room.invitation}  {room.game.rules}  #{host.profile} {quoted(host.name)}"
            for room in await self._store.listed()
            for host in room.seats[:1]
        ]
        return "\n".join(lines) or "There are no open challenges."

    def _treat(self, order: Order, db: Connection) -> str:
        """The log names a profile by its number, so that an erased name is gone from there too."""
        profile = _find(db, order.target)
        match order.verb:
            case "rename" if profile.name is not None:
                rename(db, profile.id, read_name(order.value), self._handovers)
            case "silence" | "unsilence":
                rows.change_profile(db, profile.id, silenced=order.verb == "silence")
            case "ban":
                rows.change_profile(db, profile.id, banned=True)
                seats = open_seats_of(db, profile.id)
                self._within.change(
                    db, {room: (Expel if seat else Withdraw)(profile.id) for room, seat in seats}
                )
            case "unban":
                rows.change_profile(db, profile.id, banned=False)
            case "erase":
                erase(db, profile.id, self._handovers)
            case _:
                raise RefusedError("invalid", f"Cannot {order.verb} a guest, who has no name.")
        return f"Done: {order.verb} #{profile.id}."

    def _reset(self, who: str, hashed: str, db: Connection) -> str:
        profile = _find(db, who)
        if profile.name is None:
            raise RefusedError("invalid", "A guest has no password.")
        rows.change_profile(db, profile.id, password=hashed)
        end_sign_ins(db, profile.id)
        return f"Done: reset #{profile.id}."

    def _close(self, target: str, db: Connection) -> str:
        name = re.sub(r"[?#].*", "", target.strip()).rpartition("/")[2]  # it may be a whole link
        named = (rooms.c.id == name) | (rooms.c.invitation == (read_code(name) or name))
        row = db.execute(select(rooms.c.id, rooms.c.state).where(named)).first()
        if row is None and self._close_tournament(db, name):
            return f"Done: close the tournament {name[:_ID_LOGGED]}…"
        if row is None:
            raise RefusedError("unknown-room", "No room, challenge or tournament has that name.")
        status = read_room(row.id, row.state).status
        if status not in ("waiting", "playing"):
            raise RefusedError("not-playing", "That room's game has already ended.")
        self._within.change(db, {row.id: Withdraw() if status == "waiting" else CallOff()})
        return f"Done: close the room {row.id[:_ID_LOGGED]}…"


def _find(db: Connection, who: str) -> Profile:
    number = re.fullmatch(r"#([0-9]{1,15})", who.strip())
    profile = rows.profile_with_id(db, int(number[1])) if number else rows.profile_named(db, who)
    if profile is None:
        reason = f"Nobody is called {quoted(who)}. Give a name, or a number such as '#12'."
        raise RefusedError("unknown-profile", reason)
    return profile


def _dismiss(number: str, db: Connection) -> str:
    if not db.execute(reports.delete().where(reports.c.id == int(number))).rowcount:
        raise RefusedError("unknown-report", f"There is no report {number}.")
    return f"Done: dismiss report {number}."


def _list_reports(db: Connection) -> str:
    lines = []
    for row in db.execute(select(reports).order_by(reports.c.id)):
        lines.append(
            f"Report {row.id}, {_date(row.made)}: #{row.reporter} reports "
            f"#{row.accused} {quoted(row.name)}" + (f" in room {row.room}" if row.room else "")
        )
        lines += [f"  Reason: {row.text}"] * bool(row.text)
        lines += [f"  They wrote: {said}" for said in row.chat.splitlines()]
    return "\n".join(lines) or "There are no reports."


def _list_log(db: Connection) -> str:
    latest = db.execute(select(admin_log).order_by(admin_log.c.id.desc()).limit(_LOG_SHOWN)).all()
    lines = [f"{_date(row.made)}  {row.entry}" for row in reversed(latest)]
    return "\n".join(lines) or "Nothing has been done yet."


def _date(wall: float) -> str:
    return datetime.fromtimestamp(wall, UTC).strftime("%Y-%m-%d %H:%M UTC")
