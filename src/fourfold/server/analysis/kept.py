"""Finished reviews, and analyses that proved something. Judging their values again is quick."""

import hashlib
import time

from sqlalchemy import Column, Double, Index, Integer, String, Table, Text, func, select

from fourfold.engine.verdict import Verdict
from fourfold.game import Game
from fourfold.review.mending import mended
from fourfold.server import limits
from fourfold.server.analysis.stored import Findings, read_findings
from fourfold.server.storage.database import Database, upsert
from fourfold.server.storage.schema import metadata

# `id` is a hash of the game, and `used` the day or so when it was last read.
reviews = Table(
    "reviews",
    metadata,
    Column("id", String, primary_key=True),
    Column("used", Double, nullable=False),
    Column("size", Integer, nullable=False),
    Column("review", Text, nullable=False),
    Index("reviews_used", "used", "size"),
)


def key_of(game: Game, plies: int | None = None) -> str:
    """Names the game, or its first plies."""
    start = f"[{game.start}] " if game.start else ""
    moves = " ".join(game.moves[:plies])
    return hashlib.sha256(f"{game.rules} {start}{moves}".encode()).hexdigest()


class KeptValues:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._grown = True

    async def review_of(self, game: Game) -> Findings | None:
        this = reviews.c.id == key_of(game)
        query = select(reviews.c.review, reviews.c.used).where(this)
        row = await self._database.read(lambda db: db.execute(query).first())
        if row is None:
            return None
        if time.time() - row.used > limits.DAY:
            touch = reviews.update().where(this).values(used=time.time())
            await self._database.write(lambda db: db.execute(touch).close())
        return read_findings(game, row.review)

    async def mended(self, game: Game, values: tuple[Verdict, ...]) -> tuple[Verdict, ...]:
        """A review's values, with whatever analyses of the game's positions have proved."""
        plies = {_analysis_key(game, ply): ply for ply in range(len(values))}
        query = select(reviews.c.id, reviews.c.review).where(reviews.c.id.in_(plies))
        analyses = {
            plies[row.id]: {value.line[0]: value for value in found.values}
            for row in await self._database.read(lambda db: db.execute(query).all())
            if (found := read_findings(game, row.review))
        }
        return mended(game, values, analyses)

    async def keep_review(self, game: Game, text: str) -> None:
        await self._keep(key_of(game), text)

    async def keep_analysis(self, game: Game, text: str) -> None:
        await self._keep(_analysis_key(game, None), text)

    async def tidy(self, most_bytes: int = limits.REVIEW_BYTES_KEPT) -> None:
        """Past the limit, forgets those that have gone unread longest."""
        if not self._grown:
            return
        newer = func.sum(reviews.c.size).over(order_by=reviews.c.used.desc()).label("newer")
        ranked = select(reviews.c.used, newer).subquery()
        query = select(func.max(ranked.c.used)).where(ranked.c.newer > most_bytes)
        self._grown = False
        if (cutoff := await self._database.read(lambda db: db.scalar(query))) is not None:
            forget = reviews.delete().where(reviews.c.used <= cutoff)
            await self._database.write(lambda db: db.execute(forget).close())

    async def _keep(self, key: str, text: str) -> None:
        row = {"id": key, "review": text, "size": len(text), "used": time.time()}
        await self._database.write(lambda db: upsert(db, reviews, row))
        self._grown = True


def _analysis_key(game: Game, plies: int | None) -> str:
    return f"moves {key_of(game, plies)}"
