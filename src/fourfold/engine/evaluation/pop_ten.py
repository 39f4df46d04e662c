"""Pop 10: kept discs, and the lines that reach the floor, from which more can be kept."""

from typing import NamedTuple

from fourfold.engine.compiled.intrinsics import popcount
from fourfold.engine.evaluation.lines import lead
from fourfold.rules import Bits, State, Trait, Variant
from fourfold.variants.pop_ten import POP_SHIFT, PopTenRules, kept

NEEDS = Trait.KEPT_POPS


class PopTenEvaluation(NamedTuple):
    kept_disc: int = 100
    lined_on_floor: int = 30
    lined: int = 18
    prospect: int = 1

    def score(self, rules: PopTenRules, state: State) -> int:
        board = rules.board
        total, sign = self.prospect * lead(board, state.own, state.other), 1
        for player in (state.turn, 1 - state.turn):
            discs = state.discs_of(player)
            lined = board.lined(discs)
            total += sign * (
                self.kept_disc * kept(state, player)
                + self.lined_on_floor * popcount(lined & board.floor)
                + self.lined * popcount(lined)
            )
            sign = -sign
        return total

    def forcing(self, rules: PopTenRules, state: State, moves: Bits) -> Bits:
        """The pops that keep a disc."""
        return moves & ((rules.board.lined(state.own) & rules.board.floor) << POP_SHIFT)


def build(variant: Variant) -> PopTenEvaluation:
    return PopTenEvaluation()
