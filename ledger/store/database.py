"""Opening a ledger to read or write it. One of an older format is upgraded first."""

import copy
import getpass
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from ledger.store.connection import Connection, is_postgres
from ledger.store.keeping.failures import CannotOpen, ReadOnly, Unusable, no_ledger
from ledger.store.keeping.storage import Storage, shown_address
from ledger.store.schema import VERSION

__all__ = ["CannotOpen", "Connection", "Database", "Unusable", "is_postgres", "shown_address"]


def _system_user() -> str:
    with suppress(OSError, KeyError, ImportError):
        return getpass.getuser()
    return "unknown"


class Database(Storage):
    """A ledger in a SQLite file or at a PostgreSQL URL, used by `who`."""

    def __init__(self, address: str | Path, who: str = "") -> None:
        super().__init__(address)
        self.who = who or _system_user()
        # SQLite's locks belong to the process, so overlapping reads in threads would keep a writer out for ever.
        self._one_reader: AbstractContextManager[Any] = threading.RLock() if self.path else nullcontext()
        self._check: Callable[[Connection], None] | None = None

    def used_by(self, who: str) -> "Database":
        other = copy.copy(self)
        other.who = who
        return other

    def checked_by(self, check: Callable[[Connection], None]) -> "Database":
        """A copy whose first change begins with `check`, in the same transaction."""
        other = copy.copy(self)
        other._check = check
        return other

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Several queries that see one state of the ledger."""
        with self._one_reader, self._opened(write=False) as connection:
            yield connection

    @contextmanager
    def writing(self, dry_run: bool = False) -> Iterator[Connection]:
        """All or nothing, one writer at a time."""
        with self._opened(write=True) as connection:
            if self._check:
                self._check(connection)
            yield connection
            if not dry_run:
                self.commit(connection)
                self._check = None

    @contextmanager
    def _opened(self, write: bool) -> Iterator[Connection]:
        if self.path and not self.path.exists():
            raise no_ledger(self.shown)
        with self.transaction(write) as connection:
            if self.version(connection) == VERSION:
                yield connection
                return
        with self._upgraded(write) as storage, storage.transaction(write) as connection:
            yield connection

    def _upgraded(self, write: bool) -> AbstractContextManager[Storage]:
        """This ledger in today's format or, for a reader who may not write to it, a copy in that format."""
        from ledger.store.keeping import upgrading  # Alembic is slow to load.

        try:
            upgrading.upgrade(self, self.who)
        except ReadOnly:
            if write:
                raise
            return upgrading.upgraded_copy(self)
        return nullcontext(self)
