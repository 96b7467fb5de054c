"""Backing up, restoring and moving a ledger. None of them overwrites anything without keeping it."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ledger.errors import LedgerError, Problem, Refused
from ledger.reports.phrases import plural
from ledger.reports.records import Outcome
from ledger.services.verifying import Verification, verify, verify_connection
from ledger.store import copying, log, migrating
from ledger.store.database import Database, Unreadable


def _proof(verification: Verification, failure: str) -> str:
    if not verification.ok:
        raise Refused(map(Problem, [failure, *verification.differences]))
    return f"verified: {plural(verification.lists, 'list')}, {plural(verification.games, 'pairing')}"


def back_up(database: Database, path: Path) -> Outcome:
    with database.reading():
        pass  # A missing or foreign database is refused before any file is made.
    copying.snapshot(database, path)
    proof = _proof(verify(Database(path)), f"{path} is a true copy and is kept, but the ledger itself does not verify:")
    return Outcome(f"Backed up to {path}; {proof}", stored=True)


@contextmanager
def _working_copy(path: Path) -> Iterator[Database]:
    """An old backup is upgraded as a copy, and itself left as it is."""
    original = Database(path)
    if not path.is_file():
        raise LedgerError(f"There is no backup at {path}")
    with original.transaction(write=False) as connection:
        original.version(connection)
    with tempfile.TemporaryDirectory() as folder:
        copying.snapshot(original, Path(folder, "backup.db"))
        copy = Database(Path(folder, "backup.db"))
        copy.shown = str(path)
        yield copy


def restore(database: Database, path: Path, dry_run: bool = False) -> Outcome:
    if database.path and database.path.resolve() == path.resolve():
        raise LedgerError(f"{path} is the ledger itself. Name the backup to restore")
    with _working_copy(path) as backup:
        proof = _proof(verify(backup), f"{path} does not verify, so nothing was restored:")
        outcome = Outcome(f"Restored from {path}; {proof}", stored=not dry_run)
        if dry_run:
            return outcome
        with backup.writing() as connection:
            log.append(connection, database.who, "restore", "restored from a backup")
        kept = migrating.aside(database, "before-restore")
        if database.path and not _is_sound(database):
            for suffix in ("-journal", ""):
                if (damaged := Path(f"{database.path}{suffix}")).is_file():
                    damaged.rename(f"{kept}{suffix}")
        with backup.reading() as source, database.creating() as target:
            if not migrating.is_empty(target):
                copying.snapshot(database, kept)
            copying.replace_contents(source, target)
            target.commit()
    if kept.exists():
        outcome.notes.append(f"The ledger that it replaced is kept as {kept}")
    return outcome


def _is_sound(database: Database) -> bool:
    try:
        with database.reading() as connection:
            return not any(copying.damage(connection))
    except Unreadable:
        return False


def copy_ledger(database: Database, address: str, dry_run: bool = False) -> Outcome:
    with closing(Database(address)) as copy, database.reading() as source:
        if copy.path and copy.path.exists() and copy.path.stat().st_size:
            raise LedgerError(f"{copy.shown} exists and is left as it is. Name a new file")
        if dry_run and copy.path:
            return Outcome(f"Copied to {copy.shown}")
        with copy.creating() as target:
            migrating.create_schema(copy, target)
            copying.copy_rows(source, target)
            proof = _proof(verify_connection(target), "The ledger does not verify, so nothing was copied:")
            if not dry_run:
                target.commit()
    return Outcome(f"Copied to {copy.shown}; {proof}", stored=not dry_run)
