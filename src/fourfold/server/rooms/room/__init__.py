"""A room as a pure function, `apply(room, event, now) -> room, facts`.

It knows nothing of requests, sockets, storage or timers.
"""

from fourfold.server.rooms.room.events import (
    Arrive,
    Command,
    ComputerMove,
    Event,
    Join,
    Leave,
    Tick,
)
from fourfold.server.rooms.room.facts import Fact, GameCalledOff, GameEnded, TurnBegan
from fourfold.server.rooms.room.model import Room, Seat
from fourfold.server.rooms.room.transitions import Change, Terms, apply, open_room

__all__ = [
    "Arrive",
    "Change",
    "Command",
    "ComputerMove",
    "Event",
    "Fact",
    "GameCalledOff",
    "GameEnded",
    "Join",
    "Leave",
    "Room",
    "Seat",
    "Terms",
    "Tick",
    "TurnBegan",
    "apply",
    "open_room",
]
