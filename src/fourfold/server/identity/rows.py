"""Profiles, their sign-ins and their blocks, as rows of the database."""

from collections.abc import Collection
from dataclasses import fields
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Double,
    ForeignKey,
    Index,
    Integer,
    String,
    Table,
    select,
)

from fourfold.server import keys
from fourfold.server.identity.names import skeleton
from fourfold.server.identity.profile import Profile
from fourfold.server.storage.schema import Serial, index_where_filled, metadata

profiles = Table(
    "profiles",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("name", String),
    Column("skeleton", String),  # what all the name's look-alikes share
    Column("password", String),  # hashed
    Column("bot", Boolean, nullable=False, default=False),
    Column("silenced", Boolean, nullable=False, default=False),
    Column("banned", Boolean, nullable=False, default=False),
    Column("created", Double, nullable=False),
    Column("seen", Double, nullable=False),
    Column("holiday_until", Double, nullable=False, default=0),
    Column("holiday_year", Integer, nullable=False, default=0),
    Column("holiday_taken", Integer, nullable=False, default=0),
    Index("profiles_seen", "bot", "seen"),
    sqlite_autoincrement=True,  # rooms and games keep the id of an erased profile
)
index_where_filled(profiles, "skeleton", unique=True)


def profile_column(name: str = "profile", **options: Any) -> Column[int]:
    """A column whose row is deleted with the profile that it names."""
    key = ForeignKey("profiles.id", ondelete="CASCADE")
    return Column(name, BigInteger, key, nullable=False, **options)


sign_ins = Table(
    "sign_ins",
    metadata,
    Column("token", String, primary_key=True),  # hashed
    profile_column(),
    Column("created", Double, nullable=False),
    Index("sign_ins_profile", "profile"),
)

blocks = Table(
    "blocks",
    metadata,
    profile_column(primary_key=True),
    profile_column("blocked", primary_key=True),
    Column("name", String, nullable=False),  # as the blocker saw it; a guest has no other
    Index("blocks_blocked", "blocked"),
)

_PROFILES = select(*(profiles.c[field.name] for field in fields(Profile)))


def read_profiles(db: Connection, *conditions: ColumnElement[bool]) -> list[Profile]:
    return [Profile(**row) for row in db.execute(_PROFILES.where(*conditions)).mappings()]


def profile_with_id(db: Connection, profile: int | None) -> Profile | None:
    return next(iter(read_profiles(db, profiles.c.id == profile)), None)


def profile_named(db: Connection, name: str) -> Profile | None:
    """Finds a name however its case, accents and spaces are typed."""
    return next(iter(read_profiles(db, profiles.c.skeleton == skeleton(name))), None)


def profile_with_token(db: Connection, token: str) -> Profile | None:
    holder = select(sign_ins.c.profile).where(sign_ins.c.token == keys.hashed(token))
    return next(iter(read_profiles(db, profiles.c.id == holder.scalar_subquery())), None)


def add_guest(db: Connection, wall: float) -> int:
    added = db.execute(profiles.insert().values(created=wall, seen=wall)).inserted_primary_key
    assert added
    return int(added[0])


def add_sign_in(db: Connection, profile: int, token: str, wall: float) -> None:
    db.execute(sign_ins.insert().values(token=keys.hashed(token), profile=profile, created=wall))


def change_profile(db: Connection, profile: int, **values: object) -> None:
    db.execute(profiles.update().where(profiles.c.id == profile).values(**values))


def blocked_pairs(db: Connection, ids: Collection[int]) -> set[frozenset[int]]:
    """Those pairs with one of these profiles in which either has blocked the other."""
    involved = blocks.c.profile.in_(ids) | blocks.c.blocked.in_(ids)
    query = select(blocks.c.profile, blocks.c.blocked).where(involved)
    return {frozenset(row) for row in db.execute(query)}


def are_apart(db: Connection, one: int | None, other: int | None) -> bool:
    """Whether either has blocked the other."""
    return bool(one and other and frozenset((one, other)) in blocked_pairs(db, [one]))
