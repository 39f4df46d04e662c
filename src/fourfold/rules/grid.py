"""A flat board as bits.

Columns follow each other from the left, each from the bottom up and with a spare bit on top, so
that no shift carries a run from one column into the next. For 4x4:

     4  9 14 19   <- spare
     3  8 13 18
     2  7 12 17
     1  6 11 16
     0  5 10 15   <- the floor; a column is named by its bit here, its *foot*
"""

from typing import NamedTuple

from fourfold.rules.bits import Bits
from fourfold.rules.board import Line, Stack, Symmetry
from fourfold.rules.space import rigid_motions, straight_lines


def run_starts(discs: Bits, step: int, line: int) -> Bits:
    """The lowest cell of each run of `line` discs (3 to 6) that lie `step` bits apart."""
    pairs = discs & (discs >> step)
    if line == 3:
        return pairs & (pairs >> step)
    fours = pairs & (pairs >> (2 * step))
    return fours & (fours >> ((line - 4) * step))


def completions(discs: Bits, empty: Bits, step: int, line: int) -> Bits:
    """The empty cells that would finish a run of `line` discs that lie `step` bits apart."""
    if line == 4:
        below, above = discs << step, discs >> step
        two_below, two_above = below & (below << step), above & (above >> step)
        return empty & (
            (two_below & (above | (two_below << step)))
            | (two_above & (below | (two_above >> step)))
        )
    found = empty & 0
    backed, below = empty, discs
    for wanted_above in range(line - 1, -1, -1):
        run = backed
        for distance in range(1, wanted_above + 1):
            run &= discs >> (distance * step)
        found |= run
        below <<= step
        backed &= below
    return found


class Grid(NamedTuple):
    width: int
    height: int
    stride: int  # bits a column: height + 1, unless the game has more kinds of move than that
    line: int
    floor: Bits
    cells: Bits

    @staticmethod
    def of(width: int, height: int, line: int, move_kinds: int = 1) -> "Grid":
        stride = max(height + 1, move_kinds)
        floor = sum(1 << (column * stride) for column in range(width))
        return Grid(width, height, stride, line, floor, (floor << height) - floor)

    def shape(self) -> tuple[int, int, int]:
        """Columns, rows and layers."""
        return self.width, self.height, 1

    def bit_count(self) -> int:
        return self.width * self.stride

    def cell_index(self, column: int, row: int, layer: int) -> int:
        return column * self.stride + row

    def bit(self, index: int) -> Bits:
        """`1 << index`, in this board's word."""
        return (self.floor & 1) << index

    def columns(self, feet: Bits) -> Bits:
        """Every cell above these feet."""
        return (feet << self.height) - feet

    def open_columns(self, occupied: Bits) -> Bits:
        """The feet of the columns with room."""
        return self.floor & ~(occupied >> (self.height - 1))

    def landings(self, occupied: Bits) -> Bits:
        """Where a disc would land, in each column with room."""
        return (occupied + self.floor) & self.cells

    def landing(self, occupied: Bits, foot: Bits) -> Bits:
        return (occupied + foot) & self.columns(foot)

    def feet(self, cells: Bits) -> Bits:
        """The feet of the columns that hold any of these cells."""
        # Adding full columns carries into the spare bit of every column that isn't empty.
        return ((cells + self.cells) >> self.height) & self.floor

    def sunk(self, discs: Bits, feet: Bits) -> Bits:
        """The discs after these columns have lost their bottom cell and fallen one row."""
        columns = self.columns(feet)
        return (discs & ~columns) | ((discs >> 1) & columns)

    def mirrored(self, bits: Bits) -> Bits:
        """Cells, feet or column moves, with left and right exchanged."""
        stride = self.stride
        column = self.bit(stride) - 1
        flipped = bits & 0
        for _ in range(self.width):
            flipped = (flipped << stride) | (bits & column)
            bits >>= stride
        return flipped

    def has_line(self, discs: Bits) -> bool:
        stride, line = self.stride, self.line
        return (
            run_starts(discs, 1, line)
            | run_starts(discs, stride - 1, line)
            | run_starts(discs, stride, line)
            | run_starts(discs, stride + 1, line)
        ) != 0

    def lined(self, discs: Bits) -> Bits:
        """The discs that are part of a line."""
        found = discs & 0
        for step in (1, self.stride - 1, self.stride, self.stride + 1):
            starts = run_starts(discs, step, self.line)
            for distance in range(self.line):
                found |= starts << (distance * step)
        return found

    def threats(self, discs: Bits, empty: Bits) -> Bits:
        """The cells among `empty` where one more disc would make a line."""
        stride, line = self.stride, self.line
        return (
            completions(discs, empty, 1, line)
            | completions(discs, empty, stride - 1, line)
            | completions(discs, empty, stride, line)
            | completions(discs, empty, stride + 1, line)
        )

    def all_lines(self) -> list[Line]:
        return straight_lines(self)

    def all_stacks(self) -> list[Stack]:
        feet = range(0, self.bit_count(), self.stride)
        return [tuple(range(foot, foot + self.height)) for foot in feet]

    def all_symmetries(self) -> list[Symmetry]:
        return list(rigid_motions(self))
