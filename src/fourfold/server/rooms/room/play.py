"""Changes to the game in a draft room: plies, takebacks, endings and rematches."""

import random
from dataclasses import replace

from fourfold.game import Game
from fourfold.rules import Outcome, Player
from fourfold.rules.errors import FourfoldError
from fourfold.rules.outcome import PLAYERS
from fourfold.server.now import Now
from fourfold.server.refusals import bad_input
from fourfold.server.rooms.room.clock import Clock
from fourfold.server.rooms.room.model import Closure, EndedOffer, OfferFate, Room, Seat
from fourfold.server.rooms.room.turns import has_moved, latest_turn_start


def play(room: Room, move: str, now: Now) -> None:
    """Play one ply for whoever is to move."""
    game, offer = room.game.copy(), room.offer
    # Moving on declines an offer. Only one's own offer of a draw outlasts one's move.
    if offer and not (offer.kind == "draw" and offer.by is game.turn):
        close_offer(room, "lapsed" if offer.by is game.turn else "declined")
    try:
        game.play(move)
    except FourfoldError as error:
        raise bad_input(error) from None
    _set_position(room, game, now, turn_played=True)
    room.both_moved = room.begun
    if game.outcome:
        close_offer(room, "lapsed")


def fill_setup(room: Room, now: Now) -> None:
    """Play at random for as long as the seat to move has left its set-up to chance."""
    while room.turn and not room.paused and room.seat_of(room.turn).filling and in_setup(room):
        chance = random.Random(room.seed + room.version)
        play(room, chance.choice(room.game.legal_moves()), now)


def in_setup(room: Room) -> bool:
    return room.game.variant.in_setup(room.game.state)


def take_back(room: Room, side: Player, now: Now) -> None:
    """Return to the start of the latest turn in which this side has played.

    A set-up that one press filled is taken back whole.
    """
    game, kept = room.game, latest_turn_start(room.game, side)
    if room.filled_from is not None and game.variant.in_setup(game.states[kept]):
        kept, room.filled_from = min(kept, room.filled_from), None
    room.both_moved = room.begun
    close_offer(room, "lapsed")
    for seat in room.seats:
        seat.filling = False
    _return_increments(room, kept, now)
    _set_position(room, game.after(kept), now, turn_played=False)


def close_offer(room: Room, fate: OfferFate) -> None:
    if offer := room.offer:
        room.offer, room.last_offer = None, EndedOffer(offer.id, offer.kind, offer.by, fate)


def end(room: Room, winner: Player | None, reason: str, now: Now) -> None:
    room.ending = Outcome(winner, reason)
    _stop(room, now)


def close(room: Room, closure: Closure, now: Now) -> None:
    """End the room's game, or its invitation, with no result."""
    room.cancelled, room.closure = True, closure
    _stop(room, now)


def rematch(room: Room, now: Now) -> None:
    """Begin the next game. Sides are swapped, unless the last one was called off."""
    for seat in room.seats:
        seat.earlier_points, seat.filling = room.points(seat), False
        seat.side = seat.side if room.called_off else seat.side.opponent
    room.round += 1
    room.ending = room.filled_from = None
    room.cancelled = room.both_moved = False
    room.clock = room.clock and Clock.full(room.clock.control)
    _set_position(room, room.game.after(0), now, turn_played=False)


def run_clock(room: Room, now: Now, *, turn_played: bool = False) -> None:
    """Make the clock run for the person to move, if it has started. The computer isn't timed."""
    clock = room.clock
    if clock is None:
        return
    mover = room.seat_of(room.turn) if room.turn and room.status == "playing" else None
    if not clock.started and mover and _may_start(room, mover, now):
        clock = replace(clock, started=True, free_plies=len(room.game.moves))
    timed = mover.side if clock.started and mover and not mover.computer else None
    if room.paused:
        clock = clock.switched(None, now.service, turn_played=False)
    elif timed is not clock.running:
        clock = clock.switched(timed, now.service, turn_played=turn_played)
    if clock.daily and mover:
        clock = clock.held_until(mover.holiday_until, now.service)
    room.clock = clock


def _may_start(room: Room, mover: Seat, now: Now) -> bool:
    """A live clock waits for the first move, and for a host whose phone is still asleep."""
    return has_moved(room.game, mover.side.opponent) and (
        mover.present(now) or has_moved(room.game, mover.side)
    )


def _stop(room: Room, now: Now) -> None:
    close_offer(room, "lapsed")
    for seat in room.seats:
        seat.offered = ()
    run_clock(room, now)


def _return_increments(room: Room, kept: int, now: Now) -> None:
    """Take off the clock what the plies after the first `kept` have earned."""
    clock, game = room.clock, room.game
    if clock is None or not clock.started:
        return
    movers = [*(PLAYERS[state.turn] for state in game.states[:-1]), game.turn]
    for ply in range(max(kept, clock.free_plies), len(game.moves)):
        mover = movers[ply]
        if mover and mover is not movers[ply + 1] and not room.seat_of(mover).computer:
            clock = clock.without_increment(mover, now.service)
    room.clock = replace(clock, free_plies=min(kept, clock.free_plies))


def _set_position(room: Room, game: Game, now: Now, *, turn_played: bool) -> None:
    room.game = game
    room.version += 1
    room.moved = now.service
    for seat in room.seats:
        seat.offered = ()
    run_clock(room, now, turn_played=turn_played)
