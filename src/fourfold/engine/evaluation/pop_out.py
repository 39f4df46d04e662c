"""Pop Out: open lines, and threats, which count for more over a disc that their owner can pop."""

from typing import NamedTuple

from fourfold.engine.compiled.intrinsics import popcount
from fourfold.engine.evaluation.lines import lead
from fourfold.rules import Bits, State, Trait, Variant
from fourfold.variants.pop_out import PopOutRules

NEEDS = Trait.OWN_POPS


class PopOutEvaluation(NamedTuple):
    prospect: int = 4
    threat: int = 40
    stacked_threats: int = 120
    threat_over_own_floor: int = 20
    tempo: int = 10

    def score(self, rules: PopOutRules, state: State) -> int:
        board = rules.board
        empty = board.cells & ~state.occupied()
        total, sign = self.tempo + self.prospect * lead(board, state.own, state.other), 1
        for discs in (state.own, state.other):
            threats, feet = board.threats(discs, empty), discs & board.floor
            total += sign * (
                self.threat * popcount(threats)
                + self.stacked_threats * popcount(threats & (threats >> 1))
                + self.threat_over_own_floor * popcount(threats & board.columns(feet))
            )
            sign = -sign
        return total

    def forcing(self, rules: PopOutRules, state: State, moves: Bits) -> Bits:
        return moves & 0


def build(variant: Variant) -> PopOutEvaluation:
    return PopOutEvaluation()
