"""Keeps each game in the commit that ends it, finds it again, and forgets it when the host says."""

import logging
from collections.abc import AsyncIterator, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, case, select, true

from fourfold.language import t
from fourfold.rules import Player
from fourfold.server import keys, limits
from fourfold.server.archive.messages import ArchivedGame, PageOfGames
from fourfold.server.archive.owners import note_owners
from fourfold.server.archive.rows import columns, games, profile_games, read_game
from fourfold.server.refusals import RefusedError
from fourfold.server.rooms.messages.commands import SeatKey
from fourfold.server.rooms.room import GameEnded
from fourfold.server.rooms.rooms import Rooms
from fourfold.server.storage.database import Database
from fourfold.server.storage.outbox import Outbox

log = logging.getLogger(__name__)

_BATCH = 200


class Archive:
    def __init__(
        self, database: Database, outbox: Outbox, rooms: Rooms, *, keep_days: int | None
    ) -> None:
        self._database, self._rooms, self._keep_days = database, rooms, keep_days
        outbox.in_same_commit(GameEnded, _keep)

    async def game(self, game_id: str) -> ArchivedGame:
        found = keys.is_token(game_id) and await self._rows(_where(games.c.id == game_id))
        if not found:
            raise RefusedError(
                "unknown-game", t("There is no such game. It may no longer be kept.")
            )
        return read_game(found[0])

    async def games_in(self, room_id: str) -> list[ArchivedGame]:
        """A room's games, oldest first. They outlast the room."""
        query = _where(games.c.room == room_id).order_by(games.c.number)
        found = await self._rows(query) if keys.is_token(room_id) else []
        if not found:
            await self._rooms.cache.hold(room_id)  # refuses a room that there never was
        return [read_game(row) for row in found]

    async def page(
        self, seats: list[SeatKey], profile: int | None, after: str | None
    ) -> PageOfGames:
        """Some of the games that were played from these seats or by this profile, newest first."""
        rooms = {seat.room for seat in seats if keys.is_token(seat.room)}
        hashes = {keys.hashed(seat.secret) for seat in seats}
        first = games.c.first_secret.in_(hashes)
        side = case((first, "first"), else_="second").label("side")
        seated = _where(games.c.room.in_(rooms), first | games.c.second_secret.in_(hashes))
        # Sorted by an expression, so that no planner walks the whole archive in its order.
        found = (
            [*await self._newest(seated.add_columns(side), games.c.number + 0, after)]
            if rooms
            else []
        )
        if profile:
            found += await self._newest(_games_of(profile), profile_games.c.number, after)
        return _page(found, own=True)

    async def rated_page(self, profile: int, after: str | None) -> PageOfGames:
        """Some of a profile's rated games, as anyone may see them."""
        query = _games_of(profile).where(profile_games.c.rated == true())
        return _page(await self._newest(query, profile_games.c.number, after), own=False)

    async def pages(
        self, seats: list[SeatKey], profile: int | None
    ) -> AsyncIterator[list[ArchivedGame]]:
        after = None
        while True:
            page = await self.page(seats, profile, after)
            yield page.games
            if not (after := page.next):
                return

    async def tidy(self) -> None:
        """Deletes the games that are older than the host keeps, and rooms that still show one."""
        if self._keep_days is None:
            return
        oldest = self._rooms.time.now().wall - self._keep_days * limits.DAY
        query = select(games.c.id, games.c.room).where(games.c.ended < oldest).limit(_BATCH)
        while old := await self._rows(query):
            await self._delete(old)
            log.info("Deleted %d old games", len(old))

    async def _delete(self, old: Sequence[Row[Any]]) -> None:
        ids = {row.id for row in old}
        for room in await self._rooms.store.load_many({row.room for row in old}):
            if room.game_id in ids:
                await self._rooms.store.delete(room)
        statement = games.delete().where(games.c.id.in_(ids))
        await self._database.write(lambda db: db.execute(statement).close())

    async def _newest(
        self, query: Select[*tuple[Any, ...]], number: ColumnElement[int], after: str | None
    ) -> Sequence[Row[Any]]:
        """A page's rows, and one more if there is another page."""
        query = query.where(number < int(after)) if after else query
        return await self._rows(query.order_by(number.desc()).limit(limits.GAMES_A_PAGE + 1))

    async def _rows(self, query: Select[*tuple[Any, ...]]) -> Sequence[Row[Any]]:
        return await self._database.read(lambda db: db.execute(query).all())


def _where(*conditions: ColumnElement[bool]) -> Select[*tuple[Any, ...]]:
    return select(games).where(*conditions)


def _games_of(profile: int) -> Select[*tuple[Any, ...]]:
    query = select(games, profile_games.c.side).join_from(profile_games, games)
    return query.where(profile_games.c.profile == profile)


def _page(rows: Sequence[Row[Any]], *, own: bool) -> PageOfGames:
    found = sorted({row.number: row for row in rows}.values(), key=lambda row: -row.number)
    shown = found[: limits.GAMES_A_PAGE]
    return PageOfGames(
        games=[read_game(row, Player(row.side), own=own) for row in shown],
        next=str(shown[-1].number) if len(found) > len(shown) else None,
    )


def _keep(db: Connection, ended: list[GameEnded]) -> None:
    db.execute(games.insert(), [columns(game) for game in ended])
    note_owners(db, ended)
