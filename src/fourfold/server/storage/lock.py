"""Keeps a second server, or a restore, off a SQLite file that is being served.

The lock is an open transaction on an empty database beside the file. So SQLite does the locking,
in each system's own way, and the system releases it however the process ends.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from sqlalchemy import URL

from fourfold.rules.errors import FourfoldError
from fourfold.server.storage.address import file_of

_PATIENCE = 0.1  # seconds: of two that start together, one must win
_OR_ANOTHER = "or give another --database"


class InUseError(FourfoldError):
    """A server has the file open."""


@contextmanager
def locked(url: URL) -> Iterator[None]:
    """Does nothing for PostgreSQL, which servers can share."""
    with ExitStack() as stack:
        if file := file_of(url):
            try:
                file.parent.mkdir(parents=True, exist_ok=True)
                # It is never deleted: someone might lock the old file just as it goes.
                lock = sqlite3.connect(f"{file}-lock", timeout=_PATIENCE, isolation_level=None)
                stack.enter_context(closing(lock))
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            except (OSError, sqlite3.Error) as error:
                if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                    raise InUseError(
                        f"another Fourfold is using {file}. Stop it first, {_OR_ANOTHER}"
                    ) from None
                raise FourfoldError(
                    f"cannot open the database {file}. Let this account write its folder "
                    f"and {file.name}-lock, {_OR_ANOTHER}"
                ) from None
        yield
