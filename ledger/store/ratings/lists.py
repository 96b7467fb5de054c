"""Published lists: their entries as rows, and what revisions superseded."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from sqlalchemy import Table, bindparam, delete, func, insert, select, update

from ledger.array_types import Cards, Entries, Numbers, Records
from ledger.dates import Month
from ledger.rules.arrays import distinct, joined, pair_keys
from ledger.rules.history import ENTRY, SPEEDS
from ledger.store.bulk import among, fetch_array, fetch_rows, insert_array
from ledger.store.checksums import entry_seals
from ledger.store.connection import Connection
from ledger.store.ratings.packs import Pack, write_pack
from ledger.store.schema import entries, lists, revisions, superseded

NO_ENTRY = -1  # As `games` of a superseded entry: the card had none.
SUPERSEDED = np.dtype([*ENTRY.descr, ("revision", "<i4")])
SupersededEntries = Records
_ENTRY_FIELDS = list(ENTRY.names or ())


class Published(NamedTuple):
    month: Month
    published: int  # Its line in the log.
    digest: str
    original_digest: str
    original_inactive_lists: int
    original_provisional_games: int


class ListRevision(NamedTuple):
    revision: int  # Its line in the log.
    month: Month
    seal: int  # A checksum of what it superseded on that list.
    unseen: bool  # It altered only bookkeeping, so the list does not count as revised.


def published_months(connection: Connection) -> range:
    first, last = connection.execute(select(func.min(lists.c.month), func.max(lists.c.month))).one()
    return range(first, last + 1) if first else range(0)


def published_list(connection: Connection, month: Month) -> Published | None:
    row = connection.execute(select(lists).where(lists.c.month == month)).first()
    return Published(*row) if row else None


def save_list(connection: Connection, published: Published) -> None:
    values = published._asdict()
    updated = connection.execute(update(lists).where(lists.c.month == published.month).values(values))
    if not updated.rowcount:
        connection.execute(insert(lists).values(values))


def _keys(records: Records) -> Numbers:
    """A number for each entry, which sorts them by list and then by card."""
    return pair_keys(records["list"], records["card"])


def _read(connection: Connection, table: Table, months: Iterable[Month], players: Iterable[int] | None) -> Records:
    layout = ENTRY if table is entries else SUPERSEDED
    wanted = [among(connection, table.c.list, months)]
    if players is not None:
        wanted.append(among(connection, table.c.player, players))
    records = fetch_array(connection, table, layout, layout.names or (), *wanted)
    return records.take(np.argsort(_keys(records), kind="stable"))


def read_entries(connection: Connection, months: Iterable[Month], players: Iterable[int] | None = None) -> Entries:
    """By list, then card."""
    return _read(connection, entries, months, players)


def read_superseded(
    connection: Connection, months: Iterable[Month], players: Iterable[int] | None = None
) -> SupersededEntries:
    return _read(connection, superseded, months, players)


def _insert(connection: Connection, table: Table, records: Entries, **more_columns: Numbers) -> None:
    player, speed = np.divmod(records["card"], SPEEDS)
    columns = {name: records[name] for name in _ENTRY_FIELDS}
    insert_array(connection, table, {"player": player, "speed": speed, **columns, **more_columns})


def differing_cards(old: Entries, new: Entries) -> Cards:
    """The cards on which two versions of a list's entries disagree. Each version is sorted by card."""
    if np.array_equal(old["card"], new["card"]):
        cards: Cards = old["card"][old != new]
        return cards
    shared, in_old, in_new = np.intersect1d(old["card"], new["card"], assume_unique=True, return_indices=True)
    changed = shared[old.take(in_old) != new.take(in_new)]
    in_one_only = np.setxor1d(old["card"], new["card"], assume_unique=True)
    return distinct(np.append(in_one_only, changed))


def write_entries(connection: Connection, month: Month, new: Entries) -> None:
    _insert(connection, entries, new)
    write_pack(connection, Pack.CHANGES, month, new)


def replace_entries(connection: Connection, month: Month, old: Entries, new: Entries, cards: Cards) -> None:
    """Rewrites these cards of a list."""
    gone = old["card"][np.isin(old["card"], cards)].tolist()
    if gone:
        statement = delete(entries).where(
            entries.c.list == month, entries.c.player == bindparam("whose"), entries.c.speed == bindparam("which")
        )
        connection.execute(statement, [{"whose": card // SPEEDS, "which": card % SPEEDS} for card in gone])
    _insert(connection, entries, new.compress(np.isin(new["card"], cards)))
    write_pack(connection, Pack.CHANGES, month, new)


def clear_entries(connection: Connection, month: Month) -> None:
    connection.execute(delete(entries).where(entries.c.list == month))


def supersede(connection: Connection, revision: int, month: Month, old: Entries, cards: Cards, unseen: bool) -> None:
    """Keeps these cards' old entries, or the fact that they had none, and notes the revision."""
    kept = np.zeros(len(cards), ENTRY)
    kept["card"] = cards
    kept["list"] = month
    kept["games"] = NO_ENTRY
    kept[np.isin(cards, old["card"])] = old[np.isin(old["card"], cards)]
    _insert(connection, superseded, kept, revision=np.full(len(kept), revision))
    seal = int(entry_seals(kept).sum())
    connection.execute(insert(revisions).values(revision=revision, list=month, seal=seal, unseen=unseen))


def list_revisions(connection: Connection, month: Month | None = None) -> list[ListRevision]:
    """Of one list or of all, the oldest first."""
    query = select(revisions).order_by(revisions.c.revision, revisions.c.list)
    if month is not None:
        query = query.where(revisions.c.list == month)
    return [ListRevision(*row) for row in fetch_rows(connection, query)]


def is_revised(connection: Connection, month: Month) -> bool:
    return not all(revision.unseen for revision in list_revisions(connection, month))


def shown_digest(connection: Connection, published: Published) -> str:
    """A list keeps the digest that it was printed with until it is revised."""
    return published.digest if is_revised(connection, published.month) else published.original_digest


def as_entries(replaced: SupersededEntries) -> Entries:
    without_revision: Entries = replaced[_ENTRY_FIELDS].astype(ENTRY)
    return without_revision


def entries_before(current: Entries, replaced: SupersededEntries, revision: int) -> Entries:
    """The entries as they stood just before that line of the log."""
    later = replaced[replaced["revision"] >= revision]
    later = later[np.argsort(later["revision"], kind="stable")]
    keys, earliest = np.unique(_keys(later), return_index=True)
    restored = as_entries(later[earliest])
    untouched = current[~np.isin(_keys(current), keys)]
    return joined([untouched, restored[restored["games"] != NO_ENTRY]], ENTRY)
