"""Ratings, and each game's change to them, as rows of the database."""

from sqlalchemy import Column, Double, Index, Integer, String, Table

from fourfold.server.identity.rows import profile_column
from fourfold.server.storage.schema import metadata

ratings = Table(
    "ratings",
    metadata,
    profile_column(primary_key=True),
    Column("rules", String, primary_key=True),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("volatility", Double, nullable=False),
    Column("games", Integer, nullable=False),
    Column("played", Double, nullable=False),  # when the last of them ended
    Column("ranked", Double, nullable=False),  # the rating, or 0 while it is provisional
    Index("ratings_ranked", "rules", "ranked"),
)

rating_changes = Table(
    "rating_changes",
    metadata,
    profile_column(primary_key=True),
    Column("rules", String, primary_key=True),
    Column("number", Integer, primary_key=True),  # counts this profile's games of these rules
    Column("game", String, nullable=False),
    Column("rating", Double, nullable=False),  # after it
    Column("change", Double, nullable=False),
    Column("ended", Double, nullable=False),
)
