"""The level `easy`: it plays what looks good, and misses threats in the way that people do.

It looks one ply ahead in plain Python, so it never waits for a compile.
"""

from random import Random

from fourfold.engine.evaluation import evaluation_for
from fourfold.game import Game
from fourfold.rules import ONGOING, Move, State, Variant
from fourfold.rules.bits import indexes

_NOISE = 90

# The chance of seeing the opponent's win coming, by the number of axes along which its line runs:
# a diagonal is harder to see than a row. Harder still is a win that moves other discs.
_SEES_LINE = {1: 0.85, 2: 0.55, 3: 0.4}
_SEES_STACK = 0.92
_SEES_TRICK = 0.35


def beginner_move(game: Game, chance: Random) -> Move:
    variant, state = game.variant, game.state
    rules, evaluation = variant.rules, evaluation_for(variant)
    appeal: dict[Move, float] = {}
    results = {move: rules.play(state, move.bit) for move in game.legal_moves()}
    for move, after in results.items():
        if after.result == state.turn:
            return move
        if after.result == 1 - state.turn:
            continue
        score = evaluation.score(rules, after) if after.result == ONGOING else 0
        appeal[move] = (score if after.turn == state.turn else -score) + _NOISE * chance.random()
    liked = sorted(appeal, key=appeal.__getitem__, reverse=True) or list(results)
    # A threat that is overlooked stays overlooked, whichever move is being thought about.
    seen: dict[str, bool] = {}
    for move in liked:
        after = results[move]
        if after.result != ONGOING or after.turn == state.turn:
            return move
        if not _sees_defeat(variant, after, seen, chance):
            return move
    return liked[0]


def _sees_defeat(variant: Variant, state: State, seen: dict[str, bool], chance: Random) -> bool:
    for index in indexes(variant.rules.moves(state)):
        end = variant.rules.play(state, 1 << index)
        if end.result == state.turn:
            reply = variant.move_of_bit[1 << index]
            if seen.setdefault(reply.target, chance.random() < _visibility(variant, reply, end)):
                return True
    return False


def _visibility(variant: Variant, reply: Move, end: State) -> float:
    lines = variant.deciding_lines(end)
    if not lines or reply.kind is not variant.kinds[0]:
        return _SEES_TRICK
    first, second = (variant.geometry.cells[cell] for cell in lines[0][:2])
    if variant.geometry.gravity and first.column == second.column:
        return _SEES_STACK
    return _SEES_LINE[sum(a != b for a, b in zip(first[2:], second[2:], strict=True))]
