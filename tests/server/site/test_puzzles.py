"""The puzzles page, on a server that has no engine."""

from datetime import date
from urllib.parse import parse_qs, urlsplit

import httpx
import pytest
from playwright.sync_api import expect

from fourfold.puzzles import shipped, wording
from tests.puzzles.finding import find_puzzle, first_moves, own_moves
from tests.render.test_sheet import pages_of
from tests.server.site.visitor import PHONE


def open_puzzle(visit, rules, wanted, **options):
    number, puzzle = find_puzzle(rules, wanted)
    visitor = visit(f"/puzzles/{rules}/{number}", **options)
    visitor.sees("#headline", wording.title(puzzle))
    return visitor, puzzle, number


def result_of(visitor, number):
    visitor.press("See all")
    label = visitor.page.locator("#tiles button").get_by_text(str(number), exact=True)
    return label.get_attribute("aria-label")


def test_the_daily_puzzle_is_that_of_the_visitors_own_date(visit):
    def prepare(page):
        page.clock.set_fixed_time("2027-03-01T20:00:00Z")

    visitor = visit("/puzzles", prepare=prepare, timezone_id="Pacific/Auckland")
    collection = shipped("pop-out")
    number = collection.daily(date(2027, 3, 2))
    visitor.sees("#puzzle-name", "Today's puzzle")
    visitor.press("Link to this puzzle")
    assert visitor.page.input_value("#share-body input").endswith(f"/puzzles/pop-out/{number}")
    visitor.press("Close")
    visitor.page.clock.set_fixed_time("2027-03-02T20:00:00Z")
    visitor.press("Today's puzzle")
    tomorrows = collection.daily(date(2027, 3, 3))
    expect(visitor.page).to_have_url(f"{visitor.url}/puzzles/pop-out/{tomorrows}")
    visitor.sees("#puzzle-name", "Today's puzzle")


def test_a_seen_answer_stays_seen(visit):
    visitor, puzzle, number = open_puzzle(visit, "standard", lambda p: first_moves(p, "loses"))
    visitor.press("Show the answer")
    visitor.sees("#headline", "The answer")
    visitor.press("Start this one again")
    visitor.play(next(iter(first_moves(puzzle, "loses"))))
    visitor.sees("#headline", "That loses")
    assert result_of(visitor, number) == f"Puzzle {number}, answer seen"


def test_a_puzzle_with_two_answers_is_solved_on_a_phone_by_the_second(visit):
    visitor, puzzle, number = open_puzzle(
        visit, "pop-out", lambda p: p.length == 2 and len(p.right_moves()) == 2, **PHONE
    )
    assert visitor.accessibility_faults() == []
    second = puzzle.right_moves()[1]
    played = " ".join([second, *puzzle.steps[""][second].reply])
    visitor.play(second, puzzle.right_moves(played)[-1])
    visitor.sees("#headline", "Solved")
    assert visitor.moves()[:2] == played.split()
    assert not visitor.overflows()
    link = urlsplit(visitor.page.get_by_role("link", name="Analyse").get_attribute("href"))
    assert (link.path, parse_qs(link.query)["moves"]) == ("/analysis", [puzzle.moves])
    visitor.page.reload()
    visitor.sees("#tally", "1 of 320 solved")
    assert result_of(visitor, number) == f"Puzzle {number}, solved first time"
    assert visitor.accessibility_faults() == []


def test_a_wrong_move_is_refuted_and_the_defence_is_then_found_by_keyboard(visit):
    visitor, puzzle, number = open_puzzle(
        visit,
        "pop-out",
        lambda p: p.goal == "defend" and p.length == 2,
        color_scheme="dark",
    )
    wrong, judgement = max(first_moves(puzzle, "loses").items(), key=lambda item: item[1].moves)
    visitor.type(wrong)
    visitor.sees("#words", f"{puzzle.solver.opponent.colour} then wins in 2 moves")
    assert visitor.moves() == [wrong, *judgement.reply]
    assert "That loses" in visitor.announcements()[-1]
    assert visitor.accessibility_faults() == []
    visitor.page.keyboard.press("ArrowLeft")
    visitor.sees_plies(len(puzzle.game().moves) + len(judgement.reply))
    expect(visitor.page.locator("#retry")).to_be_focused()
    visitor.page.keyboard.press("Enter")
    visitor.type(*puzzle.answer())
    visitor.sees("#words", f"can't force a win within {puzzle.horizon}")
    expect(visitor.page.locator("#next")).to_be_focused()
    assert result_of(visitor, number) == f"Puzzle {number}, solved"


def test_a_slower_win_is_not_counted_as_a_mistake(visit):
    visitor, puzzle, number = open_puzzle(
        visit, "standard", lambda p: p.length == 2 and first_moves(p, "slower")
    )
    visitor.play(next(iter(first_moves(puzzle, "slower"))))
    visitor.sees("#headline", "There is a faster win")
    visitor.press("Try again")
    visitor.play(*own_moves(puzzle, puzzle.answer()))
    visitor.sees("#headline", "Solved")
    assert result_of(visitor, number) == f"Puzzle {number}, solved first time"


@pytest.mark.parametrize(
    ("rules", "wanted"),
    [
        ("power-up", lambda p: (p.goal, p.length, p.theme) == ("win", 3, "bomb")),
        ("pop-ten", lambda p: (p.goal, p.length) == ("win", 3)),
        ("qubic", lambda p: (p.goal, p.length) == ("win", 2)),
        ("anti", lambda p: (p.goal, p.length) == ("win", 2)),
    ],
)
def test_turns_of_several_plies_cells_and_a_losing_line_all_work(visit, rules, wanted):
    visitor, puzzle, _ = open_puzzle(visit, rules, wanted, **PHONE)
    visitor.play(*own_moves(puzzle, puzzle.answer()))
    visitor.sees("#headline", "Solved")
    assert visitor.moves() == puzzle.answer()
    assert not visitor.overflows()


def test_the_answer_is_shown_and_the_next_puzzle_keeps_to_the_grade(visit):
    visitor, puzzle, number = open_puzzle(
        visit, "anti", lambda p: p.goal == "win" and p.length == 2
    )
    visitor.press("Show the answer")
    visitor.sees("#headline", "The answer")
    assert visitor.moves() == puzzle.answer()
    visitor.sees("#tally", "0 of 100 solved")
    first, second = shipped("anti").following(number, 2, "hard")
    visitor.page.get_by_label("More puzzles").get_by_label("Hard").check()
    expect(visitor.page).to_have_url(f"{visitor.url}/puzzles/anti/{first}")
    visitor.press("Next puzzle")
    expect(visitor.page).to_have_url(f"{visitor.url}/puzzles/anti/{second}")
    visitor.page.go_back()
    visitor.sees_plies(len(shipped("anti").puzzle(first).game().moves))
    visitor.click("#rules-button")
    visitor.follow("Qubic")
    visitor.sees("#game-title", "Qubic")


def test_a_lost_request_takes_the_move_back_and_blocked_storage_is_told(visit):
    def prepare(page):
        page.add_init_script("Storage.prototype.setItem = () => { throw new Error('blocked') }")

    visitor, puzzle, _ = open_puzzle(
        visit, "pop-out", lambda p: p.goal == "defend", prepare=prepare
    )
    visitor.awaits_turn()
    discs = visitor.discs()
    visitor.page.route("**/attempt?*", lambda route: route.abort(), times=1)
    visitor.play(*puzzle.answer())
    visitor.sees("#notice", "can't be reached")
    visitor.awaits_turn()
    assert visitor.discs() == discs
    visitor.play(*puzzle.answer())
    visitor.sees("#tally", "1 of 320 solved")
    expect(visitor.page.locator("#forgetful")).to_be_visible()


def test_a_sheet_can_leave_out_the_answers(server):
    sheet = httpx.get(f"{server.url}/puzzles.pdf?answers=false", timeout=60)
    assert len(pages_of(sheet.content)) == 1


def test_the_print_dialog_asks_for_the_sheet_that_was_chosen(visit):
    visitor = visit("/puzzles/spider/5")
    visitor.awaits_turn()
    visitor.press("Print puzzles")
    for choice in ("Easy", "12", "Letter"):
        visitor.page.locator("#print-form").get_by_label(choice).check()
    with visitor.page.context.expect_event("request") as asked:
        visitor.press("Open the PDF")
    pages = pages_of(httpx.get(asked.value.url, timeout=60).content)
    assert len(pages) == 4
    for number in shipped("spider").following(5, 12, "easy"):
        assert f"No. {number}, easy" in pages[0] + pages[2]


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("/puzzles/pop-out/321", 404, "from 1 to 320"),
        ("/puzzles/<b>", 404, "&lt;b&gt;"),
        pytest.param(f"/puzzles/anti/{'9' * 5000}", 404, "no such puzzle", id="huge"),
        ("/api/puzzles/pop-out,size=8x8", 404, "no puzzles"),
        ("/api/puzzles/pop-out/0", 404, "from 1 to 320"),
        ("/api/puzzles/pop-out?day=tomorrow", 422, "ay"),
        ("/api/puzzles/pop-out/1/attempt?moves=", 422, "needs a move"),
        ("/api/puzzles/pop-out/1/attempt?moves=9", 422, "column"),
        ("/puzzles.pdf?count=25", 422, "24"),
    ],
)
def test_bad_requests_are_refused_with_their_cause(server, path, status, cause):
    answer = httpx.get(server.url + path, timeout=60)
    assert (answer.status_code, cause in answer.text) == (status, True)
