"""The waits after which a room changes, or a player may end the game.

    the seat is free         invitation   it expires by itself
    a side has yet to move   first-move   between strangers, the game is called off by itself
                             forfeit      in a tournament, that side loses by itself
    both have moved          away         the other may claim, on the absent player's turn
                             idle         the same, for a stranger who sits on an untimed move

Outside tournaments, nobody loses to a wait until both have moved. Daily games go by their clock.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from fourfold.rules import Player
from fourfold.server import limits
from fourfold.server.now import Now
from fourfold.server.rooms.room.clock import LiveControl
from fourfold.server.rooms.room.model import Room

DeadlineKind = Literal["invitation", "first-move", "forfeit", "away", "idle"]

_SHARE_OF_CLOCK = 0.1


class Deadline(NamedTuple):
    kind: DeadlineKind
    player: Player | None  # who has to act
    seconds: float
    floor: float = 0  # it counts down no further until it is that player's turn


def nearest_deadline(room: Room, now: Now) -> Deadline | None:
    return min(_deadlines(room, now), key=lambda deadline: deadline.seconds, default=None)


def away_allowance(room: Room) -> float | None:
    """How long a player may be away before a claim. None if that never leads to one."""
    if room.daily or room.computer or room.paused:
        return None
    if room.clock and isinstance(control := room.clock.control, LiveControl):
        share = _SHARE_OF_CLOCK * control.allowance
        return max(min(share, limits.CLAIM_AFTER_LONGEST), _least_wait(room))
    return _least_wait(room)


def _deadlines(room: Room, now: Now) -> Iterator[Deadline]:
    status, in_turn = room.status, now.service - room.moved
    if status == "waiting":
        age = max(now.service - room.opened, now.wall - room.opened_wall)
        yield Deadline("invitation", None, max(0, room.invitation_life - age))
    if (forfeit := room.forfeit_due) is not None:
        yield Deadline("forfeit", room.turn, max(0, forfeit - now.service))
    if status != "playing" or (allowance := away_allowance(room)) is None:
        return
    if not room.begun:
        if room.strangers:
            yield Deadline("first-move", room.turn, max(0, limits.FIRST_MOVE_WAIT - in_turn))
        return
    if room.strangers and not room.clock:
        yield Deadline("idle", room.turn, max(0, limits.IDLE_WAIT - in_turn))
    for seat in room.seats:
        if not seat.present(now):
            left, least = allowance - (now.service - seat.last_seen(now)), _least_wait(room)
            if seat.side is room.turn:
                yield Deadline("away", seat.side, max(0, left, least - in_turn))
            else:
                yield Deadline("away", seat.side, max(left, least), floor=least)


def _least_wait(room: Room) -> float:
    """How much of their turn an absent player always gets: phones sleep while the other thinks."""
    usual = limits.CLAIM_AFTER if room.clock or room.strangers else limits.CLAIM_AFTER_UNTIMED
    return max(usual, room.fixture.wait) if room.fixture else usual
