"""Results in a draft tournament, and all that follows from any change by itself."""

from dataclasses import replace

from fourfold.server import keys
from fourfold.server.rooms.room import GameCalledOff, GameEnded
from fourfold.server.tournaments import limits, rounds
from fourfold.server.tournaments.model import Basis, Match, Result, Tournament

_SWAPPED: dict[Result | None, Result] = {"first": "second", "second": "first"}


def record(tournament: Tournament, ending: GameEnded | GameCalledOff) -> None:
    """Takes a room's word. It outranks all but the organiser's, even where it comes later."""
    for number, match in enumerate(tournament.matches):
        if match.room != ending.room:
            continue
        if isinstance(ending, GameEnded):
            tournament.matches[number] = replace(match, game=ending.game)
            absent = ending.reason == "abandonment" and not ending.begun
            result: Result = ending.winner.value if ending.winner else "draw"
            if match.basis != "organiser":
                decide(tournament, number, result, "forfeit" if absent else "board")
        elif match.result is None:
            decide(tournament, number, "neither", "forfeit")


def decide(tournament: Tournament, number: int, result: Result, basis: Basis) -> None:
    tournament.matches[number] = replace(tournament.matches[number], result=result, basis=basis)


def end_early(tournament: Tournament) -> None:
    for number, match in enumerate(tournament.matches):
        if match.result is None:
            decide(tournament, number, "neither", "unplayed")
    tournament.head.stage = "over"


def settle(tournament: Tournament, now: float) -> None:
    """Forfeits what cannot be played, gives rooms to what can, and ends the round if it is over."""
    head = tournament.head
    if head.stage == "playing":
        if tournament.terms.all_at_once and any(entrant.late for entrant in tournament.entrants):
            for one, other in rounds.owed_pairs(tournament):
                rounds.add_pairing(tournament, (one, other) if (one + other) % 2 else (other, one))
        for number, match in enumerate(tournament.matches):
            if match.result is None:
                _advance(tournament, number, match)
        if tournament.round_is_over and rounds.is_last_round(tournament):
            head.stage = "over"
    if head.stage == "over":
        head.paused, head.reserve = False, ()
    follows = head.stage == "playing" and head.automatic and not (head.paused or head.unpairable)
    head.due = (head.due or now + limits.BREAK) if follows and tournament.round_is_over else None


def _advance(tournament: Tournament, number: int, match: Match) -> None:
    left = [tournament.has_left(side) for side in match.sides]
    earlier = tournament.matches[number - 1] if match.leg == 2 else None
    waits = earlier and not tournament.terms.daily
    if any(left):
        result: Result = "neither" if all(left) else "second" if left[0] else "first"
        decide(tournament, number, result, "forfeit")
    elif match.room or any(side >= 0 and tournament.entrants[side].paper for side in match.sides):
        return
    elif waits and earlier and earlier.basis == "forfeit":  # nobody is waited for twice
        decide(tournament, number, _SWAPPED.get(earlier.result, "neither"), "forfeit")
    elif not (waits and earlier and earlier.result is None):
        room = keys.derive(tournament.head.seed, f"room {number}")
        tournament.matches[number] = replace(match, room=room)
