"""Whole ledgers copied, replaced and checked."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from sqlalchemy import MetaData, inspect, select

from ledger.errors import LedgerError
from ledger.progress import announce, track
from ledger.store import migrating
from ledger.store.bulk import insert_rows
from ledger.store.database import Connection, Database, is_postgres
from ledger.store.schema import metadata


def copy_rows(source: Connection, target: Connection) -> None:
    # Reflected, as the copy made before an upgrade is of an older schema.
    shape, held = MetaData(), set(inspect(source).get_table_names()) - {"elobook_version"}
    shape.reflect(target, only=lambda name, _: name in held)
    for table in track(shape.sorted_tables, "Copying"):
        query = select(table).execution_options(yield_per=1 if table.name in ("packs", "uploads") else 50_000)
        for rows in source.execute(query).partitions():
            insert_rows(target, table, rows)


def replace_contents(source: Connection, target: Connection) -> None:
    target.exec_driver_sql("DROP TABLE IF EXISTS elobook_version")  # First, as readers queue at this table.
    metadata.drop_all(target)
    migrating.migrate(target)
    copy_rows(source, target)


def snapshot(database: Database, path: Path) -> None:
    """The committed ledger as a SQLite file, safe while others write. The file is whole or absent."""
    if path.exists():
        raise LedgerError(f"{path} exists and is left as it is. Name a new file")
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    copy = Database(partial)
    copy.shown = str(path)
    announce("Copying")
    try:
        partial.unlink(missing_ok=True)  # Left by a killed command that had the same process number.
        partial.touch(0o600)
    except OSError as error:
        raise LedgerError(f"{path} cannot be written: {error.strerror}") from None
    try:
        if database.path:
            with copy.plain_errors(), closing(database.connect_sqlite()) as source:
                source.execute("BEGIN")
                source.execute("SELECT 1 FROM sqlite_master")  # Waits for a writer, then keeps the next one waiting.
                with closing(sqlite3.connect(partial)) as target:
                    source.backup(target)
        else:
            with database.transaction(write=False) as original, copy.creating() as duplicate:
                migrating.create_schema(copy, duplicate, database.version(original))
                copy_rows(original, duplicate)
                duplicate.commit()
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
        Path(f"{partial}-journal").unlink(missing_ok=True)


def damage(connection: Connection) -> Iterator[str]:
    """What SQLite finds wrong with its own file. A PostgreSQL server looks after its own."""
    if not is_postgres(connection):
        announce("Checking the database file")
        found = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar()
        if found != "ok":
            yield f"The database file is damaged: {found}"
        for table, _, parent, _ in connection.exec_driver_sql("PRAGMA foreign_key_check").fetchmany(1):
            yield f"A row of {table} refers to a missing row of {parent}"


def wipe_free_space(database: Database) -> None:
    announce("Clearing free space")
    tables = "players, name_keys, events, exclusions, log, submissions, uploads"
    # PostgreSQL's statistics hold samples of each column.
    on_a_server = f"VACUUM (FULL, ANALYZE) {tables}", "VACUUM FULL pg_statistic"
    database.outside_transaction(*(["VACUUM"] if database.path else on_a_server))
