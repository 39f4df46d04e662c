"""Pop Out: open lines, and threats, which count for more over a disc that their owner can pop."""

from typing import NamedTuple

from fourfold.engine.compiled.intrinsics import popcount
from fourfold.engine.evaluation.lines import lead
from fourfold.engine.evaluation.tactics import first_win, lowest, safe_drops
from fourfold.rules import ONGOING, Bits, Grid, State, Variant
from fourfold.variants.pop_out import POP_SHIFT, PopOutRules

RULES = PopOutRules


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

    def worthwhile(self, rules: PopOutRules, state: State, moves: Bits) -> Bits:
        board, occupied = rules.board, state.occupied()
        landings = board.landings(occupied)
        mine = board.threats(state.own, board.cells & ~state.own)
        if mine & landings:
            return board.feet(lowest(mine & landings))
        win = first_win(rules, state, moves & _pops_onto(board, mine, state.own))
        if win:
            return win
        theirs = board.threats(state.other, board.cells & ~state.other)
        kept = (moves & ~board.floor) | safe_drops(board, occupied, theirs & ~occupied)
        if not landings:
            return kept
        # A drop is kept, so the pops that lose can go.
        suspects = kept & ~board.floor
        if not theirs & landings:
            suspects &= _pops_onto(board, theirs, state.other)
        while suspects:
            pop = lowest(suspects)
            suspects ^= pop
            after = rules.play(state, pop)
            if after.result != ONGOING or board.threats(
                after.own, board.landings(after.occupied())
            ):
                kept ^= pop
        return kept

    def forcing(self, rules: PopOutRules, state: State, moves: Bits) -> Bits:
        return moves & 0


def _pops_onto(board: Grid, gaps: Bits, discs: Bits) -> Bits:
    """The pops that would let one of these discs fall into one of these gaps."""
    return board.feet(gaps & (discs >> 1)) << POP_SHIFT


def build(variant: Variant) -> PopOutEvaluation:
    return PopOutEvaluation()
