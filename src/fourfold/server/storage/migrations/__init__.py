"""Alembic migrations. A revision is named by the four digits that begin its file's name."""
