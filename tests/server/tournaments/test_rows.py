"""A stored tournament of format 1: a paused Swiss, with a correction, a removal and a latecomer."""

import json

import pytest

from fourfold.server.tournaments.rows import parts, tournaments
from tests.programs import ROOT
from tests.server.people import Visitor, accepted, refused

SAMPLE = ROOT / "tests" / "data" / "site-tournament-1.jsonl"
STANDINGS = [(4, 4), (0, 2.5), (1, 1.5), (3, 1.5), (2, 0.5), (5, 0)]


def store(server, name, **changed):
    head, *rest = map(json.loads, SAMPLE.read_text(encoding="utf-8").splitlines())
    own = {"id": name, "revision": 9, "state": json.dumps(head["state"] | changed)}
    rows = [
        row | {"tournament": name, "revision": 9, "state": json.dumps(row["state"])} for row in rest
    ]

    def write(db):
        db.execute(tournaments.insert(), own)
        db.execute(parts.insert(), rows)

    server.run(server.service.database.write(write))
    return Visitor(server).get(f"/api/tournaments/{name}")


def test_it_opens_as_it_was_left(lone):
    seen = accepted(store(lone.a, "a" * 22))
    assert (seen["name"], seen["round"], seen["rounds"], seen["paused"]) == (
        "Zoë's cup",
        2,
        5,
        True,
    )
    assert [(s["entrant"], s["points"]) for s in seen["standings"]] == STANDINGS


@pytest.mark.parametrize(("name", "changed"), [("b" * 22, {"format": 2}), ("c" * 22, {"prize": 1})])
def test_a_newer_one_is_refused(lone, name, changed):
    assert refused(store(lone.a, name, **changed)) == (409, "unreadable-tournament")
