"""Copies a SQLite database while its server runs, and puts such a copy back."""

import os
import re
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from sqlalchemy import URL

from fourfold.rules.errors import FourfoldError
from fourfold.server.storage.address import file_of
from fourfold.server.storage.lock import locked
from fourfold.server.storage.migrate import STAMP, require_known

# SQLite would apply these to whichever file next has the database's name.
_COMPANIONS = ("-wal", "-shm", "-journal")


def back_up(url: URL, target: Path) -> int:
    """Writes one checked, self-contained file, whole or not at all. Returns its count of rooms."""
    source = _file(url, "pg_dump")
    if not source.is_file():
        raise FourfoldError(f"there is no database at {source}; name yours with --database")
    if target.exists() and target.samefile(source):
        raise FourfoldError(f"{target} is the database itself; give another name for the copy")
    if any(Path(f"{target}{suffix}").exists() for suffix in _COMPANIONS):
        raise FourfoldError(f"{target} is in use, or was not closed; give another name")
    with _checked_copy(source, target) as (copy, rooms):
        os.replace(copy, target)
    return rooms


def restore(source: Path, url: URL) -> tuple[int, Path | None]:
    """Returns the count of rooms, and where the database that was replaced is now."""
    target = _file(url, "pg_restore")
    if not source.is_file():
        raise FourfoldError(f"there is no backup at {source}")
    if target.is_dir() or (target.exists() and target.samefile(source)):
        raise FourfoldError(f"{target} cannot take the copy; give another --database")
    with locked(url), _checked_copy(source, target) as (copy, rooms):
        if target.exists() and hasattr(os, "chown"):
            with suppress(PermissionError):  # root restores, and the server's account must read it
                os.chown(copy, target.stat().st_uid, target.stat().st_gid)
        # It is moved, not copied: it may be too damaged to read.
        names = (target.with_stem(f"{target.stem}-replaced-{number}") for number in count(1))
        aside = next(name for name in names if not name.exists())
        for suffix in ("", *_COMPANIONS):
            with suppress(FileNotFoundError):
                os.replace(f"{target}{suffix}", f"{aside}{suffix}")
        os.replace(copy, target)
    return rooms, aside if aside.exists() else None


def _file(url: URL, postgres_tool: str) -> Path:
    if file := file_of(url):
        return file
    raise FourfoldError(f"this command is for SQLite databases; for PostgreSQL use {postgres_tool}")


@contextmanager
def _checked_copy(source: Path, target: Path) -> Iterator[tuple[Path, int]]:
    """A temporary copy that can be renamed to `target`, and its count of rooms."""
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder:
            copy = Path(folder, "copy")
            copy.touch(mode=0o600)
            yield copy, _copy(source, copy)
    except OSError as error:
        raise FourfoldError(f"cannot write {target}: {error.strerror}") from None
    except sqlite3.Error as error:
        raise FourfoldError(f"cannot copy {source} to {target}: {error}") from None


def _copy(source: Path, target: Path) -> int:
    # SQLite takes no host in a URI, so a Windows share has to go in the path.
    uri = re.sub("^file://(?!/)", "file:////", source.absolute().as_uri())
    # Read-only, so that this connection never checkpoints beside the server's writer.
    with (
        closing(sqlite3.connect(f"{uri}?mode=ro", uri=True)) as live,
        closing(sqlite3.connect(target)) as copy,
    ):
        live.backup(copy)  # in one step, so it is one moment's state
        copy.execute("PRAGMA journal_mode = DELETE")
        (verdict,) = copy.execute("PRAGMA integrity_check").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(verdict)
        if not copy.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [STAMP]).fetchone():
            raise sqlite3.DatabaseError("it is not a Fourfold database")
        require_known(copy.execute(f"SELECT max(version_num) FROM {STAMP}").fetchone()[0])
        return int(copy.execute("SELECT count(*) FROM rooms").fetchone()[0])
