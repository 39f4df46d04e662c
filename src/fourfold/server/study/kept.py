"""Finished reviews, in the database. Only the values are kept: judging them again is quick."""

import hashlib
import json
import time

from sqlalchemy import Connection, delete, func, select, update

from fourfold.engine.verdict import Verdict
from fourfold.game import Game
from fourfold.rules import Player
from fourfold.server import limits
from fourfold.server.store.database import Database
from fourfold.server.store.schema import reviews

FORMAT = 1


def key_of(game: Game) -> str:
    return hashlib.sha256(f"{game.rules} {game.notation}".encode()).hexdigest()


def written(values: tuple[Verdict, ...]) -> str:
    rows = [
        [v.proven, v.winner, v.plies, v.exact, v.estimate, v.depth, " ".join(v.line)]
        for v in values
    ]
    return json.dumps({"format": FORMAT, "values": rows}, separators=(",", ":"))


def read(game: Game, text: str) -> tuple[Verdict, ...] | None:
    """None for another format, so that the game is reviewed again."""
    stored = json.loads(text)
    if stored["format"] != FORMAT:
        return None
    values = []
    for proven, winner, plies, exact, estimate, depth, moves in stored["values"]:
        line = tuple(game.variant.move_named[move] for move in moves.split())
        move, player = line[0] if line else None, Player(winner) if winner else None
        values.append(Verdict(proven, player, plies, move, 0, exact, estimate, line, depth))
    return tuple(values)


class KeptReviews:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._grown = True

    async def find(self, game: Game) -> tuple[Verdict, ...] | None:
        this = reviews.c.id == key_of(game)
        query = select(reviews.c.review, reviews.c.used).where(this)
        row = await self._database.read(lambda db: db.execute(query).first())
        if row is None:
            return None
        if time.time() - row.used > limits.DAY:
            touch = update(reviews).where(this).values(used=time.time())
            await self._database.write(lambda db: db.execute(touch))
        return read(game, row.review)

    async def keep(self, game: Game, text: str) -> None:
        row = {"review": text, "size": len(text), "used": time.time()}
        insert = self._database.insert(reviews).values(id=key_of(game), **row)
        upsert = insert.on_conflict_do_update(index_elements=["id"], set_=row)
        await self._database.write(lambda db: db.execute(upsert))
        self._grown = True

    async def tidy(self, most_bytes: int = limits.REVIEW_BYTES_KEPT) -> None:
        """Past the limit, forget those that have gone unread longest."""
        if not self._grown:
            return
        newer = func.sum(reviews.c.size).over(order_by=reviews.c.used.desc()).label("newer")
        ranked = select(reviews.c.used, newer).subquery()
        query = select(func.max(ranked.c.used)).where(ranked.c.newer > most_bytes)

        def forget(db: Connection) -> None:
            db.execute(delete(reviews).where(reviews.c.used <= cutoff))

        self._grown = False
        if (cutoff := await self._database.read(lambda db: db.scalar(query))) is not None:
            await self._database.write(forget)
