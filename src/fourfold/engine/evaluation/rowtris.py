"""Rowtris: the fuller the bottom row, the less a line that needs it is worth."""

from typing import NamedTuple

from fourfold.engine.compiled.intrinsics import popcount
from fourfold.engine.evaluation.lines import lead
from fourfold.rules import Bits, State, Trait, Variant
from fourfold.variants.rowtris import RowtrisRules

NEEDS = Trait.CLEARING_ROWS


class RowtrisEvaluation(NamedTuple):
    prospect: int = 3
    threat: int = 40
    stacked_threats: int = 200
    foresight: int = 12  # in sixteenths: the weight of the cleared board, one drop before a clear
    tempo: int = 10

    def score(self, rules: RowtrisRules, state: State) -> int:
        board = rules.board
        gaps = popcount(board.floor & ~state.occupied())
        later = self.foresight // max(gaps, 1)
        own, other, total = state.own, state.other, 0
        for weight in (16 - later, later):
            empty = board.cells & ~(own | other)
            mine, theirs = board.threats(own, empty), board.threats(other, empty)
            stacked = popcount(mine & (mine >> 1)) - popcount(theirs & (theirs >> 1))
            total += weight * (
                self.prospect * lead(board, own, other)
                + self.threat * (popcount(mine) - popcount(theirs))
                + self.stacked_threats * stacked
            )
            own, other = board.sunk(own, board.floor), board.sunk(other, board.floor)
        return self.tempo + total // 16

    def forcing(self, rules: RowtrisRules, state: State, moves: Bits) -> Bits:
        return moves & 0


def build(variant: Variant) -> RowtrisEvaluation:
    return RowtrisEvaluation()
