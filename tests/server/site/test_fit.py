"""On a small phone, upright or on its side, the board and the action that matters fit together."""

import pytest

from fourfold import Game
from fourfold.puzzles.lessons import LESSONS
from tests.games import NAMES
from tests.puzzles.finding import find_puzzle, first_moves
from tests.server.site.visitor import PHONE, befriend
from tests.server.site.whole_games import WHOLE_GAMES

SCREENS = [(360, 640), (740, 360)]

_MISFITS = """selector => {
  const shown = all => [...document.querySelectorAll(all)].filter(e => e.getClientRects().length);
  const box = e => e.getBoundingClientRect();
  const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1
    && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  const outside = ({left, top, right, bottom}) =>
    left < 0 || top < 0 || right > screen.width + 0.5 || bottom > screen.height + 0.5;
  const board = shown("#board .picture, #board button, #board .counter");
  const words = shown("#headline, #detail, #notice, " + selector);
  const name = e => e.id || e.className || e.textContent;
  return [
    ...selector.split(",").filter(part => !shown(part).length).map(part => `${part} is hidden`),
    ...[...board, ...words].filter(e => outside(box(e))).map(e => `${name(e)} is off the screen`),
    ...words.filter(e => !board.includes(e) && board.some(part => meet(box(e), box(part))))
      .map(e => `${name(e)} covers the board`),
    ...shown("#board .targets button").filter(e => Math.min(box(e).width, box(e).height) < 24)
      .slice(0, 1).map(() => "the cells are too small"),
  ];
}"""


def assert_fits(visitor, selector):
    for width, height in SCREENS:
        visitor.page.set_viewport_size({"width": width, "height": height})
        visitor.page.evaluate("new Promise(drawn => requestAnimationFrame(drawn))")
        visitor.page.wait_for_selector("#board[aria-busy=false]", state="attached")
        assert visitor.page.evaluate(_MISFITS, selector) == [], (visitor.page.url, width)
        assert not visitor.overflows()


@pytest.fixture
def phone():
    return PHONE | {"prepare": lambda page: None}  # a tab that is turned is not used again


def test_every_game_before_during_and_after(visit, phone):
    visitor = visit(**phone)
    for name in NAMES:
        moves = Game(name, WHOLE_GAMES[name]).moves
        for plies, actions in [
            (0, "#play-friend, #rules-button"),
            (len(moves) - 1, "#actions, #players"),
            (len(moves), "#actions .primary"),
        ]:
            visitor.go(f"/?rules={name}&mode=device&moves={' '.join(moves[:plies])}")
            visitor.sees_plies(plies)
            assert_fits(visitor, f"#menu, {actions}")


def test_the_largest_board_and_a_draw_to_take(visit, phone):
    visitor = visit("/?rules=pop-out,size=12x9&mode=device&moves=1 2", **phone)
    visitor.awaits_turn()
    assert_fits(visitor, "#actions")
    visitor.go("/?rules=pop-out,size=4x4&mode=device&moves=1 2 1 2 2 1 2 1 3 4 3 4 4 3 4 3")
    visitor.awaits_turn()
    assert_fits(visitor, "#actions, [data-move=draw]")


@pytest.mark.parametrize(("rules", "moves"), [("qubic", "1a1 1b2"), ("power-up", "1 2")])
def test_an_offer_unread_chat_and_a_lost_connection(visit, phone, rules, moves):
    ana, bo = befriend(visit, rules, moves, clock={"minutes": 30}, host=phone)
    bo.press("Take back")
    bo.say("Sorry, my finger slipped. " * 10)
    ana.sees("#notice", "my finger slipped")
    assert_fits(ana, "#matter, #answers .primary, #chat-badge, .clock")
    ana.page.context.set_offline(True)
    ana.sees("#matter", "Be back within")
    assert_fits(ana, "#matter")


def test_an_invitation(visit, phone):
    host = visit(**phone)
    host.awaits_turn()
    host.press("Play a friend")
    host.press("Get a code")
    host.sees("#matter", "This invitation expires in")
    assert_fits(host, "#code, #invitation .qr, #invitation .button, #answers")


@pytest.mark.parametrize("rules", ["pop-out", "qubic", "power-up"])
def test_a_puzzles_verdict(visit, phone, rules):
    number, puzzle = find_puzzle(rules, lambda p: first_moves(p, "loses"))
    visitor = visit(f"/puzzles/{rules}/{number}", **phone)
    visitor.play(next(iter(first_moves(puzzle, "loses"))))
    visitor.sees("#headline", "That loses")
    assert_fits(visitor, "#words, #retry")


def test_the_lesson(visit, phone):
    visitor = visit("/lesson", **phone)
    for chapter in LESSONS["pop-out"]:
        for task in chapter.tasks:
            visitor.sees("#words", task.ask)
            assert_fits(visitor, "#words, #reveal")
            visitor.play(task.move)
        visitor.sees("#words", chapter.moral)
        assert_fits(visitor, "#words, #actions")
        visitor.click("#actions .primary:visible")
