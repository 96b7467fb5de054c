"""Opening a ledger, and transactions that wait their turn and lose nothing."""

import copy
import getpass
import re
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from sqlalchemy import Connection as Connection
from sqlalchemy import Engine, NullPool, create_engine, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError, ProgrammingError

from ledger.errors import LedgerError
from ledger.progress import announce
from ledger.store.schema import VERSION

WAIT_SECONDS = 1800
_WRITER_LOCK = 0x656C6F626F6F6B  # "elobook"
_RESTORE = "bring back a backup with `elobook restore FILE`"
_SIGNS_OF_DAMAGE = "no such table", "no such column", "Could not decode"  # SQLite has no code for these.
_WAITING = "Waiting for another command to finish"


class Unusable(LedgerError):
    """The database failed, whatever was asked of it."""


class CannotOpen(Unusable):
    """The database is missing, damaged, too new or no ledger."""

    def __init__(self, fault: str, advice: str = "Start one with `elobook init`, or name yours with --db") -> None:
        self.fault = fault
        super().__init__(f"{fault}. {advice}")


def is_postgres(connection: Connection) -> bool:
    return connection.dialect.name == "postgresql"


def shown_address(address: str) -> str:
    """The address without any password, however oddly that is typed."""
    address = re.sub(r"(?is)(password\s*=\s*).*", r"\1***", address)
    return re.sub(r"(?s)(:[/\\]+[^:/]*:).*@", r"\1***@", address)


def _in_turn(connection: sqlite3.Connection, statement: str) -> None:
    """Waits for a lock in short spells, as Ctrl-C does not reach SQLite while it waits."""
    deadline = time.monotonic() + WAIT_SECONDS
    connection.execute("PRAGMA busy_timeout=200")
    while True:
        try:
            connection.execute(statement)
            break
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname != "SQLITE_BUSY" or time.monotonic() > deadline:
                raise
            announce(_WAITING)
    connection.execute(f"PRAGMA busy_timeout={WAIT_SECONDS * 1000}")


def _system_user() -> str:
    with suppress(OSError, KeyError, ImportError):
        return getpass.getuser()
    return "unknown"


class Database:
    """A ledger in a SQLite file or at a PostgreSQL URL, used by `who`."""

    def __init__(self, address: str | Path, who: str = "") -> None:
        self.address, self.who = str(address), who or _system_user()
        self.shown = shown_address(self.address)
        self.path = None if re.match(r"\w[\w+]+:[/\\]", self.address) else Path(self.address).expanduser()
        if self.path and self.shown != self.address:
            raise LedgerError(f"{self.shown} is not a URL: write postgresql://USER:PASSWORD@HOST/DATABASE")
        self._may_create = False
        self._engine = self._sqlite() if self.path else self._postgres()
        # SQLite's locks belong to the process, so overlapping reads in threads would keep a writer out for ever.
        self._one_reader: AbstractContextManager[Any] = threading.RLock() if self.path else nullcontext()

    def connect_sqlite(self) -> sqlite3.Connection:
        assert self.path
        # Mode rw: a mistyped path must not create an empty database.
        path = quote(self.path.absolute().as_posix().removeprefix("/"))
        uri = f"file:///{path}?mode={'rwc' if self._may_create else 'rw'}"
        connection = sqlite3.connect(uri, uri=True, isolation_level=None)
        try:
            # The default rollback journal, never WAL: users copy the file.
            for pragma in ("synchronous=EXTRA", "foreign_keys=ON", "cache_size=-65536"):
                _in_turn(connection, f"PRAGMA {pragma}")
        except BaseException:
            connection.close()  # Windows cannot set a damaged file aside while it is open.
            raise
        return connection

    def _sqlite(self) -> Engine:
        return create_engine("sqlite://", creator=self.connect_sqlite, poolclass=NullPool)

    def _postgres(self) -> Engine:
        if not re.match(r"postgres(ql)?(\+psycopg)?://", self.address):
            raise LedgerError(f"{self.shown} is neither a file name nor a postgresql:// URL")
        try:
            url = make_url(self.address).set(drivername="postgresql+psycopg")
            if "@" in f"{url.host}{url.database}":
                raise ArgumentError
            return create_engine(url, pool_pre_ping=True, max_overflow=25, connect_args={"client_encoding": "utf8"})
        except (ArgumentError, ValueError):
            # It is not shown, as there is no telling which part is the password.
            form = "postgresql://USER:PASSWORD@HOST/DATABASE, with %40 for an @ in the password"
            raise LedgerError(f"That is not a valid URL: write {form}") from None
        except ImportError:
            raise LedgerError('PostgreSQL needs its driver: install elobook with the "postgres" extra') from None

    def used_by(self, who: str) -> "Database":
        other = copy.copy(self)
        other.who = who
        return other

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Several queries that see one state of the ledger."""
        with self._one_reader, self._opened(write=False) as connection:
            yield connection

    @contextmanager
    def writing(self, dry_run: bool = False) -> Iterator[Connection]:
        """All or nothing, one writer at a time."""
        with self._opened(write=True) as connection:
            yield connection
            if not dry_run:
                connection.commit()

    @contextmanager
    def _opened(self, write: bool) -> Iterator[Connection]:
        if self.path and not self.path.exists():
            raise CannotOpen(f"There is no ledger at {self.shown}")
        with self.transaction(write) as connection:
            if self.version(connection) == VERSION:
                yield connection
                return
        from ledger.store.migrating import upgrade

        upgrade(self)
        with self.transaction(write) as connection:
            yield connection

    def version(self, connection: Connection) -> str:
        if self._has_version(connection):
            found = connection.exec_driver_sql("SELECT version_num FROM elobook_version").scalar()
            if found:
                return str(found)
        raise CannotOpen(f"{self.shown} is not an elobook ledger")

    def _has_version(self, connection: Connection) -> bool:
        if self.path:
            return inspect(connection).has_table("elobook_version")
        try:
            # Before any query fixes what a reader sees: to an earlier view, restored tables would look empty.
            connection.exec_driver_sql("LOCK TABLE elobook_version IN ACCESS SHARE MODE")
        except ProgrammingError as error:
            if getattr(error.orig, "sqlstate", "") == "42P01":  # No such table.
                return False
            raise
        return True

    @contextmanager
    def transaction(self, write: bool, migrating: bool = False) -> Iterator[Connection]:
        """Asks nothing of the schema, and rolls back unless the caller commits."""
        with self.plain_errors(), self._engine.connect() as connection:
            if not self.path:
                connection.execution_options(isolation_level="READ COMMITTED" if write else "REPEATABLE READ")
                if write and not connection.scalar(text(f"SELECT pg_try_advisory_xact_lock({_WRITER_LOCK})")):
                    announce(_WAITING)
                    connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_WRITER_LOCK})")
            else:
                driver: Any = connection.connection.driver_connection
                if migrating:  # Rebuilding a table with them on can delete the rows that refer to it.
                    driver.execute("PRAGMA foreign_keys=OFF")
                if write:
                    driver.execute("PRAGMA secure_delete=ON")
                connection.begin()
                _in_turn(driver, "BEGIN IMMEDIATE" if write else "BEGIN")
            yield connection

    @contextmanager
    def creating(self) -> Iterator[Connection]:
        """A transaction in which the caller may build a ledger, creating the file if need be."""
        self._may_create = True
        try:
            with self.transaction(write=True, migrating=True) as connection:
                yield connection
        finally:
            self._may_create = False

    def outside_transaction(self, *statements: str) -> None:
        with self.plain_errors(), self._engine.connect() as connection:
            if not self.path:
                connection.execution_options(isolation_level="AUTOCOMMIT")
            for statement in statements:
                connection.exec_driver_sql(statement)

    @contextmanager
    def plain_errors(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, sqlite3.Error, self._engine.dialect.loaded_dbapi.Error) as error:
            raise self._explained(error.orig if isinstance(error, DBAPIError) else error) from None

    def _explained(self, error: BaseException | None) -> LedgerError:
        code, said = getattr(error, "sqlite_errorname", ""), " ".join(str(error).split())
        if not self.path:
            said = said.partition(" LINE ")[0]  # The rest quotes the SQL.
            url = self._engine.url
            for secret in filter(None, (url.password, *url.normalized_query.get("password", ()))):
                said = said.replace(secret, "***")
        if code == "SQLITE_NOTADB":
            fault = f"{self.shown} is not an elobook ledger, or is damaged"
            return CannotOpen(fault, f"Name yours with --db, or {_RESTORE}")
        if code.startswith("SQLITE_CORRUPT") or said.startswith(_SIGNS_OF_DAMAGE):
            return CannotOpen(f"{self.shown} is damaged ({said})", f"To mend it, {_RESTORE}")
        advice = {
            "SQLITE_FULL": "The disk is full: free some space and run the command again",
            "SQLITE_IOERR": "The disk may be full or faulty: check it and run the command again",
            "SQLITE_BUSY": "Another program is holding it: close that and run the command again",
            "SQLITE_READONLY": "You need permission to write to the file and its folder",
            "SQLITE_CANTOPEN": "Check that the folder exists, that this is a file and that you may use it",
        }.get("_".join(code.split("_")[:2]), "")
        return Unusable(f"The ledger at {self.shown} could not be used: {said}. {advice}".strip())
