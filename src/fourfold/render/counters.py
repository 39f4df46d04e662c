"""The page of counters to cut out."""

from math import ceil

from reportlab.lib.units import mm

from fourfold.diagram.drawing import disc_shapes
from fourfold.diagram.shapes import INK
from fourfold.language import t, tc
from fourfold.render.canvas import Box, paint
from fourfold.render.page import GAP, Document
from fourfold.rules import Disc, Player, Variant

SPARE = 2
SIDE = 92  # of a counter's square, in units; a cell is 100
_HEADING, _CAPTION = 22 * mm, 6 * mm
_NOTE = t(
    "Print this at the same scale as the board, and cut along the dotted lines. "
    "There are some to spare."
)


def counters_needed(variant: Variant) -> int:
    """The most plain discs that one player can have put on the board at once."""
    geometry, start = variant.geometry, variant.start()
    if not variant.why_counters or variant.in_setup(start):
        return ceil((len(geometry.cells) - start.occupied().bit_count()) / 2)
    # Where discs leave, one side may get far ahead. But until the disc that makes a line, every
    # run of `line` cells in a row, and in a column, has a cell that isn't theirs.
    width, height, line = geometry.width, geometry.height, geometry.line
    gaps = geometry.layers * max(height * (width // line), width * (height // line))
    return len(geometry.cells) - gaps + 1


def fitting_scale(variant: Variant, scale: float, frame: Box) -> float:
    """`scale`, or a little less if the counters would otherwise spill onto a second page."""
    while True:
        side = SIDE * scale
        across = int(frame.width // side)
        rows = sum(len(_discs(variant, player, across)) // across for player in Player)
        if _HEADING + 2 * _CAPTION + GAP + rows * side <= frame.height:
            return scale
        scale *= 0.99


def counter_page(
    document: Document, variant: Variant, names: dict[Player, str], scale: float
) -> None:
    """`scale` is the board's, so that the counters fit its cells."""
    space, side = document.new_page(tc("discs of paper", "Counters"), _NOTE), SIDE * scale
    across, top = int(space.width // side), space.top
    for player in Player:
        discs = _discs(variant, player, across)
        document.line(names[player], space.x, top - 10, space.width, 11, bold=True)
        height = side * len(discs) / across
        box = Box(space.x, top - _CAPTION - height, side * across, height)
        _block(document, variant, discs, box, across)
        top = box.y - GAP


def _discs(variant: Variant, player: Player, across: int) -> list[Disc]:
    """One player's counters, in whole rows."""
    tray = [Disc(player, d.kind.name) for d in variant.tray(variant.start()) if d.player is player]
    total = across * ceil((len(tray) + counters_needed(variant) + SPARE) / across)
    return tray + [Disc(player)] * (total - len(tray))


def _block(document: Document, variant: Variant, discs: list[Disc], box: Box, across: int) -> None:
    canvas, side = document.canvas, box.width / across
    placed = (
        ((place % across * SIDE + SIDE // 2, place // across * SIDE + SIDE // 2), disc)
        for place, disc in enumerate(discs)
    )
    paint(canvas, disc_shapes(variant, placed, INK), box.x, box.top, side / SIDE)
    canvas.saveState()
    canvas.setLineWidth(0.4)
    canvas.setDash(1, 2)
    canvas.grid(
        [box.x + side * column for column in range(across + 1)],
        [box.y + side * row for row in range(len(discs) // across + 1)],
    )
    canvas.restoreState()
