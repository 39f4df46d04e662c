"""A tournament's room."""

from dataclasses import replace

import pytest

from fourfold import Game
from fourfold.rules import Player
from fourfold.server.rooms.room import Arrive, GameCalledOff, GameEnded
from fourfold.server.rooms.room.clock import DailyControl, LiveControl
from fourfold.server.rooms.room.events import CallOff, Holder, Rearrange, TurnUp
from fourfold.server.rooms.room.fixtures import open_fixture
from fourfold.server.rooms.room.model import Fixture
from tests.server.rooms.table import GUEST, HOST, Table

FIXTURE = Fixture("cup", wait=120)
HOLDERS = (Holder("host", "Ann", 7), Holder("guest", "Bo", 8))


def fixture(clock=None, computer=None):
    table = Table(joined=False)
    table.room = open_fixture(
        Game("standard"),
        Rearrange(FIXTURE, HOLDERS[: 1 if computer else 2]),
        table.now,
        room_id="r",
        side=Player.FIRST,
        clock=clock,
        computer=computer,
        rated=True,
        seed=1,
    )
    return table


def endings(table):
    return [fact for fact in table.facts if isinstance(fact, GameEnded | GameCalledOff)]


def test_the_result_names_the_tournament_and_the_profiles():
    table = fixture()
    table.play("1 2 1 2 1 2 1")
    (ended,) = endings(table)
    assert (ended.tournament, ended.rated, ended.begun) == ("cup", True, True)
    assert (ended.first.profile, ended.second.profile) == (7, 8)
    assert table.seen()["can"] == []


@pytest.mark.parametrize("arrival", [Arrive(GUEST, "up"), TurnUp("guest")])
def test_one_who_does_not_turn_up_forfeits_unrated(arrival):
    table = fixture(LiveControl(5, 0))
    table.happen(arrival)
    table.wait(119)
    assert table.seen()["deadline"] == {
        "kind": "forfeit",
        "player": "first",
        "seconds": 1,
        "floor": 0,
    }
    table.wait(1)
    (ended,) = endings(table)
    assert (ended.winner, ended.rated, ended.begun) == (Player.SECOND, False, False)


def test_the_second_player_has_a_wait_of_their_own():
    table = fixture()
    table.wait(100)
    table.play("4")
    table.wait(119)
    assert not endings(table)
    table.wait(1)
    assert endings(table)[0].winner is Player.FIRST


def test_nobody_wins_where_neither_turns_up():
    table = fixture()
    table.wait(120)
    assert endings(table) == [GameCalledOff("r", "cup")]


def test_a_daily_game_is_forfeited_by_its_clock():
    table = fixture(DailyControl(1))
    table.wait(86_399)
    assert not endings(table)
    table.wait(1)
    assert endings(table)[0].winner is Player.SECOND


@pytest.mark.parametrize("clock", [LiveControl(5, 3), DailyControl(1)])
def test_a_pause_stops_moves_clocks_and_waits(clock):
    table = fixture(clock)
    table.play("4 4 3")
    table.wait(10)
    left = table.seen()["clock"]["second"]
    table.happen(Rearrange(replace(FIXTURE, paused=True), HOLDERS))
    table.wait(10 * 86_400)
    assert "paused" in table.refusal(GUEST, "move", version=3, move="3").reason
    assert (table.seen()["can"], table.seen()["deadline"]) == ([], None)
    table.happen(Rearrange(FIXTURE, HOLDERS))
    table.wait(1)
    assert table.seen()["clock"]["second"] == left - 1
    assert "claim" not in table.seen()["can"]


@pytest.mark.parametrize("computer", [None, "easy"])
@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("undo", {}),
        ("abort", {}),
        ("offer", {"kind": "takeback"}),
        ("rename", {"name": "Bo"}),
        ("level", {"level": "hard"}),
        ("chat", {"text": "hi"}),
    ],
)
def test_what_a_tournament_does_not_allow(computer, kind, fields):
    table = fixture(computer=computer)
    table.happen(Rearrange(replace(FIXTURE, chat=False), ()))
    table.play("4")
    assert table.refusal(HOST, kind, **fields).error == "not-allowed"


def test_a_new_secret_ends_the_old_one():
    table = fixture()
    table.happen(Rearrange(FIXTURE, (Holder("new", "Anna"), HOLDERS[1])))
    assert table.refusal(HOST, "resign").error == "wrong-secret"
    assert table.seen()["first"]["name"] == "Anna"


def test_calling_off_leaves_a_finished_game_alone():
    table = fixture()
    table.do(HOST, "resign")
    table.happen(CallOff())
    assert table.room.status == "over"
