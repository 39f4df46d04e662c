"""Rated games, on one server and on two."""

import pytest

from tests.server.members import Browser, beat, member, seated
from tests.server.people import accepted, play, refused


def test_a_rated_game_moves_both_ratings_and_is_public(cluster):
    ann, bo = member(cluster.a), member(cluster.b)
    beat(ann, bo)
    game = beat(ann, bo, rated=True)["game"]
    first = {"deviation": 290.32, "games": 1, "provisional": True}
    assert (ann.rating(1), bo.rating(1)) == (
        first | {"rating": 1662.31},
        first | {"rating": 1337.69},
    )
    (change,) = accepted(bo.get(f"/api/profiles/{ann.name}/ratings/pop-out"))
    assert (change["game"], change["change"]) == (game, 162.31)
    (public,) = accepted(bo.get(f"/api/profiles/{ann.name}/games"))["games"]
    assert (public["id"], public["room"], public["seat"]) == (
        game,
        None,
        public["outcome"]["winner"],
    )
    assert len(accepted(ann.get(f"/api/profiles/{ann.name}/games"))["games"]) == 2


def test_the_lot_gives_the_sides_and_a_rematch_swaps_them(lone):
    ann, bo = member(lone.a), member(lone.a)
    seats = [seated(ann, bo, rated=True, side="first") for _ in range(24)]
    assert {first.look()["first"]["name"] for first, _ in seats} == {ann.name, bo.name}
    first, second = seats[0]
    play([first, second], "4 4")
    assert refused(first.send("offer", kind="takeback")) == (409, "not-allowed")
    first.do("resign")
    for seat in (first, second):
        again = seat.do("offer", kind="rematch")
    assert (again["seat"], again["rated"]) == ("first", True)


def test_a_game_that_is_called_off_is_not_rated(lone):
    ann, bo = member(lone.a), member(lone.a)
    first, second = seated(ann, bo, rated=True)
    first.move("4")
    second.do("abort")
    beat(ann, bo, rated=True)
    assert ann.rating(1)["rating"] == 1662.31


@pytest.mark.parametrize(
    "choices", [{"opponent": "easy"}, {"rules": "pop-out,size=8x7"}, {"start": "7/7/7/7/7/3r3 y"}]
)
def test_only_the_usual_game_between_people_is_rated(lone, choices):
    answer = member(lone.a).post("/api/rooms", {"rated": True, **choices})
    assert refused(answer) == (422, "invalid")


def test_a_rated_game_needs_two_named_profiles(lone):
    ann, guest = member(lone.a), Browser(lone.a)
    assert refused(guest.post("/api/rooms", {"rated": True})) == (403, "needs-name")
    code = ann.create(rated=True).code
    assert refused(guest.post("/api/join", {"code": code})) == (403, "needs-name")
    assert refused(ann.post("/api/join", {"code": code})) == (409, "not-allowed")
    assert guest.sign_up().join(code).look()["status"] == "playing"


def test_the_leaderboard_has_ratings_once_they_are_no_longer_provisional(lone):
    ann, bo = member(lone.a), member(lone.a, bot=True)
    seats = ann.create(rules="anti", rated=True)
    seats = [seats, bo.join(seats.code)]
    for number in range(1, 17):
        seats[number % 2].do("resign")
        for seat in seats:
            seat.do("offer", kind="rematch")
        rating = ann.rating(number, "anti")
        leaders = accepted(ann.get("/api/leaderboard/anti"))
        assert bool(leaders) != rating["provisional"]
    assert [(each["name"], each["bot"]) for each in leaders] == [(bo.name, True), (ann.name, False)]
