"""What each person may see of a room."""

from fourfold.rules import Player
from fourfold.server.now import Now
from fourfold.server.rooms.messages.position import Outcome, Position
from fourfold.server.rooms.messages.snapshot import ChatLine, Clock, Deadline, Occupant, Snapshot
from fourfold.server.rooms.position import describe, describe_outcome
from fourfold.server.rooms.room import Room, Seat
from fourfold.server.rooms.room.actions import allowed, may_claim
from fourfold.server.rooms.room.deadlines import away_allowance, nearest_deadline


def position_of(room: Room) -> Position:
    """The costly part of a snapshot. It is the same for all, until the version changes."""
    return describe(room.game, warn=room.computer is not None and not room.fixture)


def snapshot(
    room: Room, place: int | None, now: Now, *, position: Position, warming: bool, chat: bool = True
) -> Snapshot:
    """The room as the seat at `place` sees it, or a spectator."""
    seat, status = None if place is None else room.seats[place], room.status
    invitation = room.invitation if seat and status == "waiting" else None
    deadline = nearest_deadline(room, now)
    return Snapshot(
        room=room.id,
        version=room.version,
        revision=room.revision,
        round=room.round,
        status=status,
        closed=room.closure if room.cancelled else None,
        game=room.game_id if status == "over" else None,
        rules=room.game.rules,
        moves=position.moves,
        turn=room.turn,
        outcome=outcome(room),
        position=position,
        seat=seat.side if seat else None,
        opponent=room.opponent,
        first=occupant(room, room.seat_of(Player.FIRST), now),
        second=occupant(room, room.seat_of(Player.SECOND), now),
        code=invitation if room.opponent == "friend" else None,
        challenge=invitation if room.opponent == "anyone" else None,
        chat=[
            ChatLine(number=said.number, mine=said.seat == place, text=said.text)
            for said in (room.chat if seat else ())
        ],
        offer=room.offer,
        last_offer=room.last_offer,
        can=allowed(room, seat, now) if seat else [],
        clock=clock(room, now),
        deadline=Deadline(**deadline._asdict()) if deadline else None,
        away_allowance=away_allowance(room),
        tournament=room.tournament,
        paused=room.paused,
        chat_open=chat and (room.fixture is None or room.fixture.chat),
        rated=room.rated,
        challenged=room.challenged.name if room.challenged and status == "waiting" else None,
        warming=warming,
    )


def drift(room: Room, now: Now) -> list[bool]:
    """What can change in a snapshot, countdowns aside, while the revision stays."""
    present = [seat.present(now) for seat in room.seats]
    if room.daily:
        return present + [_on_holiday(room, seat.side, now) for seat in room.seats]
    if all(present) and not room.strangers:
        return present
    return present + [may_claim(room, seat, now) for seat in room.seats]


def outcome(room: Room) -> Outcome | None:
    return describe_outcome(room.outcome, room.explanation)


def clock(room: Room, now: Now) -> Clock | None:
    if room.clock is None:
        return None
    return Clock(
        control=room.clock.control,
        first=round(room.clock.left(Player.FIRST, now.service), 3),
        second=round(room.clock.left(Player.SECOND, now.service), 3),
        running=None if _on_holiday(room, room.clock.running, now) else room.clock.running,
    )


def occupant(room: Room, seat: Seat, now: Now) -> Occupant | None:
    if not seat.taken:
        return None
    return Occupant(
        name=seat.name,
        kind=seat.kind,
        computer=seat.computer,
        present=seat.present(now),
        on_holiday=_on_holiday(room, seat.side, now),
        score=room.points(seat),
    )


def _on_holiday(room: Room, side: Player | None, now: Now) -> bool:
    return side is not None and room.seat_of(side).holiday_until > now.service and room.daily
