"""A table in any container, as sheets."""

from collections.abc import Collection, Iterator

from ledger.readers.context import Context
from ledger.readers.files.sheets import Sheet, delimited
from ledger.readers.formats import is_workbook, text_of_file


def open_sheets(data: bytes, context: Context, headings: Collection[str]) -> Iterator[Sheet]:
    if is_workbook(data):
        from ledger.readers.files.workbooks import read_sheets

        return read_sheets(data, context)
    return iter([delimited(text_of_file(data, context), context, headings)])
