"""Collects the web process's garbage in pauses too short to hold up a move.

Python collects when the number of young objects has grown. In a steady game each new object takes
an old one's place, so that is seldom, and by then every room's objects are young: with thousands
of sockets, a pause of 100 ms or more.
"""

import asyncio
import gc
import sys
from collections.abc import Sized

_INTERVAL = 0.1
_INTERVALS_A_CHECK = 20
# A full collection stops a busy server for half a second, and play leaves it next to nothing to
# find. So it waits until memory is this many times what the open connections explain.
_GROWTH = 1.5
_BLOCKS_A_CONNECTION = 300  # a socket with its half of a room takes about 270
_NEVER = 2**31 - 1


async def collect_garbage(connections: Sized) -> None:
    """Runs until it is cancelled."""
    gc.freeze()  # so that no collection looks at the imported modules
    gc.set_threshold(10_000, 5, _NEVER)  # Python's own collections are left for sudden bursts
    idle = base = sys.getallocatedblocks()
    while True:
        for _ in range(_INTERVALS_A_CHECK):
            await asyncio.sleep(_INTERVAL)
            gc.collect(1)
        crowd = _BLOCKS_A_CONNECTION * len(connections)
        if sys.getallocatedblocks() > _GROWTH * (base + crowd):
            gc.collect()
            base = max(idle, sys.getallocatedblocks() - crowd)
