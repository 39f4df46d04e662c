"""Everything that a room remembers. This is also its stored form, so fields are only added.

A release that adds one raises `FORMAT`, and an older server then refuses the room.
"""

from dataclasses import dataclass, field
from hmac import compare_digest
from math import inf
from typing import Annotated, Literal, Self, TypeVar

from pydantic import PlainSerializer, PlainValidator

from fourfold.game import Game
from fourfold.language import t
from fourfold.records.record import EARLY_ENDINGS
from fourfold.rules import Outcome, Player
from fourfold.server import keys, limits
from fourfold.server.identity.profile import Owner, ProfileKind
from fourfold.server.now import Now
from fourfold.server.refusals import RefusedError
from fourfold.server.rooms.room.clock import Clock
from fourfold.server.rooms.room.turns import has_moved

FORMAT = 2
SERVER_SILENCE = 5.0  # a server that hasn't reported for this long has lost its sockets

T = TypeVar("T")

Level = Literal["easy", "medium", "hard", "best"]
Opponent = Literal["friend", "anyone", Level]
Status = Literal["waiting", "playing", "over", "cancelled"]
Closure = Literal["cancelled", "expired", "called-off", "declined"]
OfferKind = Literal["draw", "takeback", "rematch"]
OfferFate = Literal["accepted", "declined", "withdrawn", "replaced", "lapsed"]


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
    profile: int | None = None
    kind: ProfileKind = "guest"  # any other has the profile's own name
    holiday_until: float = 0.0
    unread: bool = False  # chat has come while it was away
    turned_up: bool = False  # it has had a socket, sent a command, or asked for its game

    @property
    def taken(self) -> bool:
        return bool(self.secret_hash or self.computer)

    def give_to(self, owner: Owner | None) -> None:
        if owner:
            self.profile, self.kind, self.name = owner.profile, owner.kind, owner.name or self.name
            self.holiday_until = owner.holiday_until

    def present(self, now: Now) -> bool:
        for server in self.servers:
            if now.service - now.servers.get(server, -inf) < SERVER_SILENCE:
                return True
        return self.computer is not None

    def last_seen(self, now: Now) -> float:
        return max([self.seen, *(now.servers.get(server, 0.0) for server in self.servers)])


@dataclass(frozen=True, slots=True)
class Fixture:
    """What a tournament lays down for one of its rooms."""

    tournament: str
    wait: float  # seconds for each side's first move, unless the clock is daily
    chat: bool = True
    paused: bool = False


@dataclass(frozen=True, slots=True)
class Offer:
    id: int
    kind: OfferKind
    by: Player


@dataclass(frozen=True, slots=True)
class EndedOffer(Offer):
    fate: OfferFate


@dataclass(frozen=True, slots=True)
class ChatLine:
    number: int
    seat: int  # its place in `Room.seats`
    text: str


def _write_game(game: Game) -> dict[str, str]:
    start = {"start": game.start} if game.start else {}
    return {"rules": game.rules, **start, "moves": game.notation}


def _read_game(stored: dict[str, str]) -> Game:
    game = Game(stored["rules"], start=stored.get("start"))
    for move in stored["moves"].split():
        game.play(move)
    return game


@dataclass(kw_only=True)
class Room:
    """Only a fresh `draft` is ever changed. Its game is shared, so that is replaced, not played."""

    format: int = FORMAT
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
    closure: Closure = "cancelled"  # why, if it is
    both_moved: bool = False  # in this round, even if it was then taken back
    filled_from: int | None = None  # the ply from which `fill` played both sides
    ending: Outcome | None = None  # where it wasn't the board that ended the game
    clock: Clock | None = None
    offer: Offer | None = None
    last_offer: EndedOffer | None = None
    chat: tuple[ChatLine, ...] = ()
    rated: bool = False
    challenged: Owner | None = None  # the only one who may take the free seat
    fixture: Fixture | None = None
    moved: float  # when the position last changed, or the game began
    touched: float  # when anything last changed

    def draft(self) -> Self:
        draft = _shallow_copy(self)
        draft.format = FORMAT
        draft.seats = [_shallow_copy(seat) for seat in self.seats]
        return draft

    @property
    def outcome(self) -> Outcome | None:
        return self.ending or self.game.outcome

    @property
    def explanation(self) -> str:
        """Why the game is over, as words that follow "Red wins" or "Draw"."""
        return EARLY_ENDINGS[self.ending.reason] if self.ending else self.game.explanation()

    @property
    def game_id(self) -> str:
        """What the archive calls this game, once it is over. It reveals nothing of the room."""
        return keys.derive(self.id, f"game {self.version}")

    @property
    def begun(self) -> bool:
        """Whether both sides have moved. Until then, only a player's own choice loses the game."""
        return self.both_moved or all(has_moved(self.game, seat.side) for seat in self.seats)

    @property
    def called_off(self) -> bool:
        return self.cancelled and self.closure == "called-off"

    @property
    def strangers(self) -> bool:
        return self.opponent == "anyone"

    @property
    def tournament(self) -> str | None:
        return self.fixture.tournament if self.fixture else None

    @property
    def paused(self) -> bool:
        return self.fixture is not None and self.fixture.paused and self.status == "playing"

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
        return self.computer is not None and self.turn is self.seats[1].side and not self.paused

    @property
    def daily(self) -> bool:
        return self.clock is not None and self.clock.daily

    @property
    def open_seats(self) -> tuple[tuple[str, int], ...]:
        """The secret's hash and the profile of each who has something to do or wait for here."""
        status = self.status
        if status not in ("waiting", "playing") and not self.offer:
            return ()
        seated = tuple((seat.secret_hash, seat.profile) for seat in self.seats if seat.profile)
        if status == "waiting" and self.challenged:
            return (*seated, ("", self.challenged.profile))
        return seated

    @property
    def invitation_life(self) -> float:
        a_move = self.clock.control.allowance if self.clock else 0
        return max(limits.INVITATION_LIFE, a_move)

    @property
    def due(self) -> float | None:
        """When time alone will change the room."""
        status = self.status
        if status == "waiting":
            return self.opened + self.invitation_life
        if status == "playing" and self.strangers and not self.daily and not self.begun:
            return self.moved + limits.FIRST_MOVE_WAIT  # no clock is shorter
        runs_out = self.clock.runs_out if self.clock else None
        forfeit = self.forfeit_due
        return runs_out if forfeit is None else min(forfeit, runs_out or inf)

    @property
    def forfeit_due(self) -> float | None:
        """When the person who has yet to make a first move in a tournament's live game loses it."""
        if not self.fixture or self.status != "playing" or self.daily or self.begun:
            return None
        return None if self.paused or self.computer_to_move else self.moved + self.fixture.wait

    @property
    def expires(self) -> float | None:
        """When the room may be deleted: never while something is due."""
        if self.due is not None:
            return None
        if self.round > 1 and self.cancelled:  # it is the key to its earlier games
            return self.touched + limits.KEEP_FINISHED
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
            raise RefusedError("wrong-secret", t("That secret owns no seat in this room."))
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
