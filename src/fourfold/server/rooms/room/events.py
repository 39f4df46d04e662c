"""What can happen to a room. Seats go by their place in `Room.seats`, which a rematch keeps."""

from dataclasses import dataclass

from fourfold.server.rooms.room.model import Level, OfferKind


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


Event = Command | Join | Arrive | Leave | ComputerMove | Tick
