"""Brings a database up to today's tables.

Importing Alembic takes a good part of a start, so only a database that is out of date pays for it.
A new one is built from the schema, which a test compares with what the migrations build.
"""

from pathlib import Path

from sqlalchemy import Column, Connection, MetaData, String, Table, func, inspect, select, text

from fourfold.rules.errors import FourfoldError
from fourfold.server.store.schema import metadata

_FOLDER = Path(__file__).with_name("migrations")
_LOCK = 0x466F7572  # any number that all servers share
_STAMP = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))


def migrate(connection: Connection) -> None:
    """Call it in a transaction. Servers that start together take turns."""
    if connection.dialect.name == "postgresql":
        connection.execute(text("SET LOCAL statement_timeout = 0"))
        connection.execute(select(func.pg_advisory_xact_lock(_LOCK)))
    known = sorted(file.name[:4] for file in (_FOLDER / "versions").glob("[0-9]*.py"))
    if not inspect(connection).has_table(_STAMP.name):
        metadata.create_all(connection, checkfirst=False)
        _STAMP.create(connection)
        connection.execute(_STAMP.insert().values(version_num=known[-1]))
    current = connection.scalar(select(_STAMP))
    if current not in known:
        raise FourfoldError(
            "this database was written by a newer Fourfold, or by another program. "
            "Upgrade Fourfold, or give another --database"
        )
    if current != known[-1]:
        run_migrations(connection)


def run_migrations(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    command.upgrade(config, "head")
