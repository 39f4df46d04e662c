"""Tournaments and profiles."""

from functools import partial

from tests.server.live import eventually
from tests.server.members import FIRST_WINS, PASSWORD, Browser, member
from tests.server.people import Visitor, accepted, play, refused
from tests.server.threaded import Cluster
from tests.server.tournaments.organiser import Attendee, by_side, enter, knock, organise


def by_profile(person, organiser):
    entrant = Attendee(person.server, organiser.tournament, "profile")
    entrant.headers = person.headers
    return entrant


def listed(server):
    return [summary["tournament"] for summary in accepted(Visitor(server).get("/api/tournaments"))]


def test_a_listed_and_rated_tournament_and_the_erasing_of_an_entrant(cluster):
    ann, bo = member(cluster.a), member(cluster.b)
    (organiser,) = organise(cluster, headers=ann.headers, listed=True, rated=True, games=2)
    assert organiser.tournament in listed(cluster.b)
    assert refused(knock(cluster.a, organiser.code, "Guest")) == (403, "needs-name")
    entrants = [enter(who.server, organiser.code, "Other", who.headers) for who in (ann, bo)]
    assert refused(organiser.send("rename", entrant=0, name="X")) == (409, "not-allowed")
    organiser.do("next-round")
    assert organiser.tournament not in listed(cluster.b)
    assert refused(entrants[0].send("leave")) == (409, "not-allowed")
    seat = by_profile(bo, organiser).look()["seat"]
    assert seat == {"room": entrants[1].seat().room, "secret": "profile"}
    ended = play(by_side(*entrants), FIRST_WINS)
    winner = ann if ended["first"]["name"] == ann.name else bo
    assert winner.rating(1, "standard")["rating"] > 1500
    assert accepted(bo.get("/api/export"))["tournaments"][0]["entered_as"] == bo.name

    entrants[1].seat().do("chat", text="mine")
    last = entrants[0].seat()
    accepted(bo.post("/api/erase", {"password": PASSWORD}))
    assert organiser.look()["status"] == "over"
    assert organiser.points() == {ann.name: 1 + (winner is ann), "Entrant 2": winner is bo}
    eventually(lambda: last.look()["chat"] == [])
    for path in ("", "/records", "/crosstable.csv"):
        assert bo.name not in organiser.get(organiser.path + path).text
    assert bo.name not in str([last.look(), ann.finished()])


def test_only_a_named_profile_lists_or_rates_and_only_at_the_default_rules(lone):
    for choice in ("listed", "rated"):
        assert refused(Visitor(lone.a).post("/api/tournaments", {choice: True})) == (
            403,
            "needs-name",
        )
    odd = {"rules": "standard,size=8x7", "rated": True}
    assert refused(member(lone.a).post("/api/tournaments", odd)) == (422, "invalid")


def test_a_site_without_strangers_lists_none(tmp_path):
    with Cluster(f"sqlite:///{tmp_path}/games.db", strangers=False) as school:
        answer = member(school.a).post("/api/tournaments", {"listed": True})
        assert refused(answer) == (403, "turned-off")


def test_a_guests_entry_joins_their_profile_and_its_holiday_stops_later_clocks(lone):
    organiser, ann, _ = organise(lone, ["Ann", "Bo"], clock={"days": 1})
    person = member(lone.a)
    assert refused(by_profile(person, organiser).ask()) == (403, "wrong-secret")
    ann.headers = person.headers
    ann.look()
    accepted(person.post("/api/holiday", {"days": 2}))
    organiser.do("next-round")
    (game,) = person.games()
    room = person.seat(game["room"]).look()
    assert (room[room["seat"]]["name"], room[room["seat"]]["on_holiday"]) == ("Ann", True)


def test_guests_who_share_a_browser_enter_separately(lone):
    (organiser,), browser = organise(lone), Browser(lone.a)
    browser.create()
    for name in ("Ann", "Bo"):
        enter(lone.a, organiser.code, name, browser.headers)
    assert list(organiser.points()) == ["Ann", "Bo"]


def test_the_host_can_shut_one_down(lone):
    (organiser,), service = organise(lone, name="Rude"), lone.a.service
    for target, found in (("nothing", False), (organiser.code, True)):
        shut = partial(service.tournaments.shut_down, code_or_id=target)
        assert lone.a.run(service.database.write(shut)) is found
    assert (organiser.look()["status"], organiser.look()["name"]) == ("over", "")
