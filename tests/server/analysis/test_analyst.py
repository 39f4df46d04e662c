"""Queues, limits and kept reviews, with jobs that search nothing."""

import json
from contextlib import ExitStack, contextmanager

import httpx
import pytest
from sqlalchemy import update

from fourfold import Game
from fourfold.server import limits
from fourfold.server.analysis.analyst import Analyst
from fourfold.server.analysis.kept import reviews
from tests.server.analysis.stand_in import BROKEN, ENDLESS
from tests.server.live import eventually
from tests.server.people import Visitor, accepted, refused
from tests.server.threaded import Cluster

HTTP = httpx.Client(trust_env=False, timeout=60)


@pytest.fixture(scope="module", autouse=True)
def stand_in():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Analyst, "jobs", "tests.server.analysis.stand_in")
        patch.setattr(limits, "STUDY_NICENESS", 0)  # or other tests would starve the workers
        yield


@contextmanager
def asking(visitor, route, moves, **more):
    with HTTP.stream(
        "POST",
        f"{visitor.server.url}/api/{route}",
        json={"rules": "standard", "moves": list(moves), **more},
        headers={"X-Forwarded-For": visitor.address},
    ) as answer:
        assert answer.status_code == 200, answer.read()
        assert "content-encoding" not in answer.headers
        yield (json.loads(line.removeprefix("data:")) for line in answer.iter_lines() if line)


def answers(server, route, moves, **more):
    with asking(Visitor(server), route, moves, **more) as events:
        return list(events)


def under_way(events):
    return next(event for event in events if event["type"] != "waiting")


def is_idle(server):
    return server.service.analyst.pool.jobs == 0


def test_a_review_is_kept_for_every_server_and_worded_for_each_asker(cluster):
    first = answers(cluster.a, "review", "44")
    assert (first[0]["type"], first[-1]["type"]) == ("waiting", "review")
    ending = {"winner": "second", "reason": "timeout", "explanation": ""}
    [again] = answers(cluster.b, "review", "44", first="Zoë", outcome=ending)
    assert again["values"] == first[-1]["values"]
    assert again["result"] == "Yellow wins on time."
    assert '[First "Zoë"]' in again["record"]["text"]
    assert '[Reason "timeout"]' in again["record"]["text"]


def test_a_review_in_another_format_is_made_again(cluster):
    answers(cluster.a, "review", "45")
    change = update(reviews).values(review='{"format": 99}')
    cluster.a.run(cluster.a.service.database.write(lambda db: db.execute(change).close()))
    assert len(answers(cluster.a, "review", "45")) > 1
    assert len(answers(cluster.a, "review", "45")) == 1


def test_the_oldest_reviews_make_room(cluster):
    kept, games = cluster.a.service.analyst.kept, [Game("standard", moves) for moves in "567"]
    text = json.dumps({"format": 1, "values": []})
    for game in games:
        cluster.a.run(kept.keep_review(game, text))
    cluster.a.run(kept.tidy(most_bytes=2 * len(text)))
    assert [bool(cluster.a.run(kept.review_of(game))) for game in games] == [False, True, True]


def test_a_search_is_shared_and_dropped_when_the_last_asker_goes(lone):
    server = lone.a
    with asking(Visitor(server), "review", ENDLESS) as events:
        with asking(Visitor(server), "review", ENDLESS) as others:
            assert under_way(events) == under_way(others)
            assert server.service.analyst.pool.jobs == 1
        assert [next(events)["fraction"] for _ in range(2)] == [0.5, 0.5], "heartbeats"
    eventually(lambda: is_idle(server))
    assert server.run(server.service.analyst.kept.review_of(Game("standard", ENDLESS))) is None
    assert answers(server, "review", "46")[-1]["type"] == "review"


def test_a_full_queue_says_so_and_holds_up_neither_analysis_nor_games(lone, monkeypatch):
    server = lone.a
    monkeypatch.setattr(limits, "STUDY_QUEUE", 3)
    with ExitStack() as stack:
        queue = [stack.enter_context(asking(Visitor(server), "review", ENDLESS + m)) for m in "123"]
        under_way(queue[0])
        under_way(queue[1])
        placed = next(event for event in queue[2] if event["place"])
        assert placed == {"type": "waiting", "reason": "queued", "place": 1}
        answer = Visitor(server).post("/api/review", {"rules": "standard", "moves": ["3"]})
        assert (refused(answer), answer.headers["Retry-After"]) == ((503, "busy"), "5")
        assert answers(server, "analysis", "4")[-1]["fraction"] == 1
        player = Visitor(server).create(opponent="easy", side="second")
        eventually(lambda: player.look()["moves"])
    eventually(lambda: is_idle(server))
    assert answers(server, "review", "47")[-1]["type"] == "review"


def test_one_address_cannot_take_the_whole_queue(lone):
    greedy = Visitor(lone.a)
    with ExitStack() as stack:
        for _ in range(limits.STUDIES_AN_ADDRESS):
            stack.enter_context(asking(greedy, "analysis", ENDLESS))
        assert refused(greedy.post("/api/analysis", {"moves": ["4"]})) == (429, "too-fast")
        assert answers(lone.a, "analysis", "4")[-1]["fraction"] == 1
    eventually(lambda: greedy.post("/api/analysis", {"moves": ["4"]}).status_code == 200)
    assert limits.STUDIES_AN_ADDRESS < limits.STUDY_QUEUE


def test_a_failure_ends_the_stream_with_a_reason(lone):
    assert answers(lone.a, "analysis", BROKEN)[-1] == {
        "type": "failed",
        "error": "fault",
        "reason": "The engine failed. Try again.",
    }


@pytest.mark.parametrize(
    ("route", "body", "error"),
    [
        ("analysis", {"rules": "chess"}, "rules"),
        ("analysis", {"moves": ["9"]}, "unreadable-move"),
        ("analysis", {"moves": 44}, "invalid"),
        ("analysis", {"moves": list("1122334")}, "invalid"),
        ("hint", {"moves": ["p4"]}, "illegal-move"),
        ("review", {"rules": "standard", "moves": []}, "invalid"),
        ("review", {"rules": "standard", "moves": ["4"], "comments": {"7": "Late"}}, "invalid"),
    ],
)
def test_bad_input_is_a_plain_refusal(lone, route, body, error):
    assert refused(Visitor(lone.a).post(f"/api/{route}", body)) == (422, error)


def test_threats_and_the_description_of_the_api(lone):
    visitor = Visitor(lone.a)
    assert accepted(visitor.get("/api/threats", moves="1 1 2 2 3")) == [
        {"cell": "d1", "player": "first", "parity": "odd"}
    ]
    described = accepted(visitor.get("/openapi.json"))["paths"]["/api/review"]["post"]
    assert "Reviewing" in str(described["responses"]["200"]["content"]["text/event-stream"])


def test_a_shutdown_does_not_wait_for_a_stream(tmp_path, caplog):
    with ExitStack() as streams, Cluster(f"sqlite:///{tmp_path}/games.db") as site:
        under_way(streams.enter_context(asking(Visitor(site.a), "analysis", ENDLESS)))
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []
