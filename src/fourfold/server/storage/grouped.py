"""Gives the small writes of a crowd one commit, so that moves do not queue behind them."""

import asyncio
from collections.abc import Callable
from typing import Generic, TypeVar

from sqlalchemy import Connection

from fourfold.server.storage.database import Database

Item = TypeVar("Item")

_BATCH = 100


class GroupedWrites(Generic[Item]):
    """One group is with the writer, while the next gathers. A group fails as a whole."""

    def __init__(self, database: Database, apply: Callable[[Connection, list[Item]], None]) -> None:
        self._database, self._apply = database, apply
        self._gathering: tuple[list[Item], asyncio.Task[None]] | None = None
        self._turn = asyncio.Lock()

    async def write(self, item: Item) -> None:
        """Returns once it is committed."""
        if self._gathering is None or len(self._gathering[0]) >= _BATCH:
            items: list[Item] = []
            self._gathering = items, asyncio.create_task(self._commit(items))
        self._gathering[0].append(item)
        await asyncio.shield(self._gathering[1])

    async def _commit(self, items: list[Item]) -> None:
        async with self._turn:
            if self._gathering and self._gathering[0] is items:
                self._gathering = None
            await self._database.write(lambda db: self._apply(db, items))
