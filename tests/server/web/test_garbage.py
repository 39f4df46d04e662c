"""When the web process makes its one long pause."""

import asyncio
from unittest.mock import Mock, call

import pytest

from fourfold.server.web import garbage

IDLE = 400_000


@pytest.mark.parametrize(
    ("sockets", "blocks", "full_collections"),
    [(0, IDLE + 1000, 0), (4000, IDLE + 4000 * 270, 0), (0, 2 * IDLE, 1), (4000, 10 * IDLE, 1)],
    ids=["idle", "a crowd", "growth", "growth in a crowd"],
)
def test_only_growth_that_no_crowd_explains_brings_a_full_collection(
    monkeypatch, sockets, blocks, full_collections
):
    python, connections = Mock(), []
    python.getallocatedblocks.return_value = IDLE
    for name, stand_in in (("gc", python), ("sys", python), ("_INTERVAL", 0)):
        monkeypatch.setattr(garbage, name, stand_in)

    async def run():
        collector = asyncio.create_task(garbage.collect_garbage(connections))
        await asyncio.sleep(0)
        connections.extend(range(sockets))
        python.getallocatedblocks.return_value = blocks
        for _ in range(100):
            await asyncio.sleep(0)
        collector.cancel()

    asyncio.run(run())
    assert python.collect.call_args_list.count(call(1)) >= 90
    assert python.collect.call_args_list.count(call()) == full_collections
