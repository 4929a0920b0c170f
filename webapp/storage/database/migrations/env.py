"""Runs migrations inside the transaction that `schema.migrate` has opened."""

from alembic import context

from webapp.storage.database.base import Base

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Base.metadata,
    render_as_batch=True,
    transactional_ddl=True,
)
context.run_migrations()
