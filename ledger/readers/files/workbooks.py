"""The sheets of xlsx, xls and ods files, with each cell as the text that a CSV file would hold."""

import datetime
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, PasswordError

from ledger.readers.context import Context, UnreadableFile
from ledger.readers.files.archives import DAMAGED, holds_workbook, unpacked
from ledger.readers.files.sheets import Row, Sheet
from ledger.readers.formats import ZIP
from ledger.readers.limits import ENTITIES, LARGEST_WORKBOOK, MOST_CELLS, MOST_COLUMNS, MOST_ROWS, TOO_MANY_ROWS

_FILLED_CELL = re.compile(rb'c [^<>]*?\br="([A-Z]{1,3})([0-9]{1,9})"[^<>]*+(?<!/)>(?!</)')
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?![\w-])([^<>]*+)>")
_REPEATS = re.compile(rb"-repeated=[\"']([0-9]{1,12})")
_TOO_WIDE = (
    f"a sheet has more than {MOST_COLUMNS:,} columns or spans more than {MOST_CELLS:,} cells, which is the limit: "
    "delete what stands far to the right of the table or below it"
)


def read_sheets(data: bytes, context: Context) -> Iterator[Sheet]:
    context.reading.format = _checked_format(data)
    has_merges = context.reading.format != "ods"
    with _calamine():
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    rows = 0
    for name in book.sheet_names:
        with _calamine():
            sheet = book.get_sheet_by_name(name, load_merged_cells=has_merges)
            merged = sheet.merged_cell_ranges if has_merges else []
        if sheet.end:
            rows += sheet.height
            _check_size(sheet.end[0] + 1, sheet.end[1] + 1)
            if rows > MOST_ROWS:
                raise UnreadableFile(TOO_MANY_ROWS)
            yield Sheet(context.on_sheet(name), _rows(sheet), merged)


@contextmanager
def _calamine() -> Iterator[None]:
    try:
        yield
    except PasswordError:
        raise UnreadableFile("the workbook has a password: save it without one") from None
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # A panic in its Rust code is no Exception.
        raise UnreadableFile(f"this is not a workbook, or {DAMAGED}") from None


def _checked_format(data: bytes) -> str:
    if not data.startswith(ZIP):
        return "xls"
    with unpacked(io.BytesIO(data), LARGEST_WORKBOOK) as archive:
        if not holds_workbook(archive):
            raise UnreadableFile(
                "this is a zip file or a document, not a workbook: unpack it, and name the files in it"
            )
        for member in archive.infolist():
            pieces = _pieces(archive, member)
            if member.filename == "content.xml":
                _check_repeats(pieces)
            else:
                _check_extent(pieces)
        return "ods" if "content.xml" in archive.namelist() else "xlsx"


def _pieces(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    """Cut between tags. Calamine would read past the size that a member declares, so each is read through here."""
    rest = b""
    with archive.open(member) as stream:
        while chunk := stream.read(1_000_000):
            piece, bracket, tail = (rest + chunk).rpartition(b"<")
            rest = bracket + tail[:1000]
            if b"<!ENTITY" in piece:
                raise UnreadableFile(ENTITIES)
            yield piece + rest[:2]


def _check_extent(pieces: Iterator[bytes]) -> None:
    """Calamine sets aside the whole rectangle, so one stray cell in the far corner would take all the memory."""
    height, width = 0, 0
    for piece in pieces:
        if cells := _FILLED_CELL.findall(piece):
            columns, rows = zip(*cells, strict=True)
            last = max(set(columns), key=lambda letters: (len(letters), letters))
            width = max(width, sum((letter - 64) * 26**at for at, letter in enumerate(reversed(last))))
            height = max(height, *map(int, set(rows)))
            _check_size(height, width)


def _check_repeats(pieces: Iterator[bytes]) -> None:
    """The same for ods, where a row or a cell says how often it is repeated."""
    row = column = width = 0
    for piece in pieces:
        for kind, attributes in _ODS_TAG.findall(piece):
            times = int(found[1]) if b"-repeated" in attributes and (found := _REPEATS.search(attributes)) else 1
            if kind == b"table":
                row = width = 0
            elif kind == b"table-row":
                row, column = row + times, 0
            else:
                column += times
                if b"value" in attributes:
                    _check_size(row, width := max(width, column))


def _check_size(height: int, width: int) -> None:
    if width > MOST_COLUMNS or height * width > MOST_CELLS:
        raise UnreadableFile(_TOO_WIDE)


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    with _calamine():
        # An error cell would otherwise be empty, and an empty result is a game not yet played.
        rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for line, row in enumerate(cast(list[list[Any]], rows), 1):
        cells = [cell if type(cell) is str else _text(cell) for cell in row]
        if "".join(cells).strip():
            yield line, cells


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime.datetime):
        return cell.date().isoformat()
    return cell.value if isinstance(cell, CellError) else str(cell)
