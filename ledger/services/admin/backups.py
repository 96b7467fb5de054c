"""Backing up, restoring and moving a ledger. None of them overwrites anything without keeping it."""

from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from ledger.errors import LedgerError, Refused
from ledger.messages import Blank, Note, Phrase, Plural, Problem, TakeAction
from ledger.services.admin.verify import Verification, verify, verify_connection
from ledger.services.players.erase import repeat_erasures
from ledger.store import log
from ledger.store.database import CannotOpen, Database, shown_address
from ledger.store.keeping import copying, migrating
from ledger.store.log_text import LogText
from ledger.views.records import Outcome, Status

_WORKING_FOLDER = "elobook-restore-"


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
    _require_backup(database, path)
    with ThreadPoolExecutor(1) as other_core, _working_folder(database) as folder:
        ledger_check = _start_checking(database, other_core)
        backup = Database(Path(folder, "backup.db"), database.who)
        proof = _copy_and_verify(path, backup)
        is_sound = ledger_check.result()

        with backup.reading() as connection:
            (newest,) = log.latest(connection, 1)
        phrase = Phrase(
            "Its last change was on {date}: line {line} of the log.", date=newest.at[:10], line=newest.number
        )
        notes = [Note("backup-last-change", phrase)]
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


def _require_backup(database: Database, path: Path) -> None:
    if database.path and database.path.resolve() == path.resolve():
        phrase = Phrase("{path} is the ledger itself. Name the backup to restore", path=path)
        raise LedgerError(Problem("backup-is-the-ledger", phrase))
    _require_file_name(path)
    if not path.is_file():
        raise LedgerError(Problem("no-backup", Phrase("There is no backup at {path}", path=path)))


def _working_folder(database: Database) -> TemporaryDirectory[str]:
    """For a copy of the backup, which is upgraded, erased from and logged in before it replaces anything.

    It is beside the ledger if it can be, where what a killed command leaves is seen and not forgotten.
    """
    if database.path:
        with suppress(OSError):
            return TemporaryDirectory(prefix=_WORKING_FOLDER, dir=database.path.absolute().parent)
    return TemporaryDirectory(prefix=_WORKING_FOLDER)


def _copy_and_verify(path: Path, copy: Database) -> Phrase:
    """Returns the proof. An old backup is upgraded as the copy, and itself left as it is."""
    original = Database(path.absolute())
    original.shown = copy.shown = str(path)
    try:
        with original.transaction(write=False) as connection:
            migrating.known_version(original, connection)
        copying.snapshot(original, Path(copy.address))
        return _proof(verify(copy), Phrase("{path} does not verify, so nothing was restored:", path=path))
    except CannotOpen as error:
        # Without its remedies, which are for a ledger and not for a backup.
        phrase = Phrase("The backup cannot be read, so nothing was restored: {fault}", fault=error.problems[0].phrase)
        raise LedgerError(Problem("backup-unreadable", phrase)) from None


def _start_checking(database: Database, other_core: Executor) -> Future[bool]:
    """Whether the ledger's file is sound, which takes half as long as verifying the backup."""
    with suppress(CannotOpen), database.reading():
        pass  # Any waiting or upgrading is done here, where it shows and Ctrl-C can end it.
    return other_core.submit(_is_sound, database)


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
        copying.replace_contents(database, backup, kept)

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
