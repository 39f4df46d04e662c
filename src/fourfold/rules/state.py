"""A position, in the one shape that serves every game."""

from typing import NamedTuple

from fourfold.rules.bits import Bits

# `turn` is FIRST or SECOND. `result` is the winner, DRAW or ONGOING.
FIRST = 0
SECOND = 1
DRAW = 2
ONGOING = -1


class State(NamedTuple):
    """Equal states are the same position, for repetition and for the engine's tables.

    A finished state keeps the `turn` of whoever ended it.
    """

    own: Bits = 0  # the discs of the player to move
    other: Bits = 0
    turn: int = FIRST
    barred: Bits = 0  # feet of the columns closed to the mover; it mirrors with the discs
    memo: int = 0  # whatever else the game remembers, in 16 bits; it doesn't mirror
    result: int = ONGOING

    def occupied(self) -> Bits:
        return self.own | self.other

    def discs_of(self, player: int) -> Bits:
        return self.own if player == self.turn else self.other

    def with_discs(self, own: Bits, other: Bits) -> "State":
        return State(own, other, self.turn, self.barred, self.memo, self.result)

    def with_disc(self, cell: Bits) -> "State":
        """With one more disc of the mover's."""
        return State(self.own | cell, self.other, self.turn, self.barred, self.memo, self.result)

    def with_barred(self, barred: Bits) -> "State":
        return State(self.own, self.other, self.turn, barred, self.memo, self.result)

    def with_memo(self, memo: int) -> "State":
        return State(self.own, self.other, self.turn, self.barred, memo, self.result)

    def passed(self) -> "State":
        """With the turn handed to the opponent."""
        return State(self.other, self.own, 1 - self.turn, self.barred, self.memo, self.result)

    def ended(self, result: int) -> "State":
        return State(self.own, self.other, self.turn, self.barred, self.memo, result)

    def won(self) -> "State":
        """Ended in the mover's favour."""
        return self.ended(self.turn)

    def lost(self) -> "State":
        return self.ended(1 - self.turn)
