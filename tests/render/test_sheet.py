import io
import subprocess
from unicodedata import normalize

import pytest
from PIL import Image, ImageChops
from reportlab.pdfgen.canvas import Canvas

from fourfold import FourfoldError, Game, Player
from fourfold.notation import read_rules
from fourfold.render import counters, draw_position, sheet, sheet_pdf
from fourfold.render.counters import SIDE, SPARE, counters_needed
from tests.games import NAMES, playing
from tests.programs import need_program

ODD_SIZES = ["standard,size=4x4", "power-up,size=4x12", "rowtris,size=12x9,line=6"]
ODD_SIZES += ["spider,size=10x11", "five-in-a-row,size=12x4,sides=filled"]


def pages_of(pdf):
    command = [need_program("pdftotext"), "-raw", "-", "-"]
    text = subprocess.run(command, input=pdf, capture_output=True, check=True).stdout.decode()
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


def picture_of(pdf, page):
    command = [need_program("pdftoppm"), "-r", "25.4", "-f", str(page), "-l", str(page), "-"]
    shown = subprocess.run(command, input=pdf, capture_output=True, check=True).stdout
    return Image.open(io.BytesIO(shown))


@pytest.mark.parametrize(
    ("rules", "paper"), [*((r, "a4") for r in NAMES), *((r, "letter") for r in ODD_SIZES)]
)
def test_a_sheet_has_its_rules_and_counters_in_grey_within_the_margins(rules, paper, monkeypatch):
    scales, cut_out = [], []
    paint_board, paint_counters = sheet.paint, counters.paint
    draw_discs = counters.disc_shapes

    def note_board(canvas, shapes, left, top, scale):
        if canvas.getPageNumber() == 1:
            scales[:] = [scale]  # the board is painted last
        paint_board(canvas, shapes, left, top, scale)

    def note_counters(canvas, shapes, left, top, scale):
        scales.append(scale)
        paint_counters(canvas, shapes, left, top, scale)

    def note_discs(variant, placed, palette):
        placed = list(placed)
        cut_out.extend(disc for _, disc in placed)
        return draw_discs(variant, placed, palette)

    monkeypatch.setattr(sheet, "paint", note_board)
    monkeypatch.setattr(counters, "paint", note_counters)
    monkeypatch.setattr(counters, "disc_shapes", note_discs)
    variant, pdf = read_rules(rules), sheet_pdf(rules, paper=paper)

    pages = pages_of(pdf)
    assert len(pages) == (2 if variant.why_counters else 3)
    assert variant.why_counters in pages[0]
    assert all(p.text in pages[0] for p in variant.manual() if not p.fine_print)
    assert scales == pytest.approx([scales[0]] * 3)
    assert scales[0] * SIDE / 72 * 25.4 > 11  # millimetres
    for player in Player:
        kinds = [disc.kind for disc in cut_out if disc.owner is player]
        tray = [d.kind.name for d in variant.tray(variant.start()) if d.player is player]
        assert kinds.count(None) >= counters_needed(variant) + SPARE
        assert [kind for kind in kinds if kind] == tray
    for page in range(1, len(pages) + 1):
        picture = picture_of(pdf, page)  # a pixel to the millimetre
        assert picture.size == pytest.approx((210, 297) if paper == "a4" else (216, 279), abs=1)
        assert len({band.tobytes() for band in picture.split()}) == 1
        left, top, right, bottom = ImageChops.invert(picture).getbbox()
        assert min(left, top, picture.width - right, picture.height - bottom) >= 7


@pytest.mark.parametrize("rules", [*NAMES, "pop-out,size=4x4,line=3", "rowtris,size=4x4"])
def test_no_game_runs_out_of_counters(rules):
    needed = counters_needed(read_rules(rules))
    states = (game.state for seed in range(20) for game in playing(rules, seed))
    assert max(max(s.own.bit_count(), s.other.bit_count()) for s in states) <= needed


@pytest.mark.parametrize(
    ("rules", "needed"),
    [("standard", 21), ("pop-ten", 21), ("pop-out", 36), ("five-in-a-row,sides=filled", 21)],
)
def test_a_player_needs_more_than_half_only_where_discs_leave(rules, needed):
    assert counters_needed(read_rules(rules)) == needed


def test_polish_greek_and_cyrillic_are_shown_and_markup_is_text():
    title = "Zażółć <b>gęślą</b> & (jaźń)"
    pages = pages_of(
        sheet_pdf("pop-out", title=title, first=normalize("NFD", "Ωμέγα"), second=" Дарья\nЇ ")
    )
    assert title in pages[0]
    assert all("Ωμέγα" in page and "Дарья Ї" in page for page in pages)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"title": "Go 四目並べ 四"}, 'the title .* lacks: "四目並べ"'),
        ({"second": "a\0\u202e"}, r'second player.s name .* lacks: "\\x00\\u202e"'),
        ({"first": "x" * 41}, "at most 40"),
        ({"paper": "a3"}, 'a4 or letter, not "a3"'),
    ],
)
def test_what_cannot_be_printed_is_named(arguments, cause):
    with pytest.raises(FourfoldError, match=cause):
        sheet_pdf("standard", **arguments)


@pytest.mark.parametrize("rules", NAMES)
def test_a_position_is_drawn_inside_its_box(rules):
    stream = io.BytesIO()
    canvas = Canvas(stream, (720, 720))
    game = Game(rules, read_rules(rules).showcase)
    x, y, width, height = draw_position(canvas, game, (72, 144, 360, 288))
    canvas.save()
    assert (x + width / 2, y + height / 2) == pytest.approx((252, 288))
    assert max(width / 360, height / 288) == pytest.approx(1)
    inked = ImageChops.invert(picture_of(stream.getvalue(), 1)).getbbox()
    expected = (x, 720 - y - height, x + width, 720 - y)
    assert inked == pytest.approx([points / 72 * 25.4 for points in expected], abs=2)
