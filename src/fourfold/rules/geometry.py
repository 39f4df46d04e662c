"""A board as people see it: named cells with coordinates, lines, stacks and symmetries."""

from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from string import ascii_lowercase
from typing import NamedTuple

from fourfold.rules.bits import Bits
from fourfold.rules.board import Board, Line, Stack, Symmetry
from fourfold.rules.space import cell_indexes

__all__ = ["Cell", "Geometry", "Line", "Stack", "Symmetry"]


class Cell(NamedTuple):
    """`id` is the cell's bit index. Coordinates count from 0 at the bottom left."""

    id: int
    name: str
    column: int
    row: int
    layer: int


class Geometry:
    """With `gravity` a move names a column. With that or `falling`, discs rest in `stacks`."""

    def __init__(self, board: Board, gravity: bool, falling: bool = False) -> None:
        self._board, self._at = board, cell_indexes(board)
        self.width, self.height, self.layers = board.shape()
        self.line = board.line
        self.gravity = gravity
        self.stacks: tuple[Stack, ...] = tuple(board.all_stacks()) if gravity or falling else ()
        self.cells: dict[int, Cell] = {}
        for (column, row, layer), index in self._at.items():
            name = f"{layer + 1 if self.layers > 1 else ''}{ascii_lowercase[column]}{row + 1}"
            self.cells[index] = Cell(index, name, column, row, layer)

    def at(self, column: int, row: int, layer: int = 0) -> int:
        return self._at[column, row, layer]

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        return tuple(self._board.all_lines())

    def lines_within(self, discs: Bits) -> list[Line]:
        return [line for line in self.lines if all(discs >> cell & 1 for cell in line)]

    def is_straight(self, line: Line) -> bool:
        """Whether a stroke from end to end passes through every cell. A wrapped line has a jump."""
        points = (self.cells[cell][2:] for cell in line)
        return len({(x - a, y - b, z - c) for (a, b, c), (x, y, z) in pairwise(points)}) == 1

    def symmetries(self, relabellings: Iterable[tuple[int, ...]] = ()) -> list[Symmetry]:
        """Those of the board's that keep its lines and stacks, the identity first.

        A relabelling renumbers every axis alike, before the board's own symmetry.
        """
        motions = self._board.all_symmetries()
        orders = [range(max(self.width, self.height, self.layers)), *relabellings]
        renumbered = ([self._at[o[x], o[y], o[z]] for x, y, z in self._at] for o in orders)
        images = (tuple(map(m.__getitem__, cells)) for cells in renumbered for m in motions)
        found = (dict(zip(self.cells, image, strict=True)) for image in dict.fromkeys(images))
        lines, stacks = set(map(frozenset, self.lines)), set(self.stacks)
        return [
            symmetry
            for symmetry in found
            if all(tuple(map(symmetry.__getitem__, stack)) in stacks for stack in stacks)
            and all(frozenset(map(symmetry.__getitem__, line)) in lines for line in lines)
        ]
