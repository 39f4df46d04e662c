from collections import Counter

from fourfold.server import limits
from fourfold.server.pairing.matching import Seeker, match
from tests.server.live import eventually
from tests.server.members import Browser, member
from tests.server.people import Player, accepted, new_id, together


def seeking(browser, **choices):
    body = {"id": new_id(), **choices}
    return lambda: accepted(browser.post("/api/pairing", body))


def test_the_nearest_are_paired_first_and_the_rest_after_a_wait():
    seekers = [Seeker(n, rating, 0) for n, rating in enumerate([1000, 1500, 1900, 1520, 1560])]
    assert match(seekers, []) == [(1, 3)]
    assert match(seekers, [frozenset((1, 3))]) == [(3, 4)]
    assert match([seeker._replace(waited=10) for seeker in seekers], []) == [(1, 3), (4, 2)]


def test_a_crowd_on_two_servers_is_paired_once_each(cluster):
    clock = {"minutes": 5, "increment": 3}
    asks = [seeking(Browser(server), clock=clock) for server in [cluster.a, cluster.b] * 10]
    together(*asks)
    seats = [eventually(lambda ask=ask: ask()["seat"]) for ask in asks]
    assert set(Counter(seat["room"] for seat in seats).values()) == {2}
    assert [ask()["seat"] for ask in asks] == seats
    seen = [Player(cluster.a, **seat).look() for seat in seats]
    assert Counter(each["seat"] for each in seen) == {"first": 10, "second": 10}
    assert (seen[0]["clock"]["control"], seen[0]["rated"]) == (clock, False)


def test_two_names_get_a_rated_game_unless_one_has_blocked_the_other(cluster):
    ann, bo, cy = member(cluster.a), member(cluster.b), member(cluster.b)
    accepted(ann.post("/api/blocks", {"name": bo.name}))
    accepted(cy.post("/api/blocks", {"name": bo.name}))
    hers, his, third = (seeking(who, rules="anti") for who in (ann, bo, cy))
    assert (hers()["others"], his()["others"]) == (0, 1)
    third()
    seen = Player(cluster.a, **eventually(lambda: hers()["seat"])).look()
    assert {seen["first"]["name"], seen["second"]["name"]} == {ann.name, cy.name}
    assert (seen["rated"], his()["status"]) == (True, "waiting")


def test_a_seek_ends_when_it_is_withdrawn_replaced_or_no_longer_asked_after(lone):
    ann, key = Browser(lone.a), new_id()
    first, second = seeking(ann, id=key, rules="qubic"), seeking(ann, rules="spider")
    first()
    assert accepted(ann.post("/api/pairing/withdraw", {"id": key}))["status"] == "withdrawn"
    assert (first()["status"], second()["status"]) == ("withdrawn", "waiting")
    seeking(ann, rules="rowtris")()
    assert second()["status"] == "withdrawn"
    pools = accepted(ann.get("/api/pairing"))
    assert [(pool["title"], pool["waiting"]) for pool in pools] == [("Rowtris", 1)]
    lone.advance(limits.SEEK_SILENCE)
    assert accepted(ann.get("/api/pairing")) == []
