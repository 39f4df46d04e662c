"""Keeps a picture of each board of a tournament's round, while a projector here shows them.

It asks the database which rooms have changed. That one query serves any number of boards and
projectors, whichever server the moves were made on, and adds nothing to a move.
"""

import asyncio
from collections.abc import Callable

from fourfold.server.background import Background
from fourfold.server.rooms.room import Room
from fourfold.server.rooms.rooms import Rooms
from fourfold.server.tournaments.messages import LiveBoard
from fourfold.server.tournaments.store import CachedTournament

_INTERVAL = 0.2


class Boards:
    def __init__(self, cached: CachedTournament, rooms: Rooms, wake: Callable[[], None]) -> None:
        self.drawn: dict[int, LiveBoard] = {}  # by match; a change makes a new object
        self._cached, self._rooms, self._wake = cached, rooms, wake
        self._revisions: dict[str, int] = {}
        self._finished: set[str] = set()
        self._background = Background()
        self._background.repeat(self._refresh, _INTERVAL)

    async def close(self) -> None:
        await self._background.stop()

    async def _refresh(self) -> None:
        latest = self._cached.views.latest_round
        self.drawn = {number: board for number, board in self.drawn.items() if number in latest}
        live = {m.room: n for n, m in latest.items() if m.room and m.room not in self._finished}
        changed = await self._changed_rooms([*live]) if live else []
        for room in changed:
            self._draw(live[room.id], room)
            await asyncio.sleep(0)
        if changed:
            self._wake()

    async def _changed_rooms(self, ids: list[str]) -> list[Room]:
        in_hand, missing = [], []
        for room_id, revision in (await self._rooms.store.revisions(ids)).items():
            if revision > self._revisions.get(room_id, -1):
                cached = self._rooms.cache.in_hand(room_id)
                if cached and cached.room.revision >= revision:
                    in_hand.append(cached.room)
                else:
                    missing.append(room_id)
        return in_hand + (await self._rooms.store.load_many(missing) if missing else [])

    def _draw(self, number: int, room: Room) -> None:
        self._revisions[room.id] = room.revision
        if room.status != "playing":
            self._finished.add(room.id)
        shown, plies = self.drawn.get(number), len(room.game.moves)
        if shown is None or (shown.plies, shown.turn) != (plies, room.turn):
            picture = room.game.svg(compact=True)
            self.drawn[number] = LiveBoard(
                match=number, plies=plies, turn=room.turn, picture=picture
            )
