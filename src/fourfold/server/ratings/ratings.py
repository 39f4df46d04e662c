"""Rates each rated game once, in the archive's order, and reads the ratings back.

A game is a rating period of its own, and so is each whole week without one.
"""

from collections.abc import Collection
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import Connection, select

from fourfold.rules import Player
from fourfold.server import limits
from fourfold.server.identity.rows import profiles, read_profiles
from fourfold.server.ratings.glicko import Rating
from fourfold.server.ratings.messages import GameRating, Leader, RatingChange
from fourfold.server.ratings.rows import rating_changes, ratings
from fourfold.server.rooms.room import GameEnded
from fourfold.server.storage.database import Database, take_turn, upsert
from fourfold.server.storage.outbox import Outbox

_IDLE_PERIOD = 7 * limits.DAY


class Standing(NamedTuple):
    """A profile's rating in one game, with when it last played."""

    rating: Rating = Rating()
    games: int = 0
    played: float = 0.0

    def at(self, wall: float) -> Rating:
        return self.rating.idle(max(0, int((wall - self.played) // _IDLE_PERIOD)))


def after_game(
    first: Standing, second: Standing, winner: Player | None, ended: float
) -> tuple[Standing, Standing]:
    points = 0.5 if winner is None else float(winner is Player.FIRST)
    one, other = first.at(ended), second.at(ended)
    return (
        Standing(one.after([(other, points)]), first.games + 1, ended),
        Standing(other.after([(one, 1 - points)]), second.games + 1, ended),
    )


def read_standings(db: Connection, rules: str, ids: Collection[int]) -> dict[int, Standing]:
    """Of those of the profiles that have played a rated game of these rules."""
    query = select(ratings).where(ratings.c.rules == rules, ratings.c.profile.in_(ids))
    return {
        row.profile: Standing(
            Rating(row.rating, row.deviation, row.volatility), row.games, row.played
        )
        for row in db.execute(query)
    }


class Ratings:
    def __init__(self, database: Database, outbox: Outbox) -> None:
        """Make it before the archive, so that a rated game takes its turn and then its number."""
        self._database = database
        outbox.in_same_commit(GameEnded, _take_turn_if_rated)
        outbox.subscribe("ratings", GameEnded, _rate, wants=lambda game: game.rated)

    async def of(self, profile: int) -> dict[str, GameRating]:
        """By the game's name, the most played first."""
        query = select(ratings).where(ratings.c.profile == profile).order_by(ratings.c.games.desc())
        return {
            row.rules: GameRating(
                rating=round(row.rating, 2),
                deviation=round(row.deviation, 2),
                games=row.games,
                provisional=Rating(row.rating, row.deviation).provisional,
            )
            for row in await self._database.read(lambda db: db.execute(query).all())
        }

    async def changes(self, profile: int, rules: str, most: int | None) -> list[RatingChange]:
        """The latest, oldest first."""
        column = rating_changes.c
        query = select(rating_changes).where(column.profile == profile, column.rules == rules)
        latest = query.order_by(column.number.desc()).limit(most)
        return [
            RatingChange(
                game=row.game,
                rating=round(row.rating, 2),
                change=round(row.change, 2),
                ended=datetime.fromtimestamp(int(row.ended), UTC),
            )
            for row in reversed(await self._database.read(lambda db: db.execute(latest).all()))
        ]

    async def leaders(self, rules: str) -> list[Leader]:
        """The best ratings that are no longer provisional."""
        query = (
            select(profiles.c.name, profiles.c.bot, ratings.c.rating, ratings.c.games)
            .join_from(ratings, profiles)
            .where(ratings.c.rules == rules, ratings.c.ranked > 0, ~profiles.c.banned)
            .order_by(ratings.c.ranked.desc())
            .limit(limits.LEADERS_LISTED)
        )
        return [
            Leader(name=row.name, bot=row.bot, rating=round(row.rating, 2), games=row.games)
            for row in await self._database.read(lambda db: db.execute(query).all())
        ]


def _take_turn_if_rated(db: Connection, ended: list[GameEnded]) -> None:
    """With two servers, this gives rated games one order in the archive and in the outbox."""
    if any(game.rated for game in ended):
        take_turn(db, "rated games")


def _rate(db: Connection, game: GameEnded) -> None:
    ids = [game.first.profile or 0, game.second.profile or 0]
    if len(read_profiles(db, profiles.c.id.in_(ids))) < len(ids):
        return  # one of them has just been erased
    known = read_standings(db, game.rules, ids)
    before = [known.get(profile, Standing()) for profile in ids]
    after = after_game(before[0], before[1], game.winner, game.ended)
    for profile, old, (rating, games, played) in zip(ids, before, after, strict=True):
        key = {"profile": profile, "rules": game.rules}
        ranked = 0 if rating.provisional else max(1, rating.rating)
        counts = {"games": games, "played": played, "ranked": ranked}
        upsert(db, ratings, key | rating._asdict() | counts)
        change = {"rating": rating.rating, "change": rating.rating - old.rating.rating}
        db.execute(
            rating_changes.insert().values(
                **key, **change, number=games, game=game.game, ended=played
            )
        )
