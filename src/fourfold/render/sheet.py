"""The printable sheet: a board with the rules, counters, and small boards for a pencil."""

import threading
from dataclasses import replace
from itertools import product

from reportlab.lib.units import mm

from fourfold.diagram import Picture
from fourfold.diagram.drawing import disc_shapes, draw
from fourfold.diagram.shapes import CELL, INK, Dots, Drawing
from fourfold.game import Game
from fourfold.language import ENGLISH, joined, sentence, t, translate
from fourfold.render.canvas import Box, paint
from fourfold.render.counters import counter_page, fitting_scale
from fourfold.render.fonts import showable
from fourfold.render.page import GAP, Document
from fourfold.rules import Disc, Player, Variant

MAX_TITLE_LENGTH = 80
MAX_NAME_LENGTH = 40

_SEATS = {Player.FIRST: t("First player"), Player.SECOND: t("Second player")}
# Translators: on paper, these take the place of "Red" and "Yellow" at the start of a sentence.
_SUBJECTS = {Player.FIRST: t("The first player"), Player.SECOND: t("The second player")}
_LARGEST_CELL, _PENCIL_CELL = 25 * mm, 6 * mm
_NARROWEST_RULES = 62 * mm
_SEAT = 8 * mm  # the height of a row that names the players
_ICON = _SEAT / CELL * 0.9
# ReportLab reads a font through one file position, which all documents share.
ONE_AT_A_TIME = threading.Lock()


def sheet_pdf(
    rules: str | Variant,
    *,
    paper: str = "a4",
    title: str = "",
    first: str = "",
    second: str = "",
    start: str | None = None,
    language: str = ENGLISH,
) -> bytes:
    """The sheet for any game and size. `first` and `second` are the players' names.

    With `start`, the boards show that position.
    """
    game = Game(rules, start=start)
    variant = game.variant
    with ONE_AT_A_TIME:
        title = showable(title, "the title", MAX_TITLE_LENGTH)
        names = {
            player: showable(name, f"the {player} player's name", MAX_NAME_LENGTH) or _SEATS[player]
            for player, name in zip(Player, (first, second), strict=True)
        }
        document = Document(paper, title or variant.title, language)
        # Paper doesn't follow the game, so it shows nothing that holds only at the start.
        picture = replace(Picture.of(game, document.language), marks={}, counters=[], tray=[])
        # Where discs leave the board, counters must stand for those of the start too.
        movable = game.start and variant.why_counters
        board = replace(picture, discs={}, lines=[]) if movable else picture
        space = document.new_page(title or variant.title, _subtitle(variant, named=bool(title)))
        space = _seats(document, variant, names, space)
        scale = _board_and_rules(document, game, draw(picture, INK, square=True), space)
        if movable:
            _empty_board(document, draw(board, INK, square=True), scale)
        counter_page(document, variant, names, scale)
        if not variant.why_counters:
            _pencil_page(document, variant, draw(picture, INK))
        return document.finished()


def _subtitle(variant: Variant, named: bool) -> str:
    options = joined(variant.describe_options(), ", ")
    parts = {"game": variant.title, "options": options, "summary": variant.summary}
    if options:
        return t("{game} ({options}): {summary}", **parts)
    return t("{game}: {summary}", **parts) if named else variant.summary


def _seats(document: Document, variant: Variant, names: dict[Player, str], space: Box) -> Box:
    """Each player's disc and name, with their tallies and tray. Returns the space left."""
    canvas, start, half = document.canvas, variant.start(), space.width / 2
    bottom = space.top
    for side, player in enumerate(Player):
        x, y = space.x + side * half, space.top - _SEAT / 2
        paint(canvas, disc_shapes(variant, [((CELL // 2, 0), Disc(player))], INK), x, y, _ICON)
        document.line(names[player], x + _SEAT + 3, y - 4, half - 2 * _SEAT, 12, bold=True)
        for counter in (c for c in variant.counters(start) if c.player is player):
            y -= _SEAT
            document.line(counter.label, x + 2, y - 3.5, 2 * _SEAT - 4)
            boxes = [(CELL * place, 0) for place in range(counter.goal)]
            tally = [Dots(boxes, 36, INK.label), Dots(boxes, 32, INK.hole)]
            paint(
                canvas, tally, x + 2 * _SEAT, y, min(_ICON, (half - 2 * _SEAT) / CELL / len(boxes))
            )
        for place, held in enumerate(d for d in variant.tray(start) if d.player is player):
            left, top = x + place % 4 * half / 4, y - _SEAT * (1 + place // 4)
            disc = [((CELL // 2, 0), Disc(player, held.kind.name))]
            paint(canvas, disc_shapes(variant, disc, INK), left, top, _ICON)
            document.line(held.kind.title, left + _SEAT, top - 3, half / 4 - _SEAT, 9)
            bottom = min(bottom, top)
        bottom = min(bottom, y)
    return space._replace(height=bottom - _SEAT / 2 - GAP - space.y)


def _board_and_rules(document: Document, game: Game, board: Drawing, space: Box) -> float:
    """The rules go under the board or beside it, whichever leaves it larger. Returns its scale."""
    variant = game.variant
    rules = [_start_in_words(game, document.language)] if game.start else []
    rules += [
        joined([passage.text, t("(House rule.)") if passage.house else ""])
        for passage in variant.manual()
        if not passage.fine_print
    ]
    if variant.why_counters:
        rules.append(joined([t("This game needs counters, not a pencil."), variant.why_counters]))
    above = space._replace(height=space.height - document.list_height(rules, space.width) - GAP)
    beside = space._replace(width=space.width - _NARROWEST_RULES - GAP)
    scales = [min(box.scale_for(board), _LARGEST_CELL / CELL) for box in (above, beside)]
    scale = fitting_scale(variant, max(scales), document.frame)
    width, height = scale * board.width, scale * board.height
    if scale <= scales[0]:
        left = space.x + (space.width - width) / 2
        rest = space._replace(height=space.height - height - GAP)
    else:
        left = space.x
        rest = space._replace(x=space.x + width + GAP, width=space.width - width - GAP)
    paint(document.canvas, board.shapes, left, space.top, scale)
    document.text(rules, rest, listed=True)
    return scale


def _start_in_words(game: Game, language: str) -> str:
    held = []
    for fact in game.variant.remembered():
        if (value := fact.of(game.state)) != fact.default:
            said = t("{option}: {choice}", option=fact.label, choice=fact.values[value])
            held.append(sentence(said.worded(f"{fact.label}: {fact.values[value].lower()}")))
    words = translate(joined([t("Begin from the position shown."), game.status(), *held]), language)
    for player, subject in _SUBJECTS.items():  # the sheet has no colours
        words = words.replace(translate(player.colour, language), translate(subject, language))
    return words


def _empty_board(document: Document, board: Drawing, scale: float) -> None:
    space = document.new_page(
        t("The board"), t("Lay out the position here with counters, and play on.")
    )
    left = space.x + (space.width - scale * board.width) / 2
    paint(document.canvas, board.shapes, left, space.top, scale)


def _pencil_page(document: Document, variant: Variant, board: Drawing) -> None:
    note = t("The first player shades a cell for each disc, and the second draws a diamond in it.")
    space = document.new_page(t("{game} with a pencil", game=variant.title), note)
    across, down = (
        max(1, int((room + GAP) / (_PENCIL_CELL / CELL * extent + GAP)))
        for room, extent in ((space.width, board.width), (space.height, board.height))
    )
    step_x, step_y = (space.width + GAP) / across, (space.height + GAP) / down
    scale = Box(0, 0, step_x - GAP, step_y - GAP).scale_for(board)
    inset = (step_x - GAP - scale * board.width) / 2
    for column, row in product(range(across), range(down)):
        left, top = space.x + inset + column * step_x, space.top - row * step_y
        paint(document.canvas, board.shapes, left, top, scale)
