"""A standalone SVG.

It has no ids and no styles, so several can stand in one page under a strict content policy.
"""

from html import escape

from fourfold.diagram.drawing import draw
from fourfold.diagram.picture import Picture
from fourfold.diagram.shapes import Dots, Label, Panel, Shape, Strokes
from fourfold.language import joined, t
from fourfold.rules import Player

_UNITS_A_PIXEL, _COMPACT_UNITS_A_PIXEL = 2.5, 8


def as_svg(picture: Picture, *, compact: bool = False, title: str | None = None) -> str:
    """`compact` is for thumbnails. `title` is what a screen reader says, by default the status."""
    width, height, shapes = draw(picture, compact=compact)
    scale = _COMPACT_UNITS_A_PIXEL if compact else _UNITS_A_PIXEL
    if title is None:
        title = picture.say(
            joined([picture.variant.title, "" if compact else picture.status], ". ")
        )
    title = "".join(c if c.isprintable() else " " for c in title)  # XML has no control codes
    font = ' font-family="system-ui,sans-serif" font-weight="600" text-anchor="middle"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{width / scale:.0f}" height="{height / scale:.0f}" role="img" fill="none" '
        f'stroke-linecap="round" stroke-linejoin="round"{"" if compact else font}>'
        f"<title>{escape(title)}</title>{'' if compact else _description(picture)}"
        f"{''.join(map(_element, shapes))}</svg>"
    )


def _description(picture: Picture) -> str:
    cells = picture.variant.geometry.cells
    sentences = []
    for player in Player:
        held = [cells[c].name for c, disc in sorted(picture.discs.items()) if disc.owner is player]
        sentences.append(
            f"{picture.say(player.colour)}: {', '.join(held)}."
            if held
            else t("{player}: no discs.", player=player.colour)
        )
    return f"<desc>{escape(picture.say(joined(sentences)))}</desc>"


def _element(shape: Shape) -> str:
    match shape:
        case Panel(x, y, width, height, radius, fill):
            box = f'x="{x}" y="{y}" width="{width}" height="{height}"'
            return f'<rect {box} rx="{radius}" fill="{fill}"/>'
        case Dots(centres, radius, fill) if centres:
            # A stroke of no length with round ends is a dot, at a quarter of a <circle>'s bytes.
            steps = zip([(0, 0), *centres], centres, strict=False)
            path = "".join(f"m{x - x0} {y - y0}h0" for (x0, y0), (x, y) in steps)
            return (
                f'<path d="{path.replace(" -", "-")}" stroke="{fill}" stroke-width="{2 * radius}"/>'
            )
        case Strokes(origins, path, width, colour) if origins:
            pen = f'stroke="{colour}" stroke-width="{width}"'
            if path.islower():  # all relative, so it can follow a move
                return f'<path d="{"".join(f"M{x} {y}{path}" for x, y in origins)}" {pen}/>'
            return "".join(
                f'<path transform="translate({x} {y})" d="{escape(path)}" {pen}/>'
                for x, y in origins
            )
        case Label((x, y), text, size, colour):
            place = f'x="{x}" y="{y + size // 3}"'
            return f'<text {place} font-size="{size}" fill="{colour}">{escape(text)}</text>'
    return ""
