"""Bringing a ledger of an older format up to date."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ledger.errors import LedgerError
from ledger.messages import Phrase, Problem
from ledger.progress import announce
from ledger.store import log
from ledger.store.connection import Connection
from ledger.store.keeping import copying, migrating
from ledger.store.keeping.failures import Unusable
from ledger.store.keeping.storage import Storage
from ledger.store.log_text import LogText

_UPGRADING = Phrase("Upgrading the ledger")


def upgrade(storage: Storage, who: str) -> None:
    """Backs up, then upgrades in one transaction."""
    with storage.transaction(write=False) as connection:
        migrating.known_version(storage, connection)
    with storage.transaction(write=True, migrating=True) as connection:
        old = migrating.known_version(storage, connection)
        new = migrating.newest_version(connection)
        if old == new:  # Another command got there first.
            return
        _require_writable(connection)
        backup = copying.safety_copy_path(storage, "before-upgrade")
        copying.snapshot(storage, backup)
        try:
            announce(_UPGRADING)
            with storage.plain_errors():
                migrating.migrate(connection)
                log.append(connection, who, "upgrade", LogText("upgraded", old=old, new=new, backup=backup.name))
                storage.commit(connection)
        except LedgerError as error:
            undone = Problem("upgrade-undone", Phrase("The upgrade was undone, so the elobook you had still works."))
            raise Unusable(undone, *error.problems) from None


def _require_writable(connection: Connection) -> None:
    """Tries a write, so that a ledger which cannot be upgraded is not backed up at every attempt."""
    connection.exec_driver_sql("UPDATE elobook_version SET version_num = version_num || ''")


@contextmanager
def upgraded_copy(storage: Storage) -> Iterator[Storage]:
    """A temporary copy of a SQLite ledger, in today's format. The ledger itself is left as it is."""
    with tempfile.TemporaryDirectory(prefix="elobook-read-") as folder:
        path = Path(folder, "ledger.db")
        announce(_UPGRADING)
        with storage.plain_errors(), closing(storage.connect_sqlite()) as source:
            source.execute("VACUUM INTO ?", [str(path)])  # Unlike a snapshot, this takes on no read-only flag.
        copy = Storage(path)
        copy.shown = storage.shown
        with copy.transaction(write=True, migrating=True) as connection:
            migrating.migrate(connection)
            copy.commit(connection)
        yield copy
