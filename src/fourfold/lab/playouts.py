"""Whole games of uniformly random moves, compiled."""

import numpy as np
from numpy.typing import NDArray

from fourfold.engine.compiled import inlined, kernel
from fourfold.engine.compiled.intrinsics import lowest_index, popcount
from fourfold.engine.compiled.states import Rows, store_state
from fourfold.envs.stepping import with_history
from fourfold.rules import ONGOING, Bits, Rules, State

# The rows of the histograms that a run fills.
PLIES, POPS, RESULT, FILLED = range(4)

# SplitMix64 (Steele, Lea and Flood, 2014): a counter, and a function that scrambles it.
_GAMMA = np.uint64(0x9E3779B97F4A7C15)
_MIX_1, _MIX_2 = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


@inlined
def _scrambled(x: np.uint64) -> np.uint64:
    x = (x ^ (x >> np.uint64(30))) * _MIX_1
    x = (x ^ (x >> np.uint64(27))) * _MIX_2
    return x ^ (x >> np.uint64(31))


@inlined
def _pick(moves: Bits, noise: np.uint64) -> Bits:
    for _ in range((np.int64(noise >> np.uint64(16)) * popcount(moves)) >> 48):
        moves &= moves - 1
    return moves & -moves


@kernel
def play_out(
    rules: Rules,
    start: State,
    repeats: bool,
    pop_moves: Bits,
    seed: int,
    first_game: int,
    games: int,
    path: Rows,
    histograms: Rows,
    played: NDArray[np.int16],
) -> None:
    """Count the games in `histograms`. Those that `played` has rows for note their moves' bits."""
    store_state(path, 0, start)
    stream = _scrambled(np.uint64(seed) + _GAMMA)
    for game in range(games):
        counter = _scrambled(stream + np.uint64(first_game + game) * _GAMMA)
        state, plies, pops, filled = start, 0, 0, 0
        while state.result == ONGOING:
            counter += _GAMMA
            move = _pick(rules.moves(state), _scrambled(counter))
            if game < len(played):
                played[game, plies] = lowest_index(move)
            plies += 1
            state = with_history(rules.play(state, move), plies, repeats, path)
            if move & pop_moves:
                pops += 1
            if state.occupied() == rules.board.cells:
                filled = 1
        histograms[PLIES, plies] += 1
        histograms[POPS, pops] += 1
        histograms[RESULT, state.result] += 1
        histograms[FILLED, filled] += 1
