"""Forced wins and the best resistance to them. Distances count the attacker's own moves."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from fourfold.puzzles import search
from fourfold.rules import ONGOING, Bits, Move, State, Variant

_TABLE_ROWS = 1 << 18
_NO_BOUND = 1 << 62


class OutOfNodesError(Exception):
    """The search has spent what `Tactician.allow` gave it."""


def centrality(variant: Variant) -> dict[Move, int]:
    """How many lines run through each move's cell, or through the middle of its column."""
    geometry = variant.geometry
    lines = Counter(cell for line in geometry.lines for cell in line)
    middles = [geometry.at(column, geometry.height // 2) for column in range(geometry.width)]
    cells = {m: m.cell if m.column is None else middles[m.column] for m in variant.moves}
    return {move: 0 if cell is None else lines[cell] for move, cell in cells.items()}


class Tactician:
    """Among equal moves it takes the plainest and most central, so its answers never vary."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self._rules = variant.rules
        lines = centrality(variant)
        self._order = sorted(variant.moves, key=lambda m: (variant.kinds.index(m.kind), -lines[m]))
        self._table = np.zeros((_TABLE_ROWS, search.BOUNDS + 1), np.int64)
        self._work = np.zeros(search.WORK_SIZE, np.int64)
        self.allow(_NO_BOUND)

    def allow(self, nodes: int) -> None:
        self._work[search.NODES_LEFT] = nodes

    def legal(self, state: State) -> list[Move]:
        return self.listed(self._rules.moves(state))

    def listed(self, moves: Bits) -> list[Move]:
        return [move for move in self._order if move.bit & moves]

    def after(self, state: State, move: Move) -> State:
        return self._rules.play(state, move.bit)

    def won_after(self, state: State, moves: Bits, attacker: int, left: int) -> Bits:
        """Those of the mover's `moves` after which the attacker wins within `left` from here."""
        found = search.won_after(self._rules, state, moves, attacker, left, self._table, self._work)
        if self._work[search.NODES_LEFT] < 0:
            raise OutOfNodesError
        return found

    def distances(self, state: State, moves: Bits, attacker: int, most: int) -> dict[Move, int]:
        """The attacker's distance by way of each move, where it is `most` or less."""
        found: dict[Move, int] = {}
        for left in range(most + 1):
            if moves and (won := self.won_after(state, moves, attacker, left)):
                found |= dict.fromkeys(self.listed(won), left)
                moves ^= won
        return found

    def fastest(self, state: State, most: int) -> tuple[int, list[Move]]:
        """The mover's distance and the moves that keep to it; no moves if it is above `most`."""
        moves = self._rules.moves(state)
        for left in range(1, most + 1):
            if won := self.won_after(state, moves, state.turn, left):
                return left, self.listed(won)
        return 0, []

    def holding(self, state: State, most: int, first: Sequence[Move] = ()) -> Move | None:
        """A move that leaves the opponent no win within `most`; `first` is tried first."""
        legal = self.legal(state)
        for move in dict.fromkeys([*(move for move in first if move in legal), *legal]):
            if not self.distances(state, move.bit, 1 - state.turn, most):
                return move
        return None

    def resisting(self, state: State, most: int) -> Move:
        """For a mover who loses within `most`: the move that holds out longest.

        Of several, it is the one that leaves the attacker the fewest ways to keep to the distance.
        """
        attacker = 1 - state.turn
        distances = self.distances(state, self._rules.moves(state), attacker, most)
        longest = max(distances.values())
        moves = [move for move, distance in distances.items() if distance == longest]

        def ways(move: Move) -> int:
            after = self.after(state, move)
            if len(moves) == 1 or after.result != ONGOING or after.turn != attacker:
                return len(self._order)
            return self.won_after(after, self._rules.moves(after), attacker, longest).bit_count()

        return min(moves, key=ways)

    def winning_line(self, state: State, attacker: int, most: int) -> list[Move]:
        """Best play by both sides to the end, where the attacker wins within `most`."""
        line = []
        while state.result == ONGOING:
            attacking = state.turn == attacker
            line.append(
                self.fastest(state, most)[1][0] if attacking else self.resisting(state, most)
            )
            state = self.after(state, line[-1])
        return line
