"""The schema, and upgrades to a revision that exists only here."""

import shutil
from contextlib import closing
from importlib.resources import files

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect

from ledger.store import database, schema
from ledger.store.database import Database
from ledger.store.keeping import migrating
from tests.keeping.conftest import state

# On SQLite this rebuilds a table that others refer to, which is how upgrades lose rows.
REVISION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "next", "{current}"

def upgrade():
    is_sqlite = op.get_bind().dialect.name == "sqlite"
    with op.batch_alter_table("lists", recreate="always" if is_sqlite else "auto") as table:
        table.add_column(sa.Column("note", sa.Text))
    op.execute("{last_step}")
"""


@pytest.fixture
def release(tmp_path, monkeypatch):
    def install(last_step):
        scripts = shutil.copytree(str(files("ledger_migrations")), tmp_path / "scripts")
        (scripts / "versions/next.py").write_text(REVISION.format(current=schema.VERSION, last_step=last_step))
        monkeypatch.setattr(migrating, "SCRIPTS", str(scripts))
        monkeypatch.setattr(database, "VERSION", "next")

    return install


def version(desk):
    return desk.sql("SELECT version_num FROM elobook_version")[0][0]


def test_the_migrations_build_what_the_models_describe(desk):
    with closing(Database(desk.db)) as ledger, ledger.reading() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": "elobook_version"})
        assert compare_metadata(context, schema.metadata) == []
        built = inspect(connection)
        for name, table in schema.metadata.tables.items():  # Rows are stored by position, which Alembic ignores.
            assert [column["name"] for column in built.get_columns(name)] == table.c.keys()
            assert built.get_pk_constraint(name)["constrained_columns"] == table.primary_key.columns.keys()
    assert version(desk) == schema.VERSION


def test_an_upgrade_backs_up_first_and_keeps_every_row(busy, release):
    before = state(busy)
    release("UPDATE lists SET note = 'new'")
    lines, proof = state(busy)
    (backup,) = busy.folder.glob("*-before-upgrade-*.db")
    assert (lines[:-1], proof) == before
    assert lines[-1] == ("upgrade", f"format {schema.VERSION} to next, backed up as {backup.name}")
    assert (version(busy), version(busy.at(backup))) == ("next", schema.VERSION)
    busy("restore", backup)
    assert (version(busy), version(busy.at(backup)), state(busy)[1]) == ("next", schema.VERSION, proof)


@pytest.mark.parametrize("last_step", ["UPDATE lists SET month = NULL", "DELETE FROM lists"])
def test_an_upgrade_that_fails_or_breaks_a_reference_changes_nothing(busy, release, monkeypatch, last_step):
    before = state(busy)
    columns = busy.sql("SELECT * FROM lists ORDER BY month")
    release(last_step)
    assert "upgrade was undone" in busy.attempt("status").err
    monkeypatch.setattr(database, "VERSION", schema.VERSION)
    assert (state(busy), busy.sql("SELECT * FROM lists ORDER BY month")) == (before, columns)
