"""Reports, and the log of what the host did, as rows of the database."""

from sqlalchemy import Column, Double, Index, String, Table, Text

from fourfold.server.identity.rows import profile_column
from fourfold.server.storage.schema import Serial, metadata

reports = Table(
    "reports",
    metadata,
    Column("id", Serial, primary_key=True),
    profile_column("reporter"),
    profile_column("accused"),
    Column("name", String, nullable=False),  # that the accused went by
    Column("room", String),
    Column("text", Text, nullable=False),
    Column("chat", Text, nullable=False),  # the accused's lines in that room
    Column("made", Double, nullable=False),
    Index("reports_reporter", "reporter"),
    Index("reports_accused", "accused"),
    sqlite_autoincrement=True,
)

admin_log = Table(
    "admin_log",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("made", Double, nullable=False),
    Column("entry", Text, nullable=False),
)
