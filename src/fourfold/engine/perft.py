"""Counts move sequences: the test that compiled rules and plain rules are the same rules."""

from fourfold.engine.compiled import compiled, kernel
from fourfold.engine.compiled.intrinsics import popcount
from fourfold.engine.compiled.states import Rows, occurrences, state_rows, store_state
from fourfold.game import Game
from fourfold.rules import ONGOING, Rules, State
from fourfold.rules.common import DRAWING_OCCURRENCE, MAX_PLIES
from fourfold.rules.errors import FourfoldError

MAX_DEPTH = 200
# Compiled code doesn't see Ctrl-C, so Python walks the top of a deep tree itself.
_SAMPLE_DEPTH = 5
_COMPILED_LEAVES = 1e8


def perft(game: Game, depth: int) -> int:
    """The number of sequences of exactly `depth` further plies. A finished game has no moves."""
    if not 0 <= depth <= MAX_DEPTH:
        raise FourfoldError(f"the depth runs from 0 to {MAX_DEPTH}, not {depth}")
    if depth == 0:
        return 1
    if game.outcome:
        return 0
    if depth > _SAMPLE_DEPTH and _is_large(game, depth):
        return sum(perft(_after(game, move), depth - 1) for move in game.legal_moves())
    path = state_rows(game.states, spare=depth)
    variant = game.variant
    return _perft(variant.rules, game.state, depth, variant.repeats, path, len(game.moves))


def _is_large(game: Game, depth: int) -> bool:
    """If the tree goes on growing as it starts. A narrow start proves little about a long way."""
    growth = perft(game, _SAMPLE_DEPTH) ** (1 / _SAMPLE_DEPTH)
    return bool(max(growth, 3) > _COMPILED_LEAVES ** (1 / depth))


def _after(game: Game, move: str) -> Game:
    child = game.copy()
    child.play(move)
    return child


@kernel
def _perft(rules: Rules, state: State, depth: int, repeats: bool, path: Rows, ply: int) -> int:
    return _count(rules, state, depth, repeats, path, ply)


@compiled
def _count(rules: Rules, state: State, depth: int, repeats: bool, path: Rows, ply: int) -> int:
    """`path[ply]` holds `state`, which is ongoing, and the rows before it hold its history."""
    moves = rules.moves(state)
    if depth == 1:
        return popcount(moves)
    if ply + 1 >= MAX_PLIES:
        return 0
    total = 0
    while moves:
        move = moves & -moves
        moves ^= move
        after = rules.play(state, move)
        if after.result != ONGOING:
            continue
        if repeats:
            if occurrences(path, ply + 1, after) + 1 >= DRAWING_OCCURRENCE:
                continue
            store_state(path, ply + 1, after)
        total += _count(rules, after, depth - 1, repeats, path, ply + 1)
    return total
