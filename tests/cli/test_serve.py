"""`fourfold serve`, `backup` and `restore`."""

import json
import os
import signal
import socket
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from fourfold.server.storage.address import read_address
from fourfold.server.storage.database import Database
from fourfold.server.web.listening import greeting, listen
from tests.server.forked import ForkedServer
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
            with host.open(host.room) as garbled:
                garbled.connection.send(b"\xff", text=True)
                with pytest.raises(ConnectionClosed):
                    garbled.next("nothing")
            assert server.stop(how) == 0
            with pytest.raises(ConnectionClosed) as closed:
                connection.next("nothing")
        assert closed.value.rcvd.code == 1012
        for unwanted in (host.secret, host.room, host.code, "private", "Traceback", "ERROR"):
            assert unwanted not in server.log
        assert "Made a new database" in server.log
    left = {file.name: file.stat().st_size > 0 for file in (tmp_path / "new folder").iterdir()}
    assert left == {"games.db": True, "games.db-lock": False}


def test_a_served_file_takes_a_backup_but_no_second_server_until_the_first_dies(run, tmp_path):
    games, link, copy = (tmp_path / name for name in ("games.db", "link.db", "copy.db"))
    with ForkedServer(games, engine=False) as server:
        host = Visitor(server).create()
        link.symlink_to(games)
        assert run("backup", copy, "--database", games).code == 0
        for command in (("serve", "--port", 0), ("restore", copy)):
            ran = run(*command, "--database", link)
            assert (ran.code, ran.out) == (2, "")
            assert f"another Fourfold is using {games}" in ran.err
        host.do("chat", text="after the backup")
        server.kill()

    saved = copy.read_bytes()
    ran = run("restore", copy, "--database", games, "--json")
    replaced = tmp_path / "games-replaced-1.db"
    assert json.loads(ran.out) == {"file": str(games), "rooms": 1, "replaced": str(replaced)}
    assert copy.read_bytes() == saved
    for file, lines in ((games, 0), (replaced, 1)):
        with Cluster(str(file)) as site:
            assert len(host.on(site.a).look()["chat"]) == lines


def test_the_greeting_says_who_can_open_the_site():
    with listen("127.0.0.1", 0) as listener:
        assert "start it with --host 0.0.0.0" in greeting(listener)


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
        ("--database", "sqlite:///{folder}/a%00.db", "plain path"),
        ("--database", "sqlite:///{folder}/games.db?mode=ro", "takes no options"),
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
    (tmp_path / "monday").touch()
    assert read_address(f"{tmp_path}/monday").database == f"{tmp_path}/monday"
    for path in (r"C:\50%25 done?\games.db", "~no-such-user/games.db"):
        assert read_address(path).database.endswith(path)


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


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("DROP TABLE fourfold_version", "not a Fourfold database"),
        ("UPDATE fourfold_version SET version_num = '9999'", "newer Fourfold"),
        ("truncate", "malformed"),
        ("delete", "no backup at"),
    ],
)
def test_a_bad_backup_replaces_nothing(run, tmp_path, change, cause):
    copy, games = tmp_path / "copy.db", tmp_path / "games.db"
    games.write_text("today's games")
    Database(read_address(str(copy))).close()
    if change == "truncate":
        copy.write_bytes(copy.read_bytes()[:10_000])
    elif change == "delete":
        copy.unlink()
    else:
        with closing(sqlite3.connect(copy)) as db:
            db.executescript(change)
    ran = run("restore", copy, "--database", games)
    assert (ran.code, games.read_text()) == (2, "today's games")
    assert cause in ran.err


def test_a_restore_takes_a_new_place_or_that_of_a_damaged_database(run, tmp_path):
    copy, games = tmp_path / "copy.db", tmp_path / "new folder" / "games.db"
    Database(read_address(str(copy))).close()
    assert run("restore", copy, "--database", games).out == f"Restored 0 rooms to {games}\n"
    for number in (1, 2):
        games.write_text(f"damage {number}")
        assert f"replaced-{number}.db" in run("restore", copy, "--database", games).out
    assert games.with_stem("games-replaced-1").read_text() == "damage 1"
    if sys.platform == "linux" and os.geteuid() == 0:
        os.chown(games, 4321, 4321)
        run("restore", copy, "--database", games)
        assert games.stat().st_uid == 4321
