"""Finished reviews."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "reviews",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("used", sa.Double, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("review", sa.Text, nullable=False),
    )
    op.create_index("reviews_used", "reviews", ["used", "size"])
