"""How a room begins, and the one function that changes it."""

from dataclasses import dataclass
from typing import NamedTuple

from fourfold.game import Game
from fourfold.language import t
from fourfold.rules import Player
from fourfold.server.identity.profile import Owner
from fourfold.server.now import Now
from fourfold.server.refusals import RefusedError
from fourfold.server.rooms.room import owners, play
from fourfold.server.rooms.room.clock import Clock, Control
from fourfold.server.rooms.room.commands import obey
from fourfold.server.rooms.room.events import (
    Arrive,
    CallOff,
    Command,
    ComputerMove,
    Event,
    Expel,
    Join,
    Leave,
    Rearrange,
    Reseat,
    TurnUp,
    Vacate,
    Withdraw,
)
from fourfold.server.rooms.room.facts import Fact, facts_between
from fourfold.server.rooms.room.fixtures import forfeit, rearrange
from fourfold.server.rooms.room.model import Opponent, Room, Seat


@dataclass(frozen=True, slots=True)
class Terms:
    """What a host has chosen."""

    game: Game
    opponent: Opponent
    side: Player
    clock: Control | None
    rated: bool = False
    challenged: Owner | None = None


class Change(NamedTuple):
    room: Room
    facts: list[Fact]


def open_room(
    terms: Terms,
    now: Now,
    *,
    room_id: str,
    secret_hash: str,
    name: str,
    invitation: str,
    seed: int,
    owner: Owner | None = None,
) -> Room:
    game, opponent, side = terms.game, terms.opponent, terms.side
    level = None if opponent == "friend" or opponent == "anyone" else opponent
    if game.moves and not level:
        raise RefusedError("invalid", "Only a game against the computer can start from moves.")
    if game.outcome:
        raise RefusedError(
            "invalid",
            t("Those moves end the game, so nothing is left to play.")
            if game.moves
            else t("The game is over in that position, so nothing is left to play."),
        )
    if terms.rated:
        _check_rated(terms, owner)
    room = Room(
        id=room_id,
        opponent=opponent,
        seats=[
            Seat(side, secret_hash, name=name, seen=now.service),
            Seat(side.opponent, computer=level),
        ],
        game=game,
        seed=seed,
        invitation=None if level else invitation,
        opened=now.service,
        opened_wall=now.wall,
        clock=Clock.full(terms.clock) if terms.clock else None,
        moved=now.service,
        touched=now.service,
        rated=terms.rated,
        challenged=terms.challenged,
    )
    room.seats[0].give_to(owner)
    play.run_clock(room, now)
    return room


def _check_rated(terms: Terms, owner: Owner | None) -> None:
    game = terms.game
    if owner is None or owner.kind == "guest":
        raise RefusedError("needs-name", t("Sign in, or take a name, to play a rated game."))
    if terms.opponent not in ("friend", "anyone"):
        raise RefusedError("invalid", t("A game against the computer is not rated."))
    if game.start or game.rules != game.variant.name:
        reason = t("Only a game with its usual rules, from its usual start, can be rated.")
        raise RefusedError("invalid", reason)


def apply(room: Room, event: Event, now: Now) -> Change:
    """Returns the room after an event, and the facts that came about.

    The room is a new one a revision later, or the same object if nothing changed. Raises
    RefusedError. Time acts first, so nobody can move on a clock that has run out.
    """
    aged = _aged(room, now)
    facts = [] if aged is room else list(facts_between(room, aged, now))
    draft = aged.draft()
    if not _happen(draft, event, now) and aged is room:
        return Change(room, [])
    play.fill_setup(draft, now)
    play.run_clock(draft, now)
    draft.revision += 1
    draft.touched = now.service
    return Change(draft, [*facts, *facts_between(aged, draft, now)])


def _aged(room: Room, now: Now) -> Room:
    """The room after whatever was due by now; the same object if nothing was."""
    due, waiting = room.due, room.status == "waiting"
    outlived = waiting and now.wall >= room.opened_wall + room.invitation_life
    if due is None or room.turn is None or (now.service < due and not outlived):
        return room
    draft = room.draft()
    if waiting:
        play.close(draft, "expired", now)
    elif room.begun:
        play.end(draft, room.turn.opponent, "timeout", now)
    elif room.fixture:
        forfeit(draft, room.turn, now)
    else:
        play.close(draft, "called-off", now)
    return draft


def _happen(room: Room, event: Event, now: Now) -> bool:
    match event:
        case Command():
            return obey(room, event, now)
        case Join() if room.find_seat(event.secret_hash) is None:
            owners.join(room, event, now)
        case Arrive() if event.server not in room.seats[event.place].servers:
            seat = room.seats[event.place]
            seat.servers = (*(s for s in seat.servers if s in now.servers), event.server)
            seat.turned_up, seat.unread = True, False
        case Leave() if event.server in room.seats[event.place].servers:
            seat = room.seats[event.place]
            seat.servers = tuple(s for s in seat.servers if s != event.server)
            seat.seen = now.service
        case ComputerMove() if room.computer_to_move and event.version == room.version:
            play.play(room, event.move, now)
        case Rearrange():
            rearrange(room, event, now)
        case TurnUp() if not (seat := room.seats[room.own_seat(event.secret_hash)]).turned_up:
            seat.turned_up = True
        case CallOff() if room.status == "playing":
            play.close(room, "called-off", now)
        case Reseat():
            return owners.reseat(room, event)
        case Vacate():
            return owners.vacate(room, event, now)
        case Expel():
            for seat in room.seats:
                if seat.profile == event.profile:
                    owners.give_up(room, seat, now)
        case Withdraw() if room.status == "waiting":
            if event.profile and event.profile != (room.challenged and room.challenged.profile):
                raise RefusedError("not-allowed", t("That challenge is for someone else."))
            play.close(room, "declined" if event.profile else "cancelled", now)
        case _:
            return False
    return True
