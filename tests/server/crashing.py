"""`fourfold`, but it kills itself at one step of saving a move, once for each file in $CRASHES."""

import asyncio
import os
import signal
from pathlib import Path

from fourfold.cli import main
from fourfold.server.rooms.store import RoomStore

_save = RoomStore.save


def _crash_at(step):
    if (order := Path(os.environ["CRASHES"], step)).exists():
        order.unlink()
        os.kill(os.getpid(), signal.SIGKILL)


async def _risky_save(store, change, *, over):
    room = change.room
    if room.touched != room.moved:
        return await _save(store, change, over=over)
    _crash_at("before the commit")
    saved = await _save(store, change, over=over)
    _crash_at("after the commit")
    asyncio.get_running_loop().call_later(0.05, _crash_at, "after the broadcast")
    return saved


if __name__ == "__main__":
    RoomStore.save = _risky_save
    main()
