"""Turns rooms' facts into notices for those who want them. `postman` sends them."""

from contextlib import suppress

from sqlalchemy import Connection, select

from fourfold.server import limits
from fourfold.server.notices.rows import MAIL, mail_address_of, notices, push_subscriptions
from fourfold.server.now import Now
from fourfold.server.refusals import RefusedError
from fourfold.server.rooms.room import GameEnded, Room, TurnBegan
from fourfold.server.rooms.room.facts import ChallengeSent
from fourfold.server.rooms.rows import read_room, rooms
from fourfold.server.storage.outbox import Outbox
from fourfold.server.storage.service_time import ServiceTime
from fourfold.server.throttle import Rate, Throttle

_CHALLENGES = Rate(limits.CHALLENGE_NOTICE_BURST, limits.CHALLENGE_NOTICE_INTERVAL, "")


class NoticeQueue:
    def __init__(self, outbox: Outbox, time: ServiceTime) -> None:
        self._time = time
        self._challenges = Throttle(_CHALLENGES)
        outbox.subscribe("turn notices", TurnBegan, self._turn, wants=lambda turn: turn.daily)
        outbox.subscribe("result notices", GameEnded, self._result, wants=_between_people)
        outbox.subscribe("challenge notices", ChallengeSent, self._challenge)

    def _turn(self, db: Connection, turn: TurnBegan) -> None:
        about_a_turn = notices.c.kind.in_(("turn", "clock"))
        db.execute(notices.delete().where(notices.c.room == turn.room, about_a_turn))
        room, now = _room(db, turn.room), self._time.now()
        if room is None or room.turn is not turn.player:
            return
        seat = room.seat_of(turn.player)
        if seat.profile and not seat.present(now):
            _offer(db, seat.profile, "turn", room.id, now)
        if seat.profile and (due := warning_time(room)) is not None:
            _offer(db, seat.profile, "clock", room.id, now, due=due)

    def _result(self, db: Connection, game: GameEnded) -> None:
        room, now = _room(db, game.room), self._time.now()
        for seat in room.seats if room else ():
            if seat.profile and not seat.present(now):
                _offer(db, seat.profile, "result", game.room, now, detail=game.game)

    def _challenge(self, db: Connection, challenge: ChallengeSent) -> None:
        with suppress(RefusedError):  # a flood of challenges is not a flood of mail
            self._challenges.spend(str(challenge.profile))
            _offer(db, challenge.profile, "challenge", challenge.room, self._time.now())


def warning_time(room: Room) -> float | None:
    """When the running daily clock is low: at a quarter of its time, or else half a day."""
    if room.clock is None or (runs_out := room.clock.runs_out) is None:
        return None
    return runs_out - min(room.clock.control.allowance / 4, limits.LOW_CLOCK)


def add_notice(
    db: Connection,
    profile: int,
    channel: str,
    kind: str,
    now: Now,
    *,
    room: str = "",
    detail: str = "",
    due: float = 0,
) -> None:
    about = {"profile": profile, "channel": channel, "kind": kind, "room": room, "detail": detail}
    db.execute(notices.insert().values(**about, made=max(due, now.service), due=due, tries=0))


def _offer(
    db: Connection, profile: int, kind: str, room: str, now: Now, detail: str = "", due: float = 0
) -> None:
    """Adds a notice for each of the profile's channels that wants this kind."""
    devices = select(push_subscriptions).where(push_subscriptions.c.profile == profile)
    wishes = {row.id: row.kinds for row in db.execute(devices)}
    if (mail := mail_address_of(db, profile)) and mail.confirmed:
        wishes[MAIL] = mail.kinds
    for channel, kinds in wishes.items():
        if kind in kinds.split():
            add_notice(db, profile, channel, kind, now, room=room, detail=detail, due=due)


def _between_people(game: GameEnded) -> bool:
    return not game.first.computer and not game.second.computer


def _room(db: Connection, room_id: str) -> Room | None:
    state = db.scalar(select(rooms.c.state).where(rooms.c.id == room_id))
    with suppress(RefusedError):
        return read_room(room_id, state) if state else None
    return None
