"""Everything that a room remembers. This is also its stored form, so fields are only added."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from hmac import compare_digest
from math import inf
from typing import Annotated, Literal, Self, TypeVar

from pydantic import PlainSerializer, PlainValidator

from fourfold.game import Game
from fourfold.rules import Outcome, Player
from fourfold.server import limits
from fourfold.server.messages.answers import Status
from fourfold.server.messages.commands import Level, OfferKind, Opponent
from fourfold.server.refusals import RefusedError
from fourfold.server.room.clock import Clock

SERVER_SILENCE = 5.0  # a server that hasn't reported for this long has lost its sockets

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Now:
    service: float
    wall: float  # only invitations age by it
    servers: Mapping[str, float]  # the service time at which each last reported


@dataclass
class Seat:
    side: Player
    secret_hash: str = ""  # empty for the computer, and while the seat is free
    computer: Level | None = None
    name: str = ""
    earlier_points: float = 0.0  # from the rounds before this one
    receipts: str = ""  # digests of its latest command ids
    servers: tuple[str, ...] = ()  # where it has sockets
    seen: float = 0.0  # its last command, or the closing of its last socket
    filling: bool = False
    offered: tuple[OfferKind, ...] = ()  # since the position last changed
    remarks: float = 0.0  # the token bucket of its chat lines, new names and offers

    @property
    def taken(self) -> bool:
        return bool(self.secret_hash or self.computer)

    def present(self, now: Now) -> bool:
        for server in self.servers:
            if now.service - now.servers.get(server, -inf) < SERVER_SILENCE:
                return True
        return self.computer is not None

    def last_seen(self, now: Now) -> float:
        return max([self.seen, *(now.servers.get(server, 0.0) for server in self.servers)])


@dataclass(frozen=True, slots=True)
class Offer:
    id: int
    kind: OfferKind
    by: Player


@dataclass(frozen=True, slots=True)
class ChatLine:
    number: int
    seat: int  # its place in `Room.seats`
    text: str


def _write_game(game: Game) -> dict[str, str]:
    return {"rules": game.rules, "moves": game.notation}


def _read_game(stored: dict[str, str]) -> Game:
    game = Game(stored["rules"])
    for move in stored["moves"].split():
        game.play(move)
    return game


@dataclass(kw_only=True)
class Room:
    """Only a fresh `draft` is ever changed. Its game is shared, so that is replaced, not played."""

    format: Literal[1] = 1
    id: str
    opponent: Opponent
    seats: list[Seat] = field(default_factory=list)  # the host's, then the guest's
    game: Annotated[Game, PlainValidator(_read_game), PlainSerializer(_write_game)]
    seed: int
    invitation: str | None  # the code or the challenge's id; kept once used, but then dead
    join_key: str | None = None
    opened: float
    opened_wall: float
    version: int = 0
    revision: int = 0
    round: int = 1
    cancelled: bool = False
    ending: Outcome | None = None  # where it wasn't the board that ended the game
    clock: Clock | None = None
    offer: Offer | None = None
    chat: tuple[ChatLine, ...] = ()
    moved: float  # when the position last changed, or the game began
    touched: float  # when anything last changed

    def draft(self) -> Self:
        draft = _shallow_copy(self)
        draft.seats = [_shallow_copy(seat) for seat in self.seats]
        return draft

    @property
    def outcome(self) -> Outcome | None:
        return self.ending or self.game.outcome

    @property
    def status(self) -> Status:
        if self.cancelled:
            return "cancelled"
        if not self.seats[1].taken:
            return "waiting"
        return "over" if self.outcome else "playing"

    @property
    def turn(self) -> Player | None:
        return None if self.cancelled or self.ending else self.game.turn

    @property
    def computer(self) -> Level | None:
        return self.seats[1].computer

    @property
    def computer_to_move(self) -> bool:
        return self.computer is not None and self.turn is self.seats[1].side

    @property
    def daily(self) -> bool:
        return self.clock is not None and self.clock.daily

    @property
    def due(self) -> float | None:
        """When time alone will change the room."""
        if self.status == "waiting":
            return self.opened + limits.INVITATION_LIFE
        return self.clock.runs_out if self.clock else None

    @property
    def expires(self) -> float | None:
        """When the room may be deleted: never while something is due."""
        if self.due is not None:
            return None
        kept = {"cancelled": limits.KEEP_CANCELLED, "over": limits.KEEP_FINISHED}
        return self.touched + kept.get(self.status, limits.KEEP_UNFINISHED)

    def seat_of(self, side: Player) -> Seat:
        return self.seats[self.seats[0].side is not side]

    def find_seat(self, secret_hash: str) -> int | None:
        held = (i for i, s in enumerate(self.seats) if compare_digest(s.secret_hash, secret_hash))
        return next(held, None)

    def own_seat(self, secret_hash: str) -> int:
        seat = self.find_seat(secret_hash)
        if seat is None:
            raise RefusedError(403, "wrong-secret", "That secret owns no seat in this room.")
        return seat

    def points(self, seat: Seat) -> float:
        outcome = self.outcome
        if outcome is None:
            return seat.earlier_points
        return seat.earlier_points + (outcome.winner is seat.side if outcome.winner else 0.5)


def _shallow_copy(original: T) -> T:
    """Several times as fast as `copy.copy`, and every command makes three."""
    twin = object.__new__(type(original))
    twin.__dict__.update(original.__dict__)
    return twin
