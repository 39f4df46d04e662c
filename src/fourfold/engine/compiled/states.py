"""States as rows of an int64 array, since arrays can't hold 128-bit words."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from fourfold.engine.compiled.intrinsics import from_halves, high_half, low_half
from fourfold.rules import Bits, State

Rows = NDArray[np.int64]

# own, other and barred in two halves each; then memo, result and turn, packed into one.
ROW_LENGTH = 7


def state_rows(states: Sequence[State], spare: int = 0) -> Rows:
    """An array of these states, with `spare` empty rows after them."""
    rows = np.zeros((len(states) + spare, ROW_LENGTH), np.int64)
    for row, state in enumerate(states):
        store_state(rows, row, state)
    return rows


def packed_extras(state: State) -> int:
    return state.memo << 3 | (state.result + 1) << 1 | state.turn


def store_state(rows: Rows, row: int, state: State) -> None:
    rows[row, 0], rows[row, 1] = low_half(state.own), high_half(state.own)
    rows[row, 2], rows[row, 3] = low_half(state.other), high_half(state.other)
    rows[row, 4], rows[row, 5] = low_half(state.barred), high_half(state.barred)
    rows[row, 6] = packed_extras(state)


def load_state(like: Bits, rows: Rows, row: int) -> State:
    extras = int(rows[row, 6])
    return State(
        from_halves(like, rows[row, 0], rows[row, 1]),
        from_halves(like, rows[row, 2], rows[row, 3]),
        extras & 1,
        from_halves(like, rows[row, 4], rows[row, 5]),
        extras >> 3,
        (extras >> 1 & 3) - 1,
    )


def occurrences(rows: Rows, count: int, state: State) -> int:
    """How many of the first `count` rows hold this state."""
    found = 0
    for row in range(count):
        if rows[row, 0] == low_half(state.own) and load_state(state.own, rows, row) == state:
            found += 1
    return found
