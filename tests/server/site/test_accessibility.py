"""axe finds nothing, and the two sides differ however the browser paints them."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.server.site.visitor import PHONE, befriend

LOOKS = {"desktop-light": {}, "phone-dark": PHONE | {"color_scheme": "dark"}}
OPENERS = ["rules-button", "play-friend", "enter-code", "menu", "your-games"]
PICKED = ["Open a game", "Link to this position"]
looks = pytest.mark.parametrize("look", LOOKS.values(), ids=LOOKS)


@looks
def test_boards_and_rules_pages(visit, look):
    visitor = visit("/rules", **look)
    assert visitor.accessibility_faults() == []
    articles = [
        "/rules/pop-out",
        "/rules/qubic",
        "/rules/nothing",
        "/solved",
        "/what-popping-changes",
    ]
    boards = ["pop-out,size=12x9&moves=1 2", "power-up", "pop-ten", "qubic", "spider"]
    for path in [*articles, *(f"/?rules={board}" for board in boards)]:
        visitor.go(path)
        if "?" in path:
            visitor.awaits_turn()
        assert visitor.accessibility_faults() == [], path
        assert not visitor.overflows(), path


@looks
def test_dialogs(visit, look):
    visitor = visit(**look)
    visitor.awaits_turn()
    for opener in OPENERS + PICKED:
        visitor.pick(opener) if opener in PICKED else visitor.click(f"#{opener}")
        expect(visitor.page.locator("dialog[open] #announcer")).to_be_attached()
        assert visitor.accessibility_faults() == [], opener
        visitor.press("Close")


@looks
def test_a_room(visit, look):
    ana, bo = befriend(visit, moves="1 2", host=look, clock={"days": 3}, names=("W" * 30, "Bo"))
    ana.play("4")
    bo.page.fill("#chat-text", "w" * 200)
    bo.press("Send")
    bo.sees_plies(3)
    bo.press("Offer draw")
    ana.sees("#matter", "offers a draw")
    assert ana.accessibility_faults() == []
    assert not ana.overflows()


def test_the_sides_differ_in_colour_and_shape_under_forced_colours(visit):
    visitor = visit("/?moves=1 2", forced_colors="active", color_scheme="dark")
    visitor.awaits_turn()
    looks = visitor.page.eval_on_selector_all(
        ".discs .disc",
        "discs => discs.map(disc => [getComputedStyle(disc.querySelector('.body')).fill,"
        " disc.querySelector('.emblem *').tagName])",
    )
    assert looks == [["rgb(240, 80, 60)", "circle"], ["rgb(255, 200, 61)", "path"]]


def test_the_discs_keep_their_colours_where_the_browser_darkens_pages_itself(visit):
    def darken(page):
        tools = page.context.new_cdp_session(page)
        tools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})

    visitor = visit("/?moves=1 2", prepare=darken)
    visitor.awaits_turn()
    red, yellow = (
        Image.open(BytesIO(visitor.page.locator(f"[data-cell={cell}]").screenshot()))
        .convert("RGB")
        .resize((5, 5))
        .getpixel((2, 2))
        for cell in ("a1", "b1")
    )
    assert min(red[0], yellow[0]) > 200
    assert red[1] < 130 < 180 < yellow[1]


def test_reduced_motion_is_obeyed(visit):
    visitor = visit("/?mode=device&moves=1 2 1 2 1 2")
    visitor.page.evaluate("Element.prototype.animate = () => { throw new Error('moved') }; 0")
    visitor.play("1")
    visitor.sees_plies(7)
    assert visitor.page.evaluate("document.getAnimations().length") == 0


def test_a_column_tells_a_screen_reader_what_it_holds(visit):
    visitor = visit("/?moves=4 4")
    label = "Drop in column 4, from the bottom: Red, Yellow"
    expect(visitor.control("4")).to_have_accessible_name(label)
    expect(visitor.control("p4")).to_have_accessible_name("Pop column 4")


def test_sound_resumes_after_ios_has_interrupted_it(visit):
    visitor = visit("/?mode=device")
    visitor.page.evaluate(
        """window.resumed = 0; window.AudioContext = class extends AudioContext {
          get state() { return "interrupted" }
          async resume() { resumed++ }
        }; 0"""
    )
    visitor.play("4")
    visitor.sees_plies(1)
    assert visitor.page.evaluate("resumed") > 0


def test_only_a_browser_that_is_too_old_is_told_so(visit):
    def lack_a_feature(route):
        route.fulfill(content_type="text/css", body=route.fetch().text().replace(":has(a)", ":no"))

    visitor = visit("/rules")
    expect(visitor.page.locator("#old-browser")).to_be_hidden()
    visitor.page.route("**/base.css", lack_a_feature)
    visitor.page.reload()
    visitor.sees("#old-browser:visible", "Safari 16.2")


def test_sound_can_be_muted_for_good(visit):
    visitor = visit("/?mode=device")
    visitor.press("Sound")
    visitor.page.reload()
    expect(visitor.page.locator("#sound")).to_have_attribute("aria-pressed", "false")
    visitor.page.evaluate("window.AudioContext = function () { throw new Error('sounded') }; 0")
    visitor.play("4")
    visitor.sees_plies(1)
