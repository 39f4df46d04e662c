"""A database with profiles, ratings, notices and a tournament, which every later release opens."""

import json
import sqlite3
from contextlib import closing

from fourfold.server.moderation.admin import Order
from tests.programs import ROOT
from tests.server.members import Browser
from tests.server.notices.post import Post
from tests.server.people import accepted
from tests.server.storage.test_format import holds
from tests.server.threaded import Cluster

DATA = ROOT / "tests/data"


def test_everything_in_it_is_still_there_and_goes_on(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.db")) as db:
        db.executescript((DATA / "database-5.sql").read_text(encoding="utf-8"))
    exported = json.loads((DATA / "profile-export-1.json").read_text(encoding="utf-8"))
    with Post() as post, Cluster(f"sqlite:///{tmp_path}/games.db", **post.settings) as site:
        ann = Browser(site.a).sign_in("Ann")
        assert holds(accepted(ann.get("/api/export")), exported)
        site.advance(60)
        assert post.take(exported["notices"]["mail"]["address"])["Subject"].startswith("Your turn")
        (game,) = ann.games()
        assert ann.seat(game["room"]).move("3")["moves"] == ["4", "3"]
        made = accepted(ann.post("/api/tournaments", {"id": "the organiser asks for it"}))
        tournament = accepted(ann.get(f"/api/tournaments/{made['tournament']}"))
        assert (tournament["round"], len(tournament["standings"])) == (1, 2)
        assert "Too fast" in site.a.run(site.a.service.admin.obey(Order("reports")))
