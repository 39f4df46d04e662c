"""The ordering's weights: as they are shipped, and as the search reads them."""

import functools
import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fourfold.engine.compiled.intrinsics import high_half, low_half
from fourfold.engine.solvers.standard.ordering import (
    DROP_FEATURES,
    LINES_WORDS,
    MOST_CELLS,
    ROLES,
    packed_lines,
)
from fourfold.rules import Grid
from fourfold.rules.grid import run_starts

CELL_FEATURES = (
    "columns from the centre",
    "is in the centre",
    "row",
    "is on the follower's rows",
    "is on the floor",
    "is at the top",
)
FEATURES = CELL_FEATURES + DROP_FEATURES
WEIGHTS_FILE = Path(__file__).with_name("weights.json")
_VERSION = 1

Weights = NDArray[np.int64]  # a row a feature, a column a role


@functools.cache
def shipped_weights() -> Weights:
    stored = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return np.array([stored[feature] for feature in FEATURES], np.int64)


def weights_text(weights: Weights) -> str:
    rows = [("version", _VERSION), *zip(FEATURES, weights.tolist(), strict=True)]
    return "{\n" + ",\n".join(f'  "{name}": {value}' for name, value in rows) + "\n}\n"


def ordering_words(grid: Grid, weights: Weights) -> NDArray[np.int64]:
    """The ordering's memory for this board."""
    of_cells, of_drops = np.split(weights, [len(CELL_FEATURES)])
    by_role = np.vstack([_cell_features(grid) @ of_cells, of_drops]).T
    assert len(by_role) == ROLES
    return np.concatenate([by_role.ravel(), _lines_through(grid).ravel()])


@functools.cache
def _cell_features(grid: Grid) -> NDArray[np.int64]:
    features = np.zeros((MOST_CELLS, len(CELL_FEATURES)), np.int64)
    for column in range(grid.width):
        off_centre = abs(2 * column - grid.width + 1) // 2
        for row in range(grid.height):
            from_top = grid.height - 1 - row
            features[grid.cell_index(column, row, 0)] = (
                off_centre,
                off_centre == 0,
                row,
                from_top % 2 == 0,
                row == 0,
                from_top == 0,
            )
    return features


@functools.cache
def _lines_through(grid: Grid) -> NDArray[np.int64]:
    words = np.zeros((MOST_CELLS, LINES_WORDS), np.int64)
    for cell in range(grid.bit_count()):
        starts = (
            run_starts(grid.cells, step, grid.line)
            & sum((1 << cell) >> (distance * step) for distance in range(grid.line))
            for step in (grid.stride - 1, grid.stride, grid.stride + 1)
        )
        lines = packed_lines(grid, *starts)
        words[cell] = [half(bits) for bits in lines for half in (low_half, high_half)]
    return words
