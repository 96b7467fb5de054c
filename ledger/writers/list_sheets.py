"""A rating list as a spreadsheet: our own layout, and Swiss-Manager's."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, BinaryIO

from rich.cells import cell_len
from rustpy_xlsxwriter import Format, write_worksheets

from ledger.errors import LedgerError
from ledger.progress import track
from ledger.views.rating_list import RatingList
from ledger.writers.text_table import one_lines

SHEET_ROWS = 1_048_575  # Excel's limit, less the header.
_STEP = 10_000
_A4_ACROSS = {"paper_size": 9, "landscape": True, "fit_to_pages": (1, 0), "repeat_rows": 0, "footer": "&L&A&R&P / &N"}

Columns = dict[str, list[Any]]


def _rows(columns: Columns, first: int, last: int) -> Iterator[dict[str, Any]]:
    if first == last:  # The header is taken from the first row.
        yield dict.fromkeys(columns)
    rows = islice(zip(*columns.values(), strict=True), first, last)
    for _ in track(range(first, last, _STEP), "Writing the spreadsheet"):
        yield from [dict(zip(columns, row, strict=True)) for row in islice(rows, _STEP)]


def _write(stream: BinaryIO, listing: RatingList, columns: Columns) -> None:
    """Text is written as text, so that `=1+1` and `007` stay as they are, even when the cell is edited."""
    count, title = len(listing), f"{listing.speed} {listing.month}"
    texts = [name for name, values in columns.items() if count and isinstance(values[0], str)]
    columns = columns | {name: one_lines(columns[name]) for name in texts}
    sheets = {
        title + f" ({first // SHEET_ROWS + 1})" * bool(first): _rows(columns, first, min(first + SHEET_ROWS, count))
        for first in range(0, max(count, 1), SHEET_ROWS)
    }
    widths = [
        min(max(cell_len(name) + 4, *(cell_len(str(each or "")) + 2 for each in [0, *values[:2000]])), 45.0)
        for name, values in columns.items()
    ]
    styles = [Format().set_num_format("@") if name in texts else Format().set_align("center") for name in columns]
    try:
        write_worksheets(
            list(sheets.items()),
            stream,
            freeze_panes={"general": {"row": 1}},
            column_widths=dict.fromkeys(sheets, widths),
            column_formats=dict.fromkeys(sheets, styles),
            header_format=dict.fromkeys(sheets, Format().set_bold().set_border_bottom("thin").set_align("center")),
            # No dedupe_strings: with it, the library takes a name like <r>...</r> for markup of its own.
            autofilter=dict.fromkeys(sheets, True),
            page_setup=dict.fromkeys(sheets, _A4_ACROSS),
            ignore_errors=dict.fromkeys(sheets, texts),
        )
    except BaseException as error:
        if type(error).__name__ != "PanicException":  # How the library says that its temporary file cannot grow.
            raise
        raise LedgerError(f"The spreadsheet could not be written. Is the temporary folder full? ({error})") from None


def write_xlsx(listing: RatingList, stream: BinaryIO) -> None:
    flags = {name: ["yes" * each for each in listing.columns[name]] for name in ("inactive", "provisional")}
    _write(stream, listing, listing.columns | flags)


def write_swiss_manager(listing: RatingList, stream: BinaryIO) -> None:
    columns, blank = listing.columns, [None] * len(listing)
    layout = {
        "ID_No": columns["id"],
        "Name": columns["name"],
        "Sex": ["f" * (sex == "F") for sex in columns["sex"]],
        "Fed": columns["federation"],
        "Clubnumber": blank,
        "ClubName": columns["club"],
        "Birthday": [f"00.00.{year}" if year else "" for year in columns.get("birth_year", blank)],
        "Rtg_Nat": columns["rating"],
        "Fide_No": columns["fide_id"],
        "Rtg_Int": blank,
        "Title": columns["title"],
        "K": columns["k"],
    }
    _write(stream, listing, layout)
