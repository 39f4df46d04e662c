import asyncio
from contextlib import closing
from dataclasses import dataclass

import pytest
from sqlalchemy import func, select

from fourfold.server.refusals import UnavailableError
from fourfold.server.storage.address import read_address
from fourfold.server.storage.database import Database
from fourfold.server.storage.outbox import Outbox, outbox
from fourfold.server.storage.service_time import ServiceTime, servers


@dataclass(frozen=True)
class Counted:
    number: int


@pytest.fixture
def databases(new_database):
    """Two servers' connections on PostgreSQL, and one server's twice on SQLite."""
    url = read_address(new_database())
    with closing(Database(url)) as one, closing(Database(url)) as other:
        yield one, other if one.shared else one


def note(db, fact):
    """Leaves a row that says how many came before it. A repeat would break its key."""
    before = db.scalar(select(func.count()).select_from(servers))
    db.execute(servers.insert().values(id=str(fact.number), reported=before))


def subscribed(database, apply=note):
    box = Outbox(database, ServiceTime(database))
    box.subscribe("notes", Counted, apply, wants=lambda fact: fact.number >= 0)
    return box


async def post(database, box, numbers):
    await database.write(lambda db: box.add(db, [*map(Counted, numbers), "another kind"]))


async def noted(database):
    query = select(servers.c.id).order_by(servers.c.reported)
    return await database.read(lambda db: list(map(int, db.scalars(query))))


def test_two_servers_apply_each_wanted_fact_once_and_in_order(databases):
    async def run():
        boxes = list(map(subscribed, databases))
        await post(databases[0], boxes[0], range(-5, 120))
        await asyncio.gather(*(box.deliver() for box in boxes * 2))
        return await noted(databases[0])

    assert asyncio.run(run()) == list(range(120))


def test_a_delivery_that_is_cut_short_leaves_no_trace_and_is_made_again(databases):
    def cut_short(db, fact):
        note(db, fact)
        if fact.number == 2:
            db.connection.dbapi_connection.close()
            db.execute(select(servers))

    async def run():
        box = subscribed(databases[0], cut_short)
        await post(databases[0], box, range(4))
        with pytest.raises(UnavailableError):
            await box.deliver()
        assert await noted(databases[1]) == []
        await subscribed(databases[1]).deliver()
        return await noted(databases[1])

    assert asyncio.run(run()) == [0, 1, 2, 3]


def test_a_fact_that_cannot_be_applied_is_kept_and_holds_up_no_other(databases, caplog):
    def choke_on_one(db, fact):
        note(db, fact)
        assert fact.number != 1

    async def run():
        database, box = databases[0], subscribed(databases[0], choke_on_one)
        await post(database, box, range(3))
        await box.deliver()
        kept = await database.read(lambda db: db.scalars(select(outbox.c.fact)).all())
        return await noted(database), kept

    assert asyncio.run(run()) == ([0, 2], ['{"number":1}'])
    assert "Cannot deliver a fact to notes" in caplog.text
