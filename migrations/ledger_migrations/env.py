"""Runs the revisions on the caller's connection, inside the caller's transaction."""

from alembic import context

context.configure(
    connection=context.config.attributes["connection"],
    version_table="elobook_version",
    transactional_ddl=True,
    render_as_batch=True,
)
context.run_migrations()
