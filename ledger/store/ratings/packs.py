"""Packs: a list's arrays stored whole, which load a hundred times faster than rows.

They follow from the other tables, so services/lists makes a damaged one again. Every list has a pack of its changes
and, but for the opening list, one of its pools, even if these are empty. So a pack that is absent counts as damaged,
though it may be one of the empty ones that format 0001 left out.
"""

import zlib
from collections.abc import Iterator
from enum import StrEnum

import numpy as np
from sqlalchemy import delete, func, insert, select

from ledger.array_types import Records
from ledger.dates import Month
from ledger.rules.arrays import joined
from ledger.rules.given import PEAK
from ledger.rules.history import ENTRY, History
from ledger.rules.pools import GROUP
from ledger.store.bulk import fetch_pieces, fetch_rows
from ledger.store.connection import Connection
from ledger.store.people.players import highest_number
from ledger.store.schema import packs

_RECORDS_IN_A_PIECE = 16384
_MONTHS_BETWEEN_CHECKPOINTS = 12  # At least.
_SPARE_ROOM = 1_000_000  # Entries, for lists that are added to a history. Room that is never written costs no memory.


class Pack(StrEnum):
    CHANGES = "changes"  # The list's own entries.
    POOLS = "pools"  # What the list adds towards first ratings.
    CHECKPOINT = "checkpoint"  # Every entry in force on the list. Only some lists have one.
    PAST_PEAKS = "past peaks"  # Each card's best on the past lists. The first published list has it.

    @property
    def layout(self) -> np.dtype[np.void]:
        return {Pack.POOLS: GROUP, Pack.PAST_PEAKS: PEAK}.get(self, ENTRY)


class _Damaged(Exception):
    """A pack is missing, or does not fit its checksum."""


def _pieces(connection: Connection, kind: Pack, month: Month) -> Iterator[Records]:
    """Raises _Damaged after the last piece. A database would not notice a changed byte, and a rating would be wrong."""
    wanted = (packs.c.kind == kind.value, packs.c.list == month)
    stored_checksum = connection.scalar(select(packs.c.checksum).where(*wanted))
    if stored_checksum is None:
        raise _Damaged
    layout = kind.layout
    checksum = 0
    for piece in fetch_pieces(connection, packs.c.data, layout.itemsize * _RECORDS_IN_A_PIECE, *wanted):
        checksum = zlib.crc32(piece, checksum)
        yield np.frombuffer(piece, layout, len(piece) // layout.itemsize)
    if checksum != stored_checksum:
        raise _Damaged


def read_pack(connection: Connection, kind: Pack, month: Month) -> Records | None:
    """None if it is missing or damaged."""
    try:
        return joined(list(_pieces(connection, kind, month)), kind.layout)
    except _Damaged:
        return None


def holds(connection: Connection, kind: Pack, month: Month, records: Records) -> bool:
    """Whether the pack is sound, and is just these records."""
    stored = read_pack(connection, kind, month)
    return stored is not None and stored.tobytes() == records.tobytes()


def write_pack(connection: Connection, kind: Pack, month: Month, records: Records) -> None:
    data = records.tobytes()
    connection.execute(delete(packs).where(packs.c.kind == kind.value, packs.c.list == month))
    connection.execute(insert(packs).values(kind=kind.value, list=month, checksum=zlib.crc32(data), data=data))


def drop_packs(connection: Connection, kind: Pack) -> None:
    connection.execute(delete(packs).where(packs.c.kind == kind.value))


def pack_sizes(connection: Connection, kind: Pack) -> dict[Month, int]:
    """In bytes, by month."""
    query = select(packs.c.list, func.length(packs.c.data)).where(packs.c.kind == kind.value)
    return dict(fetch_rows(connection, query.order_by(packs.c.list)))


def needs_checkpoint(connection: Connection, month: Month, cards: int) -> bool:
    """Whether a list of so many cards has a checkpoint, or should have one.

    One is due after a year or more, once the changes to be read on top of the last one outweigh a new one.
    """
    checkpoint = latest_checkpoint(connection, month)
    if checkpoint == month:
        return True
    changes = {changed: size for changed, size in pack_sizes(connection, Pack.CHANGES).items() if size}
    last = max(checkpoint, min(changes, default=month))
    bytes_on_top = sum(size for changed, size in changes.items() if last < changed <= month)
    return month - last >= _MONTHS_BETWEEN_CHECKPOINTS and bytes_on_top >= cards * ENTRY.itemsize


def latest_checkpoint(connection: Connection, through: Month) -> Month:
    """0 if there is none."""
    query = select(func.max(packs.c.list)).where(packs.c.kind == Pack.CHECKPOINT.value, packs.c.list <= through)
    return connection.scalar(query) or 0


def unpack_history(connection: Connection, checkpoint: Month, months: range) -> History | None:
    """The checkpoint, unless that is 0, and these lists' changes on top. None if a pack is missing or damaged."""
    needed = [(Pack.CHANGES, month) for month in months]
    sizes = pack_sizes(connection, Pack.CHANGES)
    size = sum(sizes.get(month, 0) for month in months)
    if checkpoint:
        needed.insert(0, (Pack.CHECKPOINT, checkpoint))
        size += pack_sizes(connection, Pack.CHECKPOINT)[checkpoint]

    history = History(highest_number(connection), size // ENTRY.itemsize + _SPARE_ROOM)
    try:
        for kind, month in needed:
            _add_pieces(history, _pieces(connection, kind, month))
    except _Damaged:
        return None
    return history


def _add_pieces(history: History, pieces: Iterator[Records]) -> None:
    try:
        for piece in pieces:
            history.add(piece)
    finally:
        list(pieces)  # If damage made that fail, this reaches the checksum and says so.
