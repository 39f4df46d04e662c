"""Games from outside the package, on boards of other shapes, play in the browser."""

import pytest
from playwright.sync_api import expect

from tests.programs import ROOT
from tests.server.live import LiveServer
from tests.server.site.visitor import PHONE


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    database = tmp_path_factory.mktemp("site") / "games.db"
    examples = {"FOURFOLD_VARIANTS": str(ROOT / "examples" / "variants")}
    with LiveServer(database, engine=False, environment=examples) as live:
        yield live


def marked(visitor, kind):
    return set(visitor.page.eval_on_selector_all(kind, "all => all.map(mark => mark.dataset.on)"))


def test_a_line_round_the_back_of_a_cylinder_is_drawn_in_two_pieces(visit):
    visitor = visit("/?rules=cylinder&mode=device", **PHONE)
    visitor.play(*"6677112")
    visitor.sees("#headline", "Red wins")
    assert marked(visitor, ".deciding") == {"f1", "g1", "a1", "b1"}
    crossed = visitor.page.eval_on_selector(
        ".deciding-line",
        """line => [1, 2, 3, 4, 5, 6, 7].filter(column =>
          line.isPointInStroke(new DOMPoint(100 * column - 36, line.getPointAtLength(0).y)))""",
    )
    assert crossed == [1, 2, 6, 7]


def test_score_four_offers_the_top_of_each_stack_and_marks_an_upright_line(visit):
    visitor = visit("/?rules=score-four&mode=device", **PHONE)
    visitor.play("1a1", "1b1")
    visitor.sees_plies(2)
    expect(visitor.page.locator("#board [data-move]")).to_have_count(16)
    assert marked(visitor, ".playable") >= {"2a1", "2b1", "1c1"}
    visitor.play("2a1", "2b1", "3a1", "3b1", "4a1")
    visitor.sees("#headline", "Red wins")
    assert marked(visitor, ".deciding") == {"1a1", "2a1", "3a1", "4a1"}


@pytest.mark.parametrize(("rules", "move"), [("cylinder", "4"), ("score-four", "1b2")])
def test_the_computer_replies(visit, rules, move):
    visitor = visit(f"/?rules={rules}")
    visitor.play(move)
    visitor.sees_plies(2)
