"""A net at work, plain or compiled."""

from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from fourfold.engine.compiled import compiled
from fourfold.engine.compiled.intrinsics import from_halves, high_half, low_half, lowest_index
from fourfold.engine.compiled.layers import HEAD_ROWS, ONE, WIDE, Shorts, add_row, head_output
from fourfold.engine.compiled.states import Rows
from fourfold.engine.evaluation.interface import Evaluation
from fourfold.engine.net.inputs import PLANES, Sight, input_count, planes, sight_of
from fourfold.rules import Bits, Rules, State, Variant

Number = TypeVar("Number", bound=np.generic)

LOGIT = 200  # the score at which the odds are e to 1
_CACHE_LINE = 64


class Net(NamedTuple):
    """Weights, with the planes last seen and their sums, so each thread needs its own.

    A search's leaves are much alike: only the inputs that differ from the last are added up.
    """

    sight: Sight
    weights: Shorts  # empty for no net
    sums: Shorts
    seen: Rows


class Guide(NamedTuple):
    """An `Evaluation`: the net where there is one, and otherwise the hand-written one.

    Both have this one type, so that a search is compiled only once.
    """

    written: Evaluation
    net: Net

    def score(self, rules: Any, state: State) -> int:
        if len(self.net.weights):
            return net_score(rules, self.net, state)
        return self.written.score(rules, state)

    def forcing(self, rules: Any, state: State, moves: Bits) -> Bits:
        return self.written.forcing(rules, state, moves)


def new_net(variant: Variant, weights: Shorts | None) -> Net:
    """A net with a copy of these weights, which `weight_count` must have counted."""
    sight = sight_of(variant)
    if weights is not None and len(weights) != weight_count(variant):
        raise ValueError(f"{len(weights)} weights don't fit {variant.full_name}")
    numbers = np.zeros(0, np.int16) if weights is None else aligned(weights)
    return Net(sight, numbers, aligned(np.zeros(WIDE, np.int16)), np.zeros(2 * PLANES, np.int64))


def weight_count(variant: Variant) -> int:
    return WIDE * (input_count(variant.rules.board.bit_count()) + 2 * HEAD_ROWS)


@compiled
def net_score(rules: Rules, net: Net, state: State) -> int:
    """The log of the mover's odds in an ongoing state, times LOGIT. A draw is half a win."""
    seen, span = net.seen, net.sight.span
    plane = 0
    for bits in planes(rules, net.sight, state):
        changed = bits ^ from_halves(bits, seen[2 * plane], seen[2 * plane + 1])
        seen[2 * plane], seen[2 * plane + 1] = low_half(bits), high_half(bits)
        while changed:
            sign = 1 if changed & -changed & bits else -1
            add_row(net.sums, net.weights, plane * span + lowest_index(changed), sign)
            changed &= changed - 1
        plane += 1  # noqa: SIM113 - `enumerate` takes longer to compile
    head = input_count(span) + state.turn * HEAD_ROWS
    return head_output(net.sums, net.weights, head) * LOGIT // ONE


def aligned(numbers: NDArray[Number]) -> NDArray[Number]:
    """A copy that starts on a cache line, where vectors load twice as fast."""
    room = np.empty(numbers.size + _CACHE_LINE, numbers.dtype)
    copy = room[-room.ctypes.data % _CACHE_LINE // room.itemsize :][: numbers.size]
    copy[:] = numbers.reshape(-1)
    return copy.reshape(numbers.shape)
