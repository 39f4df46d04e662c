"""A room as a pure function, `apply(room, event, now) -> room`: no sockets, storage or timers."""

from fourfold.server.room.events import Arrive, ComputerMove, Event, Join, Leave, Order, Tick
from fourfold.server.room.model import Now, Room, Seat
from fourfold.server.room.transitions import apply, open_room

__all__ = [
    "Arrive",
    "ComputerMove",
    "Event",
    "Join",
    "Leave",
    "Now",
    "Order",
    "Room",
    "Seat",
    "Tick",
    "apply",
    "open_room",
]
