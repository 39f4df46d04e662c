"""A second tap never reaches whatever moved under the finger, and a deliberate one does."""

from playwright.sync_api import expect

from fourfold.puzzles import shipped
from fourfold.puzzles.lessons import LESSONS
from tests.puzzles.finding import find_puzzle, first_moves
from tests.server.site.visitor import PHONE


def button(visitor, name):
    return visitor.page.get_by_role("button", name=name, exact=True)


def test_a_menu_item_over_the_board_drops_no_disc(visit):
    visitor = visit("/?moves=4 4", **PHONE)
    visitor.awaits_turn()
    visitor.press("Menu")
    visitor.tap_twice(button(visitor, "New game"), lambda: visitor.sees_plies(0))
    visitor.press("Share this device")
    visitor.sees("#headline", "Red to move")
    assert visitor.discs() == {}


def test_try_again_shows_no_answer_and_next_skips_no_puzzle(visit):
    number, puzzle = find_puzzle("standard", lambda p: first_moves(p, "loses"))
    visitor = visit(f"/puzzles/standard/{number}", **PHONE)
    visitor.play(next(iter(first_moves(puzzle, "loses"))))
    visitor.tap_twice("#retry", visitor.awaits_turn)
    visitor.awaits_turn()
    address = f"{visitor.url}/puzzles/standard/{shipped('standard').following(number, 2, '')[1]}"
    visitor.tap_twice("#next", lambda: expect(visitor.page).to_have_url(address))
    visitor.press("See all")
    expect(visitor.page.locator("#tiles [aria-current]")).to_have_text(address.split("/")[-1])
    expect(visitor.page.locator("#tiles .seen")).to_have_count(0)


def test_next_does_not_play_the_lessons_next_chapter(visit):
    visitor, second = visit("/lesson", **PHONE), LESSONS["pop-out"][1]
    visitor.awaits_turn()
    visitor.press("Show me")
    visitor.tap_twice("#next", visitor.awaits_turn)
    visitor.sees("main[aria-busy=false] #words", second.tasks[0].ask)


def test_the_page_that_a_link_opens_is_guarded_too(visit):
    visitor = visit("/rules/standard")
    play = visitor.page.get_by_role("link", name="Play Standard")
    visitor.tap_twice(play, visitor.awaits_turn)
    visitor.play("1")
    visitor.sees_plies(2)
    assert visitor.moves()[0] == "1"


def test_stepping_through_a_game_is_not_slowed(visit):
    visitor = visit("/?mode=device&moves=1 2 3 4")
    visitor.sees_plies(4)
    visitor.tap_twice(button(visitor, "Previous move"), lambda: visitor.sees_plies(3))
    visitor.sees_plies(2)
