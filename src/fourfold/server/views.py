"""What each person may see of a room."""

from fourfold.records.record import EARLY_ENDINGS
from fourfold.rules import Player
from fourfold.server.json_text import encode, with_fields
from fourfold.server.messages import answers
from fourfold.server.position import describe_as_json
from fourfold.server.room import Now, Room, Seat
from fourfold.server.room.actions import allowed, may_claim
from fourfold.server.room.clock import Clock


def position_of(room: Room) -> str:
    """The costly part of a snapshot, as JSON. It is the same for all, until the version changes."""
    return describe_as_json(room.game, warn=room.computer is not None)


def snapshot(room: Room, place: int | None, now: Now, *, position: str, warming: bool) -> str:
    """A `Snapshot` as JSON, for the seat at `place` or for a spectator."""
    seat = None if place is None else room.seats[place]
    invitation = room.invitation if seat and room.status == "waiting" else None
    offer = room.offer
    fields = {
        "room": room.id,
        "version": room.version,
        "revision": room.revision,
        "round": room.round,
        "status": room.status,
        "rules": room.game.rules,
        "moves": room.game.moves,
        "turn": room.turn,
        "outcome": _outcome(room),
        "seat": seat and seat.side,
        "opponent": room.opponent,
        "first": _occupant(room, room.seat_of(Player.FIRST), now),
        "second": _occupant(room, room.seat_of(Player.SECOND), now),
        "code": invitation if room.opponent == "friend" else None,
        "challenge": invitation if room.opponent == "anyone" else None,
        "chat": [
            {"number": said.number, "mine": said.seat == place, "text": said.text}
            for said in (room.chat if seat else ())
        ],
        "offer": offer and {"id": offer.id, "kind": offer.kind, "by": offer.by},
        "can": allowed(room, seat, now) if seat else [],
        "clock": room.clock and _clock(room.clock, now),
        "warming": warming,
    }
    return with_fields(encode(fields), position=position)


def drift(room: Room, now: Now) -> list[bool]:
    """What can change in a snapshot, clocks aside, while the revision stays."""
    present = [seat.present(now) for seat in room.seats]
    return present if all(present) else present + [may_claim(room, s, now) for s in room.seats]


def challenge(room: Room) -> answers.Challenge:
    host, free = room.seats
    return answers.Challenge(
        id=room.invitation or "",
        rules=room.game.rules,
        title=room.game.variant.title,
        name=host.name,
        clock=room.clock.control if room.clock else None,
        side=free.side,
    )


def summary(room: Room, place: int, now: Now) -> answers.GameSummary:
    fields = {
        "room": room.id,
        "rules": room.game.rules,
        "title": room.game.variant.title,
        "status": room.status,
        "seat": room.seats[place].side,
        "turn": room.turn,
        "outcome": _outcome(room),
        "opponent": _occupant(room, room.seats[1 - place], now),
        "plies": len(room.game.moves),
    }
    return answers.GameSummary.model_validate(fields)


def _outcome(room: Room) -> dict[str, object] | None:
    outcome = room.outcome
    if outcome is None:
        return None
    explanation = EARLY_ENDINGS[outcome.reason].strip() if room.ending else room.game.explanation()
    return {"winner": outcome.winner, "reason": outcome.reason, "explanation": explanation}


def _clock(clock: Clock, now: Now) -> dict[str, object]:
    return {
        "control": vars(clock.control),
        "first": round(clock.left(Player.FIRST, now.service), 3),
        "second": round(clock.left(Player.SECOND, now.service), 3),
        "running": clock.running,
    }


def _occupant(room: Room, seat: Seat, now: Now) -> dict[str, object] | None:
    if not seat.taken:
        return None
    return {
        "name": seat.name,
        "computer": seat.computer,
        "present": seat.present(now),
        "score": room.points(seat),
    }
