"""Copies a SQLite database while its server runs."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL

from fourfold.rules.errors import FourfoldError


def back_up(url: URL, target: Path) -> int:
    """Writes one checked, self-contained file, whole or not at all. Returns its count of rooms."""
    if url.get_backend_name() != "sqlite":
        raise FourfoldError("this command copies SQLite databases; for PostgreSQL use pg_dump")
    source = Path(url.database or "")
    if not source.is_file():
        raise FourfoldError(f"there is no database at {source}; name yours with --database")
    if target.exists() and target.samefile(source):
        raise FourfoldError(f"{target} is the database itself; give another name for the copy")
    if any(Path(f"{target}{suffix}").exists() for suffix in ("-wal", "-journal")):
        raise FourfoldError(f"{target} is in use, or was not closed; give another name")
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder:
            partial = Path(folder, "copy")
            partial.touch(mode=0o600)
            rooms = _copy(source, partial)
            os.replace(partial, target)
    except OSError as error:
        raise FourfoldError(f"cannot write {target}: {error.strerror}") from None
    except sqlite3.Error as error:
        raise FourfoldError(f"cannot copy {source} to {target}: {error}") from None
    return rooms


def _copy(source: Path, target: Path) -> int:
    # Read-only, so that this connection never checkpoints beside the server's writer.
    with (
        closing(sqlite3.connect(f"{source.as_uri()}?mode=ro", uri=True)) as live,
        closing(sqlite3.connect(target)) as copy,
    ):
        live.backup(copy)  # in one step, so it is one moment's state
        copy.execute("PRAGMA journal_mode = DELETE")
        (verdict,) = copy.execute("PRAGMA integrity_check").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(verdict)
        return int(copy.execute("SELECT count(*) FROM rooms").fetchone()[0])
