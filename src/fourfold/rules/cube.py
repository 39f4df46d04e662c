"""The 4x4x4 cube as 64 bits: a cell's bit is 16 * layer + 4 * column + row.

There are no spare bits, so each direction comes with the cells where its lines start.
"""

from itertools import product
from typing import NamedTuple

from fourfold.rules.bits import Bits
from fourfold.rules.board import Line, Stack, Symmetry
from fourfold.rules.space import rigid_motions, straight_lines

_STARTS_ALONG_AXIS = {1: (0,), 0: (0, 1, 2, 3), -1: (3,)}


def _direction(layers: int, columns: int, rows: int) -> tuple[int, int]:
    starts = product(*(_STARTS_ALONG_AXIS[slope] for slope in (layers, columns, rows)))
    return (
        16 * layers + 4 * columns + rows,
        sum(1 << (16 * layer + 4 * column + row) for layer, column, row in starts),
    )


# (step, starts) for each of the 13 directions.
DIRECTIONS = tuple(
    _direction(*slopes) for slopes in product((-1, 0, 1), repeat=3) if slopes > (0, 0, 0)
)


class Cube(NamedTuple):
    line: int = 4
    cells: Bits = (1 << 64) - 1

    def shape(self) -> tuple[int, int, int]:
        return 4, 4, 4

    def bit_count(self) -> int:
        return 64

    def cell_index(self, column: int, row: int, layer: int) -> int:
        return 16 * layer + 4 * column + row

    def bit(self, index: int) -> Bits:
        return (self.cells & 1) << index

    def has_line(self, discs: Bits) -> bool:
        found = discs & 0
        for step, starts in DIRECTIONS:
            pairs = discs & (discs >> step)
            found |= pairs & (pairs >> (2 * step)) & starts
        return found != 0

    def threats(self, discs: Bits, empty: Bits) -> Bits:
        """The cells among `empty` where one more disc would make a line."""
        found = discs & 0
        for step, starts in DIRECTIONS:
            # The four cells of every line, each moved onto the line's start.
            a, b = discs & starts, (discs >> step) & starts
            c, d = (discs >> (2 * step)) & starts, (discs >> (3 * step)) & starts
            found |= (b & c & d) | ((a & c & d) << step)
            found |= ((a & b & d) << (2 * step)) | ((a & b & c) << (3 * step))
        return found & empty

    def all_lines(self) -> list[Line]:
        return straight_lines(self)

    def all_stacks(self) -> list[Stack]:
        """Discs fall through the layers, onto the first."""
        return [tuple(range(foot, 64, 16)) for foot in range(16)]

    def all_symmetries(self) -> list[Symmetry]:
        return list(rigid_motions(self))
