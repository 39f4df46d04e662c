"""Power Up: open lines and threats, and the powers that are still in hand."""

from typing import NamedTuple

from fourfold.engine.compiled.intrinsics import popcount
from fourfold.engine.evaluation.lines import lead
from fourfold.rules import Bits, State, Trait, Variant
from fourfold.variants.power_up import (
    ANVIL,
    PowerUpRules,
    used_bit,
)

NEEDS = Trait.POWER_DISCS


class PowerUpEvaluation(NamedTuple):
    anvil: int = 80
    bomb: int = 60
    wall: int = 80
    double: int = 250
    prospect: int = 3
    threat: int = 30
    tempo: int = 20

    def score(self, rules: PowerUpRules, state: State) -> int:
        board = rules.board
        empty = board.cells & ~state.occupied()
        total, sign = self.tempo + self.prospect * lead(board, state.own, state.other), 1
        for player in (state.turn, 1 - state.turn):
            total += sign * self.threat * popcount(board.threats(state.discs_of(player), empty))
            power = ANVIL
            for worth in (self.anvil, self.bomb, self.wall, self.double):
                if not state.memo & used_bit(player, power):
                    total += sign * worth
                power += 1
            sign = -sign
        return total

    def forcing(self, rules: PowerUpRules, state: State, moves: Bits) -> Bits:
        return moves & 0


def build(variant: Variant) -> PowerUpEvaluation:
    return PowerUpEvaluation()
