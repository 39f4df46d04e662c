"""Tournaments through the API, on one server and on two."""

import csv
import io
import json
from contextlib import contextmanager

import pytest
from websockets.sync.client import connect

from fourfold import Game, read_records
from fourfold.server.tournaments import limits, tournaments
from fourfold.server.tournaments.first_wins import solved_for_first
from tests.server.live import eventually
from tests.server.people import Player, Socket, Visitor, accepted, new_id, play, refused, together
from tests.server.tournaments.organiser import Attendee, by_side, enter, knock, organise


@pytest.fixture(scope="module", autouse=True)
def brisk_sweeps():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tournaments, "SWEEP_INTERVAL", 0.1)
        yield


@contextmanager
def watch(server, kind, tournament, secret=None):
    address = f"{server.url.replace('http', 'ws')}/api/{kind}/{tournament}/socket"
    with connect(address, proxy=None, max_queue=None, close_timeout=1) as connection:
        socket = Socket(connection)
        socket.send({"secret": secret})
        yield socket


def resign_all(entrants):
    """In each game, whoever entered later resigns."""
    for entrant in reversed(entrants):
        while seat := entrant.seat():
            seat.do("resign")


def table(answer):
    assert answer.headers["content-type"] == "text/csv; charset=utf-8"
    return list(csv.reader(io.StringIO(answer.content.decode("utf-8-sig"))))


def test_a_whole_swiss(cluster):
    organiser, *entrants = organise(cluster, "ABCD", rounds=3, games=2)
    assert (organiser.look()["status"], entrants[0].look()["seat"]) == ("waiting", None)
    for number in (1, 2, 3):
        seen = organiser.do("next-round")
        assert (seen["status"], seen["round"]) == ("playing", number)
        assert refused(organiser.send("next-round")) == (409, "not-allowed")
        resign_all(entrants)
    assert organiser.look()["status"] == "over"
    assert list(organiser.points().items()) == [("A", 6), ("B", 4), ("C", 2), ("D", 0)]
    assert refused(knock(cluster.b, organiser.code, "E")) == (404, "unknown-code")


def test_repeated_and_simultaneous_requests_count_once(cluster):
    request = {"id": new_id(), "rules": "standard", "games": 1}
    made = [accepted(Visitor(s).post("/api/tournaments", request)) for s in (cluster.a, cluster.b)]
    assert made[0] == made[1]
    code, servers, again = made[0]["code"], [cluster.a, cluster.b] * 3, new_id()
    same = together(*(lambda s=s: enter(s, code, "Ann", id=again).secret for s in servers))
    assert len(set(same)) == 1
    rivals = together(*(lambda s=s: knock(s, code, "Bo").status_code for s in servers))
    assert sorted(rivals) == [200, *[409] * 5]
    starts = together(*(lambda s=s: Attendee(s, **made[0]).send("next-round") for s in servers))
    assert sorted(answer.status_code for answer in starts) == [200, *[409] * 5]
    organiser = Attendee(cluster.b, **made[0])
    organiser.do("pause", id="once")
    organiser.do("resume")
    seen = organiser.do("pause", id="once")
    assert (seen["paused"], seen["round"], len(seen["matches"])) == (False, 1, 1)


def test_those_who_do_not_turn_up_hold_nobody_up(cluster):
    organiser, present, *_ = organise(cluster, "ABCD", games=2, rounds=2, automatic=True, wait=60)
    organiser.do("next-round")
    seat = present.seat()
    if seat.look()["seat"] == "first":
        seat.move("4")
    cluster.advance(61)
    eventually(lambda: organiser.look()["round_over"])
    assert organiser.points() == {"A": 2, "B": 0, "C": 0, "D": 0}
    assert organiser.look()["next_round_in"] == limits.BREAK
    cluster.advance(limits.BREAK)
    eventually(lambda: organiser.look()["round"] == 2)
    assert present.seat().room != seat.room


def test_a_seat_is_given_back_in_the_middle_of_a_game(cluster):
    organiser, ann, bo = organise(cluster, ["Ann", "Bo"])
    organiser.do("next-round")
    play(by_side(ann, bo), "4 4")
    old = bo.seat()
    assert refused(knock(cluster.a, organiser.code, "bo")) == (409, "name-taken")
    with old.socket() as socket:
        organiser.do("release", entrant=1)
        new = enter(cluster.a, organiser.code.lower(), " BO ")
        assert socket.next("refusal")["error"] == "wrong-secret"
    assert new.seat().look()["moves"] == ["4", "4"]
    assert refused(old.send("resign")) == refused(bo.ask()) == (403, "wrong-secret")
    assert refused(knock(cluster.a, organiser.code, "Bo")) == (409, "name-taken")
    new.seat().do("resign")
    assert organiser.points() == {"Ann": 1, "Bo": 0}


def test_the_organisers_word_reaches_the_rooms(cluster):
    organiser, ann, bo = organise(cluster, ["Ann", "Bo"])
    organiser.do("next-round")
    first, _ = by_side(ann, bo)
    with bo.seat().socket() as socket:
        organiser.do("rename", entrant=0, name="Anna")
        socket.until(lambda room: "Anna" in (room["first"]["name"], room["second"]["name"]))
        organiser.do("settings", chat=False)
        assert refused(first.send("chat", text="hi")) == (409, "not-allowed")
        organiser.do("pause")
        socket.until(lambda room: room["paused"] and not room["chat_open"])
        assert refused(first.send("move", version=0, move="4")) == (409, "not-allowed")
        organiser.do("resume")
        first.move("4")
        assert organiser.do("result", match=0, result="draw")["status"] == "over"
        socket.until(lambda room: room["status"] == "cancelled")
    assert organiser.points() == {"Anna": 0.5, "Bo": 0.5}


def test_the_computer_fills_an_odd_seat(cluster):
    organiser, *entrants = organise(cluster, "ABC", computer="easy", games=2)
    alone = organiser.do("next-round")["matches"][-1]["second"]
    entrants[alone].seat().do("resign")
    seat = entrants[alone].seat()
    assert seat.look()["first"]["computer"] == "easy"
    eventually(lambda: seat.look()["moves"])
    assert refused(seat.send("level", level="best")) == (409, "not-allowed")


def test_a_daily_round_robin_plays_all_its_games_at_once(cluster):
    organiser, *entrants = organise(
        cluster, "ABC", format="round-robin", games=2, clock={"days": 3}
    )
    organiser.do("next-round")
    assert [len(entrant.look()["seats"]) for entrant in entrants] == [4, 4, 4]
    assert refused(knock(cluster.b, organiser.code, "D")) == (409, "entry-closed")
    organiser.do("settings", latecomers=True)
    late = enter(cluster.b, organiser.code, "D")
    assert len(late.look()["seats"]) == 6
    late.do("leave")
    resign_all(entrants)
    assert organiser.points() == {"A": 6, "B": 4, "C": 2, "D": 0}
    assert organiser.look()["status"] == "over"


def test_sockets_follow_every_board_and_the_next_game(cluster):
    organiser, *entrants = organise(cluster, "ABCD")
    with (
        watch(cluster.b, "projectors", organiser.tournament) as projector,
        watch(cluster.b, "entries", organiser.tournament, entrants[0].secret) as entry,
        watch(cluster.a, "tournaments", organiser.tournament, organiser.secret) as page,
    ):
        page.send({"id": "go", "type": "next-round"})
        match = page.until(lambda seen: seen["matches"])["matches"][1]
        assert entry.until(lambda seen: seen["seat"])["seat"] == entrants[0].look()["seat"]
        projector.until(lambda seen: len(seen["boards"]) == 2)
        Player(cluster.a, match["room"], entrants[match["first"]].secret).move("4")
        changed = projector.until(lambda seen: len(seen["boards"]) == 1)
        assert changed["boards"][0]["picture"] == Game("standard", "4").svg(compact=True)
        organiser.do("end")
        assert page.until(lambda seen: seen["status"] == "over")["standings"][0]["points"] == 0
        assert not any(e.secret in json.dumps([page.snapshot, changed]) for e in entrants)


def test_a_game_on_paper_has_no_room_and_waits_for_its_result(cluster):
    organiser, ann = organise(cluster, ["Ann"])
    organiser.do("add", name="Bo", paper=True)
    assert organiser.do("next-round")["matches"][0]["room"] is None
    assert refused(knock(cluster.a, organiser.code, "Bo")) == (409, "name-taken")
    assert ann.seat() is None
    assert organiser.do("result", match=0, result="first")["status"] == "over"


def test_downloads_keep_names_as_text(cluster):
    names = ["=1+1", 'Zoë "Z", <b>', "@x"]
    organiser, *entrants = organise(cluster, names, format="round-robin", name="Cup [1]")
    for _ in range(3):
        organiser.do("next-round")
        resign_all(entrants)
    organiser.do("result", match=0, result="draw")
    standings = table(organiser.get(f"{organiser.path}/standings.csv"))
    assert standings[0] == ["Rank", "Name", "Points", "Sonneborn-Berger", "Withdrawn"]
    assert {row[1] for row in standings[1:]} == {"'=1+1", names[1], "'@x"}
    cross = table(organiser.get(f"{organiser.path}/crosstable.csv"))[1:]
    assert [sum(float(cell or 0) for cell in row[5:]) for row in cross] == [
        float(r[3]) for r in cross
    ]
    records = list(read_records(io.StringIO(organiser.get(f"{organiser.path}/records").text)))
    assert [record.tags["Round"] for record in records] == ["1", "2", "3"]
    assert (records[0].tags["Event"], records[0].tags["Scored"]) == ("Cup [1]", "1/2-1/2")
    assert {records[n].tags[side] for n in (0, 1) for side in ("First", "Second")} == {*names}
    assert "<b>," not in organiser.get(f"/tournament/{organiser.tournament}/table").text.replace(
        "&lt;b&gt;", ""
    )


def test_an_old_tournament_is_deleted(cluster):
    organiser, *_ = organise(cluster, "AB")
    cluster.advance(limits.KEEP_WAITING + 1)
    cluster.b.run(cluster.b.service.tidy())
    assert refused(organiser.ask()) == (404, "unknown-tournament")


@pytest.mark.parametrize(
    ("rules", "games"), [("pop-out", 2), ("qubic", 2), ("standard", 2), ("anti", 1)]
)
def test_two_games_are_the_default_where_moving_first_is_proven_to_win(lone, rules, games):
    assert organise(lone, rules=rules, games=None)[0].look()["games"] == games


def test_the_proven_games_go_by_their_full_names():
    assert [Game(rules).rules for rules in solved_for_first()] == solved_for_first()


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"rounds": 0}, "rounds"),
        ({"rounds": limits.SWISS_ROUNDS + 1}, "20"),
        ({"games": 3}, "games"),
        ({"games": True}, "games"),
        ({"format": "knockout"}, "round-robin"),
        ({"rules": "chess"}, "chess"),
        ({"name": "x" * 61}, "60 characters"),
        ({"name": "a\0"}, "U+0000"),
        ({"wait": 1}, "wait"),
    ],
)
def test_bad_terms_are_refused_with_the_cause(lone, choices, cause):
    answer = Visitor(lone.a).post("/api/tournaments", choices)
    assert answer.status_code == 422
    assert cause.lower() in answer.json()["reason"].lower()


def test_refusals(lone, monkeypatch):
    organiser, ann = organise(lone, ["Ann"], rounds=4)
    stranger = Attendee(lone.a, organiser.tournament, "guess")
    assert refused(organiser.send("next-round")) == (409, "unpairable")
    assert (
        refused(ann.send("next-round")) == refused(stranger.send("leave")) == (403, "wrong-secret")
    )
    assert refused(ann.post(f"{ann.path}/commands", {"id": "1", "type": "end"})) == (
        401,
        "no-secret",
    )
    assert refused(organiser.send("remove", entrant=1)) == (404, "unknown-entrant")
    assert refused(organiser.send("result", match=0, result="draw")) == (404, "unknown-match")
    assert refused(organiser.send("add", name="ＡＮ\u200bＮ")) == (409, "name-taken")  # noqa: RUF001
    assert refused(knock(lone.a, organiser.code, " ")) == (422, "invalid")
    assert refused(ann.get("/api/tournaments/x%00")) == (404, "unknown-tournament")
    assert ann.get("/tournament/nothing").status_code == 404
    monkeypatch.setattr(limits, "SWISS_ENTRANTS", 2)
    enter(lone.a, " ".join(organiser.code.lower()), "Bo")
    assert refused(knock(lone.a, organiser.code, "Cy")) == (409, "full")
    assert "Choose at most 1" in organiser.send("next-round").json()["reason"]
    ann.do("leave")
    assert enter(lone.a, organiser.code, "Ann").points() == {"Bo": 0, "Ann": 0}


def test_someone_running_through_codes_is_slowed(lone):
    guesser = Visitor(lone.a)
    lone.a.service.lobby.guesses.spend(guesser.address, 149)
    answers = [guesser.get("/api/tournaments/invitations/BBBBB").status_code for _ in range(2)]
    assert answers == [404, 429]
