"""What a change to a room means for the rest of the site. The outbox stores these as they are."""

from collections.abc import Iterator
from dataclasses import dataclass

from fourfold.rules import Player
from fourfold.server.identity.profile import ProfileKind
from fourfold.server.now import Now
from fourfold.server.rooms.room.clock import Control
from fourfold.server.rooms.room.model import Level, Room, Seat


@dataclass(frozen=True, slots=True)
class Contestant:
    name: str
    computer: Level | None
    secret_hash: str
    profile: int | None = None
    kind: ProfileKind = "guest"


@dataclass(frozen=True, slots=True, kw_only=True)
class GameEnded:
    game: str  # its id in the archive
    room: str
    round: int
    rules: str
    title: str
    start: str | None
    moves: str
    first: Contestant
    second: Contestant
    clock: Control | None
    winner: Player | None
    reason: str
    explanation: str
    ended: float  # by the wall clock
    rated: bool = False
    tournament: str | None = None
    begun: bool = True  # whether both sides had moved


@dataclass(frozen=True, slots=True)
class GameCalledOff:
    room: str
    tournament: str | None = None


@dataclass(frozen=True, slots=True)
class TurnBegan:
    room: str
    version: int
    player: Player
    daily: bool = False


@dataclass(frozen=True, slots=True)
class ChallengeSent:
    room: str
    profile: int  # who is challenged


@dataclass(frozen=True, slots=True)
class SeatsChanged:
    room: str
    seats: tuple[tuple[str, int], ...]  # see `Room.open_seats`


Fact = GameEnded | GameCalledOff | TurnBegan | ChallengeSent | SeatsChanged


def facts_between(before: Room, after: Room, now: Now) -> Iterator[Fact]:
    """What one step has brought about."""
    was, status = before.status, after.status
    if status == "over" and was != "over":
        yield _ended(after, now)
    elif status == "cancelled" and was == "playing":
        yield GameCalledOff(after.id, after.tournament)
    elif status == "playing" and after.turn and (was != "playing" or after.turn is not before.turn):
        yield TurnBegan(after.id, after.version, after.turn, after.daily)
    if (seats := after.open_seats) != before.open_seats:
        yield SeatsChanged(after.id, seats)


def opening_facts(room: Room) -> list[Fact]:
    """What a room brings about as it opens."""
    facts: list[Fact] = [SeatsChanged(room.id, seats)] if (seats := room.open_seats) else []
    if room.status == "playing" and room.turn:
        facts.append(TurnBegan(room.id, room.version, room.turn, room.daily))
    elif room.challenged:
        facts.append(ChallengeSent(room.id, room.challenged.profile))
    return facts


def _ended(room: Room, now: Now) -> GameEnded:
    game, outcome = room.game, room.outcome
    assert outcome
    return GameEnded(
        game=room.game_id,
        room=room.id,
        round=room.round,
        rules=game.rules,
        title=game.variant.title,
        start=game.start,
        moves=game.notation,
        first=_contestant(room.seat_of(Player.FIRST)),
        second=_contestant(room.seat_of(Player.SECOND)),
        clock=room.clock.control if room.clock else None,
        winner=outcome.winner,
        reason=outcome.reason,
        explanation=room.explanation,
        ended=now.wall,
        rated=room.rated,
        tournament=room.tournament,
        begun=room.begun,
    )


def _contestant(seat: Seat) -> Contestant:
    return Contestant(seat.name, seat.computer, seat.secret_hash, seat.profile, seat.kind)
