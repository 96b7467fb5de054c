"""A table in any container, as sheets."""

from collections.abc import Collection, Iterator

from ledger.readers.formats import is_workbook, text_of_file
from ledger.readers.sheets import Sheet, delimited
from ledger.readers.source import Source


def open_sheets(data: bytes, source: Source, headings: Collection[str]) -> Iterator[Sheet]:
    if is_workbook(data):
        from ledger.readers.workbooks import read_sheets

        return read_sheets(data, source)
    return iter([delimited(text_of_file(data, source), source, headings)])
