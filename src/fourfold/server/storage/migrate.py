"""Brings a database up to today's tables.

It is one transaction, so a kill leaves the database as it was. Importing Alembic takes a good part
of a start, so only a database that is new or out of date pays for it.
"""

import logging
from pathlib import Path

from sqlalchemy import Column, Connection, MetaData, String, Table, func, inspect, select, text

from fourfold.rules.errors import FourfoldError

log = logging.getLogger(__name__)

STAMP = "fourfold_version"  # not Alembic's usual name, which another program's tables may have

_FOLDER = Path(__file__).with_name("migrations")
_LOCK = 0x466F7572  # any number that all servers share
_STAMPS = Table(STAMP, MetaData(), Column("version_num", String(32), primary_key=True))


def migrate(connection: Connection) -> None:
    """Call it in a transaction. Servers that start together take turns."""
    if connection.dialect.name == "postgresql":
        _require_unicode(connection)
        connection.execute(text("SET LOCAL statement_timeout = 0"))
        connection.execute(text("SET LOCAL idle_in_transaction_session_timeout = 0"))
        connection.execute(select(func.pg_advisory_xact_lock(_LOCK)))
    if not inspect(connection).has_table(STAMP):
        return _create(connection)
    current = connection.scalar(select(_STAMPS))
    require_known(current)
    if current != _revisions()[-1]:
        log.info("Upgrading the database from version %d", int(str(current)))
        run_migrations(connection)


def require_known(revision: object) -> None:
    if revision not in _revisions():
        raise FourfoldError("that database was written by a newer Fourfold; upgrade to open it")


def run_migrations(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    command.upgrade(config, "head")


def _revisions() -> list[str]:
    return sorted(file.name[:4] for file in (_FOLDER / "versions").glob("[0-9]*.py"))


def _create(connection: Connection) -> None:
    if connection.dialect.name == "sqlite" and inspect(connection).get_table_names():
        raise FourfoldError("that database belongs to another program; give another --database")
    run_migrations(connection)
    log.info("Made a new database, with no games in it")  # a mistyped name must not pass unseen


def _require_unicode(connection: Connection) -> None:
    encoding = connection.scalar(text("SHOW server_encoding"))
    if encoding not in ("UTF8", "SQL_ASCII"):  # the second keeps whatever bytes it is given
        raise FourfoldError(
            f"that database is in {encoding}, which cannot hold every name. "
            "Make one with: createdb --encoding UTF8 --template template0 NAME"
        )
