"""Chains of threats, for games in which a playable cell stays playable until it is filled.

Each move of a chain threatens to win at once, so the reply is forced; the last makes two threats.
To find no chain proves nothing, so the search may give up wherever it likes.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from fourfold.engine.compiled import compiled, inlined, kernel
from fourfold.engine.compiled.intrinsics import from_halves, high_half, low_half, lowest_index
from fourfold.engine.solvers.depth.table import Words, mixed, variable
from fourfold.rules import ONGOING, Bits, Board, Rules, State, Trait, Variant

LONGEST = 14  # moves of the attacker, before the one that wins

# The parts of `Chains.notes`. TAKEN counts the search's steps, until the caller resets it.
# A chain is kept as its cells, and then END.
TAKEN, _LAST_STEP, FOUND = range(3)
END = -1
_LATEST = FOUND + LONGEST + 1  # the last that was found; it often fits the next position too
_DEPTH_BITS = 15
_FAILURES = 1 << 15
_LONGEST_SHIFT = 63


class NoChains(NamedTuple):
    """For the other games, which so compile none of this."""

    notes: Words

    def chain_plies(self, rules: Rules, state: State, steps: int) -> int:
        return 0


class Chains(NamedTuple):
    notes: Words
    runs: Words  # for each distance between a line's cells: that, then the lines' starts in halves
    failures: Words  # hashes of positions, each with the depth to which it showed no chain

    def chain_plies(self, rules: Rules, state: State, steps: int) -> int:
        """The plies in which the mover wins by a chain; or 0 if so many steps find none."""
        return _any_chain(rules, self, state, steps)


def chains_for(variant: Variant) -> Chains | NoChains:
    notes = np.full(_LATEST + LONGEST + 1, END, np.int64)
    notes[TAKEN] = 0
    if Trait.LASTING_CELLS not in variant.traits:
        return NoChains(notes)
    starts: dict[int, int] = defaultdict(int)
    for line in map(sorted, variant.geometry.lines):
        if line[1] - line[0] <= _LONGEST_SHIFT:
            starts[line[1] - line[0]] |= 1 << line[0]
    runs = [(shift, low_half(cells), high_half(cells)) for shift, cells in starts.items()]
    return Chains(notes, np.array(runs, np.int64).reshape(-1), np.zeros(_FAILURES, np.int64))


@kernel
def shortest_chain(rules: Rules, chains: Chains, state: State, steps: int) -> int:
    """As `chain_plies`, but the shortest, with its cells from `notes[FOUND]` on."""
    chains.notes[_LAST_STEP] = chains.notes[TAKEN] + steps
    for depth in range(1, LONGEST + 1):
        plies = _search(rules, chains, state, depth, variable(FOUND))
        if plies:
            return plies
    return 0


@kernel
def beaten_replies(rules: Rules, chains: Chains, state: State) -> Bits:
    """The mover's moves after which the opponent wins by the chain at `notes[FOUND]`."""
    replies = _moves(rules, state)
    beaten = replies & 0
    while replies:
        reply = replies & -replies
        replies ^= reply
        after = _play(rules, state, reply)
        if after.result == ONGOING and _follow(rules, after, chains.notes, variable(FOUND)):
            beaten |= reply
    return beaten


@compiled
def _any_chain(rules: Rules, chains: Chains, state: State, steps: int) -> int:
    notes = chains.notes
    plies = _follow(rules, state, notes, variable(_LATEST))
    if not plies:
        notes[_LAST_STEP] = notes[TAKEN] + steps
        plies = _search(rules, chains, state, variable(LONGEST), variable(FOUND))
        if plies > 3:
            for place in range(LONGEST + 1):
                notes[_LATEST + place] = notes[FOUND + place]
    return plies


@compiled
def _follow(rules: Rules, state: State, notes: Words, first: int) -> int:
    """The plies in which the chain at this place in the notes wins, or 0."""
    board, plies = rules.board, 1
    while state.result == ONGOING:
        legal = _moves(rules, state)
        if _threats(board, state.own, legal):
            return plies
        cell = notes[first + (plies >> 1)]
        if cell == END or not board.bit(cell) & legal:
            break
        state = _play(rules, state, board.bit(cell))
        if state.result != ONGOING:
            break
        legal = _moves(rules, state)
        blocks = _threats(board, state.other, legal)
        if not blocks or _threats(board, state.own, legal):
            break
        state = _play(rules, state, blocks & -blocks)
        plies += 2
    return 0


@compiled
def _search(rules: Rules, chains: Chains, state: State, depth: int, slot: int) -> int:
    board, notes, failures = rules.board, chains.notes, chains.failures
    empty, legal = board.cells & ~state.occupied(), _moves(rules, state)
    mine = _threats(board, state.own, empty)
    notes[slot] = END
    if mine & legal:
        return 1
    if not depth or notes[TAKEN] >= notes[_LAST_STEP]:
        return 0
    notes[TAKEN] += 1
    key = mixed(low_half(state.own) ^ mixed(low_half(state.other) ^ mixed(high_half(empty))))
    place = key >> 32 & (_FAILURES - 1)
    if not (failures[place] ^ key) & ~_DEPTH_BITS and failures[place] & _DEPTH_BITS >= depth:
        return 0

    # A move threatens by making a line's last gap, or by making such a gap playable.
    theirs = _threats(board, state.other, empty)
    near = _near_cells(board, chains.runs, state.own, empty)
    moves = theirs & legal if theirs & legal else legal if mine else legal & near
    forcing = moves & 0
    while moves:
        move = moves & -moves
        moves ^= move
        replies = _moves(rules, state.with_disc(move).passed())
        blocks = _threats(board, state.own | move, replies) if move & near else mine & replies
        if blocks and not theirs & replies:
            forcing = move if blocks & (blocks - 1) else forcing | move
            if blocks & (blocks - 1):
                break

    while forcing:
        move = forcing & -forcing
        forcing ^= move
        after = _play(rules, state, move)
        if after.result != ONGOING:
            continue
        replies = _moves(rules, after)
        blocks = _threats(board, after.other, replies)
        if not blocks or theirs & replies:
            continue
        after = _play(rules, after, blocks & -blocks)
        plies = _search(rules, chains, after, depth - 1, slot + 1) if after.result == ONGOING else 0
        if plies:
            notes[slot] = lowest_index(move)
            return plies + 2
    if notes[TAKEN] < notes[_LAST_STEP]:
        failures[place] = key & ~_DEPTH_BITS | depth
    return 0


@inlined
def _near_cells(board: Board, runs: Words, discs: Bits, empty: Bits) -> Bits:
    """The gaps in the open lines that lack two discs."""
    near = discs & 0
    for place in range(0, len(runs), 3):
        shift = runs[place] & _LONGEST_SHIFT  # the mask makes a wide shift quicker
        starts = from_halves(discs, runs[place + 1], runs[place + 2])
        one = two = three = discs & 0
        gaps, free = empty, discs | empty
        for _ in range(board.line):
            three |= two & gaps
            two |= one & gaps
            one |= gaps
            starts &= free
            gaps, free = gaps >> shift, free >> shift
        starts &= two & ~three
        for _ in range(board.line):
            near |= starts
            starts <<= shift
    return near & empty


# The rules are copied into every caller. Calling them through these halves the time to compile.


@compiled
def _threats(board: Board, discs: Bits, cells: Bits) -> Bits:
    return board.threats(discs, cells)


@compiled
def _moves(rules: Rules, state: State) -> Bits:
    return rules.moves(state)


@compiled
def _play(rules: Rules, state: State, move: Bits) -> State:
    return rules.play(state, move)
