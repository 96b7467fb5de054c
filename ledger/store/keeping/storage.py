"""A SQLite file or a PostgreSQL database, and transactions that wait their turn and lose nothing."""

import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote

from sqlalchemy import Engine, NullPool, create_engine, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError, ProgrammingError

from ledger.errors import LedgerError
from ledger.messages import Phrase, Problem
from ledger.progress import announce
from ledger.store.connection import WRITING, Connection
from ledger.store.keeping import failures

WAIT_SECONDS = 1800
WAITING = Phrase("Waiting for another command to finish")
_WRITER_LOCK = 0x656C6F626F6F6B  # "elobook"
_URL_FORM = "postgresql://USER:PASSWORD@HOST/DATABASE"
_NO_SUCH_TABLE = "42P01"  # PostgreSQL's code.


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
            announce(WAITING)
    connection.execute(f"PRAGMA busy_timeout={WAIT_SECONDS * 1000}")


def begin_reading(connection: sqlite3.Connection) -> None:
    """Waits for a writer that is committing, then keeps the next one waiting."""
    connection.execute("BEGIN")
    _in_turn(connection, "SELECT count(*) FROM sqlite_master")


def keep_writers_out(connection: sqlite3.Connection) -> None:
    """Waits for its turn to write, and keeps it until the connection is closed, with no transaction left open."""
    _in_turn(connection, "PRAGMA journal_mode=DELETE")  # If another program left it in WAL mode, no lock would be kept.
    _in_turn(connection, "BEGIN IMMEDIATE")
    connection.execute("PRAGMA locking_mode=EXCLUSIVE")  # Not sooner, or its waiting would hold up the writer before.
    connection.execute("ROLLBACK")


def keep_readers_out(connection: sqlite3.Connection) -> None:
    """After `keep_writers_out`: waits for those who are reading, and lets no more in."""
    _in_turn(connection, "BEGIN EXCLUSIVE")
    connection.execute("ROLLBACK")


def _begin_on_postgres(connection: Connection, write: bool) -> None:
    connection.execution_options(isolation_level="READ COMMITTED" if write else "REPEATABLE READ")
    if write and not connection.scalar(text(f"SELECT pg_try_advisory_xact_lock({_WRITER_LOCK})")):
        announce(WAITING)
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_WRITER_LOCK})")


def _begin_on_sqlite(connection: Connection, write: bool, migrating: bool) -> None:
    driver: Any = connection.connection.driver_connection
    if migrating:  # Rebuilding a table with them on can delete the rows that refer to it.
        driver.execute("PRAGMA foreign_keys=OFF")
    if write:
        driver.execute("PRAGMA secure_delete=ON")
    connection.begin()
    if write:  # While others are reading, changes wait in memory. Only the commit waits for them, and can be stopped.
        _in_turn(driver, "BEGIN IMMEDIATE")
        driver.execute("PRAGMA busy_timeout=0")
    else:
        begin_reading(driver)


class Storage:
    """The place where a ledger is kept. It may be empty, or hold a ledger of any format."""

    def __init__(self, address: str | Path) -> None:
        self.address = str(address)
        self.shown = shown_address(self.address)
        is_url = re.match(r"\w[\w+]+:[/\\]", self.address)
        self.path = None if is_url else Path(self.address).expanduser()
        if self.path and self.shown != self.address:
            phrase = Phrase("{place} is not a URL: write {form}", place=self.shown, form=_URL_FORM)
            raise LedgerError(Problem("bad-address", phrase))
        self.commits = 0  # How many changes this object has stored.
        self._engine = self._sqlite() if self.path else self._postgres()

    def connect_sqlite(self) -> sqlite3.Connection:
        assert self.path
        # Mode rw: a mistyped path must not create an empty database.
        path = quote(self.path.absolute().as_posix().removeprefix("/"))
        uri = f"file:///{path}?mode=rw"
        connection = sqlite3.connect(uri, uri=True, isolation_level=None)
        try:
            # The default rollback journal, never WAL: users copy the file. macOS reaches the disk only with fullfsync.
            for pragma in ("synchronous=EXTRA", "fullfsync=ON", "foreign_keys=ON", "cache_size=-65536"):
                _in_turn(connection, f"PRAGMA {pragma}")
        except BaseException:
            connection.close()  # Windows cannot set a damaged file aside while it is open.
            raise
        return connection

    def _sqlite(self) -> Engine:
        return create_engine("sqlite://", creator=self.connect_sqlite, poolclass=NullPool)

    def _postgres(self) -> Engine:
        if not re.match(r"postgres(ql)?(\+psycopg)?://", self.address):
            phrase = Phrase("{place} is neither a file name nor a postgresql:// URL", place=self.shown)
            raise LedgerError(Problem("bad-address", phrase))
        try:
            url = make_url(self.address).set(drivername="postgresql+psycopg")
            if "@" in f"{url.host}{url.database}":
                raise ArgumentError
            return create_engine(url, pool_pre_ping=True, max_overflow=25, connect_args={"client_encoding": "utf8"})
        except (ArgumentError, ValueError):
            # It is not shown, as there is no telling which part is the password.
            phrase = Phrase("That is not a valid URL: write {form}, with %40 for an @ in the password", form=_URL_FORM)
            raise LedgerError(Problem("bad-address", phrase)) from None
        except ImportError:
            phrase = Phrase('PostgreSQL needs its driver: install elobook with the "postgres" extra')
            raise LedgerError(Problem("no-postgres-driver", phrase)) from None

    def close(self) -> None:
        self._engine.dispose()

    def version(self, connection: Connection) -> str:
        """The format of the ledger that is kept here."""
        if self._has_version(connection):
            version = connection.exec_driver_sql("SELECT version_num FROM elobook_version").scalar()
            if version:
                return str(version)
        raise failures.not_a_ledger(self.shown)

    def _has_version(self, connection: Connection) -> bool:
        if self.path:
            return inspect(connection).has_table("elobook_version")
        try:
            # Before any query fixes what a reader sees: to an earlier view, restored tables would look empty.
            connection.exec_driver_sql("LOCK TABLE elobook_version IN ACCESS SHARE MODE")
        except ProgrammingError as error:
            if getattr(error.orig, "sqlstate", "") == _NO_SUCH_TABLE:
                return False
            raise
        return True

    @contextmanager
    def transaction(self, write: bool, migrating: bool = False) -> Iterator[Connection]:
        """Asks nothing of the schema, and rolls back unless the caller commits."""
        with self.plain_errors(), self._engine.connect() as connection:
            options: dict[str, Any] = {WRITING: write}
            connection.execution_options(**options)
            if self.path:
                _begin_on_sqlite(connection, write, migrating)
            else:
                _begin_on_postgres(connection, write)
            try:
                yield connection
            except KeyboardInterrupt:
                connection.invalidate()  # Stopped in the middle of a statement, it could not be asked to roll back.
                raise

    @contextmanager
    def creating(self) -> Iterator[Connection]:
        """A transaction in which the caller may build a ledger, creating the file if need be."""
        if self.path and not self.path.exists():
            self.path.touch(0o600)  # It will hold a secret key, password hashes and birth years.
        with self.transaction(write=True, migrating=True) as connection:
            yield connection

    def commit(self, connection: Connection) -> None:
        """Waits for SQLite's readers to finish. However Ctrl-C falls, `commits` says whether the change was stored."""
        if not self.path:
            self.commits += 1  # Once the server is asked, it goes ahead.
            connection.commit()
            return
        driver: Any = connection.connection.driver_connection
        try:
            _in_turn(driver, "COMMIT")
        finally:
            if not driver.in_transaction:
                self.commits += 1
        connection.commit()

    def outside_transaction(self, *statements: str) -> None:
        with self.plain_errors(), self._engine.connect() as connection:
            driver: Any = connection.connection.driver_connection
            for statement in statements:
                if self.path:
                    _in_turn(driver, statement)
                else:
                    connection.execution_options(isolation_level="AUTOCOMMIT").exec_driver_sql(statement)
                    connection.commit()

    @contextmanager
    def plain_errors(self) -> Iterator[None]:
        """Turns the driver's errors into refusals."""
        try:
            yield
        except (DBAPIError, sqlite3.Error, self._engine.dialect.loaded_dbapi.Error) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            sqlite_code = getattr(cause, "sqlite_errorname", "")
            raise failures.explained(self.shown, sqlite_code, self._safe_text(cause)) from None

    def _safe_text(self, error: BaseException | None) -> str:
        """The driver's words on one line, without SQL or a password."""
        said = " ".join(str(error).split())
        if self.path:
            return said
        said = said.partition(" LINE ")[0]  # The rest quotes the SQL.
        url = self._engine.url
        for password in (url.password, *url.normalized_query.get("password", ())):
            if password:
                said = said.replace(password, "***")
        return said
