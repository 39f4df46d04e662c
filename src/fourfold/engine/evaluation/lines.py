"""Measures of unfinished lines on a grid."""

from fourfold.engine.compiled.intrinsics import popcount
from fourfold.rules import Bits, Grid
from fourfold.rules.grid import run_starts


def prospects(board: Grid, discs: Bits, blockers: Bits) -> int:
    """The worth of the lines that are still open: 1, 4, 9 or 16 for 1, 2, 3 or more discs."""
    free, total = board.cells & ~blockers, 0
    for step in (1, board.stride - 1, board.stride, board.stride + 1):
        # Each set holds the starts of the open lines with at least that many discs.
        starts = run_starts(free, step, board.line)
        one = two = three = four = starts & 0
        shifted = discs
        for _ in range(board.line):
            here = shifted & starts
            four |= three & here
            three |= two & here
            two |= one & here
            one |= here
            shifted >>= step
        total += popcount(one) + 3 * popcount(two) + 5 * popcount(three) + 7 * popcount(four)
    return total


def lead(board: Grid, own: Bits, other: Bits) -> int:
    return prospects(board, own, other) - prospects(board, other, own)


def up_to(board: Grid, marks: Bits) -> Bits:
    """In each column, the cells up to its lowest mark, that one included."""
    capped = marks | (board.floor << board.height)
    return (capped ^ (capped - board.floor)) & board.cells
