"""Alembic revisions, which alone create and change the schema."""
