"""Cylinder: Standard on a board whose left and right edges are joined."""

from fourfold.rules import Bits, Example, Grid, LineLength, Passage, Size, Variant
from fourfold.rules.manual import DROPPING, FULL_BOARD_DRAWS, line_wins
from fourfold.variants.standard import StandardRules

DIRECTIONS = ((0, 1), (1, -1), (1, 0), (1, 1))  # columns to the right, and rows up


def stepped(board: Grid, cells: Bits, right: int, up: int) -> Bits:
    """The cells one step further on. What leaves at one side comes in at the other."""
    if right:
        shift = right % board.width * board.stride
        cells = (cells << shift | cells >> (board.bit_count() - shift)) & board.cells
    return (cells << up if up >= 0 else cells >> -up) & board.cells


def after_run(board: Grid, discs: Bits, length: int, right: int, up: int) -> Bits:
    """The cells that come straight after `length` of these discs."""
    cells = board.cells
    for _ in range(length):
        cells = stepped(board, cells & discs, right, up)
    return cells


def completing(board: Grid, discs: Bits) -> Bits:
    """The cells of the lines whose other cells all hold these discs."""
    found = discs & 0
    for right, up in DIRECTIONS:
        for behind in range(board.line):
            ahead = after_run(board, discs, board.line - 1 - behind, -right, -up)
            found |= ahead & after_run(board, discs, behind, right, up)
    return found


class Ring(Grid):
    def has_line(self, discs: Bits) -> bool:
        ends = discs & 0
        for right, up in DIRECTIONS:
            ends |= after_run(self, discs, self.line - 1, right, up)
        return ends & discs != 0

    def lined(self, discs: Bits) -> Bits:
        return completing(self, discs) & discs

    def threats(self, discs: Bits, empty: Bits) -> Bits:
        return completing(self, discs) & empty

    def all_lines(self) -> list[tuple[int, ...]]:
        lines = (
            tuple(self.wrapped(column + i * right, row + i * up) for i in range(self.line))
            for column in range(self.width)
            for row in range(self.height)
            for right, up in DIRECTIONS
            if 0 <= row + (self.line - 1) * up < self.height
        )
        # A line that goes all the way round would come once for each of its cells.
        return list({frozenset(line): line for line in lines}.values())

    def all_symmetries(self) -> list[dict[int, int]]:
        cells = [(column, row) for column in range(self.width) for row in range(self.height)]
        return [
            {self.wrapped(x, y): self.wrapped(turn + sign * x, y) for x, y in cells}
            for sign in (1, -1)
            for turn in range(self.width)
        ]

    def wrapped(self, column: int, row: int) -> int:
        return self.cell_index(column % self.width, row, 0)


class Cylinder(Variant):
    name = "cylinder"
    title = "Cylinder"
    summary = "The left and right edges are joined."
    showcase = "6 6 7 7 1 1 2"
    options = (Size("7x6"), LineLength())

    def build(self) -> StandardRules:
        return StandardRules(Ring(*self.grid()))

    def passages(self) -> list[Passage]:
        return [
            DROPPING,
            line_wins(),
            Passage(
                "The last column lies next to the first, so a line may leave at one side and go "
                "on at the other.",
                Example("Red's line runs round the back.", "6 6 7 7 1 1", "2"),
            ),
            FULL_BOARD_DRAWS,
        ]
