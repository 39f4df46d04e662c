"""The net of `engine.compiled.layers` in floats, and its gradient descent, by Adam.

The parameters are rows of WIDE floats. A head's first NARROW rows are one for each unit; all else
is laid out as in the engine.
"""

import math

import numpy as np
from numba import njit

from fourfold.engine.compiled.layers import (
    HEAD_ROWS,
    HEAD_SHIFT,
    MOST_SUM,
    MOST_UNIT,
    NARROW,
    ONE,
    WIDE,
    Shorts,
)
from fourfold.engine.compiled.states import Rows
from fourfold.engine.net.inputs import DISC_PLANES, input_count
from fourfold.rules import Variant
from fourfold.training.self_play import Floats

BATCH = 1024
_FLOAT = np.float32
_MOST_WEIGHT = _FLOAT(3.9)  # so that the integers can't overflow
_MOST_SUM, _MOST_UNIT = _FLOAT(MOST_SUM / ONE), _FLOAT(MOST_UNIT / ONE)
_ZERO = _FLOAT(0)
_MEAN_RATE, _SQUARE_RATE = _FLOAT(0.1), _FLOAT(0.005)
_TINY = _FLOAT(1e-12)  # keeps the averages clear of denormal numbers, which are slow
_LEAST_SPREAD = _FLOAT(1e-3)


def first_parameters(variant: Variant, chance: np.random.Generator) -> Floats:
    """Only the discs' rows start at random, so an input that never occurs stays zero and packs."""
    span = variant.rules.board.bit_count()
    rows = np.zeros((input_count(span) + 2 * HEAD_ROWS, WIDE), _FLOAT)
    discs = [plane * span + cell for plane in range(DISC_PLANES) for cell in variant.geometry.cells]
    rows[discs] = chance.normal(0, 0.1, (len(discs), WIDE))
    for head in _heads(rows):
        head[:NARROW] = chance.normal(0, WIDE**-0.5, (NARROW, WIDE))
        head[NARROW, :NARROW] = 0.1
        head[NARROW, NARROW : 2 * NARROW] = chance.normal(0, 0.1, NARROW)
    return rows


def as_integers(parameters: Floats) -> Shorts:
    """The weights as the engine takes them."""
    rows = parameters * ONE
    for head in _heads(rows):
        paired = head[:NARROW].reshape(NARROW, WIDE // 2, 2).transpose(1, 0, 2)
        head[:NARROW] = paired.reshape(NARROW, WIDE) * ((1 << HEAD_SHIFT) / ONE)
        head[NARROW, NARROW : 2 * NARROW] *= (1 << HEAD_SHIFT) / ONE
    return np.rint(rows).astype(np.int16).reshape(-1)


def as_floats(numbers: Shorts) -> Floats:
    """The parameters that `as_integers` would turn into these weights."""
    rows = (numbers.reshape(-1, WIDE) / ONE).astype(_FLOAT)
    for head in _heads(rows):
        unpaired = head[:NARROW].reshape(WIDE // 2, NARROW, 2).transpose(1, 0, 2)
        head[:NARROW] = unpaired.reshape(NARROW, WIDE) * (ONE / (1 << HEAD_SHIFT))
        head[NARROW, NARROW : 2 * NARROW] *= ONE / (1 << HEAD_SHIFT)
    return rows


def _heads(rows: Floats) -> Floats:
    return rows[-2 * HEAD_ROWS :].reshape(2, HEAD_ROWS, WIDE)


@njit(fastmath=True, nogil=True, error_model="numpy")  # type: ignore[untyped-decorator]
def descend(
    parameters: Floats,
    notes: Floats,
    scratch: Floats,
    inputs: Shorts,
    ends: Rows,
    turns: Rows,
    targets: Floats,
    rate: float,
) -> float:
    """Learn each position's target, the mover's share of a win. Returns the mean squared error.

    `notes` holds each parameter's slope, and Adam's running means of that and of its square.
    `scratch` is three rows.
    """
    slopes, sums, back, units = notes[0], scratch[0], scratch[1], scratch[2]
    used = np.zeros(len(parameters), np.bool_)
    used[-2 * HEAD_ROWS :] = True
    start, squared = 0, np.float64(0)
    for lesson in range(len(ends)):
        head = len(parameters) - (2 - turns[lesson]) * HEAD_ROWS
        last, last_slopes = parameters[head + NARROW], slopes[head + NARROW]

        # 1. Forward.
        for i in range(WIDE):
            sums[i] = back[i] = 0
        for place in range(start, ends[lesson]):
            row = np.uint16(inputs[place])
            for i in range(WIDE):
                sums[i] += parameters[row, i]
        for i in range(WIDE):
            sums[i] = min(max(sums[i], _ZERO), _MOST_SUM)
        output = last[2 * NARROW]
        for unit in range(NARROW):
            total = last[unit]
            for i in range(WIDE):
                total += sums[i] * parameters[head + unit, i]
            units[unit] = min(max(total, _ZERO), _MOST_UNIT)
            output += units[unit] * last[NARROW + unit]

        # 2. Backward, from the slope of the cross-entropy.
        error = _FLOAT(0.5 + 0.5 * math.tanh(output / 2) - targets[lesson])
        squared += error * error
        last_slopes[2 * NARROW] += error
        for unit in range(NARROW):
            last_slopes[NARROW + unit] += error * units[unit]
            if 0 < units[unit] < _MOST_UNIT:
                slope = error * last[NARROW + unit]
                last_slopes[unit] += slope
                for i in range(WIDE):
                    back[i] += slope * parameters[head + unit, i]
                for i in range(WIDE):
                    slopes[head + unit, i] += slope * sums[i]
        for i in range(WIDE):
            back[i] = back[i] if (sums[i] > _ZERO) & (sums[i] < _MOST_SUM) else _ZERO
        for place in range(start, ends[lesson]):
            row = np.uint16(inputs[place])
            used[row] = True
            for i in range(WIDE):
                slopes[row, i] += back[i]
        start = ends[lesson]

        if (lesson + 1) % BATCH == 0:
            for at in range(len(used)):
                if used[at]:
                    _step(parameters[at], slopes[at], notes[1, at], notes[2, at], _FLOAT(rate))
    return float(squared / len(ends))


@njit(fastmath=True, error_model="numpy")  # type: ignore[untyped-decorator]
def _step(parameters: Floats, slopes: Floats, means: Floats, squares: Floats, rate: float) -> None:
    for i in range(WIDE):
        slope = slopes[i] + _TINY
        slopes[i] = 0
        means[i] += _MEAN_RATE * (slope - means[i])
        squares[i] += _SQUARE_RATE * (slope * slope - squares[i])
        moved = parameters[i] - rate * means[i] / (np.sqrt(squares[i]) + _LEAST_SPREAD)
        parameters[i] = min(max(moved, -_MOST_WEIGHT), _MOST_WEIGHT)
