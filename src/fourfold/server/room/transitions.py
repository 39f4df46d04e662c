"""How a room begins, and the one function that changes it."""

from fourfold.game import Game
from fourfold.rules import Player
from fourfold.rules.errors import FourfoldError
from fourfold.rules.outcome import PLAYERS
from fourfold.server import limits
from fourfold.server.messages.commands import CreateRoom
from fourfold.server.refusals import RefusedError, bad_input, conflict
from fourfold.server.room import play
from fourfold.server.room.clock import Clock
from fourfold.server.room.commands import obey
from fourfold.server.room.events import Arrive, ComputerMove, Event, Join, Leave, Order
from fourfold.server.room.model import Now, Room, Seat


def open_room(
    request: CreateRoom, now: Now, *, room_id: str, secret_hash: str, invitation: str, seed: int
) -> Room:
    opponent = request.opponent
    level = None if opponent == "friend" or opponent == "anyone" else opponent
    if request.moves and not level:
        raise RefusedError(422, "invalid", "Only a game against the computer can start from moves.")
    try:
        game = Game(request.rules, request.moves)
    except FourfoldError as error:
        raise bad_input(error) from None
    if game.outcome:
        raise RefusedError(422, "invalid", "Those moves end the game, so nothing is left to play.")
    side = PLAYERS[seed % 2] if request.side == "random" else Player(request.side)
    room = Room(
        id=room_id,
        opponent=opponent,
        seats=[
            Seat(side, secret_hash, name=request.name, seen=now.service),
            Seat(side.opponent, computer=level),
        ],
        game=game,
        seed=seed,
        invitation=None if level else invitation,
        opened=now.service,
        opened_wall=now.wall,
        clock=Clock.full(request.clock) if request.clock else None,
        moved=now.service,
        touched=now.service,
    )
    play.run_clock(room, now)
    return room


def apply(room: Room, event: Event, now: Now) -> Room:
    """The room after an event: a new one a revision later, or the same object if nothing changed.

    Raises RefusedError. Time acts first, so nobody can move on a clock that has run out.
    """
    draft = room.draft()
    lapsed = _lapse(draft, now)
    if not _happen(draft, event, now) and not lapsed:
        return room
    play.fill_setup(draft, now)
    play.run_clock(draft, now)
    draft.revision += 1
    draft.touched = now.service
    return draft


def _lapse(room: Room, now: Now) -> bool:
    due = room.due
    if due is None:
        return False
    if room.status == "waiting":
        room.cancelled = now.service >= due or now.wall >= room.opened_wall + limits.INVITATION_LIFE
        return room.cancelled
    if now.service < due or room.turn is None:
        return False
    play.end(room, room.turn.opponent, "timeout", now)
    return True


def _happen(room: Room, event: Event, now: Now) -> bool:
    match event:
        case Order():
            return obey(room, room.own_seat(event.secret_hash), event.command, now)
        case Join() if room.find_seat(event.secret_hash) is None:
            if room.status != "waiting":
                raise conflict("seat-taken", "That seat is no longer free.")
            guest = room.seats[1]
            guest.secret_hash, guest.name, guest.seen = event.secret_hash, event.name, now.service
            room.join_key, room.moved = event.key, now.service
        case Arrive() if event.server not in room.seats[event.place].servers:
            seat = room.seats[event.place]
            seat.servers = (*(s for s in seat.servers if s in now.servers), event.server)
        case Leave() if event.server in room.seats[event.place].servers:
            seat = room.seats[event.place]
            seat.servers = tuple(s for s in seat.servers if s != event.server)
            seat.seen = now.service
        case ComputerMove() if room.computer_to_move and event.version == room.version:
            play.play(room, event.move, now)
        case _:
            return False
    return True
