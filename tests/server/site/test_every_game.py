"""Each game is played to its end on the screen, and looks like itself."""

import time

import pytest
from playwright.sync_api import expect

from fourfold import Game
from tests.games import NAMES
from tests.server.site.visitor import PHONE
from tests.server.site.whole_games import POP_TEN_SETUP, WHOLE_GAMES


def discs_of(game):
    return {game.variant.geometry.cells[c].name: d.owner for c, d in game.discs().items()}


@pytest.mark.parametrize("way", ["play", "type"])
@pytest.mark.parametrize("name", NAMES)
def test_a_whole_game_by_pointer_and_by_keyboard(visit, name, way):
    game = Game(name, WHOLE_GAMES[name])
    assert game.outcome
    visitor = visit(f"/?rules={name}&mode=device", **(PHONE if way == "play" else {}))
    for ply, move in enumerate(game.moves, 1):
        getattr(visitor, way)(move)
        visitor.sees_plies(ply)
    visitor.sees("#headline", f"{game.outcome.winner.colour} wins")
    assert visitor.discs() == discs_of(game)
    cells = game.variant.geometry.cells
    marked = visitor.page.eval_on_selector_all(".deciding", "all => all.map(r => r.dataset.on)")
    assert set(marked) == {cells[cell].name for line in game.deciding_lines() for cell in line}
    assert not visitor.overflows()
    status, board = (visitor.page.locator(part).bounding_box() for part in ("#status", "#board"))
    assert status["y"] + status["height"] <= board["y"], "the result covers the board"


@pytest.mark.parametrize(
    ("name", "before", "move"),
    [
        ("pop-out", "4 4 4 3", "p4"),
        ("rowtris", "1 7 4 2 8 3 8 7 2 4 5", "6"),
        ("power-up", "3 4 5 4 3 4", "anvil4"),
        ("qubic", "", "2b2"),
    ],
)
def test_discs_move_and_end_where_the_rules_put_them(visit, name, before, move):
    address = f"/?rules={name}&mode=device&moves={before}"
    visitor = visit(address, reduced_motion="no-preference")
    visitor.page.evaluate(
        "const go = Element.prototype.animate; window.motions = 0;"
        "Element.prototype.animate = function (...a) { motions++; return go.apply(this, a) }; 0"
    )
    visitor.play(move)
    game = Game(name, f"{before} {move}")
    visitor.sees_plies(len(game.moves))
    assert visitor.page.evaluate("motions") == len(game.last_effects())
    assert visitor.discs() == discs_of(game)
    expect(visitor.page.locator(".discs .disc")).to_have_count(len(game.discs()))


@pytest.mark.parametrize("size", ["7x6", "12x9"])
def test_a_handle_stands_apart_under_each_column_that_can_be_popped(visit, size):
    visitor = visit(f"/?rules=pop-out,size={size}&moves=1 2 7 3", **PHONE)
    visitor.awaits_turn()
    handles = visitor.page.locator(".handle:visible")
    assert [handle.get_attribute("data-move") for handle in handles.all()] == ["p1", "p7"]
    handle, column = visitor.control("p7").bounding_box(), visitor.control("7").bounding_box()
    assert handle["height"] >= 44
    assert handle["width"] >= 24
    assert handle["y"] - (column["y"] + column["height"]) >= 8
    assert handle["x"] == pytest.approx(column["x"], abs=1)


@pytest.mark.parametrize("aim", ["hover", "focus"])
def test_a_pop_is_previewed_and_its_outcome_is_not(visit, aim):
    visitor = visit("/?moves=4 5 5 3 2 5 2 4 3 5 4 2")
    visitor.awaits_turn()
    top = {cell: visitor.page.locator(f"[data-cell={cell}]") for cell in ("d2", "d3")}
    below = top["d2"].bounding_box()["y"]
    getattr(visitor.control("p4"), aim)()
    expect(visitor.page.locator(".previewed")).to_have_count(3)
    assert top["d3"].bounding_box()["y"] == pytest.approx(below, abs=1)
    expect(visitor.page.locator(".deciding")).to_have_count(0)
    getattr(visitor.control("1"), aim)()
    expect(visitor.page.locator(".previewed")).to_have_count(0)


def test_a_preview_does_not_tell_whether_the_row_clears(visit):
    visitor = visit("/?rules=rowtris&mode=device&moves=1 7 4 2 8 3 8 7 2 4 5")
    visitor.control("6").hover()
    expect(visitor.page.locator(".ghost")).to_have_attribute("data-on", "f1")
    expect(visitor.page.locator(".previewed")).to_have_count(0)
    visitor.play("6")
    visitor.sees("#announcer", "Yellow dropped in column 6, and the bottom row cleared.")


def test_anti_marks_the_barred_column_and_says_why(visit):
    visitor = visit("/?rules=anti&moves=4 3")
    expect(visitor.page.locator(".barred")).to_have_attribute("data-on", "c1")
    visitor.sees("#detail", "not in column 3")
    visitor.awaits_turn()
    visitor.page.locator(".targets button").nth(2).click(force=True)
    expect(visitor.page.locator("#notice")).to_have_text(
        "The opponent has just played in column 3."
    )


def test_spider_marks_the_playable_cells(visit):
    visitor = visit("/?rules=spider&moves=a4 b4")
    visitor.awaits_turn()
    marked = visitor.page.eval_on_selector_all(".playable", "all => all.map(m => m.dataset.on)")
    assert marked == Game("spider", "a4 b4").legal_moves()


@pytest.mark.parametrize(("cell", "lines"), [("1a1", 7), ("1b1", 4)])
def test_qubic_lights_the_lines_through_a_cell(visit, cell, lines):
    visitor = visit("/?rules=qubic")
    visitor.control(cell).hover()
    expect(visitor.page.locator(".lit-line")).to_have_count(lines)


def test_qubic_cells_are_large_enough_for_a_finger(visit):
    box = visit("/?rules=qubic", **PHONE).control("2b2").bounding_box()
    assert box["width"] >= 44
    assert box["height"] >= 28


@pytest.mark.parametrize("mode", ["device", "computer"])
def test_pop_ten_fills_its_set_up(visit, mode):
    visitor = visit(f"/?rules=pop-ten&mode={mode}")
    visitor.play("4")
    visitor.awaits_turn()
    visitor.press("Fill it for me")
    visitor.sees_plies(42)
    visitor.sees("#detail", "Pop one of your discs")
    visitor.sees(".counter[data-player=first]", "0 of 10")
    assert visitor.discs()["d1"] == "first"
    expect(visitor.page.locator("#fill")).to_be_hidden()
    visitor.press("Undo")
    visitor.sees_plies(1 if mode == "device" else 2)


def test_a_bomb_with_nothing_to_pop_is_explained(visit):
    visitor = visit("/?rules=power-up&mode=device&moves=4 4")
    game = Game("power-up", "4 4")
    notice = game.variant.notice(game.state, game.variant.move_named["bomb1"])
    assert notice
    visitor.play("bomb1")
    visitor.sees("#detail", notice)
    visitor.sees("#announcer", notice)


def test_escape_puts_back_a_power_and_digits_make_one_number(visit):
    visitor = visit("/?rules=power-up&mode=device")
    visitor.awaits_turn()
    visitor.click("#tray-first-anvil")
    visitor.sees("#detail", "Anvil: pick a column")
    visitor.page.keyboard.press("Escape")
    expect(visitor.page.locator("#tray-first-anvil")).to_have_attribute("aria-pressed", "false")
    visitor.go("/?rules=standard,size=12x6&mode=device")
    visitor.awaits_turn()
    visitor.tab_to(".grid button")
    for ply, digits in enumerate(["12", "10", "1", "2"], 1):
        visitor.page.keyboard.type(f"{digits}\n")
        visitor.sees_plies(ply)
    assert visitor.moves() == ["12", "10", "1", "2"]


def test_power_discs_keep_their_symbols_and_leave_the_tray(visit):
    visitor = visit("/?rules=power-up&mode=device&moves=1 2 bomb2")
    visitor.play("p2")
    visitor.sees_plies(4)
    expect(visitor.page.locator("[data-cell=b1]")).to_have_attribute("data-disc", "first bomb")
    expect(visitor.page.locator("[data-cell=b1] .icon")).to_have_count(1)
    expect(visitor.page.locator(".tray-disc.used")).to_have_id("tray-first-bomb")


def test_the_full_boards_draw_is_a_button(visit):
    full = "1 2 1 2 2 1 2 1 3 4 3 4 4 3 4 3"
    visitor = visit(f"/?rules=pop-out,size=4x4&mode=device&moves={full}")
    visitor.type("draw")
    visitor.sees("#headline", "Draw")


@pytest.mark.parametrize("twice", ["dblclick", "tap"])
@pytest.mark.parametrize(
    ("rules", "before", "tray", "move"),
    [
        ("power-up", "", "double", "double4"),
        ("power-up", "", "wall", "wall4"),
        ("pop-ten", f"{POP_TEN_SETUP} p7 7", None, "p6"),
    ],
    ids=["double", "wall", "kept disc"],
)
def test_a_double_press_plays_one_ply(visit, twice, rules, before, tray, move):
    game = Game(rules, f"{before} {move}")
    assert game.states[-1].turn == game.states[-2].turn
    visitor = visit(f"/?rules={rules}&mode=device&moves={before}", **PHONE)
    visitor.awaits_turn()
    if tray:
        visitor.click(f"#tray-first-{tray}")
    box = visitor.control(move).bounding_box()
    press = {"x": box["x"] + 9, "y": box["y"] + box["height"] / 2}
    if twice == "dblclick":
        visitor.page.mouse.move(**press)
    input_ = visitor.page.context.new_cdp_session(visitor.page).send
    began = time.time()
    for count in (1, 2):
        # The second press comes when the next ply is already on offer, but is stamped 0.1 s later.
        stamp = {"timestamp": began + count / 10}
        if twice == "dblclick":
            for kind in ("mousePressed", "mouseReleased"):
                click = {"type": kind, "button": "left", "clickCount": count}
                input_("Input.dispatchMouseEvent", click | press | stamp)
        else:
            input_(
                "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [press]} | stamp
            )
            input_("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []} | stamp)
        visitor.sees_plies(len(game.moves))
    visitor.play(game.play(next(other for other in game.legal_moves() if other[-1] != move[-1])))
    visitor.sees_plies(len(game.moves))
    assert visitor.moves() == list(game.moves)
