"""Tournaments, with their entrants and games."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("code", sa.String),
        sa.Column("listed", sa.Double),
        sa.Column("due", sa.Double),
        sa.Column("expires", sa.Double),
        sa.Column("state", sa.Text, nullable=False),
    )
    for column in ("code", "listed", "due", "expires"):
        _index_where_filled("tournaments", column, unique=column == "code")
    op.create_table(
        "tournament_parts",
        sa.Column("tournament", sa.String, primary_key=True),
        sa.Column("kind", sa.String, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("profile", sa.BigInteger),
        sa.Column("state", sa.Text, nullable=False),
    )
    op.create_index("tournament_parts_revision", "tournament_parts", ["tournament", "revision"])
    _index_where_filled("tournament_parts", "profile", unique=False)


def _index_where_filled(table: str, column: str, *, unique: bool) -> None:
    filled = sa.text(f"{column} IS NOT NULL")
    name = f"{table}_{column}"
    op.create_index(
        name, table, [column], unique=unique, sqlite_where=filled, postgresql_where=filled
    )
