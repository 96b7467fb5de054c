"""Proof that every list follows from the stored facts, and that nothing was changed behind the ledger's back."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from ledger.dates import Month, month_name
from ledger.messages import Note, Phrase, Plural, Problem, Series
from ledger.services.admin.checks import Checks
from ledger.services.state import LedgerState
from ledger.store.connection import is_writing
from ledger.store.database import Connection, Database, Unusable
from ledger.store.keeping import copying
from ledger.store.ratings import lists

_PACKS_TO_MEND = Note(
    "packs-damaged",
    Phrase(
        "A packed copy of a list is damaged, and the ledger could not be written to mend it. "
        "No rating is affected: the copy is rebuilt whenever it is needed."
    ),
)


@dataclass
class Verification:
    ok: bool
    lists: int
    games: int
    digest: str | None  # Of the last list.
    differences: list[Problem]  # The first of each kind.
    notes: list[Note] = field(default_factory=list)
    past_lists: int = 0


def verify(database: Database) -> Verification:
    """Only reads, unless all is well but for some packs. Those are then mended."""
    verification = _verify_by_reading(database)
    if _PACKS_TO_MEND not in verification.notes:
        return verification
    try:
        with database.writing() as connection:
            # From the start, as another command may have changed the ledger in between.
            mended = _recompute(connection)
            if not mended.ok:
                connection.rollback()
    except Unusable:
        return verification
    return mended


def verify_connection(connection: Connection) -> Verification:
    """In a writer's transaction this mends the packs too."""
    damage = copying.damage(connection)
    return _damaged(damage) if damage else _recompute(connection)


def _verify_by_reading(database: Database) -> Verification:
    def find_damage() -> list[Problem]:
        with database.transaction(write=False) as connection:
            return copying.damage(connection)

    # The database checks its file on another core. It is waited for only after our own read has let writers in.
    with ThreadPoolExecutor(1) as other_core:
        file_check = None
        try:
            with database.reading() as connection:
                file_check = other_core.submit(find_damage)
                verification = _recompute(connection)
        except Exception:
            # A damaged file can make anything fail, and then the damage is what to report.
            if file_check is None or not file_check.result():
                raise
    damage = file_check.result()
    return _damaged(damage) if damage else verification


def _damaged(damage: list[Problem]) -> Verification:
    return Verification(ok=False, lists=0, games=0, digest=None, differences=damage)


def _recompute(connection: Connection) -> Verification:
    state = LedgerState(connection)
    checks = Checks(state)
    differences = checks.differences()
    last = lists.published_list(connection, state.last)
    verification = Verification(
        ok=not differences,
        lists=len(state.published),
        games=checks.games_checked,
        digest=lists.shown_digest(connection, last) if last else None,
        differences=differences,
        past_lists=len(state.past_lists),
    )
    if verification.ok and checks.lists_with_bad_packs:
        note = _mended(checks.lists_with_bad_packs) if is_writing(connection) else _PACKS_TO_MEND
        verification.notes.append(note)
    return verification


def _mended(months: set[Month]) -> Note:
    phrase = Plural(
        "Rebuilt the packed copy of list {lists}, which was damaged or missing. No rating was affected.",
        "Rebuilt the packed copies of lists {lists}, which were damaged or missing. No rating was affected.",
        count=len(months),
        lists=Series(map(month_name, sorted(months)), most=10),
    )
    return Note("packs-rebuilt", phrase)
