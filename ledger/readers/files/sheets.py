"""Delimited text as rows of cells, and what it shares with a workbook's sheets."""

import csv
import io
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, zip_longest

from ledger.readers.context import Context, UnreadableFile, quoted
from ledger.readers.fields.headings import folded
from ledger.readers.limits import MOST_COLUMNS, MOST_ROWS, TOO_MANY_ROWS

Row = tuple[int, list[str]]  # Its line, and its cells.
HEAD_ROWS = 60
_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", "，": "full-width commas"}


@dataclass
class Sheet:
    """Rows that hold something. The header is looked for in `head`; `rest` can be read once."""

    context: Context
    rest: Iterator[Row]
    merged: Sequence[tuple[tuple[int, int], tuple[int, int]]] = ()  # First and last (row, column), from 0.
    head: list[Row] = field(init=False)

    def __post_init__(self) -> None:
        self.head = list(islice(self.rest, HEAD_ROWS))

    def batches(
        self, header: int, columns: dict[str, int], size: int
    ) -> Iterator[tuple[list[Row], dict[str, Sequence[str]]]]:
        """The rows below `head[header]` (-1 for none), and their cells by field. A repeated header is left out."""
        rows, heading = chain(self.head[header + 1 :], self.rest), self.head[header][1] if header >= 0 else []
        while batch := list(islice(rows, size)):
            batch = [row for row in batch if row[1] != heading]
            cells = list(zip_longest(*[row[1] for row in batch], fillvalue=""))
            if heading and len(cells) > len(heading):
                self._refuse_overflow(batch, max(len(heading), max(columns.values()) + 1))
            yield batch, {key: cells[at] if at < len(cells) else [""] * len(batch) for key, at in columns.items()}

    def _refuse_overflow(self, rows: list[Row], width: int) -> None:
        for line, cells in rows:
            if extra := "".join(cells[width:]).strip():
                fix = "put quotation marks around a name that holds a comma, or add a heading"
                self.context.problem(
                    f"the row has more cells than the header ({quoted(extra)} is left over): {fix}", line
                )


def delimited(text: str, context: Context, headings: Collection[str]) -> Sheet:
    if text.count("\n") > MOST_ROWS:
        raise UnreadableFile(TOO_MANY_ROWS)
    separator = _separator(text.lstrip("\n")[:20_000], headings)
    context.reading.format = "TSV" if separator == "\t" else "CSV"
    if separator not in ",\t":
        context.assume(f"separated by {_SEPARATORS[separator]}")
    return Sheet(context, _rows(text, separator, context))


def _separator(sample: str, headings: Collection[str]) -> str:
    """The one that gives a header. Names such as "Alder, Ann" mislead a sniffer, so it only breaks ties."""
    lines = [line for line in sample.split("\n") if line.strip(" \t,;")][:HEAD_ROWS]
    known = {
        each: max((sum(folded(cell) in headings for cell in line.split(each)) for line in lines), default=0)
        for each in _SEPARATORS
    }
    best = [each for each, count in known.items() if count == max(known.values()) and each in sample]
    if len(best) < 2:
        return best[0] if best else ","
    import clevercsv

    dialect = clevercsv.Detector().detect("\n".join(line[:200] for line in lines[:20]), delimiters=best)
    return str(dialect.delimiter) if dialect and dialect.delimiter in best else best[0]


def _lines(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):  # In pieces, as StringIO takes four bytes a character.
        end = text.find("\n", start + 1_000_000) + 1 or len(text)
        yield from io.StringIO(text[start:end])
        start = end


def _rows(text: str, separator: str, context: Context) -> Iterator[Row]:
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True)
    line, width, count, is_checked = 0, 0, 0, False
    try:
        for cells in reader:
            first, line = line + 1, reader.line_num
            if not is_checked and cells and (line > first or "\n" in cells[-1]):
                is_checked = True
                _refuse_open_quote(text, separator)
            if cells and (cells[0].strip() or "".join(cells).strip()):
                width, count = count, len(cells)
                if count > MOST_COLUMNS and "".join(cells[MOST_COLUMNS:]).strip():
                    raise UnreadableFile(f"the row has more than {MOST_COLUMNS:,} columns, which is the limit", first)
                yield first, cells if count <= MOST_COLUMNS else cells[:MOST_COLUMNS]
    except csv.Error:
        raise UnreadableFile("a cell here is far too long: look for a stray quotation mark", line + 1) from None
    if 1 < count < width and not text.endswith("\n"):
        context.warn("the last row is shorter than the one above it: is the file cut short?", line)


def _refuse_open_quote(text: str, separator: str) -> None:
    """A cell may run over several lines, but a stray quotation mark would swallow the rows after it."""
    reader, line = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True, strict=True), 0
    try:
        for _ in reader:
            line = reader.line_num
    except csv.Error:
        raise UnreadableFile("a quotation mark in this row is not closed: close it or remove it", line + 1) from None
