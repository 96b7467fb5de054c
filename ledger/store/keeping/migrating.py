"""Building the schema, through Alembic."""

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import inspect

from ledger.errors import LedgerError
from ledger.messages import Phrase, Problem
from ledger.store.connection import Connection, is_postgres
from ledger.store.keeping.failures import CannotOpen
from ledger.store.keeping.storage import Storage

SCRIPTS = "ledger_migrations:."


def _config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", SCRIPTS)
    return config


def _scripts(connection: Connection) -> ScriptDirectory:
    return ScriptDirectory.from_config(_config(connection))


def newest_version(connection: Connection) -> str:
    return str(_scripts(connection).get_current_head())


def known_version(storage: Storage, connection: Connection) -> str:
    """The ledger's format. One that this release does not know is refused."""
    version = storage.version(connection)
    if version not in {script.revision for script in _scripts(connection).walk_revisions()}:
        phrase = Phrase(
            "{place} was written by a newer elobook (format {version}). Upgrade elobook",
            place=storage.shown,
            version=version,
        )
        raise CannotOpen(Problem("newer-format", phrase))
    return version


def migrate(connection: Connection, version: str = "head") -> None:
    command.upgrade(_config(connection), version)
    if not is_postgres(connection) and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise LedgerError(Problem("broken-references", Phrase("It would have broken references between tables")))


def is_empty(connection: Connection) -> bool:
    return not inspect(connection).get_table_names()


def is_vacant(storage: Storage) -> bool:
    """Whether a ledger may be made here. A killed attempt leaves a file that SQLite rolls back to a vacant one."""
    if storage.path and not storage.path.exists():
        return True
    try:
        with storage.transaction(write=False) as connection:
            return is_empty(connection)
    except CannotOpen:
        return False


def create_schema(storage: Storage, connection: Connection, version: str = "head") -> None:
    if not is_empty(connection):
        phrase = Phrase("{place} is not empty and is left as it is. Name another place", place=storage.shown)
        raise LedgerError(Problem("place-taken", phrase))
    migrate(connection, version)
