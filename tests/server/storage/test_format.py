"""The first release's database, which has every table and every kind of room."""

import asyncio
import json
from contextlib import closing

import pytest

from fourfold.server.rooms.rows import columns
from fourfold.server.storage.address import read_address
from fourfold.server.storage.database import Database
from tests.server.live import eventually
from tests.server.people import Visitor, accepted
from tests.server.storage.first_release import write_first_release
from tests.server.stores import store_of
from tests.server.threaded import Cluster


@pytest.fixture(scope="module")
def site(new_database):
    write_first_release(url := new_database())
    with Cluster(url) as cluster:
        yield cluster.a


def host_of(site, name):
    """Each room was made by a request with this id, so repeating it gives the seat back."""
    return Visitor(site).create(id=f"the host's request: {name}")


def holds(whole, part):
    """Later versions may add fields."""
    if isinstance(part, dict):
        return all(holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def test_no_field_of_any_room_is_lost_or_changed(tmp_path):
    stored = write_first_release(f"sqlite:///{tmp_path}/games.db")
    with closing(Database(read_address(f"{tmp_path}/games.db"))) as database:
        rooms = asyncio.run(store_of(database).load_many(stored))
    assert len(stored) == 23
    for room in rooms:
        assert holds(json.loads(columns(room)["state"]), json.loads(stored.pop(room.id)))
    assert stored == {}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("won", {"outcome": {"winner": "second"}, "second": {"score": 1}}),
        ("timeout", {"outcome": {"winner": "second", "reason": "timeout"}}),
        ("abandonment", {"outcome": {"winner": "first", "reason": "abandonment"}}),
        ("agreement", {"outcome": {"winner": None, "reason": "agreement"}}),
        ("resignation", {"outcome": {"reason": "resignation"}, "offer": {"kind": "rematch"}}),
        ("cancelled", {"status": "cancelled"}),
        ("daily", {"clock": {"first": 2 * 86_400 - 20}, "offer": {"kind": "takeback"}}),
        ("filling", {"rules": "pop-ten", "turn": "second", "position": {"setup": True}}),
        *((level, {"second": {"computer": level}}) for level in ("easy", "medium", "best")),
        ("standard", {"rules": "standard,size=8x7,line=5", "moves": ["8", "8"]}),
        ("qubic", {"position": {"discs": {"1a1": "first", "4d4": "second"}}}),
        ("power-up", {"rules": "power-up", "turn": "first"}),
        *(
            (rules, {"rules": rules, "turn": "second"})
            for rules in ("anti", "five-in-a-row", "pop-ten", "rowtris", "spider")
        ),
    ],
)
def test_each_kind_of_room_is_as_it_was_left(site, name, expected):
    assert holds(host_of(site, name).look(), expected)


@pytest.mark.parametrize("name", ["won", "timeout", "abandonment", "agreement", "resignation"])
def test_each_finished_room_has_entered_the_archive(site, name):
    host = host_of(site, name)
    seen = host.look()
    (game,) = accepted(host.post("/api/games/finished", {"seats": [host.key]}))["games"]
    assert game["id"] == seen["game"]
    for field in ("rules", "moves", "seat", "round"):
        assert game[field] == seen[field]
    assert game["outcome"] == {f: seen["outcome"][f] for f in ("winner", "reason", "explanation")}
    assert game["clock"] == (seen["clock"] and seen["clock"]["control"])


def test_a_game_goes_on_with_its_clock_chat_score_and_offer(site):
    host = host_of(site, "rematch")
    seen = host.do("resign", id="used")  # an id that it has had, so nothing changes
    assert (seen["round"], seen["moves"], seen["outcome"]) == (2, ["4", "3", "p4"], None)
    assert (seen["second"]["name"], seen["first"]["score"]) == ("Zoë 🎲", 1)
    assert (seen["chat"][0]["text"], seen["offer"]["kind"]) == ("hello", "draw")
    assert host.move("p3")["clock"]["second"] == 286
    assert accepted(host.get(f"/api/games/{host.do('resign')['game']}"))["round"] == 2


def test_a_code_and_a_challenge_still_invite(site):
    guest = Visitor(site)
    assert accepted(guest.get("/api/invitations/V33P"))["name"] == "Ola"
    assert guest.join("V33P").room == host_of(site, "invitation").room
    (challenge,) = accepted(guest.get("/api/challenges"))
    assert guest.join(challenge=challenge["id"]).look()["clock"]["control"] == {"days": 3}


def test_the_computer_makes_the_move_that_it_owed(site):
    host = host_of(site, "hard")
    assert eventually(lambda: host.look()["version"]) == 1


def test_a_kept_review_is_answered_at_once(site):
    game = {"rules": "pop-out", "moves": ["2", "3", "3", "4", "4", "1", "1", "2", "2", "1", "p2"]}
    (event,) = Visitor(site).post("/api/review", game).text.split("data: ")[1:]
    assert holds(json.loads(event)["values"][4], {"winner": "first", "plies": 17, "exact": True})
