"""Profiles, with their seats, games, ratings, blocks and reports, and quick pairing."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_SERIAL = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    _identity()
    _belongings()
    _ratings_and_pairing()
    _moderation()


def _identity() -> None:
    op.create_table(
        "profiles",
        sa.Column("id", _SERIAL, primary_key=True),
        *(sa.Column(name, sa.String) for name in ("name", "skeleton", "password")),
        *_required(sa.Boolean, "bot silenced banned"),
        *_required(sa.Double, "created seen holiday_until"),
        *_required(sa.Integer, "holiday_year holiday_taken"),
        sqlite_autoincrement=True,
    )
    op.create_index("profiles_seen", "profiles", ["bot", "seen"])
    named = sa.text("skeleton IS NOT NULL")
    where: dict[str, Any] = {"sqlite_where": named, "postgresql_where": named}
    op.create_index("profiles_skeleton", "profiles", ["skeleton"], unique=True, **where)
    op.create_table(
        "sign_ins",
        sa.Column("token", sa.String, primary_key=True),
        _profile(),
        *_required(sa.Double, "created"),
    )
    op.create_index("sign_ins_profile", "sign_ins", ["profile"])
    op.create_table(
        "blocks",
        _profile(primary_key=True),
        _profile("blocked", primary_key=True),
        *_required(sa.String, "name"),
    )
    op.create_index("blocks_blocked", "blocks", ["blocked"])


def _belongings() -> None:
    op.create_table(
        "open_seats",
        sa.Column("room", sa.String, _within("rooms.id"), primary_key=True),
        sa.Column("secret", sa.String, primary_key=True),
        *_required(sa.BigInteger, "profile"),
    )
    op.create_index("open_seats_profile", "open_seats", ["profile"])
    op.create_table(
        "profile_games",
        sa.Column("profile", sa.BigInteger, primary_key=True),
        sa.Column("number", sa.BigInteger, _within("games.number"), primary_key=True),
        *_required(sa.String, "side"),
        *_required(sa.Boolean, "rated"),
    )
    op.create_index("profile_games_rated", "profile_games", ["profile", "rated", "number"])
    op.create_index("profile_games_number", "profile_games", ["number"])


def _ratings_and_pairing() -> None:
    op.create_table(
        "ratings",
        _profile(primary_key=True),
        sa.Column("rules", sa.String, primary_key=True),
        *_required(sa.Double, "rating deviation volatility"),
        *_required(sa.Integer, "games"),
        *_required(sa.Double, "played ranked"),
    )
    op.create_index("ratings_ranked", "ratings", ["rules", "ranked"])
    op.create_table(
        "rating_changes",
        _profile(primary_key=True),
        sa.Column("rules", sa.String, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        *_required(sa.String, "game"),
        *_required(sa.Double, "rating change ended"),
    )
    op.create_table(
        "seeks",
        sa.Column("secret", sa.String, primary_key=True),
        _profile(),
        *_required(sa.String, "name rules clock"),
        *_required(sa.Boolean, "rated"),
        *_required(sa.String, "status"),
        sa.Column("room", sa.String),
        *_required(sa.Double, "since asked"),
    )
    op.create_index("seeks_pool", "seeks", ["status", "rules", "clock"])
    op.create_index("seeks_profile", "seeks", ["profile"])


def _moderation() -> None:
    op.create_table(
        "reports",
        sa.Column("id", _SERIAL, primary_key=True),
        _profile("reporter"),
        _profile("accused"),
        *_required(sa.String, "name"),
        sa.Column("room", sa.String),
        *_required(sa.Text, "text chat"),
        *_required(sa.Double, "made"),
        sqlite_autoincrement=True,
    )
    op.create_index("reports_reporter", "reports", ["reporter"])
    op.create_index("reports_accused", "reports", ["accused"])
    op.create_table(
        "admin_log",
        sa.Column("id", _SERIAL, primary_key=True),
        *_required(sa.Double, "made"),
        *_required(sa.Text, "entry"),
    )


def _required(kind: Any, names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names.split()]


def _profile(name: str = "profile", **options: Any) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, _within("profiles.id"), nullable=False, **options)


def _within(column: str) -> sa.ForeignKey:
    return sa.ForeignKey(column, ondelete="CASCADE")
