"""Positions as lists of a net's inputs, each turned or mirrored at random."""

import numpy as np

from fourfold.engine.compiled import kernel
from fourfold.engine.compiled.intrinsics import lowest_index
from fourfold.engine.compiled.layers import Shorts
from fourfold.engine.compiled.states import Rows, load_state
from fourfold.engine.net.inputs import Sight, planes
from fourfold.rules import Bits, Board, Rules, State, Variant


def symmetry_table(variant: Variant) -> Rows:
    """A row for each symmetry, which says where each cell goes."""
    bits = range(variant.rules.board.bit_count())
    return np.array([[s.get(bit, bit) for bit in bits] for s in variant.symmetries()], np.int64)


@kernel
def list_inputs(
    rules: Rules,
    sight: Sight,
    rows: Rows,
    symmetries: Rows,
    picks: Rows,
    inputs: Shorts,
    ends: Rows,
) -> None:
    """Write the inputs of each row's state, under the symmetry that `picks` names, end to end."""
    board, count = rules.board, 0
    for row in range(len(rows)):
        state, images = load_state(board.cells, rows, row), symmetries[picks[row]]
        own, other = _moved(board, state.own, images), _moved(board, state.other, images)
        barred = _moved(board, state.barred, images)
        turned = State(own, other, state.turn, barred, state.memo, state.result)
        for plane, bits in enumerate(planes(rules, sight, turned)):
            while bits:
                inputs[count] = plane * sight.span + lowest_index(bits)
                bits &= bits - 1
                count += 1
        ends[row] = count


def _moved(board: Board, bits: Bits, images: Rows) -> Bits:
    moved = bits & 0
    while bits:
        moved |= board.bit(int(images[lowest_index(bits)]))
        bits &= bits - 1
    return moved
