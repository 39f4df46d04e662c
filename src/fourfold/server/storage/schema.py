"""Where each feature declares its tables. A change also needs a file in migrations/versions."""

from sqlalchemy import BigInteger, Index, Integer, MetaData, Table, text

metadata = MetaData()

Serial = BigInteger().with_variant(Integer, "sqlite")  # SQLite counts up only a plain INTEGER


def index_where_filled(table: Table, column: str, *, unique: bool = False) -> Index:
    """Indexes only the rows that have a value, so that the others weigh nothing on it."""
    filled = text(f"{column} IS NOT NULL")
    name = f"{table.name}_{column}"
    return Index(name, table.c[column], unique=unique, sqlite_where=filled, postgresql_where=filled)
