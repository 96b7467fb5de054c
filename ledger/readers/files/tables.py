"""Any kind of file that holds a table, as sheets."""

from collections.abc import Collection, Iterable

from ledger.messages import Phrase
from ledger.readers.context import Context, UnreadableFile
from ledger.readers.files.aligned import aligned_sheet
from ledger.readers.files.delimited import delimited_sheet
from ledger.readers.files.kinds import is_markup, kind_not_read
from ledger.readers.files.sheets import Sheet


def workbook_sheets(data: bytes, context: Context) -> Iterable[Sheet]:
    from ledger.readers.files.workbooks import read_sheets  # Its library is slow to import.

    return read_sheets(data, context)


def text_sheets(text: str, context: Context, headings: Collection[str], may_be_aligned: bool = False) -> list[Sheet]:
    """`headings` are the folded ones that a header may have. They show how the columns are separated."""
    if is_markup(text):
        raise UnreadableFile(kind_not_read(Phrase("this is a web page or XML, whatever its name says")))
    if may_be_aligned and (sheet := aligned_sheet(text, context, headings)):
        return [sheet]
    return [delimited_sheet(text, context, headings)]
