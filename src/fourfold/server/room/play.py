"""Changes to the game in a draft room: plies, takebacks, endings and rematches."""

import random

from fourfold.game import Game
from fourfold.rules import Outcome, Player
from fourfold.rules.errors import FourfoldError
from fourfold.rules.outcome import PLAYERS
from fourfold.server.refusals import bad_input
from fourfold.server.room.clock import Clock
from fourfold.server.room.model import Now, Room, Seat


def play(room: Room, move: str, now: Now) -> None:
    """Play one ply for whoever is to move."""
    game, offer = room.game.copy(), room.offer
    # Moving on declines an offer. Only one's own offer of a draw outlasts one's move.
    if offer and not (offer.kind == "draw" and offer.by is game.turn):
        room.offer = None
    try:
        game.play(move)
    except FourfoldError as error:
        raise bad_input(error) from None
    _set_position(room, game, now, turn_played=True)
    if game.outcome:
        room.offer = None


def fill_setup(room: Room, now: Now) -> None:
    """Play at random for as long as the seat to move has left its set-up to chance."""
    while room.turn and room.seat_of(room.turn).filling and in_setup(room):
        chance = random.Random(room.seed + room.version)
        play(room, chance.choice(room.game.legal_moves()), now)


def in_setup(room: Room) -> bool:
    return room.game.variant.in_setup(room.game.state)


def has_moved(room: Room, side: Player) -> bool:
    return any(PLAYERS[state.turn] is side for state in room.game.states[:-1])


def take_back(room: Room, side: Player, now: Now) -> None:
    """Return to the start of the latest turn in which this side has played."""
    game = room.game.copy()
    movers = [PLAYERS[state.turn] for state in game.states[:-1]]
    for undone in (side.opponent, side):
        while movers and movers[-1] is undone:
            movers.pop()
            game.undo()
    room.offer = None
    for seat in room.seats:
        seat.filling = False
    _set_position(room, game, now, turn_played=False)


def end(room: Room, winner: Player | None, reason: str, now: Now) -> None:
    room.ending, room.offer = Outcome(winner, reason), None
    for seat in room.seats:
        seat.offered = ()
    run_clock(room, now)


def rematch(room: Room, now: Now) -> None:
    for seat in room.seats:
        seat.earlier_points = room.points(seat)
        seat.side, seat.filling = seat.side.opponent, False
    room.round += 1
    room.ending = room.offer = None
    room.clock = room.clock and Clock.full(room.clock.control)
    _set_position(room, Game(room.game.variant), now, turn_played=False)


def run_clock(room: Room, now: Now, *, turn_played: bool = False) -> None:
    """Make the clock run for the person to move, if it has started. The computer isn't timed."""
    clock = room.clock
    if clock is None:
        return
    mover = room.seat_of(room.turn) if room.turn and room.status == "playing" else None
    if not clock.started and mover and _may_start(room, mover, now):
        clock = Clock(clock.control, clock.first, clock.second, started=True)
    timed = mover.side if clock.started and mover and not mover.computer else None
    if timed is not clock.running:
        clock = clock.switched(timed, now.service, turn_played=turn_played)
    room.clock = clock


def _may_start(room: Room, mover: Seat, now: Now) -> bool:
    """A live clock waits for the first move, and for a host whose phone is still asleep."""
    return has_moved(room, mover.side.opponent) and (
        mover.present(now) or has_moved(room, mover.side)
    )


def _set_position(room: Room, game: Game, now: Now, *, turn_played: bool) -> None:
    room.game = game
    room.version += 1
    room.moved = now.service
    for seat in room.seats:
        seat.offered = ()
    run_clock(room, now, turn_played=turn_played)
