"""The order in which a node tries its moves, and the static estimate that guides it."""

from fourfold.engine.compiled import compiled
from fourfold.engine.compiled.intrinsics import lowest_index
from fourfold.engine.compiled.states import Rows
from fourfold.engine.evaluation.interface import Evaluation
from fourfold.engine.search.scores import SURE, WIN
from fourfold.engine.search.workspace import (
    HISTORY,
    KILLERS,
    LOOKING_DEPTH,
    MAX_MOVES,
    MAX_PLY,
    NODES,
    QUEUES,
)
from fourfold.rules import DRAW, ONGOING, Bits, Rules, State

HISTORY_RANGE = 1 << 12
_LOOK_WEIGHT = 128


@compiled
def static_score(rules: Rules, evaluation: Evaluation, state: State) -> int:
    return max(-SURE, min(SURE, evaluation.score(rules, state)))


@compiled
def played(rules: Rules, state: State, index: int) -> State:
    """One copy of the rules' `play` keeps the compile short."""
    return rules.play(state, rules.board.bit(index))


def final_score(state: State, ply: int) -> int:
    if state.result == DRAW:
        return 0
    return WIN - ply if state.result == state.turn else ply - WIN


def queue_moves(
    rules: Rules,
    evaluation: Evaluation,
    state: State,
    moves: Bits,
    depth: int,
    ply: int,
    work: Rows,
) -> int:
    """Put the moves in this ply's queue, and return how many there are."""
    count = 0
    while moves:
        index = lowest_index(moves)
        moves &= moves - 1
        priority = work[HISTORY + state.turn * MAX_MOVES + index]
        if index == work[KILLERS + ply]:
            priority += HISTORY_RANGE
        if depth >= work[LOOKING_DEPTH]:
            work[NODES] += 1
            after = played(rules, state, index)
            if after.result == ONGOING:
                score = static_score(rules, evaluation, after)
            else:
                score = final_score(after, ply)
            priority += _LOOK_WEIGHT * (score if after.turn == state.turn else -score)
        work[QUEUES + ply * MAX_MOVES + count] = priority * MAX_MOVES + index
        count += 1
    return count


def take_move(work: Rows, ply: int, count: int) -> tuple[int, int]:
    """Remove the most promising of the `count` moves in this ply's queue.

    Returns its index, and its promise: about the score that it leads to, if that was looked at.
    """
    start = QUEUES + ply * MAX_MOVES
    best = last = start + count - 1
    for place in range(start, last):
        if work[place] > work[best]:
            best = place
    entry = int(work[best])
    work[best] = work[last]
    return entry & (MAX_MOVES - 1), entry // (MAX_MOVES * _LOOK_WEIGHT)


def credit(work: Rows, turn: int, index: int, amount: int) -> None:
    """Move a history value toward either end of its range, by less the nearer it is."""
    place = HISTORY + turn * MAX_MOVES + index
    amount = max(-MAX_PLY, min(MAX_PLY, amount))
    work[place] += amount - work[place] * abs(amount) // HISTORY_RANGE
