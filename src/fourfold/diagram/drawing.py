"""Lays a picture out as shapes, for SVG and for paper alike.

Labels and holdings lie on the board itself, so they read on a page of any colour.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import isqrt

from fourfold.diagram.picture import Picture
from fourfold.diagram.shapes import (
    CELL,
    COLOUR,
    Dots,
    Drawing,
    Label,
    Palette,
    Panel,
    Point,
    Shape,
    Strokes,
)
from fourfold.language import joined, t
from fourfold.rules import Disc, Player, Variant

DISC = 40  # a disc's radius
_RIM, _LABELS, _GAP, _EDGE = 20, 44, 24, 2
_SHELF, _SHELF_GAP = 96, 12
_DIAMOND, _CROSS, _ARROW = (
    "m0-22 22 22-22 22-22-22z",
    "m-13-13 26 26m0-26-26 26",
    "m-14-6 14 12 14-12",
)


def draw(
    picture: Picture, palette: Palette = COLOUR, *, compact: bool = False, square: bool = False
) -> Drawing:
    """`compact` leaves out labels and holdings. `square` sets layers in a block, not in a row."""
    return _Layout(picture, palette, compact, square or compact).drawing()


def disc_shapes(
    variant: Variant, discs: Iterable[tuple[Point, Disc]], palette: Palette
) -> Iterator[Shape]:
    """The players' discs differ in shape as well as colour: a ring, and a diamond."""
    alike: defaultdict[Disc, list[Point]] = defaultdict(list)
    for centre, disc in discs:
        alike[disc].append(centre)
    icons = {kind.name: kind.icon for kind in variant.kinds}
    for disc, centres in alike.items():
        fill, sign = palette.discs[disc.owner]
        yield from _edged(centres, DISC, fill, palette)
        if disc.kind:
            yield Strokes(centres, icons[disc.kind], 5, sign)
        elif disc.owner is Player.FIRST:
            yield from (Dots(centres, 24, sign), Dots(centres, 18, fill))
        else:
            yield Strokes(centres, _DIAMOND, 6, sign)


def _edged(centres: list[Point], radius: int, fill: str, palette: Palette) -> Iterator[Shape]:
    if palette.edge:
        yield Dots(centres, radius + _EDGE, palette.edge)
    yield Dots(centres, radius, fill)


class _Layout:
    def __init__(self, picture: Picture, palette: Palette, compact: bool, square: bool) -> None:
        self._picture, self._palette, self._compact = picture, palette, compact
        self._geometry = geometry = picture.variant.geometry
        labels = 0 if compact else _LABELS
        self._left = _RIM + (0 if geometry.gravity else labels)
        self._top = _RIM + labels * (2 if geometry.layers > 1 else 1)
        self._width = self._left + geometry.width * CELL + _RIM
        self._floor = self._top + geometry.height * CELL
        shelves = 0 if compact else 2 * (bool(picture.counters) + bool(picture.tray))
        self._height = self._floor + _RIM + shelves * (_SHELF + _SHELF_GAP) + bool(shelves) * 8
        self._across = isqrt(geometry.layers) if square else geometry.layers

    def drawing(self) -> Drawing:
        shapes = [*self._board(), *self._pieces()]
        if not self._compact:
            shapes += [*self._labels(), *self._last_move(), *self._held()]
        x, y = self._corner(self._geometry.layers - 1)
        return Drawing(x + self._width, y + self._height, shapes)

    def _corner(self, layer: int) -> Point:
        down, across = divmod(layer, self._across)
        return across * (self._width + _GAP), down * (self._height + _GAP)

    def _centre(self, cell: int) -> Point:
        _, _, column, row, layer = self._geometry.cells[cell]
        x, y = self._corner(layer)
        return x + self._left + column * CELL + CELL // 2, y + self._floor - row * CELL - CELL // 2

    def _board(self) -> Iterator[Shape]:
        picture, palette = self._picture, self._palette
        for layer in range(self._geometry.layers):
            corner = self._corner(layer)
            yield Panel(*corner, self._width, self._height, 36, palette.board, palette.edge)
        empty = [self._centre(cell) for cell in self._geometry.cells if cell not in picture.discs]
        yield from _edged(empty, DISC, palette.hole, palette)
        marked: defaultdict[str, list[Point]] = defaultdict(list)
        for cell, kind in picture.marks.items():
            marked[kind].append(self._centre(cell))
        yield Dots(marked["playable"], 10, palette.label)
        yield Strokes(marked["barred"], _CROSS, 7, palette.label)

    def _pieces(self) -> Iterator[Shape]:
        picture, palette = self._picture, self._palette
        for line in picture.lines:
            # Only layers in a row keep a line that passes through them straight.
            if self._across == self._geometry.layers and self._geometry.is_straight(line):
                (x, y), (end_x, end_y) = self._centre(line[0]), self._centre(line[-1])
                yield Strokes([(x, y)], f"m0 0 {end_x - x} {end_y - y}", 10, palette.highlight)
        ringed = [self._centre(cell) for cell in sorted(picture.deciding_cells)]
        yield Dots(ringed, DISC + 9, palette.highlight)
        if palette.edge:  # or the ring would merge with a dark disc
            yield Dots(ringed, DISC + 5, palette.board)
        placed = ((self._centre(cell), disc) for cell, disc in sorted(picture.discs.items()))
        yield from disc_shapes(picture.variant, placed, palette)

    def _last_move(self) -> Iterator[Shape]:
        picture, palette = self._picture, self._palette
        if picture.last_cell is not None:
            x, y = self._centre(picture.last_cell)
            yield Dots([(x + 29, y - 29)], 15, palette.board)
            yield Dots([(x + 29, y - 29)], 10, palette.highlight)
        if picture.popped_column is not None:
            x, _ = self._centre(self._geometry.at(picture.popped_column, 0))
            yield Strokes([(x, self._floor + 5)], _ARROW, 7, palette.highlight)

    def _labels(self) -> Iterator[Shape]:
        geometry, colour = self._geometry, self._palette.label
        for layer in range(geometry.layers):
            left, top = self._corner(layer)
            if geometry.layers > 1:
                heading = self._picture.layer_label(layer)
                yield Label((left + self._width // 2, top + 40), heading, 34, colour)
            for column, text in enumerate(self._picture.column_labels()):
                x, _ = self._centre(geometry.at(column, 0, layer))
                yield Label((x, top + self._top - 24), text, 32, colour)
            for row in range(0 if geometry.gravity else geometry.height):
                _, y = self._centre(geometry.at(0, row, layer))
                yield Label((left + self._left - 28, y), str(row + 1), 32, colour)

    def _held(self) -> Iterator[Shape]:
        """Shelves under the board: a row for each player's tray, and one for their counters."""
        rows = iter(range(self._floor + _RIM, self._height, _SHELF + _SHELF_GAP))
        for declared, fill in (
            (self._picture.tray, self._tray),
            (self._picture.counters, self._count),
        ):
            for player in Player if declared else ():
                top, palette = next(rows), self._palette
                width = self._width - 2 * _RIM
                yield Panel(_RIM, top, width, _SHELF, 24, palette.hole, palette.edge)
                yield from fill(player, top + _SHELF // 2)

    def _tray(self, player: Player, y: int) -> Iterator[Shape]:
        held = [disc for disc in self._picture.tray if disc.player is player]
        for place, disc in enumerate(held):
            centre = (self._width // 2 + (2 * place + 1 - len(held)) * _SHELF // 2, y)
            if disc.used:
                yield Dots([centre], 6, self._palette.label)
            else:
                shown = [(centre, Disc(player, disc.kind.name))]
                yield from disc_shapes(self._picture.variant, shown, self._palette)

    def _count(self, player: Player, y: int) -> Iterator[Shape]:
        counters = (counter for counter in self._picture.counters if counter.player is player)
        counts = (
            joined([c.label, t("{number} of {total}", number=c.value, total=c.goal)])
            for c in counters
        )
        text = self._picture.say(joined(counts, ", "))
        shown = [((_RIM + CELL // 2, y), Disc(player))]
        yield from disc_shapes(self._picture.variant, shown, self._palette)
        yield Label((self._width // 2, y), text, 38, self._palette.label)
