"""A page's tables and headings as numbered rows of cells."""

from typing import NamedTuple, cast

from ledger.messages import Phrase, Problem
from ledger.readers.context import UnreadableFile
from ledger.readers.files.sheets import Row
from ledger.readers.limits import MOST_COLUMNS
from ledger.readers.pages.document import Element, cells_of, lines_in, rows_of

MOST_PAGE_CELLS = 2_000_000  # With those that spanning cells cover.
MOST_PAGE_TEXT = 50_000_000  # Characters. Cells that are left open repeat the text of those inside them.
_TOO_LARGE = Problem(
    "page-too-large", Phrase("the page's tables are too large: copy the one with the results into a spreadsheet")
)


class Table(NamedTuple):
    rows: list[Row]
    merged: list[tuple[tuple[int, int], tuple[int, int]]]  # As a Sheet has them.


class RowMaker:
    """Numbers the rows of one page, and keeps count of their cells."""

    def __init__(self) -> None:
        self._line = 0
        self._cell_count = 0
        self._text_length = 0

    def row(self, element: Element, cells: list[str]) -> Row:
        """A row has the line that it starts on, or the next free one, since a page may be all on one line."""
        source_line = cast(int | None, element.sourceline)
        self._line = max(self._line + 1, source_line or 0)
        self._cell_count += len(cells)
        if self._cell_count > MOST_PAGE_CELLS:
            raise UnreadableFile(_TOO_LARGE, self._line)
        return self._line, cells

    def table(self, table: Element) -> Table:
        """A cell that spans several has its text in the first of them."""
        rows = []
        spans = []
        last_covered: dict[int, int] = {}  # By column, the last row that a cell above reaches down to.
        for at, element in enumerate(rows_of(table)):
            texts: list[str] = []
            for cell in cells_of(element):
                while last_covered.get(len(texts), -1) >= at:
                    texts.append("")
                column = len(texts)
                texts += [self._text(cell)] + [""] * (_span(cell, "colspan") - 1)
                if len(texts) > 2 * MOST_COLUMNS:
                    raise UnreadableFile(_TOO_LARGE, self._line + 1)
                if (last := at + _span(cell, "rowspan") - 1) > at:
                    last_covered |= dict.fromkeys(range(column, len(texts)), last)
                    spans.append((at, last, column))
            rows.append(self.row(element, texts))
        merged = []
        for first, last, column in spans:
            top, _ = rows[first]
            bottom, _ = rows[min(last, len(rows) - 1)]
            merged.append(((top - 1, column), (bottom - 1, column)))
        return Table([_without_padding(row) for row in rows if any(row[1])], merged)

    def _text(self, cell: Element) -> str:
        text = lines_in(cell)
        self._text_length += len(text)
        if self._text_length > MOST_PAGE_TEXT:
            raise UnreadableFile(_TOO_LARGE, self._line + 1)
        return text


def _span(cell: Element, attribute: str) -> int:
    text = cell.get(attribute, "").strip()
    if not (text.isascii() and text.isdigit()):
        return 1
    return max(1, min(int(text[:9]), MOST_COLUMNS))


def _without_padding(row: Row) -> Row:
    """A title across the table is often said to span far more columns than there are."""
    line, cells = row
    return row if any(cells[1:]) else (line, cells[:1])
