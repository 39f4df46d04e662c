"""The few shapes that every picture is made of. A cell is 100 units, and y runs downward."""

from collections.abc import Sequence
from typing import NamedTuple

from fourfold.rules import Player

CELL = 100
Point = tuple[int, int]


class Panel(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    radius: int
    fill: str
    edge: str | None = None


class Dots(NamedTuple):
    centres: Sequence[Point]
    radius: int
    fill: str


class Strokes(NamedTuple):
    """One SVG path, stroked with round ends at each of `origins`."""

    origins: Sequence[Point]
    path: str
    width: int
    colour: str


class Label(NamedTuple):
    centre: Point
    text: str
    size: int
    colour: str


Shape = Panel | Dots | Strokes | Label


class Drawing(NamedTuple):
    width: int
    height: int
    shapes: list[Shape]


class Palette(NamedTuple):
    board: str
    hole: str
    edge: str | None  # round the board, the holes and the discs, where fills don't set them apart
    label: str
    highlight: str
    discs: dict[Player, tuple[str, str]]  # each player's fill, and the colour of its sign


COLOUR = Palette(
    board="#24409a",
    hole="#132363",
    edge=None,
    label="#c3d0ff",
    highlight="#fff",
    discs={Player.FIRST: ("#f0503c", "#8f1d10"), Player.SECOND: ("#ffc83d", "#946200")},
)
INK = Palette(
    board="#ffffff",
    hole="#ffffff",
    edge="#000000",
    label="#000000",
    highlight="#000000",
    discs={Player.FIRST: ("#333333", "#ffffff"), Player.SECOND: ("#e0e0e0", "#000000")},
)
