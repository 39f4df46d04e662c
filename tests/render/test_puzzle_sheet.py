import pytest
from PIL import ImageChops

from fourfold import FourfoldError
from fourfold.puzzles import shipped, wording
from fourfold.render.puzzle_sheet import puzzle_sheet_pdf
from tests.games import NAMES
from tests.render.test_sheet import pages_of, picture_of


@pytest.mark.parametrize("name", NAMES)
def test_the_answers_are_overleaf_and_within_the_margins(name):
    collection = shipped(name)
    numbers = collection.following(1, 7, "hard")
    pdf = puzzle_sheet_pdf(collection, numbers, paper="letter")
    pages = pages_of(pdf)
    assert len(pages) == 4
    for number in numbers:
        puzzle, tag = collection.puzzle(number), f"No. {number}, hard"
        front, back = (page for page in pages if tag in page)
        assert pages.index(front) % 2 == 0
        assert pages.index(back) == pages.index(front) + 1
        assert wording.title(puzzle) in front
        assert wording.written_answer(puzzle) in back
        assert wording.written_answer(puzzle) not in front
    picture = picture_of(pdf, 2).convert("L")  # a pixel a millimetre
    left, top, right, bottom = ImageChops.invert(picture).getbbox()
    assert min(left, top, picture.width - right, picture.height - bottom) >= 7


def test_a_classs_copy_has_no_answers_and_says_which_discs_are_red():
    (page,) = pages_of(puzzle_sheet_pdf(shipped("anti"), [1], answers=False))
    assert "Red's discs are dark" in page
    assert "answers" not in page.lower()


def test_a_title_is_printed_or_its_missing_letters_are_named():
    assert "Łamigłówki" in pages_of(puzzle_sheet_pdf(shipped("anti"), [1], title="Łamigłówki"))[0]
    with pytest.raises(FourfoldError, match="lacks"):
        puzzle_sheet_pdf(shipped("anti"), [1], title="四目")
