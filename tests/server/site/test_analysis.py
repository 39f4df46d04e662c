"""The analysis page, reviews and hints, with the real engine behind them."""

import json
import re

import pytest
from playwright.sync_api import expect

from fourfold import Engine, Game, Outcome, Player, read_record
from fourfold.server import limits
from tests.games import NAMES
from tests.server.site.visitor import PHONE, befriend
from tests.server.threaded import Cluster

# Small enough for every value to be proven at once.
SMALL = "standard,size=5x4"
THROWN_AWAY = "1 5 1 5 1 5 3 5"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        Engine().warm(Game(SMALL))  # or its first values would be from plain Python
        patch.setattr(limits, "STUDY_NICENESS", 0)  # or other tests would starve the workers
        with Cluster(f"sqlite:///{tmp_path_factory.mktemp('site') / 'games.db'}") as cluster:
            yield cluster.a


def analysis(visit, rules, moves="", **options):
    return visit(f"/analysis?rules={rules}&moves={moves}", **options)


def value_at(visitor, move):
    return visitor.control(move).locator(".value")


def reads(value, word, figure):
    expect(value.locator("small")).to_have_attribute("data-text", word)
    expect(value.locator("strong")).to_have_attribute("data-text", figure)


def settled(visitor):
    visitor.page.wait_for_selector("#engine[data-busy=false]:has(#best-line button)")


def downloaded(visitor, label):
    with visitor.page.expect_download() as download:
        visitor.press(label)
    return read_record(download.value.path())


def test_every_game_shows_a_value_at_every_control(visit):
    visitor = visit("/analysis", **PHONE)
    for name in NAMES:
        game = Game(name, Game(name).variant.showcase)
        if game.outcome:
            game.undo()
        visitor.go(f"/analysis?rules={name}&moves={game.notation}")
        on_board = [move for move in game.legal_moves() if move.kind.control != "tray"]
        expect(visitor.page.locator("#board [data-move] .value")).to_have_count(len(on_board))
        visitor.sees("#values-key", f"values for {game.turn.colour}")
        assert not visitor.overflows(), name


def test_proofs_and_estimates_look_and_sound_different(visit):
    visitor = analysis(visit, "pop-out", "2 3 3 4 4 1 1 2 2 1")
    expect(value_at(visitor, "p2")).to_have_class(re.compile("loss"))
    reads(value_at(visitor, "p2"), "Loss", "1")
    expect(visitor.control("p2")).to_have_attribute(
        "aria-description", re.compile("Yellow wins at")
    )
    visitor.go("/analysis?rules=anti")
    expect(value_at(visitor, "4")).to_have_css("border-style", "dashed")
    expect(visitor.control("4")).to_have_attribute(
        "aria-description", re.compile("Estimate for Red")
    )
    visitor.sees("#verdict-kind", "Estimate")


def test_a_picked_power_shows_its_own_values(visit):
    visitor = analysis(visit, "power-up", "1 1 2 2")
    reads(visitor.page.locator("#tray-first-double .value"), "Win", "2")
    visitor.page.click("#tray-first-double")
    reads(value_at(visitor, "double3"), "Win", "2")
    visitor.control("double3").click()
    reads(value_at(visitor, "4"), "Win", "1")


def test_values_stay_on_until_they_are_switched_off(visit):
    visitor = analysis(visit, SMALL, "1 5 1 5")
    visitor.type("1", "5")
    visitor.sees("#verdict-words", "Red wins at once")
    expect(value_at(visitor, "1")).to_have_class("value win best")
    visitor.page.get_by_label("Values").uncheck()
    expect(visitor.page.locator(".value")).to_have_count(0)
    visitor.page.reload()
    visitor.sees_plies(6)
    expect(visitor.page.get_by_label("Values")).not_to_be_checked()
    expect(visitor.page.locator("#verdict")).to_be_hidden()


def test_branches_survive_a_reload_and_a_link_gives_the_position(visit):
    visitor = analysis(visit, SMALL, "1 2 3 4")
    visitor.press("Move 2: 2")
    visitor.sees_plies(2)
    visitor.play("5", "4")
    visitor.sees_plies(4)
    visitor.page.reload()
    visitor.sees_plies(4)
    assert visitor.moves() == ["1", "2", "5", "4"]
    visitor.press("Previous move")
    visitor.sees_plies(3)
    visitor.press("Link to this position")
    friend = visit(visitor.page.get_by_label("Link", exact=True).input_value())
    friend.sees_plies(3)
    assert friend.moves() == ["1", "2", "5", "4"]
    visitor.press("Close")
    visitor.press("Delete the branch from move 3")
    visitor.sees_plies(2)
    assert visitor.moves() == ["1", "2", "3", "4"]


def test_the_best_line_can_be_followed_to_its_end(visit):
    visitor = analysis(visit, SMALL, "2 2 3 3")
    settled(visitor)
    visitor.sees("#verdict-words", "Red wins in 3")
    visitor.page.locator("#best-line button").last.click()
    visitor.sees("#headline", "Red wins")
    visitor.sees_plies(7)


def test_a_pop_flips_a_threat_in_the_overlay(visit):
    visitor = analysis(visit, "pop-out", "1 1 2 2 3 3")
    visitor.page.get_by_label("Values").uncheck()
    visitor.page.get_by_role("checkbox", name="Threats").check()
    visitor.sees("[data-on=d2] .threat.second", "even")
    visitor.sees("#threats", "Red would make a line at column 4, row 1 (odd)")
    visitor.play("p1", "7", "p2", "7", "p3")
    visitor.sees("[data-on=d1] .threat.second", "odd")
    expect(visitor.page.locator(".threat")).to_have_count(1)


@pytest.mark.parametrize("options", [{}, PHONE | {"color_scheme": "dark"}], ids=["wide", "phone"])
def test_a_pasted_game_is_reviewed_and_tried_again(visit, options):
    visitor = visit(f"/analysis?rules={SMALL}", **options)
    visitor.awaits_turn()
    visitor.press("Open a game")
    visitor.page.fill("#open-form textarea", f'[First "<b>Ann"]\n{{Hello}} {THROWN_AWAY}')
    visitor.press("Open")
    visitor.sees_plies(8)
    visitor.press("Review the game")
    visitor.sees("#review-summary", "Red lost it with move 7 (column 3).")
    visitor.sees("#judgement", "Blunder. Red could win at once with column 1.")
    visitor.sees_plies(6)
    visitor.sees("#detail", "Move 7 was column 3: Blunder")
    expect(visitor.page.locator(".judged.better")).to_have_attribute("data-on", "a4")
    expect(visitor.page.locator("#graph rect.proven")).to_have_count(9)
    settled(visitor)
    assert visitor.accessibility_faults() == []
    assert not visitor.overflows()
    record = downloaded(visitor, "Download the review")
    assert (record.tags["First"], record.comments[0][:5]) == ("<b>Ann", "Hello")
    assert "Blunder" in record.comments[7]
    visitor.page.get_by_role("link", name="Try again from here").click()
    visitor.sees("#headline", "Your turn")
    visitor.play("1")
    visitor.sees("#headline", "You win")


def test_people_get_no_help_until_the_end_and_then_one_click(visit):
    host, guest = befriend(visit, SMALL, "3 3", names=("Ann", "Bo"))
    for visitor in (host, guest):
        visitor.press("Menu")
        visitor.sees("#menu-items", "How to play")
        for help_ in ("Hint", "Analyse", "Review"):
            expect(visitor.page.locator("main, #menu-items").get_by_text(help_)).to_have_count(0)
        visitor.press("Close")
    host.resign()
    guest.follow("Review")
    guest.sees("#review-result", "Yellow wins by resignation.")
    lasting = guest.page.url
    assert "/game/" in lasting
    record = downloaded(guest, "Download the review")
    assert (record.outcome, record.tags["First"]) == (Outcome(Player.SECOND, "resignation"), "Ann")

    host.press("Rematch")
    guest.page.go_back()
    guest.press("Accept")
    host.sees_plies(0)
    stranger = visit(lasting)
    stranger.sees("#review-result", "Yellow wins by resignation.")
    stranger.sees("#players", "Ann")


def test_the_loser_of_a_lost_game_is_shown_the_move_that_made_it_easy(visit):
    visitor = analysis(visit, "pop-out", "4 4 3 4 5 4 2&review=1", **PHONE)
    visitor.sees("#judgement-title", "Move 4: Yellow played column 4")
    visitor.sees_plies(3)
    expect(visitor.page.locator("#try-again")).to_be_visible()
    visitor.press("Latest move")
    visitor.sees_plies(7)
    visitor.press("Link to this position")
    friend = visit(visitor.page.get_by_label("Link", exact=True).input_value())
    friend.sees("#judgements", "Move 4")
    friend.sees_plies(7)


def test_a_reviewed_record_keeps_its_tags_and_its_ending(visit):
    tags = '[Event "Club night"]\n[Date "2019-03-01"]\n[Result "0-1"]\n[Termination "resignation"]'
    visitor = analysis(visit, SMALL)
    visitor.awaits_turn()
    visitor.press("Open a game")
    visitor.page.fill("#open-text", f"{tags}\n1 5 1 5 0-1")
    visitor.press("Open")
    visitor.sees("#headline", "Yellow wins")
    visitor.press("Review the game")
    visitor.sees("#review-result", "Yellow wins by resignation.")
    record = downloaded(visitor, "Download the review")
    assert (record.tags["Event"], record.tags["Date"]) == ("Club night", "2019-03-01")


def test_a_hint_says_where_to_look_and_then_the_move(visit):
    visitor = visit(f"/?rules={SMALL}&moves=1 5 1 5 2 5", **PHONE)
    visitor.awaits_turn()
    visitor.pick("Hint")
    visitor.sees("#matter", "Look at columns 4 and 5.")
    expect(visitor.page.locator("#hint-marks > *")).to_have_count(8)
    visitor.press("Show the move")
    visitor.sees("#matter", "Drop in column 5.")
    expect(visitor.page.locator("#hint-marks > *")).to_have_attribute("data-on", "e4")
    visitor.play("5")
    expect(visitor.page.locator("#hint-marks")).to_have_count(0)
    visitor.sees_plies(8)
    visitor.pick("Analyse")
    visitor.sees("#headline", "Red to move")
    visitor.sees_plies(8)


def test_a_busy_server_says_so_and_can_be_asked_again(visit):
    busy = json.dumps({"error": "busy", "reason": "The server is busy. Try again shortly."})

    def refuse_once(page):
        page.route("**/api/analysis", lambda route: route.fulfill(status=503, body=busy), times=1)

    visitor = analysis(visit, SMALL, "1 5 1 5 1 5", prepare=refuse_once)
    visitor.sees("#engine-problem", "The server is busy.")
    visitor.press("Ask again")
    visitor.sees("#verdict-words", "Red wins at once")


def test_a_bad_link_says_what_is_wrong(visit):
    visitor = analysis(visit, SMALL, "1 9")
    visitor.sees("#notice", 'Move 2, "9"')
    visitor.sees("#game-options", "5\u00d74")
    assert visitor.moves() == ["1"]
