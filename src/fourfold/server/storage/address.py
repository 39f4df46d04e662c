"""Reads `--database`."""

import os
import re
from pathlib import Path

from platformdirs import user_data_path
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from fourfold.rules.errors import FourfoldError, quoted

_EXAMPLES = "sqlite:///games.db or postgresql://user:password@host/name"
_SUFFIXES = (".db", ".sqlite", ".sqlite3")


def read_address(text: str | None) -> URL:
    """A URL, or the plain path of a SQLite file. No message repeats it: it may hold a password."""
    if text is None:
        return _file(user_data_path("fourfold", appauthor=False) / "fourfold.db")
    text = text.strip()
    has_scheme = re.match(r"\w[\w+]+:", text)  # one letter is a Windows drive
    if not has_scheme and (text.lower().endswith(_SUFFIXES) or os.path.isfile(text)):
        return _file(Path(text))
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise FourfoldError(f"the database is given as a URL, such as {_EXAMPLES}") from None
    backend = url.get_backend_name()
    if backend in ("postgres", "postgresql"):
        # Or psycopg would speak the database's encoding, and answer SQL_ASCII with bytes.
        url = url.update_query_dict({"client_encoding": "utf8"})
        return url.set(drivername="postgresql+psycopg")
    if backend != "sqlite":
        raise FourfoldError(f"{quoted(backend)} databases are not supported; use {_EXAMPLES}")
    if url.host or url.database in (None, "", ":memory:"):
        raise FourfoldError(
            "a SQLite database is a file: sqlite:///games.db in this folder, "
            "or sqlite:////var/lib/games.db by its full path"
        )
    if "?" in text or "\0" in (url.database or ""):
        raise FourfoldError("a SQLite URL takes no options; give the file's plain path instead")
    return _file(Path(url.database or ""))


def file_of(url: URL) -> Path | None:
    """None for PostgreSQL. Links are followed, as SQLite does to place its own files."""
    is_file = url.get_backend_name() == "sqlite"
    return Path(os.path.realpath(url.database or "")) if is_file else None


def shown(url: URL) -> str:
    """For messages and logs."""
    if url.get_backend_name() == "sqlite":
        return url.database or ""
    return str(URL.create("postgresql", url.username, None, url.host, url.port, url.database))


def _file(path: Path) -> URL:
    return URL.create("sqlite", database=str(Path(os.path.expanduser(path)).absolute()))
