"""Values for every position of a small board, worked back from the ends of the game.

Depth can't show a draw where positions repeat. Here wins and losses spread until nothing changes,
and what is left is a closed set in which neither side can be forced to lose: the draws.

A position's place in the array is `own + occupied + floor`: in each column, the mover's discs
with a 1 on top of the stack. Its byte holds four bits for each player to move.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fourfold.engine.budget import Budget
from fourfold.engine.compiled import inlined, kernel
from fourfold.engine.compiled.intrinsics import from_halves, low_half
from fourfold.engine.solvers.depth.general import GridRules
from fourfold.rules import DRAW, ONGOING, Grid, State
from fourfold.rules.bits import indexes

Marks = NDArray[np.uint8]

# A reached position's mark is _DECIDED plus its result, or one of these.
_UNSEEN, _WAITING, _OPEN, _DECIDED = range(4)
_PLACES_A_CALL = 1 << 15


class _Atlas(NamedTuple):
    marks: Marks
    mirrors: bool


class Retrograde:
    """The values of all that can follow `root`. The states must hold discs and a turn only."""

    def __init__(self, rules: GridRules, root: State, spent: frozenset[State]) -> None:
        self.spent = spent
        self._rules = rules
        self._atlas = _Atlas(np.zeros(1 << rules.board.bit_count(), np.uint8), not spent)
        self._passes = self._work()
        for state in spent:
            _set(rules, self._atlas, state, _DECIDED + DRAW)
        for after in self._children(root):
            if after.result == ONGOING and after not in spent:
                _set(rules, self._atlas, after, _WAITING)
        self._finished = False

    @staticmethod
    def warm(rules: GridRules) -> None:
        atlas = _Atlas(np.zeros(1, np.uint8), False)
        _sweep(rules, atlas, _OPEN, 0, 0)

    def finish(self, budget: Budget) -> bool:
        """Carry on with the work. False if the budget ends first."""
        while not self._finished and not budget.spent:
            nodes, note = next(self._passes)
            budget.spend(min(nodes, budget.nodes_left))
            budget.report(note)
        return self._finished

    def covers(self, state: State) -> bool:
        """Whether every move from here leads to a position that has been reached."""
        return all(
            after.result != ONGOING or _get(self._rules, self._atlas, after) != _UNSEEN
            for after in self._children(state)
        )

    def result(self, state: State) -> int:
        """The winner or DRAW, on arrival at a position, once the work is finished."""
        if state.result != ONGOING:
            return state.result
        mark = _get(self._rules, self._atlas, state)
        return DRAW if mark == _OPEN else mark - _DECIDED

    def _children(self, state: State) -> Iterator[State]:
        moves = self._rules.moves(state)
        return (self._rules.play(state, 1 << index) for index in indexes(moves))

    def _work(self) -> Iterator[tuple[int, str]]:
        # A drop leads to a higher place, so reach upward and decide downward.
        starts = range(0, len(self._atlas.marks), _PLACES_A_CALL)
        for mark, order, what in (_WAITING, starts, "reached"), (_OPEN, starts[::-1], "decided"):
            total, before = 0, -1
            while total != before:
                before = total
                for start in order:
                    nodes, changed = _sweep(self._rules, self._atlas, mark, start, _PLACES_A_CALL)
                    total += changed
                    yield nodes, f"{total:,} positions {what}"
        self._finished = True
        yield 0, ""


def _place(board: Grid, mirrors: bool, state: State) -> int:
    key = state.own + state.occupied() + board.floor
    if mirrors:
        mirrored = board.mirrored(key)
        key = mirrored if mirrored < key else key
    return low_half(key)


def _get(rules: GridRules, atlas: _Atlas, state: State) -> int:
    return int(atlas.marks[_place(rules.board, atlas.mirrors, state)]) >> 4 * state.turn & 15


def _set(rules: GridRules, atlas: _Atlas, state: State, mark: int) -> None:
    place, shift = _place(rules.board, atlas.mirrors, state), 4 * state.turn
    atlas.marks[place] = int(atlas.marks[place]) & ~(15 << shift) | mark << shift


@inlined
def _state_at(board: Grid, place: int, turn: int) -> State:
    key = from_halves(board.floor, place, 0)
    occupied = key & 0
    for _ in range(board.height):
        occupied = (key | occupied) >> 1 & board.cells
    return State(key & occupied, occupied & ~key, turn, key & 0, 0, ONGOING)


@kernel
def _sweep(rules: GridRules, atlas: _Atlas, mark: int, start: int, count: int) -> tuple[int, int]:
    """Visit the positions with this mark in a stretch of places. Counts visits and changes."""
    visited = changed = 0
    for offset in range(count):
        place = start + (offset if mark == _WAITING else count - 1 - offset)
        if not atlas.marks[place]:
            continue
        for turn in range(2):
            if int(atlas.marks[place]) >> 4 * turn & 15 == mark:
                state = _state_at(rules.board, place, turn)
                fresh = _visit(rules, atlas, state, mark == _WAITING)
                visited += 1
                if fresh != mark:
                    _set(rules, atlas, state, fresh)
                    changed += 1
    return visited, changed


@inlined
def _visit(rules: GridRules, atlas: _Atlas, state: State, reaching: bool) -> int:
    """The position's new mark. While `reaching`, the positions after it are set waiting."""
    win, loss = _DECIDED + state.turn, _DECIDED + 1 - state.turn
    moves, all_lose = rules.moves(state), True
    while moves:
        after = rules.play(state, moves & -moves)
        moves &= moves - 1
        mark = _get(rules, atlas, after) if after.result == ONGOING else _DECIDED + after.result
        if mark == _UNSEEN:
            _set(rules, atlas, after, _WAITING)
        if mark == win and not reaching:
            return win
        all_lose = all_lose and mark == loss
    return loss if all_lose else _OPEN
