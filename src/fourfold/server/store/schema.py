"""The tables as they are today. Each change also needs a file in migrations/versions."""

from sqlalchemy import Column, Double, Index, Integer, MetaData, String, Table, Text, text

metadata = MetaData()

# `state` is the whole room as JSON. The other columns repeat what rooms are searched by.
rooms = Table(
    "rooms",
    metadata,
    Column("id", String, primary_key=True),
    Column("revision", Integer, nullable=False),
    Column("invitation", String),  # while the seat is free
    Column("join_key", String),
    Column("listed", Double),  # since when it is an open challenge that may have its host
    Column("owed", Double),  # since when the computer is to move
    Column("due", Double),
    Column("expires", Double),
    Column("state", Text, nullable=False),
)

# Partial, so that finished games weigh on no index that they have no part in.
for _name in ("invitation", "join_key", "listed", "owed", "due", "expires"):
    _filled = text(f"{_name} IS NOT NULL")
    Index(
        f"rooms_{_name}",
        rooms.c[_name],
        unique=_name == "invitation",
        sqlite_where=_filled,
        postgresql_where=_filled,
    )

# The service time at which each server last reported. The greatest is the service time.
servers = Table(
    "servers",
    metadata,
    Column("id", String, primary_key=True),
    Column("reported", Double, nullable=False),
)

# `id` is a hash of the rules and moves, and `used` the day or so when it was last read.
reviews = Table(
    "reviews",
    metadata,
    Column("id", String, primary_key=True),
    Column("used", Double, nullable=False),
    Column("size", Integer, nullable=False),
    Column("review", Text, nullable=False),
    Index("reviews_used", "used", "size"),
)
