"""Upgrading the first release's database, through a kill and beside an old server."""

import asyncio
import signal
import subprocess
import sys
from contextlib import closing

import pytest
from sqlalchemy import NullPool, create_engine, inspect, text

from fourfold.server.refusals import UnavailableError
from fourfold.server.storage.address import read_address
from fourfold.server.storage.database import Database
from tests.server.storage.first_release import write_first_release

DIE_WHILE_ARCHIVING = """
import os, signal, sys
from sqlalchemy import Engine, event
from fourfold.server.storage.address import read_address
from fourfold.server.storage.database import Database

@event.listens_for(Engine, "after_cursor_execute")
def die(connection, cursor, statement, *_):
    if statement.startswith("INSERT INTO games"):
        os.kill(os.getpid(), signal.SIGKILL)

Database(read_address(sys.argv[1]))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGKILL")
def test_a_kill_in_the_middle_changes_nothing_and_the_next_start_archives_each_game_once(
    new_database,
):
    url = new_database()
    stored = write_first_release(url)
    killed = subprocess.run([sys.executable, "-c", DIE_WHILE_ARCHIVING, url], timeout=120)
    assert killed.returncode == -signal.SIGKILL
    engine = create_engine(read_address(url), poolclass=NullPool)
    with engine.connect() as db:
        assert db.scalar(text("SELECT version_num FROM fourfold_version")) == "0001"
        assert not inspect(db).has_table("games")
    for _ in range(2):
        Database(read_address(url)).close()
    with engine.connect() as db:
        assert db.scalar(text("SELECT count(*) FROM games")) == 5
        assert dict(db.execute(text("SELECT id, state FROM rooms")).all()) == stored


def test_an_old_server_that_is_still_up_cannot_write(postgres):
    url = postgres.new_database()
    room, state = write_first_release(url).popitem()
    as_it_would = text("UPDATE rooms SET revision = revision + 1, state = :state WHERE id = :room")
    with closing(Database(read_address(url))) as database, pytest.raises(UnavailableError):
        asyncio.run(
            database.write(lambda db: db.execute(as_it_would, {"state": state, "room": room}))
        )
