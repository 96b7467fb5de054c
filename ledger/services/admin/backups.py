"""Backing up, restoring and moving a ledger. None of them overwrites anything without keeping it."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ledger.errors import LedgerError, Problem, Refused
from ledger.messages import Verbatim
from ledger.services.admin.verify import Verification, verify, verify_connection
from ledger.services.players.erase import repeat_erasures
from ledger.store import copying, log, migrating
from ledger.store.database import CannotOpen, Database, shown_address
from ledger.views.figures import plural
from ledger.views.records import Outcome, Status


def _proof(verification: Verification, failure: str) -> str:
    if not verification.ok:
        raise Refused(map(Problem, [failure, *verification.differences]))
    return f"verified: {plural(verification.lists, 'list')}, {plural(verification.games, 'pairing')}"


def _require_file_name(path: Path) -> None:
    if shown_address(str(path)) != str(path) or path.parts[:1] in (("postgresql:",), ("postgres:",)):
        raise LedgerError("A backup is a file, so give a file name. `elobook copy URL` moves a ledger to PostgreSQL")


def back_up(database: Database, path: Path) -> Outcome:
    _require_file_name(path)
    with database.reading():
        pass  # A missing or foreign database is refused before any file is made.
    copying.snapshot(database, path)
    copy = Database(path.absolute())
    copy.shown = database.shown  # Any damage is the ledger's own.
    proof = _proof(verify(copy), f"{path} is a true copy and is kept, but the ledger itself does not verify:")
    return Outcome("unworded", Verbatim(f"Backed up to {path}; {proof}"), Status.STORED)


@contextmanager
def _verified_copy(path: Path, who: str) -> Iterator[tuple[Database, str]]:
    """An old backup is upgraded as a copy, and itself left as it is."""
    _require_file_name(path)
    if not path.is_file():
        raise LedgerError(f"There is no backup at {path}")
    with tempfile.TemporaryDirectory(prefix="elobook-restore-") as folder:
        original, copy = Database(path.absolute()), Database(Path(folder, "backup.db"), who)
        original.shown = copy.shown = str(path)
        try:
            with original.transaction(write=False) as connection:
                migrating.known_version(original, connection)
            copying.snapshot(original, Path(copy.address))
            proof = _proof(verify(copy), f"{path} does not verify, so nothing was restored:")
        except CannotOpen as error:
            raise LedgerError(f"{error.fault}, so nothing was restored") from None
        yield copy, proof


def restore(database: Database, path: Path, dry_run: bool = False, unerase: bool = False) -> Outcome:
    if database.path and database.path.resolve() == path.resolve():
        raise LedgerError(f"{path} is the ledger itself. Name the backup to restore")
    with _verified_copy(path, database.who) as (backup, proof):
        outcome = Outcome(
            "unworded",
            Verbatim(f"{'Would restore' if dry_run else 'Restored'} from {path}; {proof}"),
            Status.of(dry_run),
        )
        with backup.reading() as connection:
            newest = log.latest(connection, 1)[0]
        outcome.notes.append(f"Its last change was on {newest.at[:10]}: line {newest.number} of the log.")
        is_sound = _is_sound(database)
        if is_sound and not unerase and (count := repeat_erasures(database, backup)):
            outcome.notes.append(f"Erased since then, and staying erased: {plural(count, 'record')}.")
        if dry_run:
            return outcome
        with backup.writing() as connection:
            log.append(connection, database.who, "restore", f"back to line {newest.number}, from a backup")
        kept = migrating.aside(database, "before-restore")
        if database.path and not is_sound:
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
        if not is_sound:
            outcome.notes.append("It could not be read: if anyone was erased after the backup, erase them again.")
    return outcome


def _is_sound(database: Database) -> bool:
    try:
        with database.reading() as connection:
            return not any(copying.damage(connection))
    except CannotOpen:
        return False


def copy_ledger(database: Database, address: str, dry_run: bool = False) -> Outcome:
    with closing(Database(address)) as copy, database.reading() as source:
        if not migrating.is_vacant(copy):
            raise LedgerError(f"{copy.shown} exists and is left as it is. Name a new file or an empty database")
        if dry_run:
            proof = _proof(verify_connection(source), "The ledger does not verify, so it cannot be copied:")
            return Outcome("unworded", Verbatim(f"Would copy to {copy.shown}; {proof}"), Status.DRY_RUN)
        with copy.creating() as target:
            migrating.create_schema(copy, target)
            copying.copy_rows(source, target)
            proof = _proof(verify_connection(target), "The ledger does not verify, so nothing was copied:")
            target.commit()
    return Outcome("unworded", Verbatim(f"Copied to {copy.shown}; {proof}"), Status.STORED)
