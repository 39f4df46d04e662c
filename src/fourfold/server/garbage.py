"""Collects the web process's garbage in pauses too short to hold up a move.

Python collects when the number of young objects has grown. In a steady game each new object takes
an old one's place, so that is seldom, and by then every room's objects are young: with thousands
of sockets, a pause of 100 ms or more.
"""

import asyncio
import gc
import sys

_INTERVAL = 0.1
_GROWTH = 1.5  # a full collection is a long pause, so it waits until memory has grown this much
_INTERVALS_A_CHECK = 20


async def collect_garbage() -> None:
    """Runs until it is cancelled."""
    gc.freeze()  # so that no collection looks at the imported modules
    gc.set_threshold(10_000, 5, 10)  # Python's own collections are left for sudden bursts
    blocks = sys.getallocatedblocks()
    while True:
        for _ in range(_INTERVALS_A_CHECK):
            await asyncio.sleep(_INTERVAL)
            gc.collect(1)
        if sys.getallocatedblocks() > _GROWTH * blocks:
            gc.collect()
            blocks = sys.getallocatedblocks()
