"""The bit tricks of the grid and the cube, against lines that are listed cell by cell."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fourfold.notation import read_rules
from fourfold.rules import Cube, Grid
from fourfold.rules.bits import indexes
from fourfold.rules.geometry import Geometry


@st.composite
def grids(draw):
    width = draw(st.integers(4, 12))
    height = draw(st.integers(4, min(12, 128 // width - 1)))
    line = draw(st.integers(3, min(6, width)))
    return Grid.of(width, height, line, move_kinds=draw(st.sampled_from([1, 6])))


def bits(cells):
    return sum(1 << cell for cell in set(cells))


def scattered(board, chance):
    density = chance.choice([0.15, 0.3, 0.5, 0.8])
    return bits(cell for cell in indexes(board.cells) if chance.random() < density)


@pytest.mark.parametrize(
    ("rules", "lines", "symmetries"),
    [
        ("standard", 69, 2),
        ("anti", 130, 2),
        ("five-in-a-row", 68, 2),
        ("spider", 130, 8),
        ("spider,size=7x6", 69, 4),
        ("qubic", 76, 192),
    ],
)
def test_every_line_counts_and_needs_all_its_cells(rules, lines, symmetries):
    variant = read_rules(rules)
    board = variant.rules.board
    assert len(set(map(frozenset, variant.geometry.lines))) == lines
    assert len(variant.symmetries()) == symmetries
    for line in variant.geometry.lines:
        assert board.has_line(bits(line))
        assert not any(board.has_line(bits(line) ^ 1 << cell) for cell in line)


@given(grids() | st.just(Cube()))
def test_no_line_wraps_round(board):
    lines = set(Geometry(board, gravity=False).lines)
    lines |= {line[::-1] for line in lines}
    for start in indexes(board.cells):
        for step in range(1, 22):
            run = tuple(start + i * step for i in range(board.line))
            if not bits(run) & ~board.cells:
                assert board.has_line(bits(run)) == (run in lines)


@settings(max_examples=100)
@given(grids() | st.just(Cube()), st.randoms(use_true_random=True))
def test_lines_and_threats(board, chance):
    geometry, discs = Geometry(board, gravity=False), scattered(board, chance)
    lines = geometry.lines_within(discs)
    assert board.has_line(discs) == bool(lines)
    gaps = [bits(line) & ~discs for line in geometry.lines]
    threats = sum({gap for gap in gaps if gap.bit_count() == 1})
    assert board.threats(discs, board.cells & ~discs) == threats
    if isinstance(board, Grid):
        assert board.lined(discs) == bits(cell for line in lines for cell in line)


@given(grids(), st.randoms(use_true_random=True))
def test_feet_and_mirror_images(grid, chance):
    geometry, discs = Geometry(grid, gravity=True), scattered(grid, chance)
    cells = [geometry.cells[index] for index in indexes(discs)]
    assert grid.feet(discs) == bits(geometry.at(cell.column, 0) for cell in cells)
    assert grid.mirrored(discs) == bits(
        geometry.at(grid.width - 1 - cell.column, cell.row) for cell in cells
    )
