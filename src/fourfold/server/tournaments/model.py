"""Everything that a tournament remembers. This is also its stored form, so fields are only added.

A release that adds one raises `FORMAT`, and an older server then refuses the tournament.
"""

from copy import copy
from dataclasses import dataclass, field
from hmac import compare_digest
from typing import Literal

from fourfold.language import t
from fourfold.server.identity.profile import ProfileKind
from fourfold.server.refusals import RefusedError
from fourfold.server.rooms.room.clock import Control, DailyControl
from fourfold.server.rooms.room.model import Level
from fourfold.server.tournaments import limits
from fourfold.server.tournaments.contenders import BYE, Pair

FORMAT = 1

System = Literal["swiss", "round-robin"]
Stage = Literal["waiting", "playing", "over"]
Result = Literal["first", "second", "draw", "neither"]
Basis = Literal["board", "forfeit", "organiser", "bye", "unplayed"]

POINTS: dict[Result, tuple[float, float]] = {
    "first": (1, 0),
    "second": (0, 1),
    "draw": (0.5, 0.5),
    "neither": (0, 0),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms:
    """What is fixed when a tournament is made."""

    name: str
    rules: str
    title: str  # the game's
    system: System
    games: int  # in a pairing
    clock: Control | None
    wait: float
    rated: bool = False
    listed: bool = False

    @property
    def daily(self) -> bool:
        return isinstance(self.clock, DailyControl)

    @property
    def all_at_once(self) -> bool:
        return self.daily and self.system == "round-robin"

    @property
    def capacity(self) -> int:
        if self.system == "swiss":
            return limits.SWISS_ENTRANTS
        return limits.DAILY_ROUND_ROBIN_ENTRANTS if self.daily else limits.ROUND_ROBIN_ENTRANTS


@dataclass(frozen=True, slots=True)
class Entrant:
    name: str
    secret_hash: str
    profile: int | None = None
    kind: ProfileKind = "guest"  # any other only if `name` is the profile's own
    late: bool = False
    paper: bool = False  # their games have no rooms, and the organiser enters the results
    vacant: bool = False  # whoever enters under this name gets the seat
    withdrawn: bool = False
    struck: bool = False  # withdrawn before being part of any round, and so shown nowhere


@dataclass(frozen=True, slots=True)
class Match:
    """One game of a pairing. A side is an entrant's number, BYE or COMPUTER."""

    round: int
    first: int
    second: int
    leg: int = 1  # a pairing's second game comes straight after its first in `matches`
    room: str | None = None
    result: Result | None = None
    basis: Basis | None = None
    game: str | None = None  # its id in the archive

    @property
    def sides(self) -> Pair:
        return self.first, self.second

    @property
    def is_bye(self) -> bool:
        return self.second == BYE


@dataclass(kw_only=True)
class Head:
    """All but the entrants and the games."""

    format: int = FORMAT
    terms: Terms
    code: str
    organiser_hash: str
    seed: str  # private: the rooms' ids and the draw come from it
    rounds: int | None  # of a Swiss; without a choice, they are fixed as it begins
    computer: Level | None = None
    computer_entered: bool = False  # a round robin began with an odd number
    automatic: bool = False
    chat: bool = True
    latecomers: bool = False  # the code still admits after the start
    paused: bool = False
    stage: Stage = "waiting"
    round: int = 0
    due: float | None = None  # when the next round begins by itself
    unpairable: bool = False  # the last attempt at the next round failed
    reserve: tuple[tuple[Pair, ...], ...] = ()  # one way to pair all of a Swiss's later rounds
    receipts: tuple[str, ...] = ()  # digests of the latest command ids
    opened: float
    touched: float


@dataclass
class Tournament:
    """Only a fresh `draft` is ever changed. Entrants and matches go by their place, from 0."""

    id: str
    head: Head
    revision: int = 0
    entrants: list[Entrant] = field(default_factory=list)
    matches: list[Match] = field(default_factory=list)

    def draft(self) -> "Tournament":
        head = copy(self.head)
        return Tournament(self.id, head, self.revision, [*self.entrants], [*self.matches])

    @property
    def terms(self) -> Terms:
        return self.head.terms

    @property
    def active(self) -> list[int]:
        return [number for number, entrant in enumerate(self.entrants) if not entrant.withdrawn]

    @property
    def shown(self) -> list[int]:
        return [number for number, entrant in enumerate(self.entrants) if not entrant.struck]

    @property
    def admits(self) -> bool:
        """Whether the code lets a new entrant in."""
        return self.head.stage == "waiting" or (self.head.latecomers and self.head.stage != "over")

    @property
    def round_is_over(self) -> bool:
        return all(match.result for match in reversed(self.matches))

    def has_left(self, side: int) -> bool:
        return side >= 0 and self.entrants[side].withdrawn

    def is_organiser(self, secret_hash: str) -> bool:
        return compare_digest(self.head.organiser_hash, secret_hash)

    def find_entrant(self, secret_hash: str) -> int | None:
        owners = (
            n for n, entrant in enumerate(self.entrants) if entrant.secret_hash == secret_hash
        )
        return next(owners, None)

    def own_entry(self, secret_hash: str) -> int:
        number = self.find_entrant(secret_hash)
        if number is None:
            raise wrong_secret()
        return number


def wrong_secret() -> RefusedError:
    return RefusedError("wrong-secret", t("That secret has no place in this tournament."))


def not_allowed(reason: str) -> RefusedError:
    return RefusedError("not-allowed", reason)
