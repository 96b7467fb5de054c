"""Creating and upgrading the schema, through Alembic."""

from datetime import datetime
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import inspect

from ledger.errors import LedgerError
from ledger.store import log
from ledger.store.database import CannotOpen, Connection, Database, Unusable, is_postgres

SCRIPTS = "ledger_migrations:."


def _config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", SCRIPTS)
    return config


def _scripts(connection: Connection) -> ScriptDirectory:
    return ScriptDirectory.from_config(_config(connection))


def known_version(database: Database, connection: Connection) -> str:
    version = database.version(connection)
    if version not in {script.revision for script in _scripts(connection).walk_revisions()}:
        raise CannotOpen(f"{database.shown} was written by a newer elobook (format {version})", "Upgrade elobook")
    return version


def migrate(connection: Connection, version: str = "head") -> None:
    command.upgrade(_config(connection), version)
    if not is_postgres(connection) and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise LedgerError("It would have broken references between tables")


def is_empty(connection: Connection) -> bool:
    return not inspect(connection).get_table_names()


def is_vacant(database: Database) -> bool:
    """Also true of the file that a killed `init` or `copy` leaves, once SQLite has rolled it back."""
    if database.path and not database.path.exists():
        return True
    try:
        with database.transaction(write=False) as connection:
            return is_empty(connection)
    except CannotOpen:
        return False


def create_schema(database: Database, connection: Connection, version: str = "head") -> None:
    if not is_empty(connection):
        raise LedgerError(f"{database.shown} is not empty and is left as it is. Name another place")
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

    with database.transaction(write=False) as connection:
        known_version(database, connection)
    with database.transaction(write=True, migrating=True) as connection:
        version, head = known_version(database, connection), _scripts(connection).get_current_head()
        if version != head:  # Unless another command got there first.
            kept = aside(database, "before-upgrade")
            snapshot(database, kept)
            try:
                with database.plain_errors():
                    migrate(connection)
                    detail = f"format {version} to {head}, backed up as {kept.name}"
                    log.append(connection, database.who, "upgrade", detail)
                    connection.commit()
            except LedgerError as error:
                raise Unusable(f"The upgrade was undone, so the elobook you had still works. {error}") from None
