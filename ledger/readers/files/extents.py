"""How far a workbook's sheets reach, found without loading them.

Calamine sets aside a sheet's whole rectangle, so one stray cell in the far corner would take all the memory.
It does not trust the size that a sheet declares, and neither does this.
"""

import re
import struct
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import IO, NamedTuple

from ledger.messages import Phrase, Problem
from ledger.readers.context import UnreadableFile, column_letters
from ledger.readers.limits import MOST_CELLS, MOST_COLUMNS, SPAN_PER_FILLED_CELL, SPARE_CELLS

_XLSX_FILLED_CELL = re.compile(rb'c [^<>]*?\br="([A-Z]{1,3})([0-9]{1,9})"[^<>]*+(?<!/)>(?!</)')
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?![\w-])([^<>]*+)>")
_ODS_REPEATS = re.compile(rb"-repeated=[\"']([0-9]{1,12})")

# Record types, from [MS-XLS] 2.3 and [MS-XLSB] 2.3.
_XLS_PART = 0x809
_XLS_WORKSHEET = b"\x10\0"
_XLS_PASSWORD = 0x2F
_XLS_RUN_OF_NUMBERS = 0xBD
_XLS_FILLED_CELLS = frozenset((0x06, 0xD6, 0xFD, 0x203, 0x204, 0x205, 0x27E))
_XLSB_ROW = 0
_XLSB_FILLED_CELLS = range(2, 12)


class Cell(NamedTuple):
    """Counted from 1."""

    row: int
    column: int


_NO_CELL = Cell(0, 0)


@dataclass
class Extent:
    """The cells of one sheet that hold something."""

    sheet: int  # Counted from 1.
    filled: int = 0
    lowest: Cell = _NO_CELL
    rightmost: Cell = _NO_CELL

    def add(self, row: int, column: int) -> None:
        self.filled += 1
        if row >= self.lowest.row:
            self.lowest = Cell(row, column)
        if column >= self.rightmost.column:
            self.rightmost = Cell(row, column)

    @property
    def span(self) -> int:
        """The cells from A1 to its last row and column."""
        return self.lowest.row * self.rightmost.column


def check_extents(extents: list[Extent]) -> None:
    """The sheets count together, since those of xls and ods files are all loaded at once."""
    for extent in extents:
        if extent.rightmost.column > MOST_COLUMNS:
            raise UnreadableFile(_stray_cell(extent, extent.rightmost))
    span = sum(extent.span for extent in extents)
    filled = sum(extent.filled for extent in extents)
    if span > SPARE_CELLS + SPAN_PER_FILLED_CELL * filled:
        emptiest = max(extents, key=lambda extent: extent.span - SPAN_PER_FILLED_CELL * extent.filled)
        has_empty_rows = emptiest.lowest.row > emptiest.filled
        raise UnreadableFile(_stray_cell(emptiest, emptiest.lowest if has_empty_rows else emptiest.rightmost))
    if span > MOST_CELLS:
        phrase = Phrase("the workbook has more than {most:,} cells, which is the limit: split it", most=MOST_CELLS)
        raise UnreadableFile(Problem("sheet-too-large", phrase))


def _stray_cell(extent: Extent, cell: Cell) -> Problem:
    phrase = Phrase(
        "sheet {sheet} reaches to cell {cell}, which is too far to be read: "
        "delete what stands far to the right of the table or below it",
        sheet=extent.sheet,
        cell=f"{column_letters(cell.column - 1)}{cell.row}",
    )
    return Problem("sheet-too-large", phrase)


def xlsx_extent(sheet: int, pieces: Iterable[bytes]) -> Extent:
    extent = Extent(sheet)
    for piece in pieces:
        if cells := _XLSX_FILLED_CELL.findall(piece):
            # There may be millions, so only a piece's outermost two are placed.
            rows_by_column = dict(cells)
            last_column = max(rows_by_column, key=_column_number)
            extent.add(int(rows_by_column[last_column]), _column_number(last_column))
            columns_by_row = {row: column for column, row in cells}
            last_row = max(columns_by_row, key=int)
            extent.add(int(last_row), _column_number(columns_by_row[last_row]))
            extent.filled += len(cells) - 2
    return extent


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + letter - ord("A") + 1
    return number


def ods_extents(pieces: Iterable[bytes]) -> list[Extent]:
    """A row or a cell says how often it is repeated. A repeated cell counts as one that is filled."""
    extents = [Extent(0)]
    row = 0
    column = 0
    for piece in pieces:
        for kind, attributes in _ODS_TAG.findall(piece):
            repeats = _ODS_REPEATS.search(attributes) if b"-repeated" in attributes else None
            times = int(repeats[1]) if repeats else 1
            if kind == b"table":
                extents.append(Extent(len(extents)))
                row = 0
            elif kind == b"table-row":
                row += times
                column = 0
            else:
                column += times
                if b"value" in attributes:
                    extents[-1].add(row, column)
    return extents


def xls_extents(records: bytes) -> list[Extent]:
    """Raises struct.error if a record is cut short."""
    extents = [Extent(0)]
    start = 0
    while start + 4 <= len(records):
        kind, size = struct.unpack_from("<HH", records, start)
        record = records[start + 4 : start + 4 + size]
        start += 4 + size
        if kind == _XLS_PASSWORD:
            return []
        if kind == _XLS_PART and record[2:4] == _XLS_WORKSHEET:
            extents.append(Extent(len(extents)))
        elif kind in _XLS_FILLED_CELLS or kind == _XLS_RUN_OF_NUMBERS:
            row, column = struct.unpack_from("<HH", record)
            count = size // 6 - 1 if kind == _XLS_RUN_OF_NUMBERS else 1
            for step in range(count):
                extents[-1].add(row + 1, column + step + 1)
    return extents


def xlsb_extent(sheet: int, stream: IO[bytes]) -> Extent:
    extent = Extent(sheet)
    row = 0
    for kind, record in _xlsb_records(stream):
        if kind == _XLSB_ROW:
            row = int.from_bytes(record[:4], "little")
        elif kind in _XLSB_FILLED_CELLS:
            column = int.from_bytes(record[:4], "little")
            extent.add(row + 1, column + 1)
    return extent


def _xlsb_records(stream: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    while (kind := _xlsb_number(stream)) is not None:
        yield kind, stream.read(_xlsb_number(stream) or 0)


def _xlsb_number(stream: IO[bytes]) -> int | None:
    """Seven bits a byte, while the eighth says that more follow. None at the end of the stream."""
    number = 0
    for shift in (0, 7, 14, 21):
        byte = stream.read(1)
        if not byte:
            return None
        number |= (byte[0] & 0x7F) << shift
        if byte[0] < 0x80:
            break
    return number
