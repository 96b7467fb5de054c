"""Published lists: their entries as rows, packed copies for speed, and what revisions superseded."""

import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from sqlalchemy import Table, bindparam, delete, func, insert, select, update

from ledger.dates import Month, month_name
from ledger.records import Array
from ledger.rules.arrays import distinct, joined
from ledger.rules.history import ENTRY, SPEEDS, History
from ledger.rules.pools import GROUP
from ledger.store.bulk import among, fetch_array, fetch_pieces, fetch_rows, insert_array
from ledger.store.checksums import entry_seals
from ledger.store.database import CannotOpen, Connection
from ledger.store.players import highest_number
from ledger.store.schema import entries, lists, packs, revisions, superseded

CHANGES, POOLS, CHECKPOINT = "changes", "pools", "checkpoint"
NO_ENTRY = -1  # As `games` of a superseded entry.
SUPERSEDED = np.dtype([*ENTRY.descr, ("revision", "<i4")])


class Published(NamedTuple):
    month: Month
    published: int
    digest: str
    original_digest: str
    original_inactive_lists: int
    original_provisional_games: int


def published_months(connection: Connection) -> range:
    first, last = connection.execute(select(func.min(lists.c.month), func.max(lists.c.month))).one()
    return range(first, last + 1) if first else range(0)


def published_list(connection: Connection, month: Month) -> Published | None:
    row = connection.execute(select(lists).where(lists.c.month == month)).first()
    return Published(*row) if row else None


def save_list(connection: Connection, published: Published) -> None:
    if not connection.execute(
        update(lists).where(lists.c.month == published.month).values(published._asdict())
    ).rowcount:
        connection.execute(insert(lists).values(published._asdict()))


def _pieces(connection: Connection, kind: str, month: Month) -> Iterator[Array]:
    """A database does not notice a changed byte in a pack, and a wrong rating would follow from it."""
    wanted, dtype = (packs.c.kind == kind, packs.c.list == month), GROUP if kind == POOLS else ENTRY
    due = connection.scalar(select(packs.c.checksum).where(*wanted))
    found = 0
    for piece in fetch_pieces(connection, packs.c.data, dtype.itemsize * 16384, *wanted) if due is not None else ():
        found = zlib.crc32(piece, found)
        yield np.frombuffer(piece, dtype, len(piece) // dtype.itemsize)
    if found != (due or 0):
        raise CannotOpen(f"The packed copy of list {month_name(month)} is damaged", "Use `elobook restore FILE`")


def read_pack(connection: Connection, kind: str, month: Month) -> Array:
    return joined([*_pieces(connection, kind, month)], GROUP if kind == POOLS else ENTRY)


def write_pack(connection: Connection, kind: str, month: Month, records: Array) -> None:
    connection.execute(delete(packs).where(packs.c.kind == kind, packs.c.list == month))
    if len(records):
        data = records.tobytes()
        connection.execute(insert(packs).values(kind=kind, list=month, checksum=zlib.crc32(data), data=data))


def pack_sizes(connection: Connection, kind: str) -> dict[Month, int]:
    """In bytes, by month."""
    query = select(packs.c.list, func.length(packs.c.data)).where(packs.c.kind == kind).order_by(packs.c.list)
    return dict(fetch_rows(connection, query))


def is_checkpoint_due(connection: Connection, month: Month, cards: int) -> bool:
    """After a year or more, once the changes to be read on top of the last whole copy outweigh a new one."""
    sizes = pack_sizes(connection, CHANGES)
    last = max([min(sizes, default=month), *pack_sizes(connection, CHECKPOINT)])
    return month - last >= 12 and sum(size for each, size in sizes.items() if each > last) >= cards * ENTRY.itemsize


def load_history(connection: Connection, since: Month, through: Month) -> History:
    """Everyone's entries, exact for the lists from `since` to `through`."""
    checkpoints = pack_sizes(connection, CHECKPOINT)
    base = max((month for month in checkpoints if month <= min(since, through)), default=0)
    changes = {month: size for month, size in pack_sizes(connection, CHANGES).items() if base < month <= through}
    # Room that is never written costs no memory.
    room = (checkpoints.get(base, 0) + sum(changes.values())) // ENTRY.itemsize + 1_000_000
    history = History(highest_number(connection), room)
    for kind, month in [(CHECKPOINT, base)] * bool(base) + [(CHANGES, month) for month in changes]:
        pieces = _pieces(connection, kind, month)
        try:
            for piece in pieces:
                history.add(piece)
        finally:
            list(pieces)  # If damage made that fail, this reaches the checksum and says so.
    return history


def load_pools(connection: Connection, first: Month, last: Month) -> Array:
    months = [month for month in pack_sizes(connection, POOLS) if first <= month <= last]
    return joined([read_pack(connection, POOLS, month) for month in months], GROUP)


def _read(connection: Connection, table: Table, months: Iterable[Month], players: Iterable[int] | None) -> Array:
    dtype = ENTRY if table is entries else SUPERSEDED
    wanted = [among(connection, table.c.list, months)]
    if players is not None:
        wanted.append(among(connection, table.c.player, players))
    found = fetch_array(connection, table, dtype, dtype.names or (), *wanted)
    return found.take(np.argsort(found["list"].astype(np.int64) << 32 | found["card"], kind="stable"))


def read_entries(connection: Connection, months: Iterable[Month], players: Iterable[int] | None = None) -> Array:
    """By list, then card."""
    return _read(connection, entries, months, players)


def read_superseded(connection: Connection, months: Iterable[Month], players: Iterable[int] | None = None) -> Array:
    return _read(connection, superseded, months, players)


def _insert(connection: Connection, table: Table, records: Array, **extra: Array) -> None:
    player, speed = np.divmod(records["card"], SPEEDS)
    columns = {name: records[name] for name in ENTRY.names or ()}
    insert_array(connection, table, {"player": player, "speed": speed, **columns, **extra})


def differing_cards(old: Array, new: Array) -> Array:
    """Of two versions of a list's entries, each by card."""
    if np.array_equal(old["card"], new["card"]):
        cards: Array = old["card"][old != new]
        return cards
    shared, in_old, in_new = np.intersect1d(old["card"], new["card"], assume_unique=True, return_indices=True)
    lone = np.setxor1d(old["card"], new["card"], assume_unique=True)
    return distinct(np.append(lone, shared[old.take(in_old) != new.take(in_new)]))


def write_entries(connection: Connection, month: Month, new: Array) -> None:
    _insert(connection, entries, new)
    write_pack(connection, CHANGES, month, new)


def replace_entries(connection: Connection, month: Month, old: Array, new: Array, cards: Array) -> None:
    """Rewrites these cards of a list."""
    gone = old["card"][np.isin(old["card"], cards)].tolist()
    if gone:
        keys = entries.c.list == month, entries.c.player == bindparam("whose"), entries.c.speed == bindparam("which")
        connection.execute(delete(entries).where(*keys), [{"whose": at // SPEEDS, "which": at % SPEEDS} for at in gone])
    _insert(connection, entries, new.compress(np.isin(new["card"], cards)))
    write_pack(connection, CHANGES, month, new)


def supersede(connection: Connection, revision: int, month: Month, old: Array, cards: Array) -> None:
    """Keeps these cards' old entries, or the fact that they had none, and notes that the list was revised."""
    kept = np.zeros(len(cards), ENTRY)
    kept["card"], kept["list"], kept["games"] = cards, month, NO_ENTRY
    kept[np.isin(cards, old["card"])] = old[np.isin(old["card"], cards)]
    _insert(connection, superseded, kept, revision=np.full(len(kept), revision))
    connection.execute(insert(revisions).values(revision=revision, list=month, seal=int(entry_seals(kept).sum())))


def list_revisions(connection: Connection, month: Month | None = None) -> list[tuple[int, Month, int]]:
    """Revision, list and seal."""
    query = select(revisions).order_by(revisions.c.revision, revisions.c.list)
    return fetch_rows(connection, query if month is None else query.where(revisions.c.list == month))


def as_entries(replaced: Array) -> Array:
    found: Array = replaced[list(ENTRY.names or ())].astype(ENTRY)
    return found


def entries_before(current: Array, replaced: Array, revision: int) -> Array:
    """The entries as they stood just before that line of the log."""
    later = replaced[replaced["revision"] >= revision]
    later = later[np.argsort(later["revision"], kind="stable")]
    keys, earliest = np.unique(later["list"].astype(np.int64) << 32 | later["card"], return_index=True)
    restored = as_entries(later[earliest])
    untouched = current[~np.isin(current["list"].astype(np.int64) << 32 | current["card"], keys)]
    return joined([untouched, restored[restored["games"] != NO_ENTRY]], ENTRY)


def clear_entries(connection: Connection, month: Month) -> None:
    connection.execute(delete(entries).where(entries.c.list == month))


def has_ratings(connection: Connection, month: Month) -> bool:
    return bool(load_history(connection, month, month).whole(month)["rating"].any())
