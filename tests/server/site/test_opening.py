"""The box that opens anything, and the board editor."""

from playwright.sync_api import expect

from tests.server.site.test_fit import assert_fits
from tests.server.site.visitor import PHONE

CHAT_BOARD = "\n".join(["⚪⚪⚪⚪⚪⚪⚪"] * 4 + ["⚪⚪⚪🟡⚪⚪⚪", "⚪⚪🔴🔴⚪⚪⚪"])


def paste(visit, text, rules="pop-out"):
    visitor = visit(f"/analysis?rules={rules}")
    visitor.awaits_turn()
    visitor.press("Open a game")
    visitor.page.fill("#open-text", text)
    return visitor


def edit(visit, rules, **options):
    visitor = visit(f"/analysis?rules={rules}", **options)
    visitor.awaits_turn()
    visitor.press("Set up a position")
    return visitor


def cell(visitor, name):
    return visitor.page.locator(f"#editor-grid [data-cell='{name}']")


def test_a_board_is_shown_before_it_opens_and_the_turn_is_asked_where_counts_cannot_tell(visit):
    visitor = paste(visit, CHAT_BOARD)
    visitor.press("Yellow to move")
    visitor.sees("#open-preview", "Read as a board")
    assert visitor.accessibility_faults() == []
    visitor.press("Open")
    visitor.sees("#headline", "Yellow to move")
    assert visitor.discs() == {"c1": "first", "d1": "first", "d2": "second"}


def test_the_box_says_which_game_it_will_use_and_moves_survive_a_change_of_game(visit):
    visitor = paste(visit, "4453")
    visitor.sees("#open-about", "Pop Out")
    visitor.page.select_option("#open-rules", "standard")
    visitor.sees("#open-about", "Standard")
    visitor.press("Open")
    visitor.sees_plies(4)
    visitor.click("#rules-button")
    visitor.page.get_by_role("radio", name="Pop Out").check(force=True)
    visitor.press("Analyse")
    visitor.sees("#game-title", "Pop Out")
    assert visitor.moves() == ["4", "4", "5", "3"]


def test_a_floating_disc_is_marked_and_a_mended_board_is_played(visit):
    visitor = edit(visit, "pop-out", **PHONE)
    visitor.click(cell(visitor, "d2"))
    visitor.sees("#editor-dialog .problem", "d2")
    expect(cell(visitor, "d2")).to_have_class("wrong")
    expect(visitor.page.locator("#editor-computer")).to_be_disabled()
    visitor.click(cell(visitor, "d1"))
    visitor.sees("#editor-position", "7/7/7/7/3r3/3r3 r")
    assert visitor.accessibility_faults() == []
    visitor.press("Play the computer")
    visitor.play("p4")
    visitor.sees_plies(2)


def test_the_keyboard_sets_discs_and_what_the_game_remembers(visit):
    visitor = edit(visit, "anti")
    visitor.tab_to("#editor-grid button")
    for key in ["ArrowDown"] * 7 + ["y", "ArrowRight", "r", "ArrowRight", "r", "Delete"]:
        visitor.page.keyboard.press(key)
    visitor.page.select_option("#editor-facts select", "1")
    visitor.sees("#editor-position", "/yr6 r")
    visitor.press("Analyse")
    visitor.sees("#detail", "column 1")
    assert visitor.discs() == {"a1": "second", "b1": "first"}
    expect(visitor.control("1")).to_have_count(0)


def test_the_analysis_board_fits_a_small_phone(visit):
    visitor = visit("/analysis", **PHONE, prepare=lambda page: None)
    for rules, moves in [("pop-out", "4 4"), ("qubic", "1a1"), ("power-up", "1 2")]:
        visitor.go(f"/analysis?rules={rules}&moves={moves}")
        visitor.awaits_turn()
        assert_fits(visitor, "#steps")
