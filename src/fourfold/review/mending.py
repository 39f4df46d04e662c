"""Carries proofs along a game, so that no value of a review contradicts another that is known."""

from collections.abc import Mapping, Sequence

from fourfold.engine.verdict import Verdict
from fourfold.game import Game
from fourfold.review.values import best_of, inferred_after, inferred_before
from fourfold.rules import Move
from fourfold.rules.outcome import PLAYERS


def mended(
    game: Game, values: Sequence[Verdict], analyses: Mapping[int, Mapping[Move, Verdict]]
) -> tuple[Verdict, ...]:
    """A review's values, improved by the value of every move in some of its positions."""
    better, moves = list(values), game.moves
    for ply, verdicts in sorted(analyses.items()):
        state, known = game.states[ply], better[ply]
        player = PLAYERS[state.turn]
        found = best_of(verdicts, player, game.variant.rules.moves(state).bit_count())
        advice = verdicts.get(known.move) if known.move else None
        refuted = not known.proven and advice is not None and advice.proven
        if refuted or (found.proven and not (known.sharper_than(found) and known.line)):
            better[ply] = found
        if ply < len(moves) and (played := verdicts.get(moves[ply])):
            after = inferred_after(played, moves[ply], player)
            if after and after.sharper_than(better[ply + 1]):
                better[ply + 1] = after
                spread(game, better, ply + 1)
        spread(game, better, ply)
    return tuple(better)


def spread(game: Game, values: list[Verdict], start: int) -> None:
    """Carries the proof at `start` along the game, in both directions, as far as it holds."""
    moves, states, rules = game.moves, game.states, game.variant.rules
    for ply in reversed(range(start)):
        forced = rules.moves(states[ply]).bit_count() == 1
        known = inferred_before(values[ply + 1], moves[ply], PLAYERS[states[ply].turn], forced)
        if known is None or not known.sharper_than(values[ply]):
            break
        values[ply] = known
    for ply in range(start, len(moves)):
        known = inferred_after(values[ply], moves[ply], PLAYERS[states[ply].turn])
        if known is None or not known.sharper_than(values[ply + 1]):
            break
        values[ply + 1] = known
