"""CSV, TSV and the like, as rows of cells."""

import csv
import io
from collections.abc import Collection, Iterator

from ledger.messages import Phrase, Problem, Verbatim
from ledger.readers.context import Context, UnreadableFile
from ledger.readers.files.sheets import HEAD_ROWS, Row, Sheet
from ledger.readers.files.text import folded
from ledger.readers.limits import MOST_COLUMNS, MOST_ROWS, TOO_MANY_ROWS

SEPARATORS = "\t;|,，"  # Those that are rarest inside a cell come first.
_UNUSUAL_SEPARATORS = {
    ";": Phrase("separated by semicolons"),
    "|": Phrase("separated by bars"),
    "，": Phrase("separated by full-width commas"),
}


def delimited_sheet(text: str, context: Context, headings: Collection[str]) -> Sheet:
    if text.count("\n") > MOST_ROWS:
        raise UnreadableFile(TOO_MANY_ROWS)
    separator = _separator(text.lstrip("\n")[:20_000], headings)
    context.reading.format = Verbatim("TSV" if separator == "\t" else "CSV")
    if separator in _UNUSUAL_SEPARATORS:
        context.assume("separator", _UNUSUAL_SEPARATORS[separator])
    return Sheet(context, _rows(text, separator, context))


def count_headings(cells: list[str], headings: Collection[str]) -> int:
    return sum(folded(cell) in headings for cell in cells)


def _separator(sample: str, headings: Collection[str]) -> str:
    """The one that gives a header or, of several, is on most lines. Names such as "Alder, Ann" mislead a sniffer."""
    lines = [line for line in sample.split("\n") if line.strip(" \t,;")][:HEAD_ROWS]
    counts = {}
    for separator in SEPARATORS:
        counts[separator] = max((count_headings(line.split(separator), headings) for line in lines), default=0)
    most = max(counts.values())
    best = [separator for separator in SEPARATORS if counts[separator] == most and separator in sample]
    return max(best, key=lambda separator: sum(separator in line for line in lines), default=",")


def _lines(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):  # In pieces, as StringIO takes four bytes a character.
        end = text.find("\n", start + 1_000_000) + 1 or len(text)
        yield from io.StringIO(text[start:end])
        start = end


def _rows(text: str, separator: str, context: Context) -> Iterator[Row]:
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True)
    lines_read = 0
    are_quotes_checked = False
    last_row: list[str] = []
    row_above: list[str] = []
    try:
        for cells in reader:
            line = lines_read + 1
            lines_read = reader.line_num
            if not are_quotes_checked and cells and (lines_read > line or "\n" in cells[-1]):
                are_quotes_checked = True
                _refuse_open_quote(text, separator)
            if cells and (cells[0].strip() or "".join(cells).strip()):
                row_above = last_row
                last_row = cells
                yield line, cells if len(cells) <= MOST_COLUMNS else _within_limit(cells, line)
    except csv.Error:
        phrase = Phrase("a cell here is far too long: look for a stray quotation mark")
        raise UnreadableFile(Problem("cell-too-long", phrase), lines_read + 1) from None
    if 1 < len(last_row) < len(row_above) and not text.endswith("\n"):
        phrase = Phrase("the last row is shorter than the one above it: is the file cut short?")
        context.ask_if_whole((row_above, last_row), phrase, lines_read)


def _within_limit(cells: list[str], line: int) -> list[str]:
    if "".join(cells[MOST_COLUMNS:]).strip():
        phrase = Phrase("the row has more than {most:,} columns, which is the limit", most=MOST_COLUMNS)
        raise UnreadableFile(Problem("too-many-columns", phrase), line)
    return cells[:MOST_COLUMNS]


def _refuse_open_quote(text: str, separator: str) -> None:
    """A cell may run over several lines, but a stray quotation mark would swallow the rows after it."""
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True, strict=True)
    lines_read = 0
    try:
        for _ in reader:
            lines_read = reader.line_num
    except csv.Error:
        phrase = Phrase("a quotation mark in this row is not closed: close it or remove it")
        raise UnreadableFile(Problem("open-quote", phrase), lines_read + 1) from None
