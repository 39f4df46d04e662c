"""Sends the notices that are due, and tries again until each is sent or no longer true.

A server first takes a notice for itself, by moving its time on. So two never send the same one, and
that of a server which dies comes due again. Nothing here is on the way of a move.
"""

import logging
from dataclasses import replace
from functools import partial
from typing import Any

from sqlalchemy import Connection, Row, select

from fourfold.rules import Player
from fourfold.server import keys, limits
from fourfold.server.archive.archive import Archive
from fourfold.server.archive.rows import games, profile_games
from fourfold.server.background import Background
from fourfold.server.identity.rows import profiles
from fourfold.server.notices import rows, wording
from fourfold.server.notices.mail import Mailer
from fourfold.server.notices.messages import NOTICE_KINDS, PushSubscription
from fourfold.server.notices.push import Pusher, SubscriptionGoneError
from fourfold.server.notices.queue import warning_time
from fourfold.server.notices.rows import MAIL, mail_keys, notices, push_subscriptions
from fourfold.server.notices.wording import Letter
from fourfold.server.refusals import RefusedError, UnavailableError
from fourfold.server.rooms.room import Room
from fourfold.server.rooms.rooms import Rooms
from fourfold.server.storage.database import Database

log = logging.getLogger(__name__)

_TAKEN_FOR = 10 * limits.NOTICE_WAIT  # longer than any one try
_FIRST_RETRY = 10.0


class _NotYetError(Exception):
    """A holiday or a pause has put a clock's warning off."""

    def __init__(self, due: float) -> None:
        self.due = due


class Postman:
    def __init__(
        self, database: Database, rooms: Rooms, archive: Archive, background: Background
    ) -> None:
        self.mailer: Mailer | None = None
        self.pusher: Pusher | None = None
        self._database, self._rooms, self._archive = database, rooms, archive
        self._time, self._background = rooms.time, background
        self._under_way = {True: 0, False: 0}  # by mail, or not: one that hangs stops no other

    async def send_due(self) -> None:
        for by_mail, sender in ((True, self.mailer), (False, self.pusher)):
            free = limits.NOTICES_AT_ONCE - self._under_way[by_mail]
            channel = notices.c.channel == MAIL if by_mail else notices.c.channel != MAIL
            due = select(notices).where(channel, notices.c.due <= self._time.now().service)
            query = due.order_by(notices.c.due, notices.c.id).limit(free)
            if sender and free and await self._database.read(partial(_finds_any, query)):
                for notice in await self._database.write(partial(self._take, query)):
                    self._under_way[by_mail] += 1
                    self._background.start(self._attempt(notice))

    async def tidy(self) -> None:
        now = self._time.now()

        def delete(db: Connection) -> None:
            db.execute(notices.delete().where(notices.c.made < now.service - limits.KEEP_NOTICE))
            db.execute(mail_keys.delete().where(mail_keys.c.expires < now.wall))

        await self._database.write(delete)

    def _take(self, query: Any, db: Connection) -> list[Row[Any]]:
        taken = list(db.execute(query.with_for_update(skip_locked=True)))
        these = notices.c.id.in_([notice.id for notice in taken])
        db.execute(notices.update().where(these).values(due=self._time.now().service + _TAKEN_FOR))
        return taken

    async def _attempt(self, notice: Row[Any]) -> None:
        this, by_mail = notices.c.id == notice.id, notice.channel == MAIL
        settled: Any = notices.delete().where(this)
        try:
            await (self._mail if by_mail else self._push)(notice)
        except _NotYetError as wait:
            settled = notices.update().where(this).values(due=wait.due, made=wait.due)
        except Exception as error:  # its text may hold the address
            log.warning("Cannot send by %s: %s", MAIL if by_mail else "push", type(error).__name__)
            pause = min(limits.HOUR, _FIRST_RETRY * 2 ** min(notice.tries, 10))
            retry = {"due": self._time.now().service + pause, "tries": notice.tries + 1}
            settled = notices.update().where(this).values(retry)
        finally:
            self._under_way[by_mail] -= 1
        await self._database.write(lambda db: db.execute(settled).close())

    async def _push(self, notice: Row[Any]) -> None:
        column = push_subscriptions.c
        this = (column.id == notice.channel) & (column.profile == notice.profile)
        query = select(push_subscriptions).where(this)
        device = await self._database.read(lambda db: db.execute(query).first())
        if not self.pusher or not device or notice.kind not in device.kinds.split():
            return
        if letter := await self._about_a_game(notice, await self._room(notice)):
            subscription = PushSubscription.model_validate_json(device.subscription)
            try:
                await self.pusher.send(
                    subscription, letter.translated(device.language), keys.hashed(notice.room)[:32]
                )
            except SubscriptionGoneError:
                gone = push_subscriptions.delete().where(this)
                await self._database.write(lambda db: db.execute(gone).close())

    async def _mail(self, notice: Row[Any]) -> None:
        to = await self._database.read(lambda db: rows.mail_address_of(db, notice.profile))
        if not self.mailer or not to or to.confirmed == (notice.kind == "confirm"):
            return
        send = partial(self.mailer.send, to=to.address, serial=f"{notice.id}.{notice.made:.0f}")
        if not notice.room:
            keyed = await self._database.write(partial(self._with_key, notice, to))
            return await send(keyed.translated(to.language))
        if notice.kind in NOTICE_KINDS and notice.kind not in to.kinds.split():
            return
        room, reply = await self._room(notice), ""
        letter = await self._about_a_game(notice, room)
        if letter and room and self.mailer.takes_replies and _side_to_move(room, notice):
            expires = self._time.now().wall + limits.KEEP_REPLY_KEY
            key = {"profile": notice.profile, "bound": f"{room.id} {room.version}"}
            add = partial(rows.add_mail_key, **key, purpose="reply", expires=expires)
            reply = await self._database.write(add)
            letter = replace(letter, help=wording.reply_help(room.game))
        if letter:
            await send(letter.translated(to.language), unsubscribe=to.unsubscribe, reply=reply)

    def _with_key(self, notice: Row[Any], to: Row[Any], db: Connection) -> Letter:
        """The mail that confirms an address or resets a password, with a new key for it."""
        profile = db.execute(select(profiles).where(profiles.c.id == notice.profile)).one()
        wall = self._time.now().wall
        if notice.kind == "confirm":
            token = rows.add_mail_key(db, profile.id, "confirm", to.address, wall + limits.DAY)
            return wording.confirm(profile.name, token)
        bound = keys.hashed(profile.password)
        token = rows.add_mail_key(db, profile.id, "reset", bound, wall + limits.HOUR)
        return wording.reset(profile.name, token)

    async def _room(self, notice: Row[Any]) -> Room | None:
        try:
            return (await self._rooms.cache.current(notice.room)).room
        except UnavailableError:
            raise
        except RefusedError:
            return None

    async def _about_a_game(self, notice: Row[Any], room: Room | None) -> Letter | None:
        """None if it is no longer true, or its reader is looking at the board."""
        now, side = self._time.now(), room and _side_to_move(room, notice)
        if notice.kind == "refusal" and not (room and side):
            return wording.too_late(notice.room, notice.detail)
        if room is None:
            return None
        if notice.kind == "challenge":
            return wording.challenged(room) if room.status == "waiting" else None
        if notice.kind == "clock" and side:
            due = warning_time(room) or now.service + limits.HOUR
            if due > now.service:
                raise _NotYetError(due)
        here = any(seat.profile == notice.profile and seat.present(now) for seat in room.seats)
        if here and notice.kind in NOTICE_KINDS:
            return None
        if notice.kind == "result":
            return await self._result(notice)
        return wording.your_turn(room, side, now, notice.kind, notice.detail) if side else None

    async def _result(self, notice: Row[Any]) -> Letter | None:
        query = select(profile_games.c.side).join_from(profile_games, games)
        query = query.where(games.c.id == notice.detail, profile_games.c.profile == notice.profile)
        side = await self._database.read(lambda db: db.scalar(query))
        return (
            wording.result(await self._archive.game(notice.detail), Player(side)) if side else None
        )


def _finds_any(query: Any, db: Connection) -> bool:
    return db.scalar(query) is not None


def _side_to_move(room: Room, notice: Row[Any]) -> Player | None:
    """The side to move, if the notice is about a turn that is still its reader's."""
    if notice.kind in ("result", "challenge") or room.status != "playing" or room.turn is None:
        return None
    return room.turn if room.seat_of(room.turn).profile == notice.profile else None
