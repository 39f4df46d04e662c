from contextlib import suppress
from itertools import permutations

import pytest

from fourfold.server.refusals import RefusedError
from fourfold.variants.pop_ten import PopTen
from tests.server.rooms.table import GUEST, HOST, Table

WIN = "1 2 1 2 1 2 1"


@pytest.mark.parametrize("order", list(permutations([(GUEST, "accept"), (HOST, "withdraw")])))
def test_accepting_and_withdrawing_together_has_one_outcome(order):
    table = Table()
    table.play("4")
    offer = table.offer(HOST, "takeback")
    table.do(*order[0], offer=offer)
    assert table.refusal(*order[1], offer=offer).error == "offer-gone"
    assert table.moves == ("" if order[0][1] == "accept" else "4")


@pytest.mark.parametrize("clicks", sorted(set(permutations([HOST, HOST, GUEST, GUEST]))))
def test_any_rematch_clicks_make_one_new_game(clicks):
    table = Table()
    table.play(WIN)
    for seat in clicks:
        with suppress(RefusedError):
            table.offer(seat, "rematch")
    seen = table.seen()
    assert (seen["round"], seen["version"], seen["moves"], seen["offer"]) == (2, 8, [], None)
    assert (seen["seat"], seen["second"]["score"], seen["first"]["score"]) == ("second", 1, 0)


def test_an_acceptance_never_takes_a_later_offer():
    table = Table()
    table.play("4")
    earlier = table.offer(HOST, "takeback")
    table.offer(HOST, "draw")
    assert table.refusal(GUEST, "accept", offer=earlier).error == "offer-gone"


def test_only_the_opponent_answers_an_offer():
    table = Table()
    offer = table.offer(HOST, "draw")
    for seat, answer in ((HOST, "accept"), (HOST, "decline"), (GUEST, "withdraw")):
        assert table.refusal(seat, answer, offer=offer).error == "not-allowed"
    table.do(GUEST, "accept", offer=offer)
    assert table.room.outcome.reason == "agreement"
    assert table.seen()["first"]["score"] == table.seen()["second"]["score"] == 0.5


SET_UP = PopTen.showcase.removesuffix(" p4")


@pytest.mark.parametrize(
    ("rules", "kept", "undone"),
    [
        ("pop-out", "4 4", "3"),
        ("pop-out", "4 4", "3 5"),
        ("pop-ten", SET_UP, "p4"),
        ("pop-ten", SET_UP, "p4 p5"),
        ("pop-ten", SET_UP, "p4 p5 4"),
    ],
)
def test_a_takeback_returns_to_the_start_of_the_askers_turn(rules, kept, undone):
    table = Table(rules=rules)
    table.play(f"{kept} {undone}")
    table.do(GUEST, "accept", offer=table.offer(HOST, "takeback"))
    assert (table.moves, table.room.turn) == (kept, "first")


def test_there_is_no_takeback_before_your_first_move():
    table = Table()
    table.play("4")
    assert "no move" in table.refusal(GUEST, "offer", kind="takeback").reason


@pytest.mark.parametrize("kind", ["draw", "takeback"])
@pytest.mark.parametrize("answer", [(GUEST, "decline"), (HOST, "withdraw")])
def test_an_offer_is_limited_to_one_a_move(kind, answer):
    table = Table()
    table.play("4")
    table.do(*answer, offer=table.offer(HOST, kind))
    assert "once a move" in table.refusal(HOST, "offer", kind=kind).reason
    table.play("4")
    assert table.offer(HOST, kind)


def test_a_declined_rematch_can_only_come_from_the_other_side():
    table = Table()
    table.play(WIN)
    table.do(HOST, "withdraw", offer=table.offer(HOST, "rematch"))
    table.do(GUEST, "decline", offer=table.offer(HOST, "rematch"))
    assert (table.seen(HOST)["can"], table.seen(GUEST)["can"]) == ([], ["rematch"])


def test_moving_on_declines_an_offer_but_not_your_own_draw():
    table = Table()
    table.offer(HOST, "draw")
    table.play("4")
    assert table.room.offer.kind == "draw"
    table.play("4")
    assert table.room.offer is None
    table.offer(HOST, "takeback")
    table.play("3")
    assert table.room.offer is None


def test_the_snapshot_says_how_the_last_offer_ended():
    def fate():
        return table.seen()["last_offer"]["kind"], table.seen()["last_offer"]["fate"]

    table = Table()
    table.play("4")
    table.offer(HOST, "draw")
    offer = table.offer(HOST, "takeback")
    assert fate() == ("draw", "replaced")
    table.do(HOST, "withdraw", offer=offer)
    assert fate() == ("takeback", "withdrawn")
    table.play("4")
    table.offer(GUEST, "draw")
    table.play("4")
    assert fate() == ("draw", "declined")
    table.offer(GUEST, "takeback")
    table.play("4")
    assert fate() == ("takeback", "lapsed")


def test_a_takeback_stops_where_the_rules_began_the_turn_after_a_lost_one():
    table = Table(
        rules="pop-ten", start="rry1rr1/rry1rr1/yry1yry/rry1ryy/yyr1yyr/rrr1rrr r yellow-kept=8"
    )
    table.play("p7 4")
    assert "Yellow" in table.seen()["position"]["recent"][-1]["notice"]
    table.play("p1")
    table.do(GUEST, "accept", offer=table.offer(HOST, "takeback"))
    assert (table.moves, table.room.turn) == ("p7 4", "first")
