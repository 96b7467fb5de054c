"""A rating list as a spreadsheet: our own layout, and Swiss-Manager's."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, BinaryIO

from rich.cells import cell_len
from rustpy_xlsxwriter import Format, write_worksheets

from ledger.errors import LedgerError
from ledger.language import speaking
from ledger.messages import Phrase, Problem
from ledger.progress import track
from ledger.views.rating_list import FLAG_COLUMNS, RatingList
from ledger.writers.list_text import yes_or_blank
from ledger.writers.text_table import one_lines

SHEET_ROWS = 1_048_575  # Excel's limit, less the header.
_STEP = 10_000
_ROWS_MEASURED = 2000  # For a column's width.
_WIDEST = 45.0
_A4_ACROSS = {"paper_size": 9, "landscape": True, "fit_to_pages": (1, 0), "repeat_rows": 0, "footer": "&L&A&R&P / &N"}

Columns = dict[str, list[Any]]


def _rows(columns: Columns, first: int, last: int) -> Iterator[dict[str, Any]]:
    if first == last:  # The header is taken from the first row.
        yield dict.fromkeys(columns)
    rows = islice(zip(*columns.values(), strict=True), first, last)
    for _ in track(range(first, last, _STEP), Phrase("Writing the spreadsheet")):
        yield from [dict(zip(columns, row, strict=True)) for row in islice(rows, _STEP)]


def _sheets(title: str, columns: Columns) -> dict[str, Iterator[dict[str, Any]]]:
    """The rows by sheet name. There is always one sheet, and more if Excel needs them."""
    count = len(next(iter(columns.values())))
    sheets = {title: _rows(columns, 0, min(SHEET_ROWS, count))}
    for number, first in enumerate(range(SHEET_ROWS, count, SHEET_ROWS), 2):
        sheets[f"{title} ({number})"] = _rows(columns, first, min(first + SHEET_ROWS, count))
    return sheets


def _note_sheets(notes: Sequence[Phrase]) -> list[tuple[str, Iterator[dict[str, Any]]]]:
    """Notes have a sheet of their own, so that the list stays a plain table."""
    with speaking("en"):  # An exported file is the same whoever writes it.
        rows = [{"Notes": str(note)} for note in notes]
    return [("Notes", iter(rows))] if rows else []


def _width(name: str, values: list[Any]) -> float:
    widest = max((cell_len(str(value or "")) for value in values[:_ROWS_MEASURED]), default=0)
    with_filter_button = cell_len(name) + 4
    return min(max(widest + 2, with_filter_button), _WIDEST)


def write_sheets(stream: BinaryIO, title: str, columns: Columns, notes: Sequence[Phrase] = ()) -> None:
    """Text is written as text, so that `=1+1` and `007` stay as they are, even when the cell is edited."""
    texts = [name for name, values in columns.items() if values and isinstance(values[0], str)]
    columns = columns | {name: one_lines(columns[name]) for name in texts}
    sheets = _sheets(title, columns)
    widths = [_width(name, values) for name, values in columns.items()]
    styles = [Format().set_num_format("@") if name in texts else Format().set_align("center") for name in columns]
    try:
        write_worksheets(
            [*sheets.items(), *_note_sheets(notes)],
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
        phrase = Phrase(
            "The spreadsheet could not be written. Is the temporary folder full? ({error})", error=str(error)
        )
        raise LedgerError(Problem("cannot-write", phrase)) from None


def _title(listing: RatingList) -> str:
    return f"{listing.speed} unofficial" if listing.as_of else f"{listing.speed} {listing.month}"


def write_xlsx(listing: RatingList, stream: BinaryIO) -> None:
    flags = {name: yes_or_blank(listing.columns[name]) for name in FLAG_COLUMNS}
    write_sheets(stream, _title(listing), listing.columns | flags, listing.notes())


def write_swiss_manager(listing: RatingList, stream: BinaryIO) -> None:
    columns = listing.columns
    blank = [None] * len(listing)
    layout = {
        "ID_No": columns["id"],
        "Name": columns["name"],
        "Sex": ["f" if sex == "F" else "" for sex in columns["sex"]],
        "Fed": columns["federation"],
        "Clubnumber": blank,
        "ClubName": columns["club"],
        "Birthday": [f"00.00.{year}" if year else "" for year in listing.birth_years()],
        "Rtg_Nat": columns["rating"],
        "Fide_No": columns["fide_id"],
        "Rtg_Int": blank,
        "Title": columns["title"],
        "K": columns["k"],
    }
    write_sheets(stream, _title(listing), layout)
