"""Qubic: open lines, and chains of moves that each demand a block."""

from typing import NamedTuple

from fourfold.engine.compiled.intrinsics import popcount
from fourfold.rules import Bits, State, Trait, Variant
from fourfold.rules.cube import DIRECTIONS
from fourfold.variants.qubic import QubicRules

NEEDS = Trait.OPEN_CUBE


class QubicEvaluation(NamedTuple):
    single: int = 6
    pair: int = 20
    tempo: int = 25

    def score(self, rules: QubicRules, state: State) -> int:
        total = self.tempo
        for step, starts in DIRECTIONS:
            my_one, my_two = _held(state.own, step)
            their_one, their_two = _held(state.other, step)
            mine, theirs = ~their_one & starts, ~my_one & starts
            total += self.single * (popcount(my_one & mine) - popcount(their_one & theirs))
            total += self.pair * (popcount(my_two & mine) - popcount(their_two & theirs))
        return total

    def forcing(self, rules: QubicRules, state: State, moves: Bits) -> Bits:
        cells = moves & 0
        for step, starts in DIRECTIONS:
            pairs = _held(state.own, step)[1] & ~_held(state.other, step)[0] & starts
            pairs |= pairs << step
            cells |= pairs | (pairs << (2 * step))
        return moves & cells


def _held(discs: Bits, step: int) -> tuple[Bits, Bits]:
    """The starts of the lines in one direction with at least one disc, and with at least two."""
    either, both = discs | (discs >> step), discs & (discs >> step)
    far = either >> (2 * step)
    return either | far, both | (both >> (2 * step)) | (either & far)


def build(variant: Variant) -> QubicEvaluation:
    return QubicEvaluation()
