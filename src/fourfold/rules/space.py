"""Straight lines and rigid motions in a box of cells, from which boards make their own."""

from collections.abc import Iterator
from itertools import permutations, product

from fourfold.rules.board import Board, Line, Symmetry

Point = tuple[int, ...]  # column, row, layer


def cell_indexes(board: Board) -> dict[Point, int]:
    """Each cell's bit index by its coordinates: layer by layer, and in each column by column."""
    width, height, layers = board.shape()
    order = product(range(layers), range(width), range(height))
    return {(x, y, z): board.cell_index(x, y, z) for z, x, y in order}


def straight_lines(board: Board) -> list[Line]:
    at = cell_indexes(board)
    directions = [slopes for slopes in product((-1, 0, 1), repeat=3) if slopes > (0, 0, 0)]
    runs = (
        [(x + i * dx, y + i * dy, z + i * dz) for i in range(board.line)]
        for x, y, z in at
        for dx, dy, dz in directions
    )
    return [tuple(at[point] for point in run) for run in runs if run[-1] in at]


def rigid_motions(board: Board) -> Iterator[Symmetry]:
    """Every turn and reflection that fits the box onto itself, the identity first."""
    at, shape = cell_indexes(board), board.shape()
    for axes in permutations(range(3)):
        if tuple(shape[axis] for axis in axes) != shape:
            continue
        for flips in product((False, True), repeat=3):
            yield {
                cell: at[
                    tuple(
                        shape[axis] - 1 - point[axis] if flip else point[axis]
                        for axis, flip in zip(axes, flips, strict=True)
                    )
                ]
                for point, cell in at.items()
            }
