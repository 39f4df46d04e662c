"""Pages of puzzles, each with its answers overleaf."""

from collections.abc import Iterator, Sequence

from reportlab.lib.units import mm

from fourfold.diagram.drawing import disc_shapes
from fourfold.diagram.shapes import CELL, INK
from fourfold.notation import read_rules
from fourfold.puzzles import GRADES, Collection, wording
from fourfold.render.canvas import Box, draw_position, paint
from fourfold.render.fonts import REGULAR, showable
from fourfold.render.page import GAP, Document
from fourfold.render.sheet import MAX_TITLE_LENGTH, ONE_AT_A_TIME
from fourfold.rules import Control, Disc, Variant

ACROSS, DOWN = 2, 3
PUZZLES_A_PAGE = ACROSS * DOWN
_CAPTION = 8 * mm
_ICON = 6 * mm


def puzzle_sheet_pdf(
    collection: Collection,
    numbers: Sequence[int],
    *,
    paper: str = "a4",
    title: str = "",
    answers: bool = True,
) -> bytes:
    """The easiest come first. Printed on both sides, each page has its answers on the back."""
    variant = read_rules(collection.rules)
    difficulty = {number: collection.puzzle(number).difficulty for number in numbers}
    ordered = sorted(difficulty, key=lambda n: (GRADES.index(collection.grades[n]), difficulty[n]))
    with ONE_AT_A_TIME:
        title = showable(title, "the title", MAX_TITLE_LENGTH) or f"{variant.title} puzzles"
        document = Document(paper, title)
        for first in range(0, len(ordered), PUZZLES_A_PAGE):
            page = ordered[first : first + PUZZLES_A_PAGE]
            space = document.new_page(title, _instructions(variant, answers))
            for number, box in zip(page, _boxes(space), strict=False):
                _question(document, collection, number, box)
            if answers:
                space = document.new_page("Answers", _key(variant))
                for number, box in zip(page, _boxes(space), strict=False):
                    _answer(document, collection, number, box)
        return document.finished()


def _instructions(variant: Variant, answers: bool) -> str:
    return (
        f"{variant.title}. {variant.summary} Red's discs are dark, and Yellow's are light. "
        "The disc beside a puzzle shows whose turn it is. "
        "To win in 3, win with at most three moves of your own, whatever the other side does. "
        "In a defence, every move but one loses."
    ) + (" The answers are overleaf." if answers else "")


def _key(variant: Variant) -> str:
    """How moves are written: one example of each control."""
    examples: dict[Control, str] = {}
    for move in variant.moves:
        if move.kind.control is Control.CELL:
            layer = "layer, " if variant.geometry.layers > 1 else ""
            examples[Control.CELL] = f"A cell is named by its {layer}column and row"
        elif move.kind.control is not Control.BUTTON:
            examples.setdefault(move.kind.control, f"{move} is “{move.label}”")
    return f"Each board shows the end of the answer. {'; '.join(examples.values())}."


def _boxes(space: Box) -> Iterator[Box]:
    width = (space.width + 2 * GAP) / ACROSS
    height = (space.height + GAP) / DOWN
    for place in range(PUZZLES_A_PAGE):
        row, column = divmod(place, ACROSS)
        bottom = space.top - (row + 1) * height + GAP
        yield Box(space.x + column * width, bottom, width - 2 * GAP, height - GAP)


def _question(document: Document, collection: Collection, number: int, box: Box) -> None:
    rest = _caption(document, collection, number, box)
    draw_position(document.canvas, collection.puzzle(number).game(), rest)


def _answer(document: Document, collection: Collection, number: int, box: Box) -> None:
    puzzle, rest = collection.puzzle(number), _caption(document, collection, number, box)
    words = f"{wording.written_answer(puzzle)} {wording.conclusion(puzzle)}"
    used = max(document.text([words], rest), 14 * mm)
    game = puzzle.game()
    game.extend(puzzle.answer())
    draw_position(document.canvas, game, rest._replace(height=rest.height - used))


def _caption(document: Document, collection: Collection, number: int, box: Box) -> Box:
    """Returns the space under it."""
    puzzle, canvas = collection.puzzle(number), document.canvas
    middle = box.top - _ICON / 2
    disc = disc_shapes(read_rules(puzzle.rules), [((CELL // 2, 0), Disc(puzzle.solver))], INK)
    paint(canvas, disc, box.x, middle, _ICON / CELL)
    document.line(wording.title(puzzle), box.x + _ICON + 4, middle - 4, 0.6 * box.width, 11, True)
    canvas.setFont(REGULAR, 9)
    tag = f"No. {number}, {collection.grades[number]}"
    canvas.drawRightString(box.x + box.width, middle - 4, tag)
    return box._replace(height=box.height - _CAPTION)
