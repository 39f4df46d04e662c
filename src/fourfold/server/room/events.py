"""What can happen to a room. Seats go by their place in `Room.seats`, which a rematch keeps."""

from dataclasses import dataclass

from fourfold.server.messages.commands import Command


@dataclass(frozen=True, slots=True)
class Order:
    """A command, from whoever holds the secret with this hash."""

    secret_hash: str
    command: Command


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


Event = Order | Join | Arrive | Leave | ComputerMove | Tick
