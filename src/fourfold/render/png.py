"""Draws a diagram's shapes as a PNG, for mail and messengers, which show no SVG."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont
from reportlab.graphics.svgpath import SvgPath

from fourfold.diagram import Picture
from fourfold.diagram.drawing import draw
from fourfold.diagram.shapes import Dots, Drawing, Label, Panel, Shape, Strokes
from fourfold.game import Game
from fourfold.language import ENGLISH

_MOVE, _LINE, _CURVE, _CLOSE = range(4)  # ReportLab's operators
_CURVE_STEPS = 6
_PAGE = "#f5f3ee"

_Point = tuple[float, float]


def position_png(game: Game, size: tuple[int, int], language: str = ENGLISH) -> bytes:
    """The position, as large as fits, in the middle of a picture of that many pixels."""
    return drawing_png(draw(Picture.of(game, language)), size, _PAGE, margin=0.04)


def drawing_png(drawing: Drawing, size: tuple[int, int], background: str, margin: float) -> bytes:
    """`margin` is the share of the picture that stays free on each side."""
    # Pillow draws with hard edges, so it draws at a pixel to a unit, which is large, and shrinks.
    image = Image.new("RGB", (drawing.width, drawing.height), background)
    for shape in drawing.shapes:
        _paint(ImageDraw.Draw(image), shape)
    scale = (1 - 2 * margin) * min(size[0] / image.width, size[1] / image.height)
    fitted = image.resize((round(scale * image.width), round(scale * image.height)))
    page = Image.new("RGB", size, background)
    page.paste(fitted, ((page.width - fitted.width) // 2, (page.height - fitted.height) // 2))
    file = BytesIO()
    page.save(file, "PNG")
    return file.getvalue()


def _paint(pen: ImageDraw.ImageDraw, shape: Shape) -> None:
    match shape:
        case Panel(x, y, width, height, radius, fill):
            pen.rounded_rectangle((x, y, x + width - 1, y + height - 1), radius, fill)
        case Dots(centres, radius, fill):
            for centre in centres:
                pen.circle(centre, radius, fill)
        case Strokes(origins, path, width, colour):
            for left, top in origins:
                for line in _polylines(path):
                    points = [(left + x, top + y) for x, y in line]
                    pen.line(points, colour, width)
                    for point in points:
                        pen.circle(point, (width - 1) / 2, colour)
        case Label(centre, text, size, colour):
            pen.text(centre, text, colour, _font(size), anchor="mm")


def _polylines(path: str) -> list[list[_Point]]:
    parsed = SvgPath(path, fillColor=None)
    points = iter(zip(parsed.points[::2], parsed.points[1::2], strict=True))
    lines: list[list[_Point]] = []
    for operator in parsed.operators:
        if operator == _MOVE:
            lines.append([next(points)])
        elif operator == _CURVE:
            lines[-1] += _curve(lines[-1][-1], next(points), next(points), next(points))
        else:
            lines[-1].append(lines[-1][0] if operator == _CLOSE else next(points))
    return lines


def _curve(*controls: _Point) -> Iterator[_Point]:
    """Points along a cubic Bézier curve, after its first."""
    for step in range(1, _CURVE_STEPS + 1):
        t = step / _CURVE_STEPS
        weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3)
        x, y = (sum(w * c[axis] for w, c in zip(weights, controls, strict=True)) for axis in (0, 1))
        yield x, y


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(files("font_roboto") / "files" / "Roboto-Bold.ttf"), size)
