"""Games of a net against itself, compiled, and what each position turned out to be worth."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fourfold.engine.compiled import kernel
from fourfold.engine.compiled.intrinsics import lowest_index, popcount
from fourfold.engine.compiled.states import Rows, occurrences, store_state
from fourfold.engine.net.scoring import LOGIT, Guide
from fourfold.engine.pruning.interface import Pruning
from fourfold.engine.search import workspace as at
from fourfold.engine.search.alpha_beta import search_node
from fourfold.engine.search.ordering import played
from fourfold.engine.search.scores import DECISIVE, INFINITE
from fourfold.engine.search.table import KEY_MIXER, mixed
from fourfold.rules import DRAW, FIRST, ONGOING, Bits, Rules, State

Floats = NDArray[np.float32]

LONGEST_GAME = 300  # plies; a longer one is left unfinished
_DEEPEST = 8
_TRACE = 0.75  # how much of a position's worth comes from what followed, and not from its search
_HASTE = 0.998  # a later win is worth a little less, or a won game might go round in circles
_SHORT_OPENING, _LONG_OPENING = 8, 30  # the most random plies at the start

# One in so many:
_LONG_OPENINGS = 5
_PLAYED_SETUPS = 8
_SPARRING_GAMES = 8
_RANDOM_MOVES = 20

# Who chose a move.
_SEARCH, _CHANCE, _FIRSTS_PLAN = range(3)  # and then the second player's plan


class Session(NamedTuple):
    seed: int
    nodes: int  # for all the games
    move_nodes: int  # a search goes one ply deeper until it has visited so many
    setup_plies: int


@kernel
def play_games(
    rules: Rules,
    guide: Guide,
    pruning: Pruning,
    start: State,
    session: Session,
    plans: Rows,
    rows: Rows,
    worths: Floats,
    choosers: Rows,
    work: Rows,
    table: Rows,
    signals: Rows,
) -> int:
    """Fill `rows` with positions and `worths` with their worth to the first player, from -1 to 1.

    Returns how many there are. A row of `plans` gives a sparring partner's reply to each move.
    """
    count = work[at.NODES] = work[at.NEXT_POLL] = work[at.HALTED] = work[at.DRAWN_COUNT] = 0
    zero = work[at.NODES]  # a literal would give `search_node` a second signature
    dice, most = session.seed, zero + INFINITE
    while work[at.NODES] < session.nodes and count + LONGEST_GAME <= len(rows):
        dice = _rolled(dice)
        opening = (dice >> 8) % (1 + (_SHORT_OPENING if dice % _LONG_OPENINGS else _LONG_OPENING))
        setup = session.setup_plies
        opening += setup if (dice >> 16) % _PLAYED_SETUPS else (dice >> 20) % (setup + 1)
        dice = _rolled(dice)
        partner, plan = dice % (2 * _SPARRING_GAMES), (dice >> 8) % len(plans)
        if partner <= 1:
            opening = setup + opening % 3  # a plan such as mirroring needs an orderly board
        state, first, last = start, count, zero
        while state.result == ONGOING and count - first < LONGEST_GAME:
            dice = _rolled(dice)
            moves = pruning.worthwhile(rules, state, rules.moves(state))
            index, chooser = _any_of(moves, dice >> 8), _CHANCE
            if opening > 0:
                opening -= 1
            else:
                if work[at.REPEATS] and occurrences(rows[first:], count - first, state) > 1:
                    state = state.ended(DRAW)
                    break
                depth, score, enough = zero, zero, work[at.NODES] + session.move_nodes
                while work[at.NODES] < enough and depth < _DEEPEST and abs(score) < DECISIVE:
                    depth += 1
                    work[at.FORCING_DEPTH] = depth
                    score = search_node(
                        rules, guide, pruning, state, depth, -most, most, zero, work, table, signals
                    )
                best, reply = work[at.LINES], plans[plan, last]
                if state.turn == partner and moves & rules.board.bit(reply):
                    index, chooser = reply, _FIRSTS_PLAN + partner
                elif partner <= 1 or dice % _RANDOM_MOVES:
                    index = best
                store_state(rows, count, state)
                worths[count] = math.tanh((score if state.turn == FIRST else -score) / (2 * LOGIT))
                choosers[count] = _SEARCH if index == best else chooser
                count += 1
            state, last = played(rules, state, index), index
        _look_back(worths, choosers, first, count, state.result)
        work[at.NODES] += 1  # even a game that ends in its opening costs something
    return count


def _look_back(worths: Floats, choosers: Rows, first: int, end: int, result: int) -> None:
    """Blend each search's value with what followed it: TD(lambda)."""
    later = 0.0 if result == DRAW else 1.0 if result == FIRST else -1.0
    for row in range(end - 1, first - 1, -1):
        searched = worths[row]
        blended = searched + _TRACE * (_HASTE * later - searched)
        if choosers[row] == _CHANCE or (result == ONGOING and row == end - 1):
            later = searched
        elif choosers[row] == _SEARCH:
            later = blended
        elif choosers[row] == _FIRSTS_PLAN:  # a plan counts only where it did better than search
            later = max(searched, blended)
        else:
            later = min(searched, blended)
        worths[row] = later


def _rolled(dice: int) -> int:
    return mixed(mixed(dice, 1, KEY_MIXER), 2, KEY_MIXER) & ((1 << 62) - 1)


def _any_of(moves: Bits, dice: int) -> int:
    for _ in range(dice % popcount(moves)):
        moves &= moves - 1
    return lowest_index(moves)
