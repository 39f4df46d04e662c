"""Run by Alembic, inside the transaction that `migrate` has begun."""

from alembic import context

from fourfold.server.storage.migrate import STAMP

connection = context.config.attributes["connection"]
context.configure(connection=connection, version_table=STAMP, transactional_ddl=True)
context.run_migrations()
