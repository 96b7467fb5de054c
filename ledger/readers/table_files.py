"""Any kind of file that holds a table, as sheets."""

from collections.abc import Collection, Iterable
from functools import partial

from ledger.readers.context import Context
from ledger.readers.files.aligned import aligned_sheet
from ledger.readers.files.delimited import delimited_sheet
from ledger.readers.files.kinds import is_markup
from ledger.readers.files.markdown import markdown_sheets
from ledger.readers.files.sheets import Sheet
from ledger.readers.files.us_chess import us_chess_sheet


def workbook_sheets(data: bytes, context: Context) -> Iterable[Sheet]:
    from ledger.readers.files.workbooks import read_sheets  # Its library is slow to import.

    return read_sheets(data, context)


def text_sheets(text: str, context: Context, headings: Collection[str], may_be_aligned: bool = False) -> list[Sheet]:
    """`headings` are the folded ones that a header may have. They show how the columns are separated."""
    if is_markup(text):
        from ledger.readers.pages.sheets import page_sheets  # Its library is slow to import.

        return page_sheets(text, context, partial(_plain_sheets, headings=headings, may_be_aligned=True))
    return _plain_sheets(text, context, headings, may_be_aligned)


def _plain_sheets(text: str, context: Context, headings: Collection[str], may_be_aligned: bool) -> list[Sheet]:
    if sheet := us_chess_sheet(text, context):
        return [sheet]
    if sheets := markdown_sheets(text, context):
        return sheets
    if may_be_aligned and (sheet := aligned_sheet(text, context, headings)):
        return [sheet]
    return [delimited_sheet(text, context, headings)]
