"""Pages of puzzles, each with its answers overleaf."""

from collections.abc import Iterator, Sequence

from reportlab.lib.units import mm

from fourfold.diagram.drawing import disc_shapes
from fourfold.diagram.shapes import CELL, INK
from fourfold.language import ENGLISH, joined, sentence, t, tc, translate
from fourfold.notation import read_rules
from fourfold.puzzles import GRADES, Collection, wording
from fourfold.render.canvas import Box, draw_position, paint
from fourfold.render.fonts import REGULAR, showable
from fourfold.render.page import GAP, Document
from fourfold.render.sheet import MAX_TITLE_LENGTH, ONE_AT_A_TIME
from fourfold.rules import Control, Disc, Variant

ACROSS, DOWN = 2, 3
PUZZLES_A_PAGE = ACROSS * DOWN
_GRADES = {
    "easy": tc("a puzzle's grade", "easy"),
    "medium": tc("a puzzle's grade", "medium"),
    "hard": tc("a puzzle's grade", "hard"),
}
_CAPTION = 8 * mm
_ICON = 6 * mm


def puzzle_sheet_pdf(
    collection: Collection,
    numbers: Sequence[int],
    *,
    paper: str = "a4",
    title: str = "",
    answers: bool = True,
    language: str = ENGLISH,
) -> bytes:
    """The easiest come first. Printed on both sides, each page has its answers on the back."""
    variant = read_rules(collection.rules)
    difficulty = {number: collection.puzzle(number).difficulty for number in numbers}
    ordered = sorted(difficulty, key=lambda n: (GRADES.index(collection.grades[n]), difficulty[n]))
    with ONE_AT_A_TIME:
        title = showable(title, "the title", MAX_TITLE_LENGTH) or t(
            "{game} puzzles", game=variant.title
        )
        document = Document(paper, title, language)
        for first in range(0, len(ordered), PUZZLES_A_PAGE):
            page = ordered[first : first + PUZZLES_A_PAGE]
            space = document.new_page(title, _instructions(variant, answers))
            for number, box in zip(page, _boxes(space), strict=False):
                _question(document, collection, number, box)
            if answers:
                space = document.new_page(t("Answers"), _key(variant))
                for number, box in zip(page, _boxes(space), strict=False):
                    _answer(document, collection, number, box)
        return document.finished()


def _instructions(variant: Variant, answers: bool) -> str:
    how = t(
        "Red's discs are dark, and Yellow's are light. "
        "The disc beside a puzzle shows whose turn it is. "
        "To win in 3, win with at most three moves of your own, whatever the other side does. "
        "In a defence, every move but one loses."
    )
    overleaf = t("The answers are overleaf.") if answers else ""
    return joined([sentence(variant.title), variant.summary, how, overleaf])


def _key(variant: Variant) -> str:
    """How moves are written: one example of each control."""
    examples: dict[Control, str] = {}
    for move in variant.moves:
        if move.kind.control is Control.CELL:
            examples[Control.CELL] = (
                t("A cell is named by its layer, column and row")
                if variant.geometry.layers > 1
                else t("A cell is named by its column and row")
            )
        elif move.kind.control is not Control.BUTTON:
            examples.setdefault(
                move.kind.control,
                tc("explains the notation", "{move} is “{label}”", move=move, label=move.label),
            )
    return t("Each board shows the end of the answer. {key}.", key=joined(examples.values(), "; "))


def _boxes(space: Box) -> Iterator[Box]:
    width = (space.width + 2 * GAP) / ACROSS
    height = (space.height + GAP) / DOWN
    for place in range(PUZZLES_A_PAGE):
        row, column = divmod(place, ACROSS)
        bottom = space.top - (row + 1) * height + GAP
        yield Box(space.x + column * width, bottom, width - 2 * GAP, height - GAP)


def _question(document: Document, collection: Collection, number: int, box: Box) -> None:
    rest = _caption(document, collection, number, box)
    draw_position(document.canvas, collection.puzzle(number).game(), rest, document.language)


def _answer(document: Document, collection: Collection, number: int, box: Box) -> None:
    puzzle, rest = collection.puzzle(number), _caption(document, collection, number, box)
    words = joined([wording.written_answer(puzzle), wording.conclusion(puzzle)])
    used = max(document.text([words], rest), 14 * mm)
    game = puzzle.game()
    game.extend(puzzle.answer())
    draw_position(
        document.canvas, game, rest._replace(height=rest.height - used), document.language
    )


def _caption(document: Document, collection: Collection, number: int, box: Box) -> Box:
    """Returns the space under it."""
    puzzle, canvas = collection.puzzle(number), document.canvas
    middle = box.top - _ICON / 2
    disc = disc_shapes(read_rules(puzzle.rules), [((CELL // 2, 0), Disc(puzzle.solver))], INK)
    paint(canvas, disc, box.x, middle, _ICON / CELL)
    document.line(wording.title(puzzle), box.x + _ICON + 4, middle - 4, 0.6 * box.width, 11, True)
    canvas.setFont(REGULAR, 9)
    tag = t("No. {number}, {grade}", number=number, grade=_GRADES[collection.grades[number]])
    canvas.drawRightString(box.x + box.width, middle - 4, translate(tag, document.language))
    return box._replace(height=box.height - _CAPTION)
