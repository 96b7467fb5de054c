"""The sheets of xlsx, xls and ods files, with each cell as the text that a CSV file would hold."""

import datetime
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, PasswordError

from ledger.messages import Phrase, Problem, Verbatim
from ledger.readers.context import Context, UnreadableFile
from ledger.readers.files.archives import holds_workbook, unpacked
from ledger.readers.files.kinds import ZIP
from ledger.readers.files.sheets import Row, Sheet
from ledger.readers.limits import ENTITIES, LARGEST_WORKBOOK, MOST_CELLS, MOST_COLUMNS, MOST_ROWS, TOO_MANY_ROWS

_FILLED_CELL = re.compile(rb'c [^<>]*?\br="([A-Z]{1,3})([0-9]{1,9})"[^<>]*+(?<!/)>(?!</)')
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?![\w-])([^<>]*+)>")
_REPEATS = re.compile(rb"-repeated=[\"']([0-9]{1,12})")


def read_sheets(data: bytes, context: Context) -> Iterator[Sheet]:
    format = _checked_format(data)
    context.reading.format = Verbatim(format)
    has_merges = format != "ods"
    with _calamine_errors():
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    row_count = 0
    for name in book.sheet_names:
        with _calamine_errors():
            sheet = book.get_sheet_by_name(name, load_merged_cells=has_merges)
            merged = sheet.merged_cell_ranges if has_merges else []
        if sheet.end:
            last_row, last_column = sheet.end
            _check_size(last_row + 1, last_column + 1)
            row_count += sheet.height
            if row_count > MOST_ROWS:
                raise UnreadableFile(TOO_MANY_ROWS)
            yield Sheet(context.on_sheet(name), _rows(sheet), merged)


@contextmanager
def _calamine_errors() -> Iterator[None]:
    try:
        yield
    except PasswordError:
        phrase = Phrase("the workbook has a password: save it without one")
        raise UnreadableFile(Problem("file-has-password", phrase)) from None
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # A panic in its Rust code is no Exception.
        phrase = Phrase("this is not a workbook, or the file is damaged or cut short: save or download it again")
        raise UnreadableFile(Problem("damaged-file", phrase)) from None


def _checked_format(data: bytes) -> str:
    if not data.startswith(ZIP):
        return "xls"
    with unpacked(io.BytesIO(data), LARGEST_WORKBOOK) as archive:
        if not holds_workbook(archive):
            phrase = Phrase("this is a zip file or a document, not a workbook: unpack it, and name the files in it")
            raise UnreadableFile(Problem("not-a-workbook", phrase))
        for file in archive.infolist():
            if file.filename == "content.xml":
                _check_ods_size(_pieces(archive, file))
            else:
                _check_xlsx_size(_pieces(archive, file))
        return "ods" if "content.xml" in archive.namelist() else "xlsx"


def _pieces(archive: zipfile.ZipFile, file: zipfile.ZipInfo) -> Iterator[bytes]:
    """Cut between tags. Calamine would read past the size that a file declares, so each is read through here."""
    rest = b""
    with archive.open(file) as stream:
        while chunk := stream.read(1_000_000):
            piece, bracket, tail = (rest + chunk).rpartition(b"<")
            rest = bracket + tail[:1000]
            if b"<!ENTITY" in piece:
                raise UnreadableFile(ENTITIES)
            yield piece + rest[:2]


def _check_xlsx_size(pieces: Iterator[bytes]) -> None:
    """Calamine sets aside the whole rectangle, so one stray cell in the far corner would take all the memory."""
    height = 0
    width = 0
    for piece in pieces:
        if cells := _FILLED_CELL.findall(piece):
            columns, rows = zip(*cells, strict=True)
            width = max(width, *map(_column_number, set(columns)))
            height = max(height, *map(int, set(rows)))
            _check_size(height, width)


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + letter - ord("A") + 1
    return number


def _check_ods_size(pieces: Iterator[bytes]) -> None:
    """The same for ods, where a row or a cell says how often it is repeated."""
    row = column = width = 0
    for piece in pieces:
        for kind, attributes in _ODS_TAG.findall(piece):
            repeats = _REPEATS.search(attributes) if b"-repeated" in attributes else None
            times = int(repeats[1]) if repeats else 1
            if kind == b"table":
                row = width = 0
            elif kind == b"table-row":
                row += times
                column = 0
            else:
                column += times
                if b"value" in attributes:
                    width = max(width, column)
                    _check_size(row, width)


def _check_size(height: int, width: int) -> None:
    if width > MOST_COLUMNS or height * width > MOST_CELLS:
        phrase = Phrase(
            "a sheet has more than {columns:,} columns or spans more than {cells:,} cells, which is the limit: "
            "delete what stands far to the right of the table or below it",
            columns=MOST_COLUMNS,
            cells=MOST_CELLS,
        )
        raise UnreadableFile(Problem("sheet-too-large", phrase))


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    with _calamine_errors():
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
