"""Pruning for games in which discs also leave the board."""

from typing import NamedTuple

from fourfold.engine.pruning.tactics import (
    first_win,
    lowest,
    near_threats,
    safe_drops,
)
from fourfold.rules import ONGOING, Bits, Grid, State
from fourfold.variants.pop_out import POP_SHIFT, PopOutRules
from fourfold.variants.power_up import ANVIL, BOMB, DOUBLE, PowerUpRules, pending


class PopPruning(NamedTuple):
    """Wins, or else leaves out the drops and pops that lose within two plies."""

    filler: bool = False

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


def _pops_onto(board: Grid, gaps: Bits, discs: Bits) -> Bits:
    """The pops that would let one of these discs fall into one of these gaps."""
    return board.feet(gaps & (discs >> 1)) << POP_SHIFT


class PowerPruning(NamedTuple):
    """Looks only for wins, since the powers give too many defences."""

    filler: bool = False

    def worthwhile(self, rules: PowerUpRules, state: State, moves: Bits) -> Bits:
        """A win in one ply; or else a win in two by the Double; or else every move."""
        board, occupied = rules.board, state.occupied()
        landings = board.landings(occupied)
        suspects = moves
        if pending(state) != BOMB:
            gaps = board.threats(state.own, landings | (state.other & board.floor))
            suspects &= board.feet(gaps & landings) | (gaps & board.floor) << ANVIL
        win = first_win(rules, state, suspects)
        if win:
            return win
        if moves & (board.floor << DOUBLE):
            cells = landings & near_threats(board, state.own, state.other)
            while cells:
                cell = lowest(cells)
                cells ^= cell
                if board.threats(state.own | cell, board.landings(occupied | cell)):
                    return board.feet(cell) << DOUBLE
        return moves
