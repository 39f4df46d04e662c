"""The board as the search receives it: 7x6 as constants, which is faster, or any size as data."""

from typing import NamedTuple

from fourfold.rules import Bits, Grid, Trait, Variant

CLASSIC = Grid.of(7, 6, 4)
_WIDTH, _HEIGHT, _STRIDE, _LINE, _FLOOR, _CELLS = CLASSIC


class AnyShape(NamedTuple):
    board: Grid

    def as_grid(self) -> Grid:
        return self.board


class ClassicShape(NamedTuple):
    word: Bits = 0  # only its type matters

    def as_grid(self) -> Grid:
        zero = self.word & 0
        return Grid(_WIDTH, _HEIGHT, _STRIDE, _LINE, zero | _FLOOR, zero | _CELLS)

    def bit_count(self) -> int:
        return _WIDTH * _STRIDE


Shape = AnyShape | ClassicShape


def is_classic(variant: Variant) -> bool:
    """Whether a game is played as Standard on 7x6, so that the books of that game hold for it."""
    return Trait.PLAIN_DROPS in variant.traits and variant.rules.board == CLASSIC


def shape_of(grid: Grid) -> Shape:
    return ClassicShape() if grid == CLASSIC else AnyShape(grid)
