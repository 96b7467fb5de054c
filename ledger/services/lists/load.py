"""Published lists loaded into memory. A damaged pack is made again from the list's rows, which its digest vouches for.

A reader only uses what it has rebuilt. A writer also stores it.
"""

from ledger.array_types import Entries, Records
from ledger.dates import Month, month_name
from ledger.messages import Phrase, Problem, TakeAction
from ledger.rules.history import History
from ledger.services.state import LedgerState
from ledger.store.checksums import list_digest
from ledger.store.connection import Connection, is_writing
from ledger.store.keeping.failures import RESTORE, CannotOpen
from ledger.store.people import players
from ledger.store.ratings import lists, packs
from ledger.store.ratings.packs import Pack

VERIFY = TakeAction(Phrase("See what differs"), "verify")


def digest(state: LedgerState, month: Month, whole: Entries) -> str:
    return list_digest(month, whole, state.rulebook.on(month))


def fits_digest(state: LedgerState, month: Month, whole: Entries) -> bool:
    """Whether these are the entries in force on the published list."""
    published = lists.published_list(state.connection, month)
    return published is not None and published.digest == digest(state, month, whole)


def load_history(connection: Connection, since: Month, through: Month) -> History:
    """Everyone's entries, exact for the lists from `since` to `through`."""
    state = LedgerState(connection)
    checkpoint = packs.latest_checkpoint(connection, min(since, through))
    history = packs.unpack_history(connection, checkpoint, _lists_after(state, checkpoint, through))
    if history is None:
        return _rebuilt_history(state, checkpoint, through)
    return history


def _lists_after(state: LedgerState, checkpoint: Month, through: Month) -> range:
    return range(max(state.published.start, checkpoint + 1), min(state.last, through) + 1)


def _rebuilt_history(state: LedgerState, checkpoint: Month, through: Month) -> History:
    """Starts from the latest checkpoint that is sound, or from the first list."""
    connection = state.connection
    history = History(players.highest_number(connection))
    damaged_checkpoints = []
    while checkpoint:
        whole = packs.read_pack(connection, Pack.CHECKPOINT, checkpoint)
        if whole is not None:
            history.add(whole)
            break
        damaged_checkpoints.append(checkpoint)
        checkpoint = packs.latest_checkpoint(connection, checkpoint - 1)

    for month in _lists_after(state, checkpoint, through):
        add_published_list(state, history, month)
        if month in damaged_checkpoints:
            accept_rebuilt(state, Pack.CHECKPOINT, month, history.whole(month), history)
    return history


def add_published_list(state: LedgerState, history: History, month: Month) -> Entries:
    """Adds a list to a history that ends just before it, and returns the list's own entries."""
    entries = packs.read_pack(state.connection, Pack.CHANGES, month)
    if entries is not None:
        history.add(entries)
        return entries

    entries = lists.read_entries(state.connection, [month])
    if ((entries["card"] < 0) | (entries["card"] >= history.cards)).any():
        raise _beyond_repair(month)
    history.add(entries)
    accept_rebuilt(state, Pack.CHANGES, month, entries, history)
    return entries


def accept_rebuilt(state: LedgerState, kind: Pack, month: Month, records: Records, history: History) -> None:
    """Refuses unless the history that came with a rebuilt pack fits the list's digest. A writer stores the pack."""
    if not fits_digest(state, month, history.whole(month)):
        raise _beyond_repair(month)
    if is_writing(state.connection):
        packs.write_pack(state.connection, kind, month, records)


def _beyond_repair(month: Month) -> CannotOpen:
    phrase = Phrase("List {list} is damaged: what the ledger holds does not fit its digest", list=month_name(month))
    return CannotOpen(Problem("list-damaged", phrase, remedies=[VERIFY, RESTORE]))
