import sqlite3
from contextlib import closing
from pathlib import Path

from tests.server.people import Visitor
from tests.server.threaded import Cluster


def test_a_game_saved_by_the_first_release_goes_on(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.db")) as db:
        db.executescript(Path(__file__).with_name("first_release.sql").read_text(encoding="utf-8"))
    with Cluster(f"sqlite:///{tmp_path}/games.db") as cluster:
        host = Visitor(cluster.a).create(id="the host's request id")
        seen = host.do("resign", id="last")  # an id that it has had, so nothing changes
        assert (seen["round"], seen["moves"], seen["outcome"]) == (2, ["4", "3", "p4"], None)
        assert (seen["second"]["name"], seen["first"]["score"]) == ("Zoë", 1)
        assert (seen["chat"][0]["text"], seen["offer"]["kind"]) == ("hello", "draw")
        assert host.move("p3")["clock"]["second"] == 283
