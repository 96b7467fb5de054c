"""Whole ledgers copied, replaced and checked."""

import os
from contextlib import closing
from datetime import datetime
from itertools import count
from pathlib import Path

from sqlalchemy import MetaData, inspect, select

from ledger.errors import LedgerError
from ledger.messages import Phrase, Problem
from ledger.progress import announce, track
from ledger.store.bulk import insert_rows
from ledger.store.connection import Connection, is_postgres
from ledger.store.keeping import migrating
from ledger.store.keeping.storage import Storage, begin_reading, keep_readers_out, keep_writers_out
from ledger.store.schema import metadata

_COPYING = Phrase("Copying")
_TABLES_OF_LARGE_ROWS = ("packs", "uploads")


def copy_rows(source: Connection, target: Connection) -> None:
    # Reflected, as the copy made before an upgrade is of an older schema.
    names = set(inspect(source).get_table_names()) - {"elobook_version"}
    shape = MetaData()
    shape.reflect(target, only=lambda name, _: name in names)
    for table in track(shape.sorted_tables, _COPYING):
        at_a_time = 1 if table.name in _TABLES_OF_LARGE_ROWS else 50_000
        query = select(table).execution_options(yield_per=at_a_time)
        for rows in source.execute(query).partitions():
            insert_rows(target, table, rows)


def replace_contents(storage: Storage, source: Storage, kept: Path) -> None:
    """In one transaction. What was there is first saved as `kept`, and nobody can write in between."""
    if storage.path:
        _replace_pages(storage, source, kept)
    else:
        _replace_tables(storage, source, kept)


def _replace_pages(storage: Storage, source: Storage, kept: Path) -> None:
    """The file stays the same file, for those who have it open, and keeps its owner and permissions."""
    with (
        storage.plain_errors(),
        closing(source.connect_sqlite()) as original,
        closing(storage.connect_sqlite()) as target,
    ):
        keep_writers_out(target)
        snapshot(storage, kept)
        keep_readers_out(target)
        announce(_COPYING)
        storage.commits += 1  # Once SQLite is asked, Ctrl-C does not stop it.
        original.backup(target)


def _replace_tables(storage: Storage, source: Storage, kept: Path) -> None:
    with source.transaction(write=False) as original, storage.creating() as target:
        if not migrating.is_empty(target):
            snapshot(storage, kept)
        target.exec_driver_sql("DROP TABLE IF EXISTS elobook_version")  # First, as readers queue at this table.
        metadata.drop_all(target)
        migrating.migrate(target)
        copy_rows(original, target)
        storage.commit(target)


def safety_copy_path(storage: Storage, purpose: str) -> Path:
    """A free name beside the ledger or, for PostgreSQL, in the current folder."""
    ledger = storage.path or Path("elobook.db")
    stem = f"{ledger.stem}-{purpose}-{datetime.now():%Y%m%d-%H%M%S}"
    path = ledger.with_name(f"{stem}.db")
    numbers = count(1)
    while path.exists():
        path = ledger.with_name(f"{stem}-{next(numbers)}.db")
    return path


def snapshot(storage: Storage, path: Path) -> None:
    """The committed ledger as a SQLite file, safe while others write. The file is whole or absent."""
    if path.exists():
        phrase = Phrase("{path} exists and is left as it is. Name a new file", path=path)
        raise LedgerError(Problem("place-taken", phrase))
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    copy = Storage(partial)
    copy.shown = str(path)
    announce(_COPYING)
    try:
        partial.unlink(missing_ok=True)  # Left by a killed command that had the same process number.
        partial.touch(0o600)
    except OSError as error:
        phrase = Phrase("{path} cannot be written: {error}", path=path, error=error.strerror)
        raise LedgerError(Problem("cannot-write", phrase)) from None
    try:
        if storage.path:
            _copy_file(storage, copy)
        else:
            _copy_from_server(storage, copy)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
        Path(f"{partial}-journal").unlink(missing_ok=True)


def _copy_file(storage: Storage, copy: Storage) -> None:
    with copy.plain_errors(), closing(storage.connect_sqlite()) as source:
        begin_reading(source)
        with closing(copy.connect_sqlite()) as target:
            source.backup(target)
            target.execute("PRAGMA journal_mode=DELETE")  # Another program may have left the source in WAL mode.


def _copy_from_server(storage: Storage, copy: Storage) -> None:
    with storage.transaction(write=False) as source, copy.creating() as target:
        migrating.create_schema(copy, target, storage.version(source))
        copy_rows(source, target)
        copy.commit(target)


def replace_damaged_file(storage: Storage, source: Storage, kept: Path) -> None:
    """The damaged file becomes `kept`, but only once the one that takes its place is whole."""
    ready = Path(f"{kept}.partial")
    try:
        snapshot(source, ready)
        for suffix in ("-journal", ""):
            damaged = Path(f"{storage.path}{suffix}")
            if damaged.is_file():
                damaged.rename(f"{kept}{suffix}")
        ready.rename(str(storage.path))
        storage.commits += 1
    finally:
        ready.unlink(missing_ok=True)


def damage(connection: Connection) -> list[Problem]:
    """What SQLite finds wrong with its own file. A PostgreSQL server looks after its own."""
    if is_postgres(connection):
        return []
    announce(Phrase("Checking the database file"))
    problems = []
    verdict = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar()
    if verdict != "ok":
        problems.append(Problem("file-damaged", Phrase("The database file is damaged: {error}", error=verdict)))
    orphan = connection.exec_driver_sql("PRAGMA foreign_key_check").first()
    if orphan:
        phrase = Phrase("A row of {table} refers to a missing row of {parent}", table=orphan[0], parent=orphan[2])
        problems.append(Problem("broken-references", phrase))
    return problems


def wipe_free_space(storage: Storage) -> None:
    announce(Phrase("Clearing free space"))
    if storage.path:
        storage.outside_transaction("VACUUM")
        return
    tables = "players, name_keys, events, exclusions, log, submissions, uploads, traces"
    # PostgreSQL's statistics hold samples of each column.
    storage.outside_transaction(f"VACUUM (FULL, ANALYZE) {tables}", "VACUUM FULL pg_statistic")
