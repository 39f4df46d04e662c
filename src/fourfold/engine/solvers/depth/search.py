"""Can the attacker force a win within so many plies?

A shortest win never repeats a position, so that question needs no path, and its answers can be
kept in a table. All that a game's history adds is a fixed set of *spent* positions: those seen
twice, which are draws on arrival. A table is right for one such set only.
"""

from typing import Any, NamedTuple, Protocol

import numpy as np

from fourfold.engine.compiled import compiled, inlined, kernel
from fourfold.engine.compiled.intrinsics import lowest_index
from fourfold.engine.compiled.states import Rows, occurrences
from fourfold.engine.signals import LIVE_NODES, STOP
from fourfold.engine.solvers.depth.table import (
    NEVER,
    Words,
    expect,
    look_up,
    mixed,
    record,
    variable,
)
from fourfold.rules import ONGOING, Bits, Rules, State

DEEPEST = 250
GAVE_UP = -1

# The parts of `Workspace.scratch`.
NODES, NODE_LIMIT, BEST_MOVE = range(3)
_MERITS = 8  # for each side and move: how often it has decided a search
_MERITS_A_SIDE = 128 * 16
_CHILDREN = _MERITS + 2 * _MERITS_A_SIDE  # for each ply and move: its rank, tag and check
_CHILDREN_A_PLY = 3 * 128

_SHALLOWEST_KEPT = 4  # a shallower search is quicker than a look at the table
_POLL_EVERY = 1024


class Tactics(Protocol):
    """What the search knows of a game beyond its rules: a named tuple, compiled like them."""

    def safe_moves(self, rules: Any, state: State) -> Bits:
        """The legal moves, less any number of those that let the opponent win at once. Those that
        lose on the spot may go too, unless there are no others."""

    def appraise(self, rules: Any, before: State, after: State, attacker: int) -> tuple[int, int]:
        """For an ongoing state after a safe move: the least plies in which the attacker might
        win from it, and how good it looks for whoever moved."""

    def identify(self, rules: Any, state: State) -> tuple[int, int]:
        """Two words that only states of the same value share."""


class Workspace(NamedTuple):
    table: Words
    scratch: Words
    spent: Rows
    signals: Words


def new_scratch() -> Words:
    return np.zeros(_CHILDREN + (DEEPEST + 1) * _CHILDREN_A_PLY, np.int64)


def forget_merits(scratch: Words) -> None:
    scratch[_MERITS:_CHILDREN] = 0


@kernel
def bound(
    rules: Rules, tactics: Tactics, state: State, attacker: int, depth: int, work: Workspace
) -> int:
    """A number up to `depth` if the attacker wins within that many plies. Otherwise a greater
    one, the least that a win could take; or NEVER; or GAVE_UP.

    The player to move must have no win at once. Where the answer suits that player,
    `scratch[BEST_MOVE]` is the index of the move that makes it so.
    """
    return _bound(rules, tactics, state, attacker, depth, variable(0), work)


@compiled
def _bound(
    rules: Rules,
    tactics: Tactics,
    state: State,
    attacker: int,
    depth: int,
    ply: int,
    work: Workspace,
) -> int:
    table, scratch, spent, signals = work
    nodes = scratch[NODES] = scratch[NODES] + 1
    if nodes >= scratch[NODE_LIMIT]:
        return GAVE_UP
    if not nodes % _POLL_EVERY:
        signals[LIVE_NODES] = nodes
        if signals[STOP]:
            return GAVE_UP

    # 1. List the moves that need a search. `best` is the mover's best among the others.
    attacking = state.turn == attacker
    legal, safe = rules.moves(state), tactics.safe_moves(rules, state)
    best = NEVER if attacking else 1 if safe == legal else 2
    # A step onto a spent position draws, whatever threatens there.
    moves = legal if len(spent) else safe
    first = last = _CHILDREN + ply * _CHILDREN_A_PLY
    merits = _MERITS + attacking * _MERITS_A_SIDE
    kept = depth > _SHALLOWEST_KEPT
    while moves:
        move = moves & -moves
        moves ^= move
        after = rules.play(state, move)
        if after.result != ONGOING:
            value = 1 if after.result == attacker else NEVER
        elif len(spent) and occurrences(spent, len(spent), after):
            value = NEVER
        elif not move & safe:
            continue
        else:
            soonest, promise = tactics.appraise(rules, state, after, attacker)
            value = soonest + 1
            if soonest < depth:
                habit = _habit(state, move, after)
                scratch[last] = (
                    promise + (scratch[merits + habit] >> (2 if attacking else 5))
                ) << 11 | habit
                if kept:
                    tag, rest = tactics.identify(rules, after)
                    check = mixed(tag) ^ rest ^ (after.turn == attacker) << 62
                    scratch[last + 1], scratch[last + 2] = tag, check
                    expect(table, check)
                last += 3
                continue
        if (value <= depth) == attacking:
            return _decided(scratch, ply, lowest_index(move), value)
        best = min(best, value) if attacking else max(best, value)

    # 2. Look them all up before searching any: one may settle the question.
    child = first
    while kept and child < last:
        known = look_up(table, scratch[child + 1], scratch[child + 2])
        least, most = known & 255, known >> 8
        if least < depth <= most:
            child += 3
            continue
        value = _one_more(most if most < depth else least)
        if (value <= depth) == attacking:
            return _decided(scratch, ply, scratch[child] >> 4 & 127, value)
        best = min(best, value) if attacking else max(best, value)
        last -= 3
        _swap(scratch, child, last)

    # 3. Search the rest, the most promising first.
    for child in range(first, last, 3):
        likeliest = child
        for other in range(child + 3, last, 3):
            if scratch[other] > scratch[likeliest]:
                likeliest = other
        _swap(scratch, child, likeliest)
        habit = scratch[child] & 2047
        after = rules.play(state, rules.board.bit(habit >> 4))
        nodes = scratch[NODES]
        value = _bound(rules, tactics, after, attacker, depth - 1, ply + 1, work)
        if value == GAVE_UP:
            return GAVE_UP
        if kept:
            least, most = (0, value) if value < depth else (value, NEVER)
            effort = _logarithm(scratch[NODES] - nodes)
            record(table, scratch[child + 1], scratch[child + 2], least, most, effort)
        value = _one_more(value)
        if (value <= depth) == attacking:
            if child > first:
                _adjust(scratch, merits + habit, child - first)
                for failed in range(first, child, 3):
                    _adjust(scratch, merits + (scratch[failed] & 2047), variable(-3))
            return _decided(scratch, ply, habit >> 4, value)
        best = min(best, value) if attacking else max(best, value)
    return best


@inlined
def _decided(scratch: Words, ply: int, move_index: int, value: int) -> int:
    if not ply:
        scratch[BEST_MOVE] = move_index
    return value


@inlined
def _one_more(plies: int) -> int:
    return plies + 1 if plies < NEVER - 1 else plies


@inlined
def _habit(state: State, move: Bits, after: State) -> int:
    """The move's index, and four bits that tell the height at which it acted."""
    changed = state.occupied() ^ after.occupied()
    index = lowest_index(move)
    return index << 4 | (lowest_index(changed if changed else move) - index) & 15


@inlined
def _adjust(scratch: Words, merit: int, change: int) -> None:
    scratch[merit] += change * 8 - (scratch[merit] * abs(change) >> 9)


@inlined
def _swap(scratch: Words, one: int, other: int) -> None:
    for word in range(3):
        scratch[one + word], scratch[other + word] = scratch[other + word], scratch[one + word]


@inlined
def _logarithm(count: int) -> int:
    digits = 0
    while count:
        count >>= 1
        digits += 1
    return digits
