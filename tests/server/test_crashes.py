"""Real processes that are killed, and databases that fail."""

import asyncio
import os
import signal
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from benchmarks.hosting.chaos import RATED_PLAYERS, run_chaos
from benchmarks.hosting.seeding import add_profiles
from fourfold.server.limits import HOUR
from tests.server.forked import ForkedServer
from tests.server.live import children_of, eventually
from tests.server.people import Visitor, play, refused
from tests.server.threaded import Cluster

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses /proc and prlimit")


class CrashingServer(ForkedServer):
    module = "tests.server.crashing"


def is_running(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


def last_words(socket):
    """The snapshot that it had when it broke."""
    with pytest.raises(ConnectionClosed):
        socket.until(lambda _: False)
    return socket.snapshot


def test_both_pages_agree_wherever_the_server_is_killed(new_database, tmp_path):
    steps = [("before the commit", 0, 0), ("after the commit", 1, 0), ("after the broadcast", 1, 1)]
    environment = {"CRASHES": str(tmp_path)}
    with CrashingServer(new_database(), engine=False, environment=environment) as server:
        host = Visitor(server).create()
        players = [host, Visitor(server).join(host.code)]
        for version, (step, saved, said) in enumerate(steps):
            mover, opponent = players[version % 2], players[1 - version % 2]
            move = {"id": step, "version": version, "move": "4"}
            with opponent.socket() as socket:
                (tmp_path / step).touch()
                try:
                    acknowledged = mover.send("move", **move).is_success
                except httpx.TransportError:
                    acknowledged = False
                assert (last_words(socket)["version"], acknowledged) == (version + said, said)
            server.restart()
            assert opponent.look()["version"] == version + saved
            with opponent.socket() as socket:
                mine = mover.do("move", **move)
                theirs = socket.until(lambda seen, version=version: seen["version"] > version)
            assert mine["moves"] == theirs["moves"] == ["4"] * (version + 1)


def test_no_acknowledged_move_game_or_rating_is_lost_or_doubled(new_database, request):
    url = new_database()
    add_profiles(url, RATED_PLAYERS)
    postgres = request.getfixturevalue("postgres") if url.startswith("postgresql") else None
    with ExitStack() as stack:
        servers = [
            stack.enter_context(ForkedServer(url, engine=False))
            for _ in range(2 if postgres else 1)
        ]
        restart = postgres.restart if postgres else None
        ledger = asyncio.run(
            run_chaos(servers, games=12, kills=3, seed=1, pace=0.1, restart_database=restart)
        )
        assert not any("Traceback" in server.log for server in servers)
    assert ledger.faults == []
    assert ledger.counts["moves stored"] == ledger.counts["moves acknowledged"] >= 24
    assert ledger.counts["rated games finished"] >= 4


def test_workers_die_with_their_server_and_the_owed_move_is_still_made(new_database, tmp_path):
    gate, thinker = tmp_path / "choose", tmp_path / "choose.pid"
    gate.touch()
    environment = {"STAND_IN_GATES": str(tmp_path)}
    with ForkedServer(new_database(), engine=False, environment=environment) as server:
        player = Visitor(server).create(opponent="easy", side="second")
        eventually(thinker.exists)
        children = children_of(server.process.pid)
        assert int(thinker.read_text()) in children
        server.kill()
        eventually(lambda: not any(map(is_running, children)))
        gate.unlink()
        server.start()
        assert eventually(lambda: player.look()["version"]) == 1


def test_a_dead_worker_is_replaced(tmp_path, brisk, monkeypatch):
    monkeypatch.setenv("STAND_IN_GATES", str(tmp_path))
    gate, thinker = tmp_path / "choose", tmp_path / "choose.pid"
    gate.touch()
    with Cluster(f"sqlite:///{tmp_path}/games.db") as cluster:
        player = Visitor(cluster.a).create(opponent="easy", side="second")
        eventually(thinker.exists)
        os.kill(int(thinker.read_text()), signal.SIGKILL)
        gate.unlink()
        cluster.advance(10)
        assert eventually(lambda: player.look()["version"]) == 1


def test_downtime_is_charged_to_nobody(new_database, brisk):
    url = new_database()
    with Cluster(url) as before:
        host, guest = before.pair(clock={"minutes": 1})
        play([host, guest], "4 4")
        before.advance(10)
    with Cluster(url) as after:
        after.wall += HOUR
        assert host.on(after.b).look()["clock"]["first"] == 50


def test_a_disk_that_takes_no_more_refuses_the_move_and_play_goes_on_later(tmp_path):
    import resource

    with ForkedServer(tmp_path / "games.db", engine=False) as server:
        host = Visitor(server).create()
        guest = Visitor(server).join(host.code)
        allowed = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        with guest.socket() as socket:
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, allowed[1]))
            assert refused(host.send("move", id="m", version=0, move="4")) == (503, "unavailable")
            assert refused(host.post("/api/rooms", {})) == (503, "unavailable")
            with host.socket() as mine:
                assert mine.snapshot["moves"] == guest.look()["moves"] == []
                resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, allowed)
                assert socket.until(lambda seen: seen["first"]["present"])["moves"] == []
            assert host.do("move", id="m", version=0, move="4")["moves"] == ["4"]
        assert "Cannot write the database" in server.log


def test_a_database_that_is_down_refuses_the_move_and_play_goes_on_later(postgres, brisk):
    with Cluster(postgres.new_database()) as cluster:
        host, guest = cluster.pair()
        with guest.socket() as socket:
            postgres.crash()
            try:
                answers = [host.send("move", id="m", version=0, move="4"), host.get("/healthz")]
            finally:
                postgres.start()
            assert list(map(refused, answers)) == [(503, "unavailable")] * 2
            assert guest.look()["moves"] == []
            host.do("move", id="m", version=0, move="4")
            assert socket.until(lambda seen: seen["moves"])["moves"] == ["4"]
