"""The first release's database, on SQLite or on PostgreSQL."""

import sqlite3
from contextlib import closing
from pathlib import Path

DUMP = Path(__file__).with_name("first_release.sql").read_text(encoding="utf-8")


def write_first_release(url):
    """Fills an empty database, and returns each room's state by its id."""
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as db:
            db.executescript(DUMP)
            return dict(db.execute("SELECT id, state FROM rooms"))
    import psycopg

    with psycopg.connect(url, autocommit=True) as db:
        db.execute(DUMP.replace(" DOUBLE", " DOUBLE PRECISION"))
        return dict(db.execute("SELECT id, state FROM rooms").fetchall())
