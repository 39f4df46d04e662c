"""A net's arithmetic, in integers. Each function runs as plain Python too, with the same result.

Their machine code is in `layers_lowering`. The weights are rows of WIDE numbers, laid end to end:

    a row for each input | the first player's head | the second player's head

A head takes the WIDE sums through NARROW units to one number. Its first NARROW rows hold the units'
weights, in the order [pair of sums, unit, which of the pair]. Its last row holds NARROW biases,
NARROW weights of the output, and the output's bias.
"""

import numpy as np
from numpy.typing import NDArray

Shorts = NDArray[np.int16]

WIDE = 128
NARROW = 32
HEAD_ROWS = NARROW + 1

ONE = 256  # as an input's weight, a sum, a bias or a unit's value
HEAD_SHIFT = 9  # a head's weights have this many binary places
MOST_SUM = 8 * ONE - 1
MOST_UNIT = 16 * ONE - 1


def add_row(sums: Shorts, weights: Shorts, row: int, sign: int) -> None:
    """Add a row of weights to the sums, or with a sign of -1 take it away. Both wrap round."""
    (np.add if sign > 0 else np.subtract)(sums, weights[row * WIDE : (row + 1) * WIDE], out=sums)


def head_output(sums: Shorts, weights: Shorts, row: int) -> int:
    """What the head that starts at this row makes of the sums, in units of 1/ONE."""
    head = weights[row * WIDE : (row + HEAD_ROWS) * WIDE].astype(np.int32)
    pairs, last = head[:-WIDE].reshape(WIDE // 2, 2 * NARROW), head[-WIDE:]
    active = np.minimum(np.maximum(sums, 0), MOST_SUM).astype(np.int32)
    units = (active[::2] @ pairs[:, ::2] + active[1::2] @ pairs[:, 1::2]) >> HEAD_SHIFT
    units = np.minimum(np.maximum(units + last[:NARROW], 0), MOST_UNIT)
    return (int(units @ last[NARROW : 2 * NARROW]) >> HEAD_SHIFT) + int(last[2 * NARROW])
