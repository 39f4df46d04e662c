"""A board as people see it: named cells with coordinates, lines and symmetries."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import permutations, product
from string import ascii_lowercase
from typing import NamedTuple

from fourfold.rules.bits import Bits
from fourfold.rules.board import Board

Line = tuple[int, ...]  # cell indexes, from one end to the other
Symmetry = dict[int, int]  # where each cell index goes
Point = tuple[int, ...]  # column, row, layer


class Cell(NamedTuple):
    """`id` is the cell's bit index. Coordinates count from 0 at the bottom left."""

    id: int
    name: str
    column: int
    row: int
    layer: int


class Geometry:
    def __init__(self, board: Board, gravity: bool) -> None:
        self.width, self.height, self.layers = board.shape()
        self.line = board.line
        self.gravity = gravity
        self.cells: dict[int, Cell] = {}
        for layer, column, row in product(*map(range, (self.layers, self.width, self.height))):
            name = f"{layer + 1 if self.layers > 1 else ''}{ascii_lowercase[column]}{row + 1}"
            index = board.cell_index(column, row, layer)
            self.cells[index] = Cell(index, name, column, row, layer)
        self._at: dict[Point, int] = {cell[2:]: cell.id for cell in self.cells.values()}

    def at(self, column: int, row: int, layer: int = 0) -> int:
        return self._at[column, row, layer]

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        directions = [slopes for slopes in product((-1, 0, 1), repeat=3) if slopes > (0, 0, 0)]
        runs = (
            [(x + i * dx, y + i * dy, z + i * dz) for i in range(self.line)]
            for x, y, z in self._at
            for dx, dy, dz in directions
        )
        return tuple(tuple(self._at[p] for p in run) for run in runs if run[-1] in self._at)

    def lines_within(self, discs: Bits) -> list[Line]:
        return [line for line in self.lines if all(discs >> cell & 1 for cell in line)]

    def symmetries(self, relabellings: Iterable[tuple[int, ...]] = ()) -> list[Symmetry]:
        """The identity first. A relabelling renumbers every axis alike, before the flips."""
        orders = [tuple(range(max(self.width, self.height))), *relabellings]
        images = (
            tuple(self._at[self._moved(point, order, axes, flips)] for point in self._at)
            for order in orders
            for axes, flips in self._rigid_motions()
        )
        return [dict(zip(self.cells, image, strict=True)) for image in dict.fromkeys(images)]

    def _rigid_motions(self) -> Iterator[tuple[Point, tuple[bool, ...]]]:
        if self.gravity:
            yield from (((0, 1, 2), (mirror, False, False)) for mirror in (False, True))
            return
        shape = (self.width, self.height, self.layers)
        for axes in permutations(range(3)):
            if tuple(shape[axis] for axis in axes) == shape:
                yield from ((axes, flips) for flips in product((False, True), repeat=3))

    def _moved(self, point: Point, order: Point, axes: Point, flips: tuple[bool, ...]) -> Point:
        shape = (self.width, self.height, self.layers)
        return tuple(
            size - 1 - order[point[axis]] if flip else order[point[axis]]
            for axis, flip, size in zip(axes, flips, shape, strict=True)
        )
