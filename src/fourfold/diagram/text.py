"""A position for a terminal.

 .  .  O  .      X is first and O is second; a letter after one is its kind of tray disc
 .  # (X) *      (X) the last move      [X] part of a deciding line
[O] .  .  .      # a barred column      * a cell to play      v the column just popped
"""

from typing import NamedTuple

from fourfold.diagram.picture import Picture
from fourfold.rules import Player

_ANSI = {"first": "1;31", "second": "1;33", "frame": "34", "faint": "2"}


class Glyphs(NamedTuple):
    first: str
    second: str
    empty: str
    barred: str
    playable: str
    popped: str
    frame: tuple[str, ...]  # side, left corner, floor, right corner


_ASCII = Glyphs("X", "O", ".", "#", "*", "v", tuple("|+-+"))
_ROUND = Glyphs("\u25cf", "\u25c6", "\u00b7", "\u00d7", "*", "v", tuple("\u2502\u2570\u2500\u256f"))


def as_text(picture: Picture, *, colour: bool = False, unicode: bool = False) -> str:
    """The board, each player's holdings, and the status. Plain ASCII by default."""
    pen = _Pen(picture, _ROUND if unicode else _ASCII, colour)
    layers = map(pen.layer, range(picture.variant.geometry.layers))
    board = ["  ".join(parts).rstrip() for parts in zip(*layers, strict=True)]
    holdings = [pen.holdings(player) for player in Player]
    if not (picture.counters or picture.tray):
        holdings = ["   ".join(line.rstrip() for line in holdings)]
    return "\n".join([*board, *(line.rstrip() for line in holdings), picture.say(picture.status)])


class _Pen:
    def __init__(self, picture: Picture, glyphs: Glyphs, colour: bool) -> None:
        self._picture, self._glyphs, self._colour = picture, glyphs, colour
        self._geometry = picture.variant.geometry
        self._symbols = {kind.name: kind.symbol.lower() for kind in picture.variant.kinds}
        self._deciding = picture.deciding_cells
        self._cell_width = 4 if picture.tray else 3

    def layer(self, layer: int) -> list[str]:
        """Lines of one visible width."""
        geometry, picture, width = self._geometry, self._picture, self._cell_width
        side, left, floor, right = self._glyphs.frame
        side = self._painted(side, "frame")
        gutter = len(str(geometry.height)) if layer == 0 and not geometry.gravity else 0
        inside, indent = width * geometry.width, " " * gutter
        labels = "".join(f"{label:>2}".ljust(width) for label in picture.column_labels())
        lines = [f"{indent} {picture.layer_label(layer):^{inside}} "] if geometry.layers > 1 else []
        lines.append(f"{indent} {labels} ")
        for row in reversed(range(geometry.height)):
            cells = (self._cell(geometry.at(x, row, layer)) for x in range(geometry.width))
            lines.append(f"{row + 1 if gutter else '':>{gutter}}{side}{''.join(cells)}{side}")
        bottom = [floor] * inside
        if picture.popped_column is not None:
            bottom[picture.popped_column * width + 1] = self._glyphs.popped
        return [*lines, indent + self._painted(left + "".join(bottom) + right, "frame")]

    def holdings(self, player: Player) -> str:
        picture = self._picture
        counts = [
            f"{picture.say(c.label)} {c.value}/{c.goal}"
            for c in picture.counters
            if c.player is player
        ]
        unused = [d.kind.name for d in picture.tray if d.player is player and not d.used]
        return f"{self._disc(player)} {picture.say(player.colour):<7} {'  '.join(counts + unused)}"

    def _cell(self, cell: int) -> str:
        picture = self._picture
        disc = picture.discs.get(cell)
        if disc is None:
            mark = picture.marks.get(cell)
            glyph = getattr(self._glyphs, mark or "empty")
            padding = " " * (self._cell_width - 2)
            return f" {glyph if mark else self._painted(glyph, 'faint')}{padding}"
        symbol = self._symbols[disc.kind] if disc.kind else ""
        left, right = (
            "[]" if cell in self._deciding else "()" if cell == picture.last_cell else "  "
        )
        padding = " " * (self._cell_width - 3 - len(symbol))
        return f"{left}{self._disc(disc.owner, symbol)}{right}{padding}"

    def _disc(self, player: Player, symbol: str = "") -> str:
        return self._painted(getattr(self._glyphs, player) + symbol, player)

    def _painted(self, text: str, role: str) -> str:
        return f"\x1b[{_ANSI[role]}m{text}\x1b[0m" if self._colour else text
