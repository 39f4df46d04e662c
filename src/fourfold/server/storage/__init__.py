"""The database, which is the truth: SQLite, or one PostgreSQL shared by several servers."""
