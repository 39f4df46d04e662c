import pytest

from fourfold.server import limits
from fourfold.server.limits import DAY, HOUR
from fourfold.server.rooms.room import Arrive, ComputerMove, Leave
from tests.server.rooms.table import GUEST, HOST, Table

BLITZ = {"minutes": 1, "increment": 2}


def left(table):
    clock = table.seen()["clock"]
    return clock["first"], clock["second"], clock["running"]


def test_a_live_clock_starts_with_the_first_move_and_adds_its_increment():
    table = Table(clock=BLITZ)
    table.wait(500)
    table.play("4")
    table.wait(10)
    assert left(table) == (60, 50, "second")
    table.play("4")
    table.wait(5)
    assert left(table) == (55, 52, "first")


def test_a_turn_of_several_plies_earns_one_increment():
    table = Table(rules="power-up", clock=BLITZ)
    table.play("1 2")
    twice = next(move for move in table.room.game.legal_moves() if move.kind.name == "double")
    table.play(twice)
    assert left(table) == (60, 62, "first")
    table.play("5")
    assert left(table) == (62, 62, "second")


def test_a_live_clock_waits_for_a_host_who_is_asleep():
    table = Table(clock=BLITZ, side="second")
    table.happen(Leave(HOST, "up"))
    table.play("4")
    table.wait(600)
    assert left(table) == (60, 60, None)
    table.happen(Arrive(HOST, "up"))
    assert left(table) == (60, 60, "second")


def test_the_clock_still_ends_the_game_after_a_takeback_to_the_empty_board():
    table = Table(clock=BLITZ)
    table.play("4 4")
    table.do(GUEST, "accept", offer=table.offer(HOST, "takeback"))
    assert (table.moves, left(table)) == ("", (60, 60, "first"))
    table.wait(60)
    assert (table.room.outcome.winner, table.room.outcome.reason) == ("second", "timeout")
    assert left(table) == (0, 60, None)


def test_no_move_is_made_on_a_clock_that_has_run_out():
    table = Table(clock=BLITZ)
    table.play("4")
    table.service += 60
    assert table.refusal(GUEST, "move", version=1, move="4").error == "not-playing"


def test_a_daily_clock_starts_afresh_each_turn():
    table = Table(clock={"days": 2})
    table.wait(DAY)
    assert left(table) == (DAY, 2 * DAY, "first")
    table.play("4")
    assert left(table) == (2 * DAY, 2 * DAY, "second")


def test_a_rematch_has_full_clocks():
    table = Table(clock=BLITZ)
    table.play("4 4")
    table.wait(61)
    table.do(HOST, "accept", offer=table.offer(GUEST, "rematch"))
    assert left(table) == (60, 60, None)


def test_the_computer_is_not_timed():
    table = Table(opponent="hard", clock=BLITZ)
    table.play("4")
    table.wait(600)
    table.happen(ComputerMove(1, "4"))
    table.wait(1)
    assert left(table) == (59, 60, "first")


@pytest.mark.parametrize("jump", [HOUR, -HOUR, 400 * DAY])
def test_the_wall_clock_does_not_touch_a_game(jump):
    table = Table(clock=BLITZ)
    table.play("4")
    table.wall += jump
    table.wait(1)
    assert left(table) == (60, 59, "second")


@pytest.mark.parametrize("clock", ["service", "wall"])
def test_an_invitation_dies_after_a_day(clock):
    table = Table(joined=False)
    setattr(table, clock, getattr(table, clock) + DAY - 1)
    table.wait(0)
    assert table.room.status == "waiting"
    setattr(table, clock, getattr(table, clock) + 1)
    table.wait(0)
    assert table.room.status == "cancelled"


@pytest.mark.parametrize(
    ("choices", "patience"),
    [
        ({}, limits.CLAIM_AFTER_UNTIMED),
        ({"clock": {"minutes": 5}}, limits.CLAIM_AFTER),
        ({"clock": {"minutes": 30}}, 180),
        ({"clock": {"minutes": 180}}, limits.CLAIM_AFTER_LONGEST),
        ({"opponent": "anyone"}, limits.CLAIM_AFTER),
    ],
)
def test_a_live_game_can_be_claimed_once_the_opponent_has_left_for_good(choices, patience):
    table = Table(**choices)
    table.play("4 4 4")
    table.wait(patience)
    assert "still here" in table.refusal(HOST, "claim").reason
    table.happen(Leave(GUEST, "up"))
    table.wait(patience - 1)
    assert "may still come back" in table.refusal(HOST, "claim").reason
    table.wait(1)
    table.do(HOST, "claim")
    assert (table.room.outcome.winner, table.room.outcome.reason) == ("first", "abandonment")


def test_a_move_gives_an_absent_opponent_the_whole_wait_again():
    table = Table()
    table.play("4 4")
    table.happen(Leave(GUEST, "up"))
    table.wait(HOUR)
    assert "your turn" in table.refusal(HOST, "claim").reason
    table.play("4")
    table.wait(limits.CLAIM_AFTER_UNTIMED - 1)
    assert "claim" not in table.seen()["can"]


def test_a_daily_game_cannot_be_claimed():
    table = Table(clock={"days": 3})
    table.play("4")
    table.happen(Leave(GUEST, "up"))
    table.wait(2 * DAY)
    assert "ends by its clock" in table.refusal(HOST, "claim").reason


def test_sockets_on_a_crashed_server_stop_counting():
    table = Table()
    table.happen(Arrive(GUEST, "crashed"))
    table.happen(Leave(GUEST, "up"))
    assert table.seen()["second"]["present"]
    table.wait(5)
    assert not table.seen()["second"]["present"]
