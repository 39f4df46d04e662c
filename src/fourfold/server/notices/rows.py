"""Where notices go, those that are still to be sent, and the secrets that mail carries."""

import secrets
from collections.abc import Callable
from typing import Any, Literal

from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Double,
    ForeignKey,
    Index,
    Integer,
    Row,
    String,
    Table,
    select,
)

from fourfold.server import keys
from fourfold.server.identity.rows import profile_column
from fourfold.server.storage.database import insert_new
from fourfold.server.storage.schema import Serial, metadata

Purpose = Literal["reply", "confirm", "reset"]
MAIL = "mail"  # a channel; any other is the id of a push subscription

mail_addresses = Table(
    "mail_addresses",
    metadata,
    profile_column(primary_key=True),
    Column("address", String, nullable=False),
    Column("confirmed", Boolean, nullable=False),
    Column("kinds", String, nullable=False),  # those wanted, with spaces between
    Column("language", String, nullable=False),
    Column("unsubscribe", String, nullable=False, unique=True),  # it can do nothing else
)

push_subscriptions = Table(
    "push_subscriptions",
    metadata,
    Column("id", String, primary_key=True),  # the endpoint's hash
    profile_column(),
    # A device that is signed out is told nothing more.
    Column("sign_in", String, ForeignKey("sign_ins.token", ondelete="CASCADE"), nullable=False),
    Column("subscription", String, nullable=False),  # as the browser gave it
    Column("kinds", String, nullable=False),
    Column("language", String, nullable=False),
    Index("push_subscriptions_profile", "profile"),
    Index("push_subscriptions_sign_in", "sign_in"),
)

notices = Table(
    "notices",
    metadata,
    Column("id", Serial, primary_key=True),
    profile_column(),
    Column("channel", String, nullable=False),
    Column("kind", String, nullable=False),
    Column("room", String, nullable=False),  # empty for mail about the profile itself
    Column("detail", String, nullable=False),  # a result's game, or why a mailed move was refused
    Column("made", Double, nullable=False),
    Column("due", Double, nullable=False),
    Column("tries", Integer, nullable=False),
    Index("notices_due", "due"),
    Index("notices_room", "room"),
    Index("notices_profile", "profile"),
    sqlite_autoincrement=True,  # a mail's Message-ID is made from it
)

mail_keys = Table(
    "mail_keys",
    metadata,
    Column("token", String, primary_key=True),  # hashed
    profile_column(),
    Column("purpose", String, nullable=False),
    Column("bound", String, nullable=False),  # the turn, address or password that it is good for
    Column("uses", Integer, nullable=False),
    Column("expires", Double, nullable=False),
    Index("mail_keys_profile", "profile"),
    Index("mail_keys_expires", "expires"),
)

site_keys = Table(
    "site_keys",
    metadata,
    Column("name", String, primary_key=True),
    Column("value", String, nullable=False),
)


def add_mail_key(db: Connection, profile: int, purpose: Purpose, bound: str, expires: float) -> str:
    """Returns its token, in lower case, which an address survives."""
    token = secrets.token_hex(16)
    row = {"profile": profile, "purpose": purpose, "bound": bound, "uses": 0, "expires": expires}
    db.execute(mail_keys.insert().values(token=keys.hashed(token), **row))
    return token


def find_mail_key(db: Connection, token: str, purpose: Purpose, wall: float) -> Row[Any] | None:
    this = mail_keys.c.token == keys.hashed(token.strip().lower())
    query = select(mail_keys).where(this, mail_keys.c.purpose == purpose)
    return db.execute(query.where(mail_keys.c.expires > wall)).first()


def mail_address_of(db: Connection, profile: int) -> Row[Any] | None:
    return db.execute(select(mail_addresses).where(mail_addresses.c.profile == profile)).first()


def site_key(db: Connection, name: str, make: Callable[[], str]) -> str:
    """A key that all the site's servers share. The first to ask makes it."""
    insert_new(db, site_keys, {"name": name, "value": make()})
    return str(db.scalar(select(site_keys.c.value).where(site_keys.c.name == name)))
