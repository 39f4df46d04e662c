"""Tactics for any game on a grid. They only order and prune: the rules decide every move."""

from typing import NamedTuple, Protocol

import numpy as np

from fourfold.engine.compiled.intrinsics import high_half, low_half, lowest_index, popcount
from fourfold.engine.compiled.states import Rows, packed_extras
from fourfold.engine.solvers.depth.table import NEVER, mixed
from fourfold.rules import ONGOING, Bits, Grid, Rules, State, Variant

# Images seldom meet once the board holds more discs than this, and cost more to find.
_MOST_SYMMETRIC_DISCS = 12


class GridRules(Rules, Protocol):
    @property
    def board(self) -> Grid: ...


def cell_maps(variant: Variant, symmetric: bool) -> Rows:
    """A row for each symmetry but the identity: where it takes each cell. A last row counts the
    lines through each cell."""
    symmetries = variant.symmetries()[1:] if symmetric else []
    maps = np.zeros((len(symmetries) + 1, variant.rules.board.bit_count()), np.int64)
    for row, symmetry in enumerate(symmetries):
        maps[row, list(symmetry)] = list(symmetry.values())
    for line in variant.geometry.lines:
        maps[-1, list(line)] += 1
    return maps


def moved(bits: Bits, one: Bits, maps: Rows, row: int) -> Bits:
    image = bits & 0
    while bits:
        image |= one << maps[row, lowest_index(bits)]
        bits &= bits - 1
    return image


class GeneralTactics(NamedTuple):
    maps: Rows
    lines_win: bool  # or else they are to be avoided
    only_fills: bool  # whether a win takes a line of discs that never move or go

    def safe_moves(self, rules: GridRules, state: State) -> Bits:
        board, safe = rules.board, rules.moves(state)
        if not self.lines_win or not board.threats(state.other, board.cells & ~state.other):
            return safe
        moves = safe
        while moves:
            move = moves & -moves
            moves ^= move
            after = rules.play(state, move)
            if after.result != ONGOING or after.turn == state.turn:
                continue
            # A threat suggests the reply: the cell itself, or the foot of its column.
            threats = board.threats(after.own, board.cells & ~after.occupied())
            falling = board.feet(threats & board.landings(after.occupied()))
            replies = rules.moves(after) & (threats | falling)
            while replies and rules.play(after, replies & -replies).result != after.turn:
                replies &= replies - 1
            if replies:
                safe ^= move
        return safe

    def appraise(
        self, rules: GridRules, before: State, after: State, attacker: int
    ) -> tuple[int, int]:
        board = rules.board
        if self.only_fills and not board.has_line(board.cells & ~after.discs_of(1 - attacker)):
            return NEVER - 1, 0
        discs = after.discs_of(before.turn)
        promise = 400 * popcount(board.threats(discs, board.cells & ~after.occupied()))
        added = discs & ~before.own
        if added:
            promise += 30 * self.maps[len(self.maps) - 1, lowest_index(added)]
        return 1, promise if self.lines_win else -promise

    def identify(self, rules: Rules, state: State) -> tuple[int, int]:
        own, other, barred, one = state.own, state.other, state.barred, rules.board.bit(0)
        if popcount(state.occupied()) <= _MOST_SYMMETRIC_DISCS:
            for row in range(len(self.maps) - 1):
                image = moved(state.own, one, self.maps, row)
                if image <= own:
                    others = moved(state.other, one, self.maps, row)
                    if image < own or others < other:
                        own, other, barred = image, others, moved(state.barred, one, self.maps, row)
        rest = mixed(mixed(packed_extras(state)) ^ low_half(barred))
        if rules.board.bit_count() > 64:
            rest = mixed(mixed(mixed(rest ^ high_half(own)) ^ high_half(other)) ^ high_half(barred))
        rest = mixed(rest ^ low_half(other))
        return low_half(own) ^ rest, rest
