"""A rating list as a spreadsheet: our own layout, and Swiss-Manager's."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, BinaryIO

from rich.cells import cell_len
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from ledger.progress import track
from ledger.reports.rating_list import RatingList

_SHEET_ROWS = 1_048_575  # Excel's limit, less the header.
_STEP = 5000
# XlsxWriter takes a string of this shape for markup of its own.
_RICH_TEXT = re.compile(r"<r>.*</r>", re.DOTALL)


def _write(stream: BinaryIO, title: str, columns: Mapping[str, Sequence[Any]]) -> None:
    """Text is written as text, so that `=1+1` and `007` stay as they are."""
    book = Workbook(stream, {"constant_memory": True})
    bold, text = book.add_format({"bold": True, "bottom": 1}), book.add_format({"num_format": "@"})
    count = len(next(iter(columns.values())))
    for first in range(0, max(count, 1), _SHEET_ROWS):
        sheet = book.add_worksheet(title + f" ({first // _SHEET_ROWS + 1})" * bool(first))
        last = min(first + _SHEET_ROWS, count)
        for at, (name, values) in enumerate(columns.items()):
            sheet.set_column(
                at, at, min(max(cell_len(str(each or "")) for each in [name + " ", *values[:2000]]) + 2, 45)
            )
            sheet.write_string(0, at, name, bold)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, last - first, len(columns) - 1)
        sheet.set_paper(9)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.repeat_rows(0)
        for start in track(range(first, last, _STEP), "Writing the spreadsheet"):
            rows = zip(*(values[start : min(start + _STEP, last)] for values in columns.values()), strict=True)
            for number, row in enumerate(rows, start - first + 1):
                for at, value in enumerate(row):
                    if type(value) is int:
                        sheet.write_number(number, at, value)
                    elif value and _RICH_TEXT.fullmatch(value):
                        sheet.write_rich_string(number, at, value[0], value[1], value[2:])
                    elif value:
                        sheet.write_string(number, at, value, text)
    try:
        book.close()
    except FileCreateError as error:
        raise error.args[0] from None


def write_xlsx(listing: RatingList, stream: BinaryIO) -> None:
    flags = {name: ["yes" * each for each in listing.columns[name]] for name in ("inactive", "provisional")}
    _write(stream, f"{listing.speed} {listing.month}", listing.columns | flags)


def write_swiss_manager(listing: RatingList, stream: BinaryIO) -> None:
    columns, blank = listing.columns, [None] * len(listing)
    layout = {
        "ID_No": columns["id"],
        "Name": columns["name"],
        "Sex": ["f" * (sex == "F") for sex in columns["sex"]],
        "Fed": columns["federation"],
        "Clubnumber": blank,
        "ClubName": columns["club"],
        "Birthday": [year and f"00.00.{year}" for year in columns.get("birth_year", blank)],
        "Rtg_Nat": columns["rating"],
        "Fide_No": columns["fide_id"],
        "Rtg_Int": blank,
        "Title": columns["title"],
        "K": columns["k"],
    }
    _write(stream, f"{listing.speed} {listing.month}", layout)
