"""What a net sees of a position: PLANES sets of bits, each bit an input.

Colours are absolute, not the mover's and the opponent's, so that a net can learn whom a row's
parity favours. Any change here needs a new version of the weights' file.
"""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fourfold.engine.compiled.intrinsics import from_halves, high_half, low_half
from fourfold.engine.compiled.states import Rows
from fourfold.rules import FIRST, SECOND, Bits, Board, Rules, State, Trait, Variant

PLANES = 17
DISC_PLANES = 2  # the first of them
_MEMO_INPUTS = 64  # the last plane: one of 16 for each four bits of `memo`
_LONGEST_STEP = 63


class Sight(NamedTuple):
    """What the planes need to know of a game, beside its rules."""

    span: int  # the inputs of a plane
    movable: Bits  # the cells whose disc may yet give way to another
    runs: Rows  # for each step between a line's cells: the step, then the lines' starts in halves


@lru_cache(maxsize=64)
def sight_of(variant: Variant) -> Sight:
    board = variant.rules.board
    starts: dict[int, int] = defaultdict(int)
    for line in map(sorted, variant.geometry.lines):
        step = line[1] - line[0]
        if step <= _LONGEST_STEP and line == list(range(line[0], line[-1] + 1, step)):
            starts[step] |= 1 << line[0]
    runs = [(step, low_half(bits), high_half(bits)) for step, bits in sorted(starts.items())]
    movable = 0 if variant.traits & {Trait.ONLY_FILLS, Trait.LINES_LOSE} else board.cells
    return Sight(board.bit_count(), movable, np.array(runs, np.int64).reshape(-1))


def input_count(span: int) -> int:
    return (PLANES - 1) * span + _MEMO_INPUTS


def planes(rules: Rules, sight: Sight, state: State) -> tuple[Bits, ...]:
    board, memo = rules.board, state.memo
    red, yellow = state.discs_of(FIRST), state.discs_of(SECOND)
    empty = board.cells & ~(red | yellow)
    red_threats = board.threats(red, empty | sight.movable)
    yellow_threats = board.threats(yellow, empty | sight.movable)
    red_near, red_forks, yellow_near, yellow_forks = _near_lines(board, sight.runs, red, yellow)
    return (
        red,
        yellow,
        red_threats & empty,
        yellow_threats & empty,
        red_threats & yellow,
        yellow_threats & red,
        red_threats & red,  # the discs that are in a line
        yellow_threats & yellow,
        red_near & empty,
        yellow_near & empty,
        red_forks & empty,
        yellow_forks & empty,
        (red | yellow) << 1 & empty,  # the tops of the stacks
        rules.moves(state),
        state.barred,
        board.bit(state.turn),
        board.bit(memo & 15)
        | board.bit(16 + (memo >> 4 & 15))
        | board.bit(32 + (memo >> 8 & 15))
        | board.bit(48 + (memo >> 12 & 15)),
    )


def _near_lines(board: Board, runs: Rows, red: Bits, yellow: Bits) -> tuple[Bits, Bits, Bits, Bits]:
    """For each colour: the cells of its open lines that lack two discs, and where such cross."""
    red_near = red_forks = yellow_near = yellow_forks = nothing = red & 0
    for place in range(0, len(runs), 3):
        step = int(runs[place]) & _LONGEST_STEP  # the mask makes a wide shift quicker
        one = two = three = any_red = any_yellow = nothing
        reds, yellows = red, yellow
        for _ in range(board.line):
            gaps = ~(reds | yellows)
            three |= two & gaps
            two |= one & gaps
            one |= gaps
            any_red, any_yellow = any_red | reds, any_yellow | yellows
            reds, yellows = reds >> step, yellows >> step
        starts = from_halves(red, runs[place + 1], runs[place + 2]) & two & ~three
        reds, yellows = starts & ~any_yellow, starts & ~any_red
        for _ in range(board.line - 1):
            reds, yellows = reds | reds << step, yellows | yellows << step
        red_forks, yellow_forks = red_forks | red_near & reds, yellow_forks | yellow_near & yellows
        red_near, yellow_near = red_near | reds, yellow_near | yellows
    return red_near, red_forks, yellow_near, yellow_forks
