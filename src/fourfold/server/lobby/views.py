"""Rooms as lists show them: challenges, and someone's games."""

from math import inf

from fourfold.server.lobby.messages import Challenge, GameSummary
from fourfold.server.now import Now
from fourfold.server.rooms import views
from fourfold.server.rooms.room import Room, Seat

_STATUSES = ("playing", "waiting", "over", "cancelled")


def challenge(room: Room, profile: int | None = None) -> Challenge:
    """The free seat, as this profile sees it."""
    host, free = room.seats
    return Challenge(
        id=room.invitation or "",
        rules=room.game.rules,
        title=room.game.variant.title,
        name=host.name,
        start=room.game.start,
        clock=room.clock.control if room.clock else None,
        side=free.side,
        kind=host.kind,
        rated=room.rated,
        for_you=room.challenged is not None,
        room=room.id if profile and host.profile == profile else None,
    )


def summary(room: Room, place: int, now: Now) -> GameSummary:
    seat, offer, clock = room.seats[place], room.offer, room.clock
    return GameSummary(
        room=room.id,
        rules=room.game.rules,
        title=room.game.variant.title,
        status=room.status,
        seat=seat.side,
        turn=room.turn,
        outcome=views.outcome(room),
        opponent=views.occupant(room, room.seats[1 - place], now),
        plies=len(room.game.moves),
        waits_for_you=_waits_for(room, seat),
        rated=room.rated,
        daily=room.daily,
        seconds_left=clock.left(clock.running, now.service) if clock and clock.running else None,
        offer=offer.kind if offer and offer.by is not seat.side else None,
        unread=seat.unread,
        challenge=None if seat.taken else room.invitation,
    )


def _waits_for(room: Room, seat: Seat) -> bool:
    if room.status == "waiting":
        return not seat.taken
    return room.turn is seat.side and not room.computer


def urgency(game: GameSummary) -> tuple[int, bool, float]:
    """Sorts games: those in progress first, your turn first, and then the least time left."""
    left = inf if game.seconds_left is None else game.seconds_left
    return _STATUSES.index(game.status), game.turn != game.seat, left
