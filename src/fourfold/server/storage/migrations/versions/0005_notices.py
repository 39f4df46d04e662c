"""Mail and push: where notices go, those that wait, and their keys."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_INDEXES = {
    "push_subscriptions": "profile sign_in",
    "notices": "due room profile",
    "mail_keys": "profile expires",
}


def upgrade() -> None:
    op.create_table(
        "mail_addresses",
        _within("profile", sa.BigInteger, "profiles.id", primary_key=True),
        *_required(sa.String, "address kinds language"),
        *_required(sa.Boolean, "confirmed"),
        sa.Column("unsubscribe", sa.String, nullable=False, unique=True),
    )
    op.create_table(
        "push_subscriptions",
        sa.Column("id", sa.String, primary_key=True),
        _within("profile", sa.BigInteger, "profiles.id"),
        _within("sign_in", sa.String, "sign_ins.token"),
        *_required(sa.String, "subscription kinds language"),
    )
    op.create_table(
        "notices",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        _within("profile", sa.BigInteger, "profiles.id"),
        *_required(sa.String, "channel kind room detail"),
        *_required(sa.Double, "made due"),
        *_required(sa.Integer, "tries"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "mail_keys",
        sa.Column("token", sa.String, primary_key=True),
        _within("profile", sa.BigInteger, "profiles.id"),
        *_required(sa.String, "purpose bound"),
        *_required(sa.Integer, "uses"),
        *_required(sa.Double, "expires"),
    )
    op.create_table(
        "site_keys", sa.Column("name", sa.String, primary_key=True), *_required(sa.String, "value")
    )
    for table, columns in _INDEXES.items():
        for column in columns.split():
            op.create_index(f"{table}_{column}", table, [column])


def _required(kind: Any, names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names.split()]


def _within(name: str, kind: Any, parent: str, **options: Any) -> sa.Column[Any]:
    key = sa.ForeignKey(parent, ondelete="CASCADE")
    return sa.Column(name, kind, key, nullable=False, **options)
