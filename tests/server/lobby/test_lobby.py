"""Codes, secrets, challenges and "Your games"."""

import itertools
from functools import partial

import pytest
from sqlalchemy import func

from fourfold.server import limits
from fourfold.server.lobby import codes
from fourfold.server.rooms.rows import rooms
from tests.server.live import eventually
from tests.server.people import Visitor, accepted, new_id, refused, together

NO_ONES_CODE = "XXXX"  # it is never dealt


def test_a_room_whose_game_was_taken_away_is_refused_alone(cluster):
    kept, orphan = (Visitor(cluster.a).create(rules=name) for name in ("pop-out", "anti"))
    renamed = func.replace(rooms.c.state, '"anti"', '"plug-in"')
    change = rooms.update().where(rooms.c.id == orphan.room).values(state=renamed, revision=99)
    cluster.a.run(cluster.a.service.database.write(lambda db: db.execute(change).close()))
    games = accepted(kept.post("/api/games", {"seats": [kept.key, orphan.key]}))
    assert [game["room"] for game in games] == [kept.room]
    assert refused(orphan.on(cluster.b).get(orphan.path)) == (409, "unreadable-room")


def test_of_twenty_joins_at_once_exactly_one_gets_the_seat(cluster):
    host = Visitor(cluster.a).create()
    guests = [Visitor(server) for server in (cluster.a, cluster.b) * 10]
    answers = together(*(partial(g.post, "/api/join", {"code": host.code}) for g in guests))
    winner, *others = sorted(answers, key=lambda answer: answer.status_code)
    assert accepted(winner)["room"] == host.room
    assert {refused(answer) for answer in others} == {(404, "unknown-code")}


def test_creating_twice_with_one_id_makes_one_room(cluster):
    request = new_id()
    hosts = together(*(partial(Visitor(s).create, id=request) for s in cluster.servers * 2))
    assert len({(host.room, host.secret, host.code) for host in hosts}) == 1


def test_join_pressed_twice_gives_the_same_seat(cluster):
    host, request = Visitor(cluster.a).create(), new_id()
    joins = [partial(Visitor(s).join, host.code, id=request) for s in cluster.servers * 3]
    guests = [*together(*joins), joins[0]()]
    assert len({guest.secret for guest in guests}) == 1
    assert guests[0].look()["seat"] == "second"


def test_opening_an_invitation_to_your_own_room_gives_your_own_seat(cluster):
    host, elsewhere = Visitor(cluster.a).create(), Visitor(cluster.a).create()
    again = Visitor(cluster.b).join(host.code, seats=[elsewhere.key, host.key])
    assert (again.secret, again.look()["status"]) == (host.secret, "waiting")
    guest = Visitor(cluster.b).join(host.code, seats=[{"room": host.room, "secret": "wrong"}])
    for player in (host, guest):
        assert Visitor(cluster.a).join(host.code, seats=[player.key]).secret == player.secret


def test_a_preview_of_the_invitation_leaves_the_seat_free(cluster):
    host, messenger = Visitor(cluster.a).create(name="Ola", rules="qubic"), Visitor(cluster.b)
    for path in (f"/?code={host.code}", f"/api/join?code={host.code}", host.path):
        messenger.get(path)
    invitation = accepted(messenger.get(f"/api/invitations/{host.code.lower()}"))
    assert (invitation["name"], invitation["title"]) == ("Ola", "Qubic")
    assert messenger.join(host.code).look()["status"] == "playing"
    assert refused(messenger.get(f"/api/invitations/{host.code}")) == (404, "unknown-code")


def test_a_code_dies_after_a_day_even_if_the_server_was_off(cluster):
    host = Visitor(cluster.a).create()
    cluster.wall += limits.DAY
    assert refused(host.get(f"/api/invitations/{host.code}")) == (404, "unknown-code")
    assert refused(host.post("/api/join", {"code": host.code})) == (404, "unknown-code")
    assert host.look()["status"] == "cancelled"


def test_a_code_in_use_is_not_dealt_again(cluster, monkeypatch):
    first = Visitor(cluster.a).create()
    dealt = iter([first.code, "KKKK"])
    monkeypatch.setattr("fourfold.server.lobby.lobby.new_code", lambda: next(dealt))
    assert Visitor(cluster.b).create().code == "KKKK"


def test_only_a_secret_owns_a_seat_and_it_is_stored_hashed(cluster):
    request = new_id()
    host, stranger = Visitor(cluster.a).create(id=request), Visitor(cluster.b)
    host.do("chat", text="private")
    public = stranger.get(host.path)
    assert host.code not in public.text
    assert "private" not in public.text
    resign, path = {"id": "1", "type": "resign"}, f"{host.path}/commands"
    assert refused(stranger.post(path, resign)) == (401, "no-secret")
    for secret in (host.code, host.room, Visitor(cluster.a).create().secret):
        answer = stranger.post(path, resign, {"Authorization": f"Bearer {secret}"})
        assert (refused(answer), answer.json()["snapshot"]) == ((403, "wrong-secret"), None)
    stored = cluster.a.run(
        cluster.a.service.database.read(lambda db: db.execute(rooms.select()).all())
    )
    everything = " ".join(str(value) for row in stored for value in row)
    assert host.room in everything
    assert host.secret not in everything
    assert request not in everything


def test_a_class_behind_one_address_gets_in_despite_typos(cluster):
    pupil = Visitor(cluster.a)
    for _ in range(30):
        code = pupil.create().code
        for typo in (NO_ONES_CODE, code[:3]):
            assert refused(pupil.post("/api/join", {"code": typo})) == (404, "unknown-code")
        assert pupil.get(f"/api/invitations/{code}").is_success
        assert pupil.join(f" {code[:2]} {code[2:].lower()} ").room


def test_someone_running_through_codes_is_slowed_to_a_crawl(cluster):
    host, guesser = Visitor(cluster.a).create(), Visitor(cluster.a)
    guess = partial(guesser.get, f"/api/invitations/{NO_ONES_CODE}")
    wrong = len(list(itertools.takewhile(lambda _: guess().status_code == 404, range(1000))))
    assert limits.GUESS_BURST <= wrong < limits.GUESS_BURST + 10
    answer = guesser.post("/api/join", {"code": host.code})
    assert refused(answer) == (429, "too-fast")
    assert 0 < int(answer.headers["Retry-After"]) <= limits.GUESS_INTERVAL
    assert Visitor(cluster.a).join(host.code).room == host.room


def test_a_challenge_is_listed_while_its_host_is_there(cluster):
    def listed():
        return {found["name"]: found for found in accepted(stranger.get("/api/challenges"))}

    stranger = Visitor(cluster.b)
    live = Visitor(cluster.a).create(opponent="anyone", name="Live")
    daily = Visitor(cluster.a).create(opponent="anyone", name="Daily", clock={"days": 1})
    with Visitor(cluster.a).create(name="Private").socket(), live.socket() as socket:
        cluster.advance(1)
        assert set(listed()) == {"Live", "Daily"}
        assert listed()["Live"]["id"] == socket.snapshot["challenge"]
        assert live.room not in str(listed())
    eventually(lambda: set(listed()) == {"Daily"})
    challenge = listed()["Daily"]["id"]
    assert stranger.join(challenge=challenge).room == daily.room
    assert listed() == {}
    late = stranger.post("/api/join", {"challenge": challenge})
    assert refused(late) == (404, "unknown-challenge")


def test_your_games_begin_with_those_that_wait_for_you(cluster):
    over, theirs, yours = (cluster.pair()[0] for _ in range(3))
    waiting = Visitor(cluster.a).create()
    over.do("resign")
    theirs.move("4")
    strays = [{"room": "x" * 22, "secret": "s"}, {"room": yours.room, "secret": "\0"}]
    seats = [over.key, waiting.key, theirs.key, yours.key, yours.key, *strays]
    games = accepted(Visitor(cluster.b).post("/api/games", {"seats": seats}))
    assert [game["room"] for game in games] == [p.room for p in (yours, theirs, waiting, over)]
    assert [game["plies"] for game in games] == [0, 1, 0, 0]


@pytest.mark.parametrize(
    "text",
    ["Zoë Łukasz Ζωή", "👩‍👩‍👧 🎉", "<img src=x onerror=alert(1)>", "'; DROP TABLE--", "שלום"],
)
def test_names_and_chat_survive_as_text(cluster, text):
    host, guest = cluster.pair(name=text)
    with guest.socket() as socket:
        host.do("chat", text=text)
        for seen in (socket.until(lambda seen: seen["chat"]), guest.look()):
            assert seen["chat"][0]["text"] == seen["first"]["name"] == text


def test_what_cannot_be_shown_is_taken_out_or_refused(cluster):
    host, _ = cluster.pair(name="\u202eOla\u2066\n")
    assert host.do("chat", text="a\u202e\tb")["chat"][0]["text"] == "a b"
    assert host.look()["first"]["name"] == "Ola"
    for text, cause in [("a\0", "U+0000"), ("\x1b[2J", "U+001B"), ("a\ud83d", "surrogate")]:
        created = host.post("/api/rooms", {"name": text})
        for answer in (host.send("chat", text=text), host.send("rename", name=text), created):
            assert refused(answer) == (422, "invalid")
            assert cause in answer.json()["reason"]
    assert refused(host.send("chat", text=" \u200b ")) == (422, "invalid")


@pytest.mark.parametrize(
    "typed", ["K7QX", "k7qx", " K7-QX\n", "\uff2b\uff17\uff31\uff38", '"k7 qx".']
)
def test_a_code_is_read_as_people_type_it(typed):
    assert codes.read_code(typed) == "K7QX"


def test_codes_have_no_look_alikes_or_offensive_words():
    assert not set(codes.ALPHABET) & set("0O1IL2568U")
    assert codes.read_code("2568") == "ZSGB"
    assert all(map(codes.is_offensive, ["FVCK", "F4GS", "CVNT", "S3XW", "KKKB", "N4Z9", "XXXX"]))
    dealt = {codes.new_code() for _ in range(2000)}
    assert len(dealt) > 1900
    assert all(codes.read_code(code) == code and not codes.is_offensive(code) for code in dealt)
