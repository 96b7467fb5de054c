"""A few dated backups that the ledger keeps by itself, for an officer who would never think to make one."""

import re
from pathlib import Path

from ledger import clock
from ledger.messages import Note, Phrase, TakeAction
from ledger.store import log
from ledger.store.database import Database, Unusable
from ledger.store.keeping import copying

MOST_KEPT = 7
_NAME = re.compile(r"backup-[0-9]{4}-[0-9]{2}-[0-9]{2}\.db")


def backup_folder(database: Database) -> Path | None:
    """Beside the ledger's file. A PostgreSQL server has backups of its own."""
    if not database.path:
        return None
    return database.path.absolute().with_name(f"{database.path.name}-backups")


def kept_backups(database: Database) -> list[Path]:
    """The latest first. Any other file in their folder is not ours."""
    folder = backup_folder(database)
    if not folder or not folder.is_dir():
        return []
    return sorted((path for path in folder.iterdir() if _NAME.fullmatch(path.name)), reverse=True)


def keep_backup(database: Database) -> None:
    """At most one a day, and none of a ledger that is unchanged since the last. The oldest make way."""
    folder = backup_folder(database)
    if not database.path or not folder:
        return
    todays = folder / f"backup-{clock.today()}.db"
    kept = kept_backups(database)
    if todays in kept or (kept and kept[0].stat().st_mtime > database.path.stat().st_mtime):
        return
    folder.mkdir(mode=0o700, exist_ok=True)
    copying.snapshot(database, todays)
    for path in kept[MOST_KEPT - 1 :]:
        path.unlink()


def holding_erased(database: Database) -> list[Path]:
    """Those from before the last erasure, which still name the player."""
    kept = kept_backups(database)
    if not kept:
        return []
    with database.reading() as connection:
        erasure = log.last_of(connection, "player erase")
    return [path for path in kept if erasure and _last_line(path) < erasure.number]


def erased_in_backups(database: Database) -> list[Note]:
    if not holding_erased(database):
        return []
    phrase = Phrase(
        "The automatic backups in {folder} may still name an erased player.", folder=backup_folder(database)
    )
    return [Note("erased-in-backups", phrase, remedies=[TakeAction(Phrase("Delete them at the desk"), "open")])]


def _last_line(backup: Path) -> int:
    """The number of its log's last line. It is read as it is, and so never upgraded; 0 if it cannot be."""
    try:
        with Database(backup).transaction(write=False) as connection:
            return log.next_line(connection) - 1
    except Unusable:
        return 0


def replace_those_holding_erased(database: Database) -> int:
    """Deletes them, and makes a new one. Returns how many went."""
    outdated = holding_erased(database)
    for path in outdated:
        path.unlink(missing_ok=True)
    keep_backup(database)
    return len(outdated)
