"""Spider: open lines and threats, and chains of moves that each demand a block."""

from typing import NamedTuple

from fourfold.engine.compiled.intrinsics import popcount
from fourfold.engine.evaluation.lines import lead
from fourfold.engine.pruning.tactics import lowest, near_threats
from fourfold.rules import Bits, State, Trait, Variant
from fourfold.variants.spider import SpiderRules

NEEDS = Trait.EDGE_RUNS


class SpiderEvaluation(NamedTuple):
    prospect: int = 4
    threat: int = 30
    tempo: int = 15

    def score(self, rules: SpiderRules, state: State) -> int:
        board = rules.board
        empty = board.cells & ~state.occupied()
        mine, theirs = board.threats(state.own, empty), board.threats(state.other, empty)
        return (
            self.tempo
            + self.prospect * lead(board, state.own, state.other)
            + self.threat * (popcount(mine) - popcount(theirs))
        )

    def forcing(self, rules: SpiderRules, state: State, moves: Bits) -> Bits:
        found = untried = moves & near_threats(rules.board, state.own, state.other)
        while untried:
            cell = lowest(untried)
            untried ^= cell
            after = state.with_disc(cell)
            if not rules.board.threats(after.own, rules.moves(after)):
                found ^= cell
        return found


def build(variant: Variant) -> SpiderEvaluation:
    return SpiderEvaluation()
