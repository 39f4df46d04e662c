"""The rules of starting, leaving and claiming show as they come into play. The waits are cut."""

import pytest
from playwright.sync_api import expect

from fourfold.server import limits
from tests.server.site.visitor import PHONE, befriend
from tests.server.threaded import Cluster


@pytest.fixture(scope="module")
def server(tmp_path_factory, brisk):
    with Cluster(f"sqlite:///{tmp_path_factory.mktemp('site') / 'games.db'}") as cluster:
        yield cluster.a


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


def test_someone_who_left_is_counted_down_on_either_turn_and_then_claimed_against(
    visit, monkeypatch
):
    ana, bo = befriend(visit, moves="4 4", host=PHONE)
    bo.go("/rules")
    ana.sees("#matter", "If you move now, you can claim the win in 5:00.")
    ana.play("4")
    ana.sees("#matter", "Your opponent has left. You can claim the win in 4:5")
    has_no_button(ana, "Claim the win")
    monkeypatch.setattr(limits, "CLAIM_AFTER_UNTIMED", 0)
    ana.page.reload()
    expect(ana.page.get_by_role("button", name="Claim the win")).to_be_in_viewport(ratio=1)
    ana.press("Claim the win")
    ana.sees("#status", "You winby abandonment")


def test_both_see_the_wait_for_a_stranger_who_does_not_move(visit, monkeypatch):
    ana, bo = befriend(visit, moves="4 4", opponent="anyone")
    expect(ana.page.locator("#matter")).to_be_hidden()
    monkeypatch.setattr(limits, "IDLE_WAIT", 100)
    ana.play("4")
    bo.sees("#matter", "Move within 1:")
    ana.sees("#matter", "You can claim the win unless your opponent moves within 1:")
    monkeypatch.setattr(limits, "IDLE_WAIT", 1)
    bo.play("4")
    ana.sees("#matter", "Your opponent may now claim the win.")
    bo.sees("#matter", "Your opponent has stopped playing.")


def test_an_invitation_says_when_it_ends_and_then_that_it_expired(visit, monkeypatch):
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
    host.page.select_option("#friend-form [name=clock]", label="No clock")
    monkeypatch.setattr(limits, "INVITATION_LIFE", 1)
    host.press("Get a code")
    host.sees("#headline", "This invitation has expired")
