"""Brings a database up to today's tables."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from fourfold.rules.errors import FourfoldError

_FOLDER = Path(__file__).with_name("migrations")
_LOCK = 0x466F7572  # any number that all servers share


def migrate(connection: Connection) -> None:
    """Call it in a transaction. Servers that start together take turns."""
    if connection.dialect.name == "postgresql":
        connection.execute(text("SET LOCAL statement_timeout = 0"))
        connection.execute(text("SELECT pg_advisory_xact_lock(:lock)"), {"lock": _LOCK})
    known = sorted(file.name[:4] for file in (_FOLDER / "versions").glob("[0-9]*.py"))
    current = None
    if inspect(connection).has_table("alembic_version"):
        current = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if current == known[-1]:
        return  # the usual start does without importing Alembic
    if current is not None and current not in known:
        raise FourfoldError(
            "this database was written by a newer Fourfold, or by another program. "
            "Upgrade Fourfold, or give another --database"
        )
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    command.upgrade(config, "head")
