"""Creating and upgrading the schema, through Alembic."""

from datetime import datetime
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import inspect

from ledger.errors import LedgerError
from ledger.store.database import Connection, Database, is_postgres

SCRIPTS = "ledger_migrations:."


def _config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", SCRIPTS)
    return config


def migrate(connection: Connection, version: str = "head") -> None:
    command.upgrade(_config(connection), version)
    if not is_postgres(connection) and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise LedgerError("The upgrade would have broken references between tables, so it was undone")


def is_empty(connection: Connection) -> bool:
    return not inspect(connection).get_table_names()


def create_schema(database: Database, connection: Connection, version: str = "head") -> None:
    if not is_empty(connection):
        held = "a ledger" if inspect(connection).has_table("elobook_version") else "other data"
        raise LedgerError(f"{database.shown} already holds {held}, which is left as it is. Name another place")
    migrate(connection, version)


def aside(database: Database, purpose: str) -> Path:
    """A free name for a safety copy, beside the ledger or, for PostgreSQL, in the current folder."""
    ledger = database.path or Path("elobook.db")
    stem = f"{ledger.stem}-{purpose}-{datetime.now():%Y%m%d-%H%M%S}"
    names = (ledger.with_name(f"{stem}{f'-{n}' if n else ''}.db") for n in range(1000))
    return next(name for name in names if not name.exists())


def upgrade(database: Database) -> None:
    """Backs up, then upgrades in one transaction."""
    from ledger.store.copying import snapshot

    with database.transaction(write=True, migrating=True) as connection:
        version, scripts = database.version(connection), ScriptDirectory.from_config(_config(connection))
        if version not in {script.revision for script in scripts.walk_revisions()}:
            raise LedgerError(f"{database.shown} was written by a newer elobook (format {version}). Upgrade elobook")
        if version != scripts.get_current_head():
            snapshot(database, aside(database, "before-upgrade"))
            migrate(connection)
            connection.commit()
