"""A tournament as rows of the database."""

from sqlalchemy import BigInteger, Column, Double, Index, Integer, String, Table, Text

from fourfold.server.storage.schema import index_where_filled, metadata

# `state` is JSON. The other columns repeat what tournaments are searched by.
tournaments = Table(
    "tournaments",
    metadata,
    Column("id", String, primary_key=True),
    Column("revision", Integer, nullable=False),
    Column("code", String),  # until it is over
    Column("listed", Double),  # since when the lobby shows it
    Column("due", Double),  # when its next round begins by itself
    Column("expires", Double),
    Column("state", Text, nullable=False),
)
for _name in ("code", "listed", "due", "expires"):
    index_where_filled(tournaments, _name, unique=_name == "code")

# Each entrant and each game has a row, so that a result writes little, and a server reads only
# what has changed since the revision that it holds.
parts = Table(
    "tournament_parts",
    metadata,
    Column("tournament", String, primary_key=True),
    Column("kind", String, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("revision", Integer, nullable=False),
    Column("profile", BigInteger),
    Column("state", Text, nullable=False),
    Index("tournament_parts_revision", "tournament", "revision"),
)
index_where_filled(parts, "profile")
