"""One ply of many games at once, compiled."""

import numpy as np
from numpy.typing import NDArray

from fourfold.engine.compiled import inlined, kernel
from fourfold.engine.compiled.states import Rows, load_state, occurrences, store_state
from fourfold.envs.encoding import Planes, encode
from fourfold.rules import DRAW, ONGOING, Rules, State
from fourfold.rules.common import DRAWING_OCCURRENCE, MAX_PLIES

Integers = NDArray[np.int64]


@inlined
def with_history(state: State, plies: int, repeats: bool, path: Rows) -> State:
    """The state after `plies` plies, drawn if its history says so, as `Game` would have it.

    Where positions can repeat, `path` holds the earlier states, and gains this one.
    """
    if state.result != ONGOING:
        return state
    if plies >= MAX_PLIES:
        return state.ended(DRAW)
    if repeats:
        if occurrences(path, plies, state) + 1 >= DRAWING_OCCURRENCE:
            return state.ended(DRAW)
        store_state(path, plies, state)
    return state


@kernel
def step_all(
    rules: Rules,
    start: State,
    repeats: bool,
    move_indexes: Integers,
    cells: Integers,
    states: Rows,
    paths: Rows,
    plies: Integers,
    chosen: Integers,
    actions: Integers,
    observations: Planes,
    masks: Planes,
    turns: Planes,
    rewards: NDArray[np.float32],
    done: NDArray[np.bool_],
) -> int:
    """Play each chosen game's legal action, or with no actions only look. The last five arrays
    are zeros, and are filled with a row for each. Returns the union of the states' memos.
    """
    board, memos = rules.board, 0
    for row in range(len(chosen)):
        game = chosen[row]
        state = load_state(start.own, states, game)
        if len(actions):
            mover = state.turn
            plies[game] += 1
            state = rules.play(state, board.bit(move_indexes[actions[row]]))
            state = with_history(state, plies[game], repeats, paths[game])
            if state.result != ONGOING:
                done[row] = True
                if state.result != DRAW:
                    rewards[row] = 1 if state.result == mover else -1
                state, plies[game] = start, 0
                store_state(paths[game], 0, start)
            store_state(states, game, state)
        legal = rules.moves(state)
        for action in range(len(move_indexes)):
            masks[row, action] = bool(legal & board.bit(move_indexes[action]))
        encode(state, state.turn, cells, observations[row])
        turns[row] = state.turn
        memos |= state.memo
    return memos
