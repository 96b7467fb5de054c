"""Any table as an Excel workbook that is ready to filter and to print."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import chain, islice
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from rich.cells import cell_len
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.utility import xl_range
from xlsxwriter.worksheet import Worksheet

from ledger.language import speaking
from ledger.messages import Phrase
from ledger.progress import announce
from ledger.writers.parts import in_parts
from ledger.writers.text_table import one_line

SHEET_ROWS = 1_048_575  # Excel's limit, less the header.
_ROWS_MEASURED = 2000  # For a column's width.
_WIDEST = 45.0
_A4 = 9

Columns = dict[str, Sequence[Any]]


def write_sheets(stream: BinaryIO, title: str, columns: Columns, notes: Sequence[Phrase] = ()) -> None:
    """Text is written as text, so that `=1+1` and `007` stay as they are, even when the cell is edited."""
    count = len(next(iter(columns.values())))
    rows = chain.from_iterable(zip(*part, strict=True) for part in in_parts(columns.values()))
    packed = BytesIO()
    with TemporaryDirectory(prefix="elobook-sheet-", ignore_cleanup_errors=True) as scratch:
        workbook = Workbook(packed, {"constant_memory": True, "tmpdir": scratch})
        for number, first in enumerate(range(0, max(count, 1), SHEET_ROWS), 1):
            length = min(SHEET_ROWS, count - first)
            sheet = workbook.add_worksheet(f"{title} ({number})" if number > 1 else title)
            _lay_out(workbook, sheet, columns, length)
            _fill(sheet, rows, length)
        _add_notes(workbook, notes)
        announce(Phrase("Packing the spreadsheet"))
        try:
            workbook.close()
        except FileCreateError as error:
            raise error.args[0] from None  # The system's own error, such as a full disk.
    stream.write(packed.getbuffer())


def _lay_out(workbook: Workbook, sheet: Worksheet, columns: Columns, length: int) -> None:
    as_text = workbook.add_format({"num_format": "@"})
    centred = workbook.add_format({"align": "center"})
    heading = workbook.add_format({"bold": True, "bottom": 1, "align": "center"})
    text_ranges = []
    for position, (name, values) in enumerate(columns.items()):
        is_text = bool(values) and isinstance(values[0], str)
        sheet.set_column(position, position, _width(name, values), as_text if is_text else centred)
        sheet.write_string(0, position, name, heading)
        if is_text:
            text_ranges.append(xl_range(1, position, length, position))
    if text_ranges:
        sheet.ignore_errors({"number_stored_as_text": " ".join(text_ranges)})
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, length, len(columns) - 1)
    sheet.set_paper(_A4)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    sheet.repeat_rows(0)
    sheet.set_footer("&L&A&R&P / &N")


def _width(name: str, values: Sequence[Any]) -> float:
    widest = max((cell_len(str(value or "")) for value in values[:_ROWS_MEASURED]), default=0)
    with_filter_button = cell_len(name) + 4
    return min(max(widest + 2, with_filter_button), _WIDEST)


def _fill(sheet: Worksheet, rows: Iterator[tuple[Any, ...]], length: int) -> None:
    """Takes that many of the rows. `Worksheet.write` is not used, as it would take some texts for formulas or links."""
    for row, values in enumerate(islice(rows, length), 1):
        for column, value in enumerate(values):
            if value is None or value == "":
                continue
            if isinstance(value, str):
                sheet.write_string(row, column, one_line(value))
            else:
                sheet.write_number(row, column, value)


def _add_notes(workbook: Workbook, notes: Sequence[Phrase]) -> None:
    """They have a sheet of their own, so that the list stays a plain table."""
    if not notes:
        return
    sheet = workbook.add_worksheet("Notes")
    with speaking("en"):  # An exported file is the same whoever writes it.
        for row, text in enumerate(["Notes", *map(str, notes)]):
            sheet.write_string(row, 0, text)
