"""Alembic's entry point. `dealwright.infra.migrate` hands it an open connection."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
