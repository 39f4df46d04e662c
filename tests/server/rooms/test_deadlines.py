"""Starting, calling off, leaving and claiming: nobody loses to the site."""

import pytest

from fourfold.server import limits
from fourfold.server.limits import DAY, HOUR
from fourfold.server.rooms.room import Arrive, GameCalledOff, GameEnded, Leave, TurnBegan
from tests.server.rooms.table import GUEST, HOST, Table

KINDS = [{}, {"clock": {"minutes": 5}}, {"clock": {"days": 1}}]
ALL_KINDS = [*KINDS, *(kind | {"opponent": "anyone"} for kind in KINDS)]


def deadline(table):
    seen = table.seen(HOST)["deadline"]
    assert seen == table.seen(GUEST)["deadline"]
    return seen and (seen["kind"], seen["player"], seen["seconds"])


@pytest.mark.parametrize("moves", ["", "4"])
@pytest.mark.parametrize("choices", ALL_KINDS, ids=str)
def test_no_wait_loses_a_game_in_which_a_side_has_not_moved(choices, moves):
    table = Table(**choices)
    table.play(moves)
    for seat in (HOST, GUEST):
        table.happen(Leave(seat, "up"))
    for seconds in (59, 1, HOUR, 2 * DAY):
        table.wait(seconds)
        assert table.room.outcome is None
        assert "claim" not in table.seen(HOST)["can"] + table.seen(GUEST)["can"]
    assert table.seen()["closed"] == "called-off" or "abort" in table.seen()["can"]
    assert not any(isinstance(fact, GameEnded) for fact in table.facts)


@pytest.mark.parametrize("seat", [HOST, GUEST])
def test_either_calls_off_until_both_have_moved_and_the_score_stands(seat):
    table = Table()
    table.do(GUEST, "resign")
    table.do(HOST, "accept", offer=table.offer(GUEST, "rematch"))
    table.play("4")
    table.do(seat, "abort")
    seen = table.seen()
    assert (seen["status"], seen["closed"], seen["can"]) == ("cancelled", "called-off", ["rematch"])
    assert (seen["second"]["score"], table.facts[-1]) == (1, GameCalledOff("r"))
    table.do(HOST, "accept", offer=table.offer(GUEST, "rematch"))
    table.play("4 4")
    assert (table.seen()["seat"], table.seen()["second"]["score"]) == ("second", 1)
    table.do(HOST, "accept", offer=table.offer(GUEST, "takeback"))
    assert "no longer" in table.refusal(seat, "abort").reason


def test_a_stranger_who_never_moves_has_the_game_called_off():
    table = Table(opponent="anyone")
    table.wait(50)
    assert deadline(table) == ("first-move", "first", 10)
    table.play("4")
    assert deadline(table) == ("first-move", "second", limits.FIRST_MOVE_WAIT)
    table.wait(limits.FIRST_MOVE_WAIT)
    assert table.seen()["closed"] == "called-off"


def test_a_stranger_cannot_sit_on_an_untimed_move_but_a_friend_may():
    strangers, friends = Table(opponent="anyone"), Table()
    for table in (strangers, friends):
        table.play("4 4")
        table.wait(limits.IDLE_WAIT - 1)
    assert (deadline(strangers), deadline(friends)) == (("idle", "first", 1), None)
    assert "claim" not in strangers.seen(GUEST)["can"]
    strangers.wait(1)
    assert "claim" not in strangers.seen(HOST)["can"]
    strangers.do(GUEST, "claim")
    assert strangers.room.outcome.winner == "second"


def test_both_see_the_countdown_of_someone_who_left_and_it_holds_until_their_turn():
    table = Table(clock={"minutes": 30})
    table.play("4 4")
    table.happen(Leave(GUEST, "up"))
    table.wait(75)
    assert (deadline(table), table.seen()["away_allowance"]) == (("away", "second", 105), 180)
    table.wait(300)
    assert deadline(table) == ("away", "second", 60)
    table.play("4")
    table.wait(59)
    assert (deadline(table), table.seen()["deadline"]["floor"]) == (("away", "second", 1), 0)
    table.happen(Arrive(GUEST, "up"))
    assert deadline(table) is None


def test_an_invitation_lasts_as_long_as_a_move_and_then_has_expired():
    table = Table(joined=False, clock={"days": 7})
    table.wait(6 * DAY)
    assert deadline(table) == ("invitation", None, DAY)
    table.wait(DAY)
    assert table.seen()["closed"] == "expired"


def test_a_takeback_earns_no_time():
    table = Table(clock={"minutes": 15, "increment": 10})
    for moves in ("4 4", "4", "4 4", "4"):
        table.wait(1)
        table.play(moves)
        table.do(GUEST, "accept", offer=table.offer(HOST, "takeback"))
    clock = table.seen()["clock"]
    assert (table.moves, clock["first"], clock["second"]) == ("", 897, 900)


def test_a_fallen_clock_is_a_fact_even_when_a_rematch_follows_in_the_same_change():
    table = Table(opponent="easy", moves="4 4", clock={"minutes": 1})
    table.service += 60
    table.offer(HOST, "rematch")
    ended, began = table.facts
    assert (ended.reason, ended.moves, began) == ("timeout", "4 4", TurnBegan("r", 1, "first"))
