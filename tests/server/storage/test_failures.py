"""Databases that fail in odd ways, and rooms that cannot be read."""

import os
import signal
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import Engine, event, func

from fourfold.server import limits
from fourfold.server.rooms.rows import rooms
from tests.server.live import eventually
from tests.server.people import Visitor, accepted, refused
from tests.server.threaded import Cluster


@pytest.mark.parametrize(
    ("old", "new", "reason", "fault"),
    [
        ('"format":2', '"format":3', "newer Fourfold", "its format is 3"),
        ('"filling":', '"mood":1,"filling":', "newer Fourfold", "seats.0.mood"),
        ('"seed":', '"seed":"x","_":', "damaged", "seed: "),
    ],
)
def test_a_room_that_cannot_be_kept_whole_is_refused_and_logged(
    lone, caplog, old, new, reason, fault
):
    host = Visitor(lone.a).create()
    changed = func.replace(rooms.c.state, old, new)
    change = rooms.update().where(rooms.c.id == host.room).values(state=changed, revision=99)
    lone.a.run(lone.a.service.database.write(lambda db: db.execute(change).close()))
    for answer in (host.send("rename", name="Ola"), host.get(host.path)):
        assert refused(answer) == (409, "unreadable-room")
        assert reason in answer.json()["reason"]
    assert caplog.text.count(f"begins with {host.room[:6]}: {fault}") == 1
    assert host.room not in caplog.text


def test_a_stored_clock_is_not_held_to_the_limits_on_requests(lone):
    host, _ = lone.pair(clock={"days": 14})
    longer = func.replace(rooms.c.state, '"days":14', '"days":30')
    change = rooms.update().where(rooms.c.id == host.room).values(state=longer, revision=99)
    lone.a.run(lone.a.service.database.write(lambda db: db.execute(change).close()))
    assert host.look()["clock"]["control"] == {"days": 30}


def test_nothing_needs_the_returning_clause_that_old_sqlite_lacks(tmp_path, monkeypatch):
    def note(connection, cursor, statement, *_):
        statements.append(statement)

    statements = []
    monkeypatch.setattr(sqlite3.dbapi2, "sqlite_version_info", (3, 34, 1))
    event.listen(Engine, "before_cursor_execute", note)
    try:
        with Cluster(f"sqlite:///{tmp_path}/games.db", keep_days=1) as site:
            site.pair()[0].do("resign")
            site.a.run(site.a.service.tidy())
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    assert any(statement.startswith("INSERT INTO games") for statement in statements)
    assert [statement for statement in statements if "RETURNING" in statement] == []


def test_a_damaged_page_hides_only_its_own_games(tmp_path, caplog):
    file = tmp_path / "games.db"
    with Cluster(f"sqlite:///{file}") as site:
        hosts = [Visitor(site.a).create() for _ in range(20)]
    with closing(sqlite3.connect(file)) as db:
        (size,) = db.execute("PRAGMA page_size").fetchone()
    content = bytearray(file.read_bytes())
    page = content.rindex(f'"id":"{hosts[10].room}"'.encode()) // size * size
    content[page : page + size] = bytes(size)
    file.write_bytes(content)
    with Cluster(f"sqlite:///{file}") as site:
        seats = {"seats": [host.key for host in hosts]}
        listed = {game["room"] for game in accepted(Visitor(site.a).post("/api/games", seats))}
        assert "damaged" in Visitor(site.a).get(hosts[10].path).json()["reason"]
    assert hosts[10].room not in listed
    assert len(listed) >= 15
    assert "fourfold restore" in caplog.text


def backends_of(postgres, site):
    user = site.a.service.database.url.username
    rows = postgres.execute(f"SELECT pid, query FROM pg_stat_activity WHERE usename = '{user}'")
    return user, [pid for pid, query in rows if not query.startswith("LISTEN")]


def test_writes_resume_after_a_spell_of_read_only(postgres, brisk):
    with Cluster(postgres.new_database()) as site:
        host, _ = site.pair()
        user, backends = backends_of(postgres, site)
        postgres.execute(f"ALTER ROLE {user} SET default_transaction_read_only = on")
        for pid in backends:
            postgres.execute(f"SELECT pg_terminate_backend({pid}, 5000)")
        assert refused(host.send("move", version=0, move="4")) == (503, "unavailable")
        assert refused(host.get("/healthz")) == (503, "unavailable")
        postgres.execute(f"ALTER ROLE {user} RESET default_transaction_read_only")
        eventually(lambda: host.get("/healthz").is_success)
        assert host.move("4")["moves"] == ["4"]


def test_a_frozen_backend_is_replaced_and_holds_up_no_shutdown(postgres, brisk, monkeypatch):
    def freeze():
        for pid in set(backends_of(postgres, site)[1]) - frozen:
            os.kill(pid, signal.SIGSTOP)
            frozen.add(pid)

    frozen = set()
    try:
        with Cluster(postgres.new_database()) as site:
            host, guest = site.pair()
            with monkeypatch.context() as patch:
                patch.setattr(limits, "STORE_WAIT", 0.3)
                freeze()
                assert refused(host.send("chat", text="hello")) == (503, "unavailable")
                eventually(
                    lambda: guest.get("/healthz").is_success and host.get("/healthz").is_success
                )
                eventually(lambda: host.post("/api/rooms", {}).is_success)
            freeze()
    finally:
        for pid in frozen:
            os.kill(pid, signal.SIGCONT)
