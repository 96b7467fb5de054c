"""Opening a ledger, and transactions that wait their turn and lose nothing."""

import copy
import getpass
import re
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from sqlalchemy import Connection as Connection
from sqlalchemy import Engine, NullPool, create_engine, inspect, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from ledger.errors import LedgerError
from ledger.store.schema import VERSION

WAIT_SECONDS = 1800
_WRITER_LOCK = 0x656C6F626F6F6B  # "elobook"


class Unusable(LedgerError):
    """The database failed, whatever was asked of it."""


class Unreadable(Unusable):
    """The database is missing, damaged or no ledger."""


def is_postgres(connection: Connection) -> bool:
    return connection.dialect.name == "postgresql"


def shown_address(address: str) -> str:
    """The address without any password, however oddly that is typed."""
    address = re.sub(r"(?is)(password\s*=\s*).*", r"\1***", address)
    return re.sub(r"(?s)(:[/\\]+[^:/]*:).*@", r"\1***@", address)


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
        self._may_create = False
        self._engine = self._sqlite() if self.path else self._postgres()
        # SQLite's locks belong to the process, so overlapping reads in threads would keep a writer out for ever.
        self._one_reader: AbstractContextManager[Any] = threading.RLock() if self.path else nullcontext()

    def connect_sqlite(self) -> sqlite3.Connection:
        assert self.path
        # Mode rw: a mistyped path must not create an empty database.
        path = quote(self.path.absolute().as_posix().removeprefix("/"))
        uri = f"file:///{path}?mode={'rwc' if self._may_create else 'rw'}"
        connection = sqlite3.connect(uri, uri=True, isolation_level=None, timeout=WAIT_SECONDS)
        # The default rollback journal, never WAL: users copy the file.
        for pragma in ("synchronous=EXTRA", "foreign_keys=ON", "cache_size=-65536"):
            connection.execute(f"PRAGMA {pragma}")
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
            raise LedgerError(f"{self.shown} is not a valid URL. In a password, write @ as %40 and / as %2F") from None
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
            raise Unreadable(
                f"There is no ledger at {self.shown}. Start one with `elobook init`, or name yours with --db"
            )
        with self.transaction(write) as connection:
            if self.version(connection) == VERSION:
                yield connection
                return
        from ledger.store.migrating import upgrade

        upgrade(self)
        with self.transaction(write) as connection:
            yield connection

    def version(self, connection: Connection) -> str:
        if inspect(connection).has_table("elobook_version"):
            found = connection.exec_driver_sql("SELECT version_num FROM elobook_version").scalar()
            if found:
                return str(found)
        raise Unreadable(
            f"{self.shown} is not an elobook ledger. Start one with `elobook init`, or name yours with --db"
        )

    @contextmanager
    def transaction(self, write: bool, migrating: bool = False) -> Iterator[Connection]:
        """Asks nothing of the schema, and rolls back unless the caller commits."""
        with self.plain_errors(), self._engine.connect() as connection:
            if not self.path:
                connection.execution_options(isolation_level="READ COMMITTED" if write else "REPEATABLE READ")
                if write:
                    connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_WRITER_LOCK})")
            else:
                if migrating:  # Rebuilding a table with them on can delete the rows that refer to it.
                    connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
                if write:
                    connection.exec_driver_sql("PRAGMA secure_delete=ON")
                connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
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
            url = self._engine.url
            for secret in filter(None, (url.password, *url.normalized_query.get("password", ()))):
                said = said.replace(secret, "***")
        if code == "SQLITE_NOTADB":
            return Unreadable(f"{self.shown} is not an elobook ledger. Name yours with --db")
        if code.startswith("SQLITE_CORRUPT"):
            return Unreadable(f"{self.shown} is damaged ({said}). Bring back a backup with `elobook restore FILE`")
        advice = {
            "SQLITE_FULL": "The disk is full: free some space and run the command again",
            "SQLITE_IOERR": "The disk may be full or faulty: check it and run the command again",
            "SQLITE_BUSY": "Another program is holding it: close that and run the command again",
            "SQLITE_READONLY": "You need permission to write to the file and its folder",
            "SQLITE_CANTOPEN": "Check that the folder exists, that this is a file and that you may use it",
        }.get("_".join(code.split("_")[:2]), "")
        return Unusable(f"The ledger at {self.shown} could not be used: {said}. {advice}".strip())
