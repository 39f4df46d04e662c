"""All of a tournament at once, which costs in step with its games."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial

from sqlalchemy import Connection, select

from fourfold.language import t
from fourfold.server.archive.messages import ArchivedGame
from fourfold.server.archive.records import record_of
from fourfold.server.archive.rows import games, read_game
from fourfold.server.refusals import RefusedError
from fourfold.server.storage.database import Database
from fourfold.server.throttle import Rate, Throttle
from fourfold.server.tournaments import limits
from fourfold.server.tournaments.model import Match, Tournament
from fourfold.server.tournaments.store import TournamentStore
from fourfold.server.tournaments.views import Views

_BATCH = 100
_RATE = Rate(
    limits.EXPORT_BURST, limits.EXPORT_INTERVAL, t("Too many downloads from your address.")
)
_SCORES = {"first": "1-0", "second": "0-1", "draw": "1/2-1/2", "neither": "0-0"}


class Exports:
    def __init__(self, store: TournamentStore, database: Database) -> None:
        self._store, self._database = store, database
        self._throttle = Throttle(_RATE)

    async def views(self, tournament_id: str, address: str) -> Views:
        """The tournament, charged to the address by its size."""
        views = (await self._store.current(tournament_id)).views
        self._throttle.spend(address, 1 + len(views.tournament.matches))
        return views

    async def records(self, tournament_id: str, address: str) -> str:
        """Its finished games as one file of records, by round."""
        tournament = (await self.views(tournament_id, address)).tournament
        played = [match for match in tournament.matches if match.game]
        texts = []
        for at in range(0, len(played), _BATCH):
            some = played[at : at + _BATCH]
            archived = await self._database.read(partial(_archived, some))
            texts += await asyncio.to_thread(_texts, tournament, some, archived)
        return "\n".join(texts)


def _archived(matches: list[Match], db: Connection) -> dict[str | None, ArchivedGame]:
    query = select(games).where(games.c.id.in_([match.game for match in matches]))
    return {row.id: read_game(row) for row in db.execute(query).all()}


def _texts(
    tournament: Tournament, matches: list[Match], archived: dict[str | None, ArchivedGame]
) -> list[str]:
    """A game that the host no longer keeps, or can no longer play, is left out."""
    texts = []
    for match in matches:
        with suppress(KeyError, RefusedError):
            record = record_of(archived[match.game])
            sides = zip(("First", "Second"), match.sides, strict=True)
            tags = {
                "Event": tournament.terms.name,
                "Round": str(match.round),
                **record.tags,
                **{tag: tournament.entrants[side].name for tag, side in sides if side >= 0},
            }
            if match.result and _SCORES[match.result] != record.result:
                tags["Scored"] = _SCORES[match.result]  # the organiser's correction
            texts.append(
                str(replace(record, tags={tag: text for tag, text in tags.items() if text}))
            )
    return texts
