"""Backing up, restoring and moving a ledger. None of them overwrites anything without keeping it."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ledger.errors import LedgerError, Refused
from ledger.messages import Blank, Note, Phrase, Plural, Problem, TakeAction
from ledger.services.admin.verify import Verification, verify, verify_connection
from ledger.services.players.erase import repeat_erasures
from ledger.store import copying, log, migrating
from ledger.store.database import CannotOpen, Database, shown_address
from ledger.store.log_text import LogText
from ledger.views.records import Outcome, Status


def _proof(verification: Verification, failure: Phrase) -> Phrase:
    """Says what was verified. If there are differences, it refuses with `failure` above them."""
    if not verification.ok:
        raise Refused([Problem("does-not-verify", failure), *verification.differences])
    return Phrase(
        "verified: {lists}, {pairings}",
        lists=Plural("{count:,} list", "{count:,} lists", count=verification.lists),
        pairings=Plural("{count:,} pairing", "{count:,} pairings", count=verification.games),
    )


def _require_file_name(path: Path) -> None:
    holds_a_password = shown_address(str(path)) != str(path)
    if holds_a_password or path.parts[:1] in (("postgresql:",), ("postgres:",)):
        phrase = Phrase("A backup is a file, so give a file name.")
        remedy = TakeAction(Phrase("Move the ledger to PostgreSQL"), "copy", Blank("URL"))
        raise LedgerError(Problem("not-a-file-name", phrase, remedies=[remedy]))


def back_up(database: Database, path: Path) -> Outcome:
    _require_file_name(path)
    with database.reading():
        pass  # A missing or foreign database is refused before any file is made.
    copying.snapshot(database, path)
    copy = Database(path.absolute())
    copy.shown = database.shown  # Any damage is the ledger's own.
    failure = Phrase("{path} is a true copy and is kept, but the ledger itself does not verify:", path=path)
    proof = _proof(verify(copy), failure)
    return Outcome("backed-up", Phrase("Backed up to {path}; {proof}", path=path, proof=proof), Status.STORED)


def restore(database: Database, path: Path, dry_run: bool = False, unerase: bool = False) -> Outcome:
    if database.path and database.path.resolve() == path.resolve():
        phrase = Phrase("{path} is the ledger itself. Name the backup to restore", path=path)
        raise LedgerError(Problem("backup-is-the-ledger", phrase))
    with _verified_copy(path, database.who) as (backup, proof):
        with backup.reading() as connection:
            (newest,) = log.latest(connection, 1)
        phrase = Phrase(
            "Its last change was on {date}: line {line} of the log.", date=newest.at[:10], line=newest.number
        )
        notes = [Note("backup-last-change", phrase)]
        is_sound = _is_sound(database)
        if is_sound and not unerase:
            notes += _keep_erasures(database, backup)
        if dry_run:
            summary = Phrase("Would restore from {path}; {proof}", path=path, proof=proof)
            return Outcome("restored", summary, Status.DRY_RUN, notes=notes)

        with backup.writing() as connection:
            log.append(connection, database.who, "restore", LogText("restored", line=newest.number))
        notes += _replace_ledger(database, backup, is_sound)
    summary = Phrase("Restored from {path}; {proof}", path=path, proof=proof)
    return Outcome("restored", summary, Status.STORED, notes=notes)


@contextmanager
def _verified_copy(path: Path, who: str) -> Iterator[tuple[Database, Phrase]]:
    """A working copy of a backup, and its proof. An old backup is upgraded as a copy, and itself left as it is."""
    _require_file_name(path)
    if not path.is_file():
        raise LedgerError(Problem("no-backup", Phrase("There is no backup at {path}", path=path)))
    with tempfile.TemporaryDirectory(prefix="elobook-restore-") as folder:
        original = Database(path.absolute())
        copy = Database(Path(folder, "backup.db"), who)
        original.shown = copy.shown = str(path)
        try:
            with original.transaction(write=False) as connection:
                migrating.known_version(original, connection)
            copying.snapshot(original, Path(copy.address))
            proof = _proof(verify(copy), Phrase("{path} does not verify, so nothing was restored:", path=path))
        except CannotOpen as error:
            # Without its remedies, which are for a ledger and not for a backup.
            phrase = Phrase(
                "The backup cannot be read, so nothing was restored: {fault}", fault=error.problems[0].phrase
            )
            raise LedgerError(Problem("backup-unreadable", phrase)) from None
        yield copy, proof


def _is_sound(database: Database) -> bool:
    try:
        with database.reading() as connection:
            return not copying.damage(connection)
    except CannotOpen:
        return False


def _keep_erasures(database: Database, backup: Database) -> list[Note]:
    count = repeat_erasures(database, backup)
    if not count:
        return []
    phrase = Plural(
        "Erased since then, and staying erased: {count:,} record.",
        "Erased since then, and staying erased: {count:,} records.",
        count=count,
    )
    return [Note("erasures-kept", phrase)]


def _replace_ledger(database: Database, backup: Database, is_sound: bool) -> list[Note]:
    """Puts the backup's contents in the ledger's place, and keeps what was there."""
    kept = copying.safety_copy_path(database, "before-restore")
    if database.path and not is_sound:
        copying.replace_damaged_file(database, backup, kept)
    else:
        with backup.reading() as original, database.creating() as target:
            if not migrating.is_empty(target):
                copying.snapshot(database, kept)
            copying.replace_contents(original, target)
            database.commit(target)

    if not kept.exists():
        return []
    notes = [Note("replaced-ledger-kept", Phrase("The ledger that it replaced is kept as {path}", path=kept))]
    if not is_sound:
        phrase = Phrase("It could not be read: if anyone was erased after the backup, erase them again.")
        notes.append(Note("erasures-unknown", phrase))
    return notes


def copy_ledger(database: Database, address: str, dry_run: bool = False) -> Outcome:
    with closing(Database(address)) as copy, database.reading() as original:
        if not migrating.is_vacant(copy):
            phrase = Phrase(
                "{place} exists and is left as it is. Name a new file or an empty database", place=copy.shown
            )
            raise LedgerError(Problem("place-taken", phrase))
        if dry_run:
            proof = _proof(verify_connection(original), Phrase("The ledger does not verify, so it cannot be copied:"))
            summary = Phrase("Would copy to {place}; {proof}", place=copy.shown, proof=proof)
            return Outcome("copied", summary, Status.DRY_RUN)
        with copy.creating() as target:
            migrating.create_schema(copy, target)
            copying.copy_rows(original, target)
            proof = _proof(verify_connection(target), Phrase("The ledger does not verify, so nothing was copied:"))
            copy.commit(target)
    return Outcome("copied", Phrase("Copied to {place}; {proof}", place=copy.shown, proof=proof), Status.STORED)
