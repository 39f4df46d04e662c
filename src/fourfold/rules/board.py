"""What every board has: operations on bits, and its lines, stacks and symmetries as lists."""

from typing import Protocol

from fourfold.rules.bits import Bits

Line = tuple[int, ...]  # cell indexes, from one end to the other
Stack = tuple[int, ...]  # cell indexes, from where the first disc comes to rest upward
Symmetry = dict[int, int]  # where each cell index goes


class Board(Protocol):
    @property
    def line(self) -> int: ...
    @property
    def cells(self) -> Bits: ...
    def shape(self) -> tuple[int, int, int]: ...
    def bit_count(self) -> int: ...
    def cell_index(self, column: int, row: int, layer: int) -> int: ...
    def bit(self, index: int) -> Bits: ...
    def has_line(self, discs: Bits) -> bool: ...
    def threats(self, discs: Bits, empty: Bits) -> Bits: ...

    # These three are never compiled.

    def all_lines(self) -> list[Line]:
        """Every line that `has_line` finds, once."""

    def all_stacks(self) -> list[Stack]:
        """Where discs pile up, in a game in which they fall."""

    def all_symmetries(self) -> list[Symmetry]:
        """A group of ways to move the cells, the identity first.

        Those that break a line or a stack are left out for the board.
        """
