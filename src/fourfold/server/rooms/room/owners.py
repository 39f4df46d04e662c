"""How a seat passes to a profile, and how it is given up for good."""

from fourfold.language import t
from fourfold.server.now import Now
from fourfold.server.refusals import RefusedError
from fourfold.server.rooms.room import play
from fourfold.server.rooms.room.events import Join, Reseat, Vacate
from fourfold.server.rooms.room.model import Room, Seat

_NO_SECRET = "erased"  # no secret has this hash


def join(room: Room, event: Join, now: Now) -> None:
    """Seats the guest. In a rated game, only now does the lot say who moves first."""
    (host, guest), owner = room.seats, event.owner
    if room.status != "waiting":
        raise RefusedError("seat-taken", t("That seat is no longer free."))
    if room.challenged and room.challenged.profile != (owner and owner.profile):
        raise RefusedError("not-allowed", t("That challenge is for someone else."))
    if room.rated and (owner is None or owner.kind == "guest"):
        raise RefusedError(
            "needs-name", t("That game is rated. Sign in, or take a name, to play it.")
        )
    if room.rated and owner and owner.profile == host.profile:
        raise RefusedError("not-allowed", t("You cannot play a rated game against yourself."))
    guest.secret_hash, guest.name, guest.seen = event.secret_hash, event.name, now.service
    guest.give_to(owner)
    room.join_key, room.moved = event.key, now.service
    if room.rated and room.seed % 2:
        host.side, guest.side = guest.side, host.side


def reseat(room: Room, event: Reseat) -> bool:
    """Returns whether anything changed."""
    if room.challenged and not event.secret_hash and room.status == "waiting":
        room.challenged = event.heir
        return True
    seat = _passing_seat(room, event)
    if seat is None:
        return False
    before = dict(vars(seat))
    seat.give_to(event.heir)
    if room.fixture:  # the organiser decides what an entrant is called
        seat.name, seat.kind = before["name"], before["kind"]
    return vars(seat) != before


def vacate(room: Room, event: Vacate, now: Now) -> bool:
    """Erases the seat's name and chat, and ends what it has going. Returns whether it did."""
    if room.challenged and not event.secret_hash and room.status == "waiting":
        play.close(room, "declined", now)
        return True
    seat = _passing_seat(room, event)
    if seat is None:
        return False
    room.chat = tuple(line for line in room.chat if room.seats[line.seat] is not seat)
    seat.name, seat.profile, seat.kind = "", None, "guest"
    seat.secret_hash = f"{_NO_SECRET} {seat.side}"
    room.rated = False
    give_up(room, seat, now)
    return True


def give_up(room: Room, seat: Seat, now: Now) -> None:
    """Ends the seat's invitation or game. Only a game that has begun is lost."""
    if room.status == "waiting":
        play.close(room, "cancelled", now)
    elif room.status == "playing" and room.begun:
        play.end(room, seat.side.opponent, "abandonment", now)
    elif room.status == "playing":
        play.close(room, "called-off", now)
    play.close_offer(room, "lapsed")


def _passing_seat(room: Room, event: Reseat | Vacate) -> Seat | None:
    """A named profile's seat passes only from that profile."""
    place = room.find_seat(event.secret_hash) if event.secret_hash else None
    seat = None if place is None else room.seats[place]
    return seat if seat and (seat.kind == "guest" or seat.profile == event.former) else None
