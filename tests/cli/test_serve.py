"""`fourfold serve` and `fourfold backup`."""

import json
import signal
import socket
import sys
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from fourfold.server.store.address import read_address
from tests.server.live import LiveServer, eventually
from tests.server.people import Visitor, play
from tests.server.postgres import free_port
from tests.server.threaded import Cluster


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_real_computer_plays_and_the_web_process_never_loads_numba(tmp_path):
    with LiveServer(tmp_path / "games.db") as server:
        choices = {"opponent": "medium", "side": "second", "moves": "1 1 2 2 3 3"}
        player = Visitor(server).create(**choices)
        assert eventually(lambda: player.look()["outcome"], seconds=600)["winner"] == "first"
        loaded = Path(f"/proc/{server.process.pid}/maps").read_text()
    assert "pydantic_core" in loaded
    assert "numba" not in loaded
    assert "llvmlite" not in loaded


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_a_clean_shutdown_tells_sockets_and_logs_no_secret(tmp_path, how):
    with LiveServer(tmp_path / "new folder" / "games.db", engine=False) as server:
        host = Visitor(server).create()
        with host.socket() as connection:
            host.get(f"/api/invitations/{host.code}")
            host.do("chat", text="private")
            assert server.stop(how) == 0
            with pytest.raises(ConnectionClosed) as closed:
                connection.next("nothing")
        assert closed.value.rcvd.code == 1012
        for unwanted in (host.secret, host.room, host.code, "private", "Traceback", "ERROR"):
            assert unwanted not in server.log
    assert [file.name for file in (tmp_path / "new folder").iterdir()] == ["games.db"]


def test_a_busy_port_gets_advice(run):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        ran = run("serve", "--port", port)
    assert ran.code == 2
    assert f"port {port} is already in use" in ran.err
    assert "fourfold serve --port" in ran.err


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--database", "nonsense", "given as a URL"),
        ("--database", "postgresql://me:hunter2@127.0.0.1:port/games", "given as a URL"),
        ("--database", "mysql://me:hunter2@127.0.0.1/games", "not supported"),
        ("--database", "sqlite://games.db", "sqlite:///games.db"),
        ("--database", "sqlite:///{folder}", "cannot open the database"),
        ("--database", "sqlite:///{folder}/notes.txt", "not a database"),
        ("--database", "sqlite:///{folder}/notes.txt/games.db", "cannot open the database"),
        ("--database", "postgres://me:hunter2@127.0.0.1:{port}/games", "Connection refused"),
        ("--proxy", "nginx", "not an address"),
        ("--origin", "example.org", "https://example.org"),
    ],
)
def test_a_bad_option_gets_a_clear_message(run, tmp_path, option, value, cause):
    (tmp_path / "notes.txt").write_text("my notes " * 100)
    ran = run("serve", "--port", 0, option, value.format(folder=tmp_path, port=free_port()))
    assert (ran.code, ran.out) == (2, "")
    assert cause in ran.err
    assert "hunter2" not in ran.err
    assert (tmp_path / "notes.txt").read_text() == "my notes " * 100


def test_a_missing_extra_is_named(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    ran = run("serve", "--port", 0, "--database", f"postgresql://127.0.0.1:{free_port()}/games")
    assert 'pip install ".[postgres]"' in ran.err


def test_the_database_is_in_the_data_folder_unless_a_file_is_named(data_home, tmp_path):
    assert Path(read_address(None).database).name == "fourfold.db"
    assert read_address(str(tmp_path / "a.db")) == read_address(f"sqlite:///{tmp_path}/a.db")


def test_a_backup_of_a_running_site_restores_its_games_and_seats(run, tmp_path):
    live, copy = f"sqlite:///{tmp_path}/games.db", tmp_path / "copy ż.db"
    with Cluster(live) as site:
        host, guest = site.pair(clock={"minutes": 5})
        play([host, guest], "4 4 3")
        host.do("chat", text="back soon")
        site.advance(20)
        ran = run("backup", copy, "--database", live, "--json")
        assert json.loads(ran.out) == {"file": str(copy), "rooms": 1}
        guest.move("5")
    assert [file.name for file in tmp_path.glob("*copy*")] == [copy.name]
    with Cluster(f"sqlite:///{copy}") as restored:
        seen = guest.on(restored.a).look()
        assert (seen["moves"], seen["clock"]["second"]) == (["4", "4", "3"], 280)
        assert seen["chat"][0]["text"] == "back soon"
        assert guest.on(restored.a).move("2")["version"] == 4
        assert "in use" in run("backup", copy, "--database", live, "--force").err
    assert "Copied 1 room" in run("backup", copy, "--database", live, "--force").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["notes.db", "--database", "other.db"], "--force"),
        (["notes.db", "--database", "notes.db", "--force"], "the database itself"),
        (["new.db", "--database", "missing.db"], "no database at"),
        (["new.db", "--database", "notes.db"], "not a database"),
        (["nowhere/new.db", "--database", "notes.db"], "cannot write"),
        ([".", "--database", "notes.db"], "is a folder"),
        (["new.db", "--database", "postgresql://127.0.0.1/games"], "pg_dump"),
    ],
)
def test_a_backup_that_fails_says_why_and_leaves_nothing(
    run, tmp_path, monkeypatch, arguments, cause
):
    monkeypatch.chdir(tmp_path)
    Path("notes.db").write_text("my notes " * 100)
    ran = run("backup", *arguments)
    assert ran.code == 2
    assert cause in ran.err
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {
        "notes.db": "my notes " * 100
    }
