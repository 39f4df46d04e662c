"""Anti: whoever runs out of safe drops loses, so count them, and the open lines to shun."""

from typing import NamedTuple

from fourfold.engine.compiled.intrinsics import popcount
from fourfold.engine.evaluation.lines import lead, up_to
from fourfold.rules import Bits, State, Trait, Variant
from fourfold.variants.anti import AntiRules

NEEDS = Trait.LINES_LOSE


class AntiEvaluation(NamedTuple):
    prospect: int = 6
    fatal_cell: int = 20
    safe_drop: int = 8
    safe_column: int = 20

    def score(self, rules: AntiRules, state: State) -> int:
        board, occupied = rules.board, state.occupied()
        empty = board.cells & ~occupied
        total, sign = -self.prospect * lead(board, state.own, state.other), 1
        for discs in (state.own, state.other):
            fatal = board.threats(discs, empty)
            safe = up_to(board, fatal) & empty & ~fatal
            total += sign * (
                self.safe_drop * popcount(safe)
                + self.safe_column * popcount(safe & board.landings(occupied))
                - self.fatal_cell * popcount(fatal)
            )
            sign = -sign
        return total

    def forcing(self, rules: AntiRules, state: State, moves: Bits) -> Bits:
        return moves & 0


def build(variant: Variant) -> AntiEvaluation:
    return AntiEvaluation()
