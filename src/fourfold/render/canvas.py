"""Draws a diagram's shapes on a ReportLab canvas."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from reportlab.graphics import renderPDF, shapes, svgpath
from reportlab.lib.colors import HexColor
from reportlab.pdfgen.canvas import Canvas

from fourfold.diagram import Picture
from fourfold.diagram.drawing import draw
from fourfold.diagram.shapes import INK, Dots, Drawing, Label, Panel, Shape, Strokes
from fourfold.game import Game
from fourfold.language import ENGLISH
from fourfold.render.fonts import BOLD, load_fonts

_ROUND = 1
_PANEL_EDGE = 4


class Box(NamedTuple):
    """In points. As in PDF, `y` is the bottom and runs upward."""

    x: float
    y: float
    width: float
    height: float

    @property
    def top(self) -> float:
        return self.y + self.height

    def scale_for(self, drawing: Drawing) -> float:
        """The points to a unit at which a drawing just fits."""
        return min(self.width / drawing.width, self.height / drawing.height)


def draw_position(
    canvas: Canvas,
    game: Game,
    box: Box | tuple[float, float, float, float],
    language: str = ENGLISH,
) -> Box:
    """Draw a position in ink, as large as fits, in the middle of `box`. Returns what it covers."""
    box = Box(*box)
    layouts = (draw(Picture.of(game, language), INK, square=square) for square in (False, True))
    drawing = max(layouts, key=box.scale_for)
    scale = box.scale_for(drawing)
    width, height = scale * drawing.width, scale * drawing.height
    covered = Box(box.x + (box.width - width) / 2, box.y + (box.height - height) / 2, width, height)
    paint(canvas, drawing.shapes, covered.x, covered.top, scale)
    return covered


def paint(canvas: Canvas, drawn: Iterable[Shape], left: float, top: float, scale: float) -> None:
    """Paint shapes with their origin at (`left`, `top`), and `scale` points to a unit."""
    load_fonts()
    canvas.saveState()
    canvas.transform(scale, 0, 0, -scale, left, top)
    for shape in drawn:
        _paint(canvas, shape)
    canvas.restoreState()


def _paint(canvas: Canvas, shape: Shape) -> None:
    match shape:
        case Panel(x, y, width, height, radius, fill, edge):
            canvas.setFillColor(HexColor(fill))
            canvas.setStrokeColor(HexColor(edge or fill))
            canvas.setLineWidth(_PANEL_EDGE)
            canvas.roundRect(x, y, width, height, radius, fill=1)
        case Dots(centres, radius, fill):
            canvas.setFillColor(HexColor(fill))
            for x, y in centres:
                canvas.circle(x, y, radius, stroke=0, fill=1)
        case Strokes(origins, path, width, colour):
            for x, y in origins:
                renderPDF.draw(_stroked(path, width, colour), canvas, x, y)
        case Label((x, y), text, size, colour):
            canvas.saveState()
            canvas.transform(1, 0, 0, -1, x, y + size / 3)
            canvas.setFillColor(HexColor(colour))
            canvas.setFont(BOLD, size)
            canvas.drawCentredString(0, 0, text)
            canvas.restoreState()


@cache
def _stroked(path: str, width: int, colour: str) -> shapes.Drawing:
    pen = {"strokeLineCap": _ROUND, "strokeLineJoin": _ROUND, "strokeWidth": width}
    stroke = svgpath.SvgPath(path, fillColor=None, strokeColor=HexColor(colour), **pen)
    return shapes.Drawing(0, 0, stroke)
