"""What can happen to a room. Seats go by their place in `Room.seats`, which a rematch keeps."""

from dataclasses import dataclass

from fourfold.server.identity.profile import Owner, ProfileKind
from fourfold.server.rooms.room.model import Fixture, Level, OfferKind


@dataclass(frozen=True, slots=True)
class Command:
    """What the holder of a seat's secret asks for. Each type reads only its own fields."""

    secret_hash: str
    id: str
    type: str
    round: int | None = None
    version: int = 0
    move: str = ""
    kind: OfferKind = "draw"
    offer: int = 0
    text: str = ""
    name: str = ""
    level: Level = "easy"


@dataclass(frozen=True, slots=True)
class Join:
    secret_hash: str
    name: str
    key: str  # finds the room again when the request is repeated
    owner: Owner | None = None


@dataclass(frozen=True, slots=True)
class Arrive:
    """A seat has a socket on this server."""

    place: int
    server: str


@dataclass(frozen=True, slots=True)
class Leave:
    """A seat's last socket on this server has closed."""

    place: int
    server: str


@dataclass(frozen=True, slots=True)
class ComputerMove:
    version: int
    move: str


@dataclass(frozen=True, slots=True)
class Tick:
    """Only time has passed."""


@dataclass(frozen=True, slots=True)
class Holder:
    """Who has a seat in a tournament's room."""

    secret_hash: str
    name: str
    profile: int | None = None
    kind: ProfileKind = "guest"  # any other only if `name` is the profile's own
    holiday_until: float = 0.0  # counts as the room opens


@dataclass(frozen=True, slots=True)
class Rearrange:
    """A tournament has changed its terms, or an entrant's name or secret."""

    fixture: Fixture
    holders: tuple[Holder, ...]  # by place; the computer has none


@dataclass(frozen=True, slots=True)
class TurnUp:
    """An entrant has asked their tournament for this game."""

    secret_hash: str


@dataclass(frozen=True, slots=True)
class CallOff:
    """The game is stopped from outside, with no result."""


@dataclass(frozen=True, slots=True)
class Reseat:
    """A seat passes to a profile, or its profile has a new name or holiday."""

    secret_hash: str
    former: int | None
    heir: Owner


@dataclass(frozen=True, slots=True)
class Vacate:
    """A seat's profile is erased."""

    secret_hash: str
    former: int | None


@dataclass(frozen=True, slots=True)
class Expel:
    """A seat's profile is banned, so its game ends."""

    profile: int


@dataclass(frozen=True, slots=True)
class Withdraw:
    """The free seat is taken off offer: by the one who is challenged, or else by the site."""

    profile: int | None = None


Event = (
    Command
    | Join
    | Arrive
    | Leave
    | ComputerMove
    | Tick
    | Rearrange
    | TurnUp
    | CallOff
    | Reseat
    | Vacate
    | Expel
    | Withdraw
)
