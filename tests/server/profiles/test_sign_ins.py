"""Guests, names, passwords and sign-ins."""

import pytest
from websockets.exceptions import ConnectionClosed

from fourfold.server import limits
from tests.server.members import PASSWORD, Browser, beat, member, seated
from tests.server.people import Visitor, accepted, new_id, refused, together
from tests.server.threaded import Cluster


def test_a_first_game_sets_a_cookie_on_which_the_games_hang(cluster):
    guest = Browser(cluster.a)
    assert "set-cookie" not in guest.get("/").headers
    assert guest.me()["kind"] is None
    cookie = guest.post("/api/rooms", {"opponent": "easy"}).headers["set-cookie"].lower()
    assert ("httponly" in cookie, "samesite=lax" in cookie, "secure" in cookie) == (
        True,
        True,
        False,
    )
    guest.server = cluster.b
    (game,) = guest.games()
    assert guest.seat(game["room"]).move("4")["moves"][0] == "4"
    assert accepted(guest.get(f"/api/rooms/{game['room']}"))["seat"] is None


def test_behind_tls_the_cookie_is_secure(lone):
    answer = Visitor(lone.a).post("/api/rooms", {}, {"X-Forwarded-Proto": "https"})
    assert "secure" in answer.headers["set-cookie"].lower()


def test_a_repeated_first_request_is_the_same_guest(lone):
    guest, body = Browser(lone.a), {"id": new_id()}
    room = accepted(Visitor(lone.a).post("/api/rooms", body))["room"]
    guest.post("/api/rooms", body)
    assert [game["room"] for game in guest.games()] == [room]


def test_seats_from_before_join_a_profile_but_a_named_profiles_do_not(cluster):
    host, other = cluster.pair()
    host.do("resign")
    going, ann = Visitor(cluster.a).create(), member(cluster.a)
    hers, guest = ann.create(), Browser(cluster.b)
    wrong = {"room": other.room, "secret": "wrong"}
    accepted(guest.post("/api/seats", {"seats": [host.key, going.key, hers.key, wrong]}))
    assert [game["room"] for game in guest.games()] == [going.room]
    assert [(game["room"], game["seat"]) for game in guest.finished()] == [(host.room, "first")]
    assert [game["room"] for game in ann.games()] == [hers.room]


def test_a_guest_takes_a_name_and_has_the_same_games_on_another_device(cluster):
    phone, laptop, friend = Browser(cluster.a), Browser(cluster.b), Browser(cluster.b)
    beat(phone, friend)
    mine, theirs = seated(phone, friend, name="Me")
    played_there = laptop.create()
    old_cookie = dict(phone.headers)
    laptop.sign_in(phone.sign_up().name.upper())
    assert theirs.look()["first"]["name"] == phone.name
    assert {game["room"] for game in laptop.games()} == {mine.room, played_there.room}
    assert laptop.games() == phone.games()
    assert len(laptop.finished()) == 1
    with laptop.seat(mine.room).socket() as socket:
        socket.send({"id": "m", "type": "move", "version": 0, "move": "4"})
        assert socket.until(lambda seen: seen["moves"])["seat"] == "first"
    assert refused(mine.send("rename", name="Other")) == (409, "not-allowed")
    assert accepted(phone.request("GET", "/api/me", old_cookie))["kind"] is None


def test_one_of_two_gets_a_name_that_both_ask_for(cluster):
    number = new_id()[:8]
    calls = [
        lambda server=server, name=name: Visitor(server).post(
            "/api/profiles", {"name": name + number, "password": PASSWORD}
        )
        for server, name in [(cluster.a, "Bill"), (cluster.b, "B1LL")]
    ]
    assert sorted(answer.status_code for answer in together(*calls)) == [200, 409]


@pytest.mark.parametrize("route", ["sign-out", "password"])
def test_signing_out_or_a_new_password_ends_the_other_sign_ins(cluster, route):
    phone = member(cluster.a)
    laptop, room = Browser(cluster.b).sign_in(phone.name), phone.create().room
    with laptop.seat(room).socket() as socket:
        accepted(phone.post(f"/api/{route}", {"password": PASSWORD, "new_password": "another one"}))
        assert socket.next("refusal")["error"] == "signed-out"
        with pytest.raises(ConnectionClosed):
            socket.next("snapshot")
    assert laptop.me()["kind"] is None
    assert phone.me()["name"] == (phone.name if route == "password" else None)
    program = Visitor(cluster.a).request("GET", "/api/me", {"Fourfold-Profile": laptop.token})
    assert refused(program) == (401, "signed-out")
    laptop.sign_in(phone.name, "another one" if route == "password" else PASSWORD)


def test_a_password_is_the_same_however_its_accents_are_typed(lone):
    name = f"P{new_id()[:8]}"
    assert (
        "8 characters"
        in Visitor(lone.a)
        .post("/api/profiles", {"name": name, "password": "short"})
        .json()["reason"]
    )
    Browser(lone.a).sign_up(name, password="caf\u00e9 au lait")
    assert Browser(lone.a).sign_in(name, "cafe\u0301\u00a0au lait").me()["name"] == name


def test_guesses_are_slowed_without_locking_out_the_class_or_the_owner(lone):
    ann, bo, school = member(lone.a), member(lone.a), "192.0.2.7"

    def guess(name, password, address):
        return Visitor(lone.a, address).post("/api/sign-in", {"name": name, "password": password})

    answers = [guess(ann.name, "wrong guess", school) for _ in range(limits.PASSWORD_BURST + 1)]
    assert [answer.status_code for answer in answers] == [401] * limits.PASSWORD_BURST + [429]
    assert guess(ann.name, PASSWORD, school).status_code == 429
    assert guess(bo.name, PASSWORD, school).status_code == 200
    assert guess(ann.name, PASSWORD, None).status_code == 200
    from_anywhere = [guess("Nobody", "x", None) for _ in range(limits.NAME_GUESS_BURST + 3)]
    assert from_anywhere[-1].status_code == 429


def test_a_school_can_turn_off_chat_strangers_and_sign_up(tmp_path):
    off = {"chat": False, "strangers": False, "sign_up": False}
    with Cluster(f"sqlite:///{tmp_path}/games.db", **off) as school:
        host, _ = school.pair()
        answers = [
            host.send("chat", text="Hi"),
            host.post("/api/rooms", {"opponent": "anyone"}),
            host.post("/api/rooms", {"challenge": "Ann"}),
            host.post("/api/pairing", {"id": new_id()}),
            host.post("/api/profiles", {"name": "Ann", "password": PASSWORD}),
        ]
        assert set(map(refused, answers)) == {(403, "turned-off")}
        assert host.move("4")["chat_open"] is False
