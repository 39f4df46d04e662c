"""Standard and Five in a Row: open lines, and threats on the rows where they will tell."""

from typing import NamedTuple

from fourfold.engine.compiled.intrinsics import popcount
from fourfold.engine.evaluation.lines import lead, up_to
from fourfold.rules import Bits, State, Trait, Variant
from fourfold.variants.standard import StandardRules

NEEDS = Trait.PLAIN_DROPS


class StandardEvaluation(NamedTuple):
    odd_rows: Bits
    prospect: int = 3
    threat: int = 20
    timely_threat: int = 70
    stacked_threats: int = 200
    tempo: int = 10

    def score(self, rules: StandardRules, state: State) -> int:
        board = rules.board
        empty = board.cells & ~state.occupied()
        mine, theirs = board.threats(state.own, empty), board.threats(state.other, empty)
        # A threat above one of the opponent's is seldom reached.
        mine, theirs = mine & up_to(board, theirs), theirs & up_to(board, mine)
        # The rows that fall to the mover once every other column is full.
        my_rows = ~self.odd_rows if (popcount(empty) + board.height) & 1 else self.odd_rows
        timely = popcount(board.feet(mine & my_rows)) - popcount(board.feet(theirs & ~my_rows))
        stacked = popcount(mine & (mine >> 1)) - popcount(theirs & (theirs >> 1))
        return (
            self.tempo
            + self.prospect * lead(board, state.own, state.other)
            + self.threat * (popcount(mine) - popcount(theirs))
            + self.timely_threat * timely
            + self.stacked_threats * stacked
        )

    def forcing(self, rules: StandardRules, state: State, moves: Bits) -> Bits:
        return moves & 0


def build(variant: Variant) -> StandardEvaluation:
    cells = variant.geometry.cells.values()
    return StandardEvaluation(sum(1 << cell.id for cell in cells if cell.row % 2 == 0))
