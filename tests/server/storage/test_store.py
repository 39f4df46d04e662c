import asyncio
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event, text

import fourfold.server.service  # noqa: F401  (each feature declares its own tables)
from fourfold import FourfoldError
from fourfold.server.limits import HOUR
from fourfold.server.rooms.room import Change
from fourfold.server.storage.address import read_address
from fourfold.server.storage.database import Database
from fourfold.server.storage.migrate import run_migrations
from fourfold.server.storage.schema import metadata
from fourfold.server.storage.service_time import ServiceTime
from fourfold.server.storage.wakeups import WakeupListener, announce
from tests.server.people import together
from tests.server.rooms.table import Table
from tests.server.stores import store_of


@pytest.fixture
def database(new_database):
    with closing(Database(read_address(new_database()))) as opened:
        yield opened


def test_the_migrations_build_the_schema(database):
    def differences(db):
        stamp = db.scalar(text("SELECT version_num FROM fourfold_version"))
        metadata.drop_all(db)
        db.execute(text("DELETE FROM fourfold_version"))
        run_migrations(db)
        context = MigrationContext.configure(db, opts={"version_table": "fourfold_version"})
        assert context.get_current_revision() == stamp
        return compare_metadata(context, metadata)

    assert asyncio.run(database.write(differences)) == []


def test_servers_that_start_together_take_turns_to_migrate(postgres):
    url = read_address(postgres.new_database())
    for database in together(*[lambda: Database(url)] * 3):
        with closing(database):
            assert asyncio.run(store_of(database).load("none")) is None


def test_a_database_from_a_newer_version_is_left_alone(database):
    newer = text("UPDATE fourfold_version SET version_num = '9999'")
    asyncio.run(database.write(lambda db: db.execute(newer).close()))
    with pytest.raises(FourfoldError, match="newer Fourfold"):
        Database(database.url)


def test_another_programs_sqlite_file_gets_no_tables(tmp_path):
    with closing(sqlite3.connect(tmp_path / "marks.db")) as other:
        other.execute("CREATE TABLE marks (pupil, mark)")
        with pytest.raises(FourfoldError, match="another program"):
            Database(read_address(f"{tmp_path}/marks.db"))
        assert other.execute("SELECT name FROM sqlite_master").fetchall() == [("marks",)]


def test_postgres_keeps_any_name_or_its_encoding_is_refused(postgres):
    room = Table(name="Zoë 🎉").room
    with closing(Database(read_address(postgres.new_database("SQL_ASCII")))) as database:
        asyncio.run(store_of(database).add(room))
        assert asyncio.run(store_of(database).load(room.id)) == room
    with pytest.raises(FourfoldError, match="createdb --encoding UTF8"):
        Database(read_address(postgres.new_database("LATIN1")))


def test_wake_ups_come_with_spaces_in_the_password_and_options(postgres):
    url = postgres.new_database().replace("@", ":a%20b@") + "?options=-c%20lock_timeout%3D5s"

    async def listen(database):
        heard = []
        listener = WakeupListener(database.url, heard.append)
        async with asyncio.timeout(30):
            while not heard:
                await database.write(lambda db: announce(db, [("room", 7)]))
                await asyncio.sleep(0.02)
        await listener.stop()
        return heard[0]

    with closing(Database(read_address(url))) as database:
        assert asyncio.run(listen(database)) == {"room": 7}


def test_waiting_writes_share_a_commit_and_each_is_conditional(database):
    store, commits = store_of(database), []
    tables = [Table() for _ in range(20)]

    async def race():
        for number, table in enumerate(tables):
            table.room.id = f"room {number:02}"
            assert await store.add(table.room)
            table.play("4")
        event.listen(database._writes, "commit", commits.append)
        writes = [(table.room, table.room.revision - 1) for table in tables]
        writes[3] = (tables[3].room, 0)
        saved = await asyncio.gather(
            *(store.save(Change(r, []), over=old) for r, old in [*writes, writes[0]])
        )
        return saved, [await store.load(table.room.id) for table in tables]

    saved, stored = asyncio.run(race())
    assert [number for number, won in enumerate(saved) if not won] == [3, 20]
    assert [n for n, table in enumerate(tables) if stored[n] != table.room] == [3]
    assert len(commits) == 1


class Stopwatch:
    def __init__(self, seconds):
        self.seconds = seconds

    def __call__(self):
        return self.seconds


def test_service_time_passes_once_however_many_servers_are_up(database):
    watches = [Stopwatch(5.0), Stopwatch(9000.0)]
    times = [ServiceTime(database, watch) for watch in watches]

    async def run():
        for _ in range(10):
            for time in times:
                await time.report()
            for watch in watches:
                watch.seconds += 1

    asyncio.run(run())
    assert [time.now().service for time in times] == [10, 10]


def test_service_time_stops_while_nothing_can_be_reported(database):
    watch = Stopwatch(0.0)
    time = ServiceTime(database, watch)
    asyncio.run(time.report())
    watch.seconds += HOUR
    for _ in range(2):
        assert time.now().service == 2
        asyncio.run(time.report())
    watch.seconds += HOUR
    restarted = ServiceTime(database, watch)
    asyncio.run(restarted.report())
    assert restarted.now().service == 2
