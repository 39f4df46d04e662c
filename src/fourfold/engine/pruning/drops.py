"""Pruning for games in which every move is a drop."""

from typing import NamedTuple

from fourfold.engine.pruning.tactics import (
    lowest,
    safe_drops,
)
from fourfold.rules import Bits, State
from fourfold.variants.anti import AntiRules
from fourfold.variants.rowtris import RowtrisRules
from fourfold.variants.standard import StandardRules


class DropPruning(NamedTuple):
    """Wins, or else keeps the opponent from winning."""

    filler: bool = False

    def worthwhile(self, rules: StandardRules, state: State, moves: Bits) -> Bits:
        board, occupied = rules.board, state.occupied()
        wins = board.threats(state.own, board.landings(occupied))
        if wins:
            return board.feet(lowest(wins))
        return safe_drops(board, occupied, board.threats(state.other, board.cells & ~occupied))


class ClearingPruning(NamedTuple):
    """The same, but keeps the drop that clears a row."""

    filler: bool = False

    def worthwhile(self, rules: RowtrisRules, state: State, moves: Bits) -> Bits:
        board, occupied = rules.board, state.occupied()
        wins = board.threats(state.own, board.landings(occupied))
        if wins:
            return board.feet(lowest(wins))
        gaps = board.floor & ~occupied
        clearing = gaps if gaps == lowest(gaps) else gaps & 0  # it may sweep a threat away
        dangers = board.threats(state.other, board.cells & ~occupied)
        return clearing | safe_drops(board, occupied, dangers)


class LosingLinePruning(NamedTuple):
    """Makes no line while there is a choice."""

    filler: bool = False

    def worthwhile(self, rules: AntiRules, state: State, moves: Bits) -> Bits:
        board = rules.board
        safe = moves & ~board.feet(board.threats(state.own, board.landings(state.occupied())))
        return safe if safe else lowest(moves)
