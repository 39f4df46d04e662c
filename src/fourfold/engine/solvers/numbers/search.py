"""Depth-first proof-number search: can the attacker force a win, of any length?

A position has two numbers. Its *proof* number estimates the work of showing that the attacker
wins, and its *disproof* number that of showing otherwise. The search always works where the mover's
own number is least, and leaves a position when either number reaches its threshold.

    proof 0      the attacker wins; `disproof` then holds the most plies that it takes
    disproof 0   the attacker cannot win

Only the ends of games make a number 0. A guess doesn't, and nor does a position that repeats one on
the path: that merely doubles a proof number. So a 0 in the table holds on every path.
"""

from typing import Any, NamedTuple, Protocol

import numpy as np

from fourfold.engine.compiled import compiled, inlined, kernel
from fourfold.engine.compiled.intrinsics import lowest_index, popcount
from fourfold.engine.compiled.states import ROW_LENGTH, Rows, load_state, occurrences, store_state
from fourfold.engine.pruning.interface import Pruning
from fourfold.engine.signals import LIVE_NODES, STOP
from fourfold.engine.solvers.depth.general import GeneralTactics
from fourfold.engine.solvers.depth.table import Words, mixed, variable
from fourfold.engine.solvers.numbers.chains import TAKEN, Chains, NoChains
from fourfold.engine.solvers.numbers.table import ABSENT, find, keep
from fourfold.rules import ONGOING, Bits, Rules, State

HOPELESS = 1 << 52  # no number is greater
DEEPEST = 160

# A row is a position: its state, and then these. Row 0 is the root, and its moves' rows follow.
# A move's row holds the position after the forced moves that follow it, STEPS plies on in all.
TAG, CHECK, PROOF, DISPROOF, MOVE, STEPS, REPEATS = range(ROW_LENGTH, ROW_LENGTH + 7)

# The parts of `Workspace.counts`. PATH holds the row of each position that is being searched.
NODES, NODE_LIMIT, ROOT_MOVES, ATTACKER, CAN_REPEAT = range(5)
_PATH = 5

# These only order the work.
_LEVEL = 1024  # both numbers of a level position
_SCORE_OF_E = 130  # the guide's score that makes a proof e times as easy
_CHAIN_EDGE = 3.0  # a move that threatens a chain is e to this power times as easy
_LEAST_EDGE, _MOST_EDGE = -12.0, 6.0
_MOVES_TO_DOUBLE = 8  # each further move that needs an answer adds this part of the work
_TOLL = 48  # each of the attacker's moves adds this part, so that a circle isn't free
_CHAIN_STEPS = 200

_MOST_FORCED = 24
_MOST_PLIES = 1000


class Guide(Protocol):
    """Guesses at new positions. It orders the work, and decides nothing."""

    def score(self, rules: Any, state: State) -> int:
        """From the mover's side. 100 is a clear edge, and 600 is nearly won."""


class Knowledge(NamedTuple):
    """What the search knows of a game beyond its rules."""

    guide: Guide
    pruning: Pruning
    images: GeneralTactics
    chains: Chains | NoChains


class Workspace(NamedTuple):
    table: Words
    rows: Rows
    counts: Words
    spent: Rows  # the positions that are draws on arrival; a table is right for one such set only
    signals: Words


def new_rows(most_moves: int) -> Rows:
    return np.zeros(((DEEPEST + 1) * most_moves + 1, REPEATS + 1), np.int64)


def new_counts() -> Words:
    return np.zeros(_PATH + DEEPEST + 1, np.int64)


@kernel
def explore(
    rules: Rules, knowledge: Knowledge, state: State, most_proof: int, work: Workspace
) -> None:
    """Work on an ongoing state until it is settled, or too hard to prove, or the nodes run out."""
    rows = work.rows
    store_state(rows, 0, state)
    _identify(rules, knowledge, state, variable(0), work)
    rows[0, PROOF] = _LEVEL
    zero, most = variable(0), variable(HOPELESS)
    _explore(rules, knowledge, zero, variable(1), zero, most_proof, most, work)


@compiled
def _explore(
    rules: Rules,
    knowledge: Knowledge,
    row: int,
    first: int,
    depth: int,
    most_proof: int,
    most_disproof: int,
    work: Workspace,
) -> None:
    """Bring the numbers of `row` up to date. The rows from `first` on are free for its moves."""
    table, rows, counts, _, signals = work
    started = counts[NODES] = counts[NODES] + 1
    signals[LIVE_NODES] = started
    if signals[STOP]:
        counts[NODE_LIMIT] = 0
    counts[_PATH + depth] = row
    state = load_state(rules.board.cells, rows, row)
    attacking = state.turn == counts[ATTACKER]
    end = _list_moves(rules, knowledge, state, first, depth, work)
    counts[NODES] += knowledge.chains.notes[TAKEN]
    knowledge.chains.notes[TAKEN] = 0
    if not depth:
        counts[ROOT_MOVES] = end - first

    # The mover needs one move to work, and the opponent needs an answer to every move.
    own, other = (PROOF, DISPROOF) if attacking else (DISPROOF, PROOF)
    most_own, most_other = (most_proof, most_disproof) if attacking else (most_disproof, most_proof)
    while True:
        best, rival, total = _survey(rows, first, end, own, other, attacking)
        if _settle(rows, row, first, end, attacking):
            break
        toll = rows[best, own] // _TOLL + 1 if attacking else 0
        rows[row, own], rows[row, other] = min(rows[best, own] + toll, HOPELESS), total
        if rows[row, own] >= most_own or total >= most_other:
            break
        if rows[best, REPEATS] or counts[NODES] >= counts[NODE_LIMIT]:
            break
        # Staying a while after the rival looks better saves going back and forth.
        for_own = min(most_own - toll, rival + rival // 2 + 1)
        for_other = most_other - total + rows[best, other]
        proof, disproof = (for_own, for_other) if attacking else (for_other, for_own)
        _explore(rules, knowledge, best, end, depth + 1, proof, disproof, work)

    proof, disproof = rows[row, PROOF], rows[row, DISPROOF]
    effort = (counts[NODES] - started + 1) << (1 if proof else 4)
    keep(table, rows[row, TAG], rows[row, CHECK], proof, disproof, effort)


@inlined
def _survey(
    rows: Rows, first: int, end: int, own: int, other: int, attacking: bool
) -> tuple[int, int, int]:
    """Of the open moves: the mover's easiest, the next one's number, and the opponent's work."""
    best, least, rival, total, hardest = first, HOPELESS + 1, HOPELESS, 0, 0
    for child in range(first, end):
        if rows[child, PROOF] and rows[child, DISPROOF]:
            total += rows[child, other]
            hardest = max(hardest, rows[child, other])
            if rows[child, own] < least:
                best, least, rival = child, rows[child, own], min(least, HOPELESS)
            else:
                rival = min(rival, rows[child, own])
    if not attacking:
        return best, rival, min(total, HOPELESS)
    # The attacker's moves transpose, so a plain sum would count much of the work many times. Round
    # a circle it grows without end, which is no reason to give up.
    return best, rival, min((hardest + total) // 2, HOPELESS - 1)


@inlined
def _settle(rows: Rows, row: int, first: int, end: int, attacking: bool) -> bool:
    """Mark the position as won or not won, if its moves show which."""
    wins = failures = longest = 0
    shortest = _MOST_PLIES
    for child in range(first, end):
        if not rows[child, PROOF]:
            plies = min(rows[child, DISPROOF] + rows[child, STEPS], _MOST_PLIES)
            wins, shortest, longest = wins + 1, min(shortest, plies), max(longest, plies)
        elif not rows[child, DISPROOF]:
            failures += 1
    if wins >= (1 if attacking else end - first):
        rows[row, PROOF], rows[row, DISPROOF] = 0, shortest if attacking else longest
        return True
    if failures >= (end - first if attacking else 1):
        rows[row, PROOF], rows[row, DISPROOF] = HOPELESS, 0
        return True
    return False


@compiled
def _list_moves(
    rules: Rules, knowledge: Knowledge, state: State, first: int, depth: int, work: Workspace
) -> int:
    """Fill a row for each move that matters, and return the end of those rows."""
    rows, attacker, spent = work.rows, work.counts[ATTACKER], work.spent
    end, moves = first, _worthwhile(rules, knowledge, state, spent)
    while moves:
        move = moves & -moves
        moves ^= move
        after, replies, steps, result = state, move, 0, ONGOING
        while result == ONGOING and not replies & (replies - 1) and steps < _MOST_FORCED:
            after = rules.play(after, replies)
            steps, result = steps + 1, after.result
            if result == ONGOING and len(spent) and occurrences(spent, len(spent), after):
                result = 1 - attacker
            if result == ONGOING:
                replies = _worthwhile(rules, knowledge, after, spent)
        rows[end, MOVE], rows[end, STEPS], rows[end, REPEATS] = lowest_index(move), steps, 0
        rows[end, TAG] = 0
        if result != ONGOING:
            rows[end, PROOF], rows[end, DISPROOF] = 0 if result == attacker else HOPELESS, 0
        else:
            store_state(rows, end, after)
            _identify(rules, knowledge, after, end, work)
            if _is_listed(rows, first, end):
                continue
            _appraise(rules, knowledge, after, replies, end, depth, work)
        end += 1
        won = not rows[end - 1, PROOF]
        if depth and (won if state.turn == attacker else not won and not rows[end - 1, DISPROOF]):
            break
    return end


@compiled
def _worthwhile(rules: Rules, knowledge: Knowledge, state: State, spent: Rows) -> Bits:
    """A move that seems to lose may step onto a spent position, so then all are kept."""
    legal = rules.moves(state)
    return legal if len(spent) else knowledge.pruning.worthwhile(rules, state, legal)


@compiled
def _identify(rules: Rules, knowledge: Knowledge, state: State, row: int, work: Workspace) -> None:
    tag, rest = knowledge.images.identify(rules, state)
    work.rows[row, TAG] = tag
    work.rows[row, CHECK] = mixed(tag + work.counts[ATTACKER]) ^ rest


@inlined
def _is_listed(rows: Rows, first: int, row: int) -> bool:
    """Whether an earlier move leads as soon to the same position, or to an image of it."""
    for earlier in range(first, row):
        if rows[earlier, TAG] == rows[row, TAG] and rows[earlier, CHECK] == rows[row, CHECK]:
            return bool(rows[earlier, STEPS] == rows[row, STEPS])
    return False


@inlined
def _appraise(
    rules: Rules,
    knowledge: Knowledge,
    state: State,
    moves: Bits,
    row: int,
    depth: int,
    work: Workspace,
) -> None:
    """Give a new row its numbers: from the table, from a chain of threats, or from the guide."""
    table, rows, counts, _, _ = work
    tag, check = rows[row, TAG], rows[row, CHECK]
    proof, disproof = find(table, tag, check)
    if proof == ABSENT:
        attacking, chains = state.turn == counts[ATTACKER], knowledge.chains
        plies = chains.chain_plies(rules, state, _CHAIN_STEPS)
        if plies:
            proof, disproof = (0, plies) if attacking else (HOPELESS, 0)
        else:
            score = knowledge.guide.score(rules, state)
            edge = (score if attacking else -score) / _SCORE_OF_E
            if not attacking and chains.chain_plies(rules, state.passed(), _CHAIN_STEPS):
                edge += _CHAIN_EDGE
            odds = np.exp(min(max(edge, _LEAST_EDGE), _MOST_EDGE))
            breadth = 1 + (popcount(moves) - 1) / _MOVES_TO_DOUBLE
            proof = int(_LEVEL / odds * (1 if attacking else breadth)) + 1
            disproof = int(_LEVEL * odds * (breadth if attacking else 1)) + 1
        keep(table, tag, check, proof, disproof, variable(1))
    if proof and disproof and (counts[CAN_REPEAT] or depth == DEEPEST):
        parent = counts[_PATH + depth]
        for ply in range(depth + 1):
            earlier = counts[_PATH + ply]
            if (rows[earlier, TAG] == tag and rows[earlier, CHECK] == check) or ply == DEEPEST:
                proof = min(2 * max(rows[earlier, PROOF], rows[parent, PROOF]), HOPELESS)
                disproof, rows[row, REPEATS] = 1, 1
    rows[row, PROOF], rows[row, DISPROOF] = proof, disproof
