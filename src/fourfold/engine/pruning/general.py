"""Pruning that asks little or nothing of a game."""

from typing import NamedTuple

from fourfold.engine.pruning.tactics import (
    by_trial,
    urgent_cells,
)
from fourfold.rules import Bits, Rules, State


class TrialPruning(NamedTuple):
    """Plays each move to see whether it ends the game."""

    filler: bool = False

    def worthwhile(self, rules: Rules, state: State, moves: Bits) -> Bits:
        return by_trial(rules, state, moves)


class CellPruning(NamedTuple):
    """Wins, or else blocks, where cells stay playable."""

    filler: bool = False

    def worthwhile(self, rules: Rules, state: State, moves: Bits) -> Bits:
        return urgent_cells(rules.board, state, moves)


class NoPruning(NamedTuple):
    """For a game in which a look at every move would cost more than it saves."""

    filler: bool = False

    def worthwhile(self, rules: Rules, state: State, moves: Bits) -> Bits:
        return moves
