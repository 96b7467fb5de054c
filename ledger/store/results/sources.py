"""Sources: the rows of each sheet, report or typed batch as it was last read."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np
from sqlalchemy import ColumnElement, delete, select

from ledger.array_types import Numbers, Records
from ledger.dates import Day
from ledger.errors import LedgerError
from ledger.messages import Blank, Phrase, Problem, TakeAction
from ledger.store.bulk import among, fetch_rows, insert_rows, next_number
from ledger.store.checksums import row_checksums
from ledger.store.connection import Connection
from ledger.store.schema import sources

# Stored column by column in this layout: changing it needs a migration.
SOURCE_ROW = np.dtype(
    [
        ("fingerprint", "<i8"),  # Of who played, when, in what and with what result.
        ("details", "<i8"),  # A fingerprint of the speed, the clock and the list.
        ("game", "<i8"),  # The id of the game that the row became, or 0.
        ("day", "<i4"),  # The game's date, or else its event's first day.
        ("end", "<i4"),  # A crosstable's last day; otherwise `day`.
        ("import_number", "<i4"),  # The import that last changed this record.
        ("has_left", "?"),  # The file no longer has the row, and the game was kept.
    ]
)
_COLUMNS = SOURCE_ROW.names or ()


class SourceKind(StrEnum):
    DATED = "dated"
    UNDATED = "undated"  # The user gave the date.
    TYPED = "typed"


@dataclass
class Source:
    number: int
    kind: SourceKind
    rows: Records  # SOURCE_ROW

    @cached_property
    def games(self) -> frozenset[int]:
        return frozenset(self.rows["game"].tolist())


def fingerprints(*columns: Numbers) -> Numbers:
    """One 64-bit number for each row of these columns."""
    return row_checksums(columns)


def next_source_number(connection: Connection) -> int:
    return next_number(connection, sources)


def sources_between(connection: Connection, first: Day, last: Day) -> list[Source]:
    return _read(connection, sources.c.last_day >= first, sources.c.first_day <= last)


def all_sources(connection: Connection) -> list[Source]:
    return _read(connection)


def _read(connection: Connection, *conditions: ColumnElement[bool]) -> list[Source]:
    query = select(sources.c.number, sources.c.kind, sources.c.data).where(*conditions).order_by(sources.c.number)
    return [Source(number, SourceKind(kind), _unpacked(data)) for number, kind, data in fetch_rows(connection, query)]


def save_sources(connection: Connection, changed: Sequence[Source]) -> None:
    """One with no rows left is deleted."""
    numbers = [source.number for source in changed]
    connection.execute(delete(sources).where(among(connection, sources.c.number, numbers)))
    insert_rows(connection, sources, [_as_stored(source) for source in changed if len(source.rows)])


def _as_stored(source: Source) -> tuple[int, str, Day, Day, bytes]:
    first_day = int(source.rows["day"].min())
    last_day = int(source.rows["end"].max())
    # Every column but the fingerprints repeats itself, and so takes next to no room.
    data = b"".join(source.rows[name].tobytes() for name in _COLUMNS)
    return source.number, source.kind.value, first_day, last_day, zlib.compress(data, level=1)


def _unpacked(packed: bytes) -> Records:
    try:
        data = zlib.decompress(packed)
    except zlib.error:
        phrase = Phrase("The ledger's record of an imported file is damaged")
        remedy = TakeAction(Phrase("Bring back a backup"), "restore", Blank("FILE"))
        raise LedgerError(Problem("damaged-source", phrase, remedies=[remedy])) from None
    rows = np.zeros(len(data) // SOURCE_ROW.itemsize, SOURCE_ROW)
    offset = 0
    for name in _COLUMNS:
        rows[name] = np.frombuffer(data, SOURCE_ROW[name], len(rows), offset)
        offset += rows[name].nbytes
    return rows
