"""Rooms, the servers' reports, and reviews."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "rooms",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("invitation", sa.String),
        sa.Column("join_key", sa.String),
        sa.Column("listed", sa.Double),
        sa.Column("owed", sa.Double),
        sa.Column("due", sa.Double),
        sa.Column("expires", sa.Double),
        sa.Column("state", sa.Text, nullable=False),
    )
    for name in ("invitation", "join_key", "listed", "owed", "due", "expires"):
        filled = sa.text(f"{name} IS NOT NULL")
        op.create_index(
            f"rooms_{name}",
            "rooms",
            [name],
            unique=name == "invitation",
            sqlite_where=filled,
            postgresql_where=filled,
        )
    op.create_table(
        "servers",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("reported", sa.Double, nullable=False),
    )
    op.create_table(
        "reviews",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("used", sa.Double, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("review", sa.Text, nullable=False),
    )
    op.create_index("reviews_used", "reviews", ["used", "size"])
