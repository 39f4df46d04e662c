"""What a profile's owner can do: challenges, holidays, their list of games, export and erasure."""

import json

from fourfold.server.limits import DAY, HOLIDAY_DAYS
from tests.server.members import PASSWORD, Browser, beat, member, seated
from tests.server.people import Visitor, accepted, play, refused


def test_a_challenge_by_name_is_for_that_profile_alone(cluster):
    ann, bo, cy = member(cluster.a), member(cluster.b), member(cluster.b)
    host = ann.create(challenge=bo.name.lower(), rated=True, clock={"days": 1})
    assert (host.code, host.look()["challenged"]) == (None, bo.name)
    (challenge,) = accepted(bo.get("/api/challenges"))
    assert (challenge["name"], challenge["for_you"], challenge["room"]) == (ann.name, True, None)
    assert [game["challenge"] for game in bo.games()] == [challenge["id"]]
    assert accepted(cy.get("/api/challenges")) == []
    assert refused(cy.post("/api/join", {"challenge": challenge["id"]})) == (409, "not-allowed")
    assert refused(cy.post(f"/api/challenges/{challenge['id']}/decline", {})) == (
        409,
        "not-allowed",
    )
    assert bo.join(challenge=challenge["id"]).look()["status"] == "playing"

    again = ann.create(challenge=bo.name)
    assert accepted(bo.post(f"/api/challenges/{again.look()['challenge']}/decline", {})) == []
    assert again.look()["closed"] == "declined"
    assert refused(ann.post("/api/rooms", {"challenge": "Nobody"})) == (404, "unknown-profile")


def test_a_holiday_stops_daily_clocks_and_unused_days_come_back(cluster):
    ann, bo = member(cluster.a), member(cluster.b)
    hers, his = seated(ann, bo, clock={"days": 1})
    play([hers, his], "4 4")
    cluster.advance(DAY / 2)
    assert accepted(ann.post("/api/holiday", {"days": 10}))["holiday_days"] == HOLIDAY_DAYS - 10
    later, _ = seated(ann, bo, clock={"days": 1})
    cluster.advance(2.5 * DAY)
    seen = his.look()
    assert (seen["clock"]["first"], seen["clock"]["running"]) == (DAY / 2, None)
    assert (seen["first"]["on_holiday"], later.look()["clock"]["first"]) == (True, DAY)
    assert accepted(ann.post("/api/holiday", {"days": 0}))["holiday_days"] == HOLIDAY_DAYS - 3
    assert refused(ann.post("/api/holiday", {"days": HOLIDAY_DAYS})) == (409, "not-allowed")
    accepted(ann.post("/api/holiday", {"days": 1}))
    cluster.advance(1.25 * DAY)
    assert his.look()["clock"]["first"] == DAY / 4
    cluster.advance(DAY / 4)
    assert his.look()["outcome"]["reason"] == "timeout"


def test_your_games_go_by_time_left_and_mark_offers_and_unread_chat(lone):
    ann, bo = Browser(lone.a), Browser(lone.a)
    (day, his), (week, _) = (seated(ann, bo, clock={"days": days}) for days in (1, 7))
    _, not_hers = seated(bo, ann, clock={"days": 1})
    his.do("chat", text="Hello")
    his.do("offer", kind="draw")
    assert [(game["room"], game["offer"], game["unread"]) for game in ann.games()] == [
        (day.room, "draw", True),
        (week.room, None, False),
        (not_hers.room, None, False),
    ]
    with day.socket():
        assert not ann.games()[0]["unread"]


def test_the_export_has_everything_and_no_secret(lone):
    ann, bo = member(lone.a), member(lone.a)
    game = beat(ann, bo, rated=True)["game"]
    ann.rating(1)
    hers, his = seated(ann, bo)
    hers.do("chat", text="Mine")
    his.do("chat", text="His")
    accepted(ann.post("/api/blocks", {"name": bo.name}))
    exported = accepted(ann.get("/api/export"))
    assert (exported["format"], exported["name"], exported["blocked"]) == (1, ann.name, [bo.name])
    assert exported["games"][0]["id"] == exported["rating_changes"]["pop-out"][0]["game"] == game
    assert exported["games_in_progress"][0]["your_chat"] == ["Mine"]
    assert not any(word in json.dumps(exported) for word in (ann.token, hers.secret, "argon2"))


def test_after_an_erasure_opponents_keep_their_games_without_the_name(cluster):
    ann, bo = Browser(cluster.a), member(cluster.b)
    beat(ann, bo, name="Annie")
    beat(ann.sign_up(), bo, rated=True)
    bo.rating(1)
    hers, his = seated(ann, bo)
    play([hers, his], "4 4")
    hers.do("chat", text="My secret")
    assert refused(ann.post("/api/erase", {"password": "wrong one"})) == (401, "wrong-password")
    accepted(ann.post("/api/erase", {"password": PASSWORD}))

    kept = bo.finished()
    assert [game["outcome"]["reason"] for game in kept] == ["abandonment", "line", "line"]
    shown = [kept, *(accepted(bo.get(f"/api/rooms/{game['room']}")) for game in kept), his.look()]
    assert not any(word in json.dumps(shown) for word in (ann.name, "Annie", "My secret"))
    assert bo.rating(1)["rating"] == 1337.69
    assert refused(hers.send("chat", text="Back")) == (403, "wrong-secret")
    assert refused(Visitor(cluster.b).get(f"/api/profiles/{ann.name}")) == (404, "unknown-profile")
    assert member(cluster.a, ann.name).finished() == []
