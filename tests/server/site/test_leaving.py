"""The rules of starting, leaving and claiming show as they come into play."""

import pytest
from playwright.sync_api import expect

from tests.server.site.visitor import PHONE, befriend


@pytest.fixture(scope="module")
def server(lone):
    return lone.a


def has_no_button(visitor, name):
    expect(visitor.page.get_by_role("button", name=name)).to_have_count(0)


def test_a_game_that_has_not_begun_is_called_off_with_no_result(visit):
    ana, bo = befriend(visit, guest=PHONE)
    ana.play("4")
    bo.sees("#matter", "either of you can call the game off")
    has_no_button(bo, "Resign")
    bo.press("Call off")
    for visitor in (ana, bo):
        visitor.sees("#status", "nobody wins or loses")
        expect(visitor.page.get_by_role("link", name="Review")).to_have_count(0)
    ana.press("Rematch")
    bo.press("Accept")
    ana.sees("#headline", "Your turn")


def test_someone_who_left_is_counted_down_on_either_turn_and_then_claimed_against(visit, lone):
    ana, bo = befriend(visit, moves="4 4", host=PHONE)
    bo.go("/rules")
    ana.sees("#matter", "If you move now, you can claim the win in 5:00.")
    ana.play("4")
    ana.sees("#matter", "Your opponent has left. You can claim the win in 4:5")
    has_no_button(ana, "Claim the win")
    lone.advance(301)
    expect(ana.page.get_by_role("button", name="Claim the win")).to_be_in_viewport(ratio=1)
    ana.press("Claim the win")
    ana.sees("#status", "You winThe game was abandoned.")


def test_both_see_the_wait_for_a_stranger_who_does_not_move(visit, lone):
    ana, bo = befriend(visit, moves="4 4", opponent="anyone")
    expect(ana.page.locator("#matter")).to_be_hidden()
    ana.play("4")
    bo.sees_plies(3)
    lone.advance(200)
    bo.say("Hmm")  # the server's time has jumped, which the pages learn with the next snapshot
    bo.sees("#matter", "Move within 1:")
    ana.sees("#matter", "You can claim the win unless your opponent moves within 1:")
    lone.advance(101)
    bo.sees("#matter", "Your opponent may now claim the win.")
    ana.sees("#matter", "Your opponent has stopped playing.")


def test_an_invitation_says_when_it_ends_and_then_that_it_expired(visit, lone):
    host = visit()
    host.awaits_turn()
    host.press("Play a friend")
    host.page.select_option("#friend-form [name=clock]", label="7 days a move")
    host.press("Get a code")
    host.sees("#matter", "This invitation expires in 6d 23h.")
    host.press("Cancel")
    host.sees("#headline", "This game was cancelled")
    host.press("New game")
    host.press("Play a friend")
    host.press("Get a code")
    host.sees("#matter", "This invitation expires in")
    lone.advance(7 * 24 * 3600 + 1)
    host.sees("#headline", "This invitation has expired")
