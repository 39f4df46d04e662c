"""Pop Out's tactics: wins at once are seen from the board's threats, without playing each move.

A cell is *hot* for a player when a disc of theirs there would make a line, whatever it holds now.
A drop wins by landing on a hot cell, and a pop only by letting a disc fall onto one.
"""

from typing import NamedTuple

from fourfold.engine.compiled.intrinsics import high_half, low_half, popcount
from fourfold.engine.solvers.depth.table import mixed
from fourfold.rules import DRAW, ONGOING, Bits, Grid, State
from fourfold.variants.pop_out import POP_SHIFT, PopOutRules


def hot_cells(board: Grid, discs: Bits) -> Bits:
    return board.threats(discs, board.cells & ~discs)


def lining_pops(board: Grid, discs: Bits, hot: Bits) -> Bits:
    """The feet of the columns where a pop may give these discs a line. The rules decide."""
    return board.feet((discs >> 1) & hot) & discs


def parries(board: Grid, occupied: Bits, hot: Bits) -> Bits:
    """The landings after which the opponent, whose hot cells these are, has no winning drop."""
    landings = board.landings(occupied)
    urgent = landings & hot
    if urgent & (urgent - 1):
        return urgent & 0
    return (urgent if urgent else landings) & ~(hot >> 1)


def wins_at_once(rules: PopOutRules, state: State) -> bool:
    board = rules.board
    hot = hot_cells(board, state.own)
    if hot & board.landings(state.occupied()):
        return True
    pops = lining_pops(board, state.own, hot) << POP_SHIFT
    while pops:
        if rules.play(state, pops & -pops).result == state.turn:
            return True
        pops &= pops - 1
    return False


class PopOutTactics(NamedTuple):
    mirrors: bool  # whether mirror images have the same value; a game's history can spoil that
    middle: Bits  # the cells of the middle columns

    def safe_moves(self, rules: PopOutRules, state: State) -> Bits:
        board = rules.board
        hot = hot_cells(board, state.other)
        safe = board.feet(parries(board, state.occupied(), hot))
        doubtful = rules.moves(state) & ~board.floor
        if lining_pops(board, state.other, hot):
            doubtful, safe = doubtful | safe, safe & 0
        while doubtful:
            move = doubtful & -doubtful
            doubtful ^= move
            after = rules.play(state, move)
            if after.result == DRAW or (after.result == ONGOING and not wins_at_once(rules, after)):
                safe |= move
        return safe

    def appraise(
        self, rules: PopOutRules, before: State, after: State, attacker: int
    ) -> tuple[int, int]:
        board, discs, occupied = rules.board, after.other, after.occupied()
        hot = hot_cells(board, discs)
        pops = lining_pops(board, discs, hot)
        # Nobody has to pop into a loss, so a win ends with the winner's move.
        if after.turn == attacker:
            soonest = 3
        else:
            soonest = 4 if parries(board, occupied, hot) and not pops else 2
        forcing = (pops | hot & board.landings(occupied)) != 0
        central = (occupied & ~before.occupied() & self.middle) != 0
        promise = 400 * popcount(hot & ~occupied) + 500 * forcing + 100 * central
        return soonest, promise

    def identify(self, rules: PopOutRules, state: State) -> tuple[int, int]:
        # In each column the sum is different for each stack of discs, and carries no further.
        key = state.own + state.occupied()
        if self.mirrors:
            mirrored = rules.board.mirrored(key)
            key = mirrored if mirrored < key else key
        return low_half(key), mixed(high_half(key))
