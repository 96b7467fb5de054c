"""Tables in Markdown, as on a club's wiki or in a chat."""

import re

from ledger.messages import Phrase, Problem, Verbatim
from ledger.readers.context import Context, UnreadableFile
from ledger.readers.files.sheets import Row, Sheet
from ledger.readers.limits import MOST_COLUMNS, MOST_ROWS, TOO_MANY_ROWS

_RULE = re.compile(r"(?m)^(?=[^\n|]*+\|)(?=[^\n-]*+-)[-|: \t]++$")
_BAR = re.compile(r"(?<!\\)\|")
_LINK = re.compile(r"\[([^\[\]]*+)\]\([^()]*+\)")
_EMPHASIS = re.compile(r"(?<![\w\\])(\*\*|__|[*_`])(?=\S)([^*`]{1,200}?)(?<=\S)\1(?!\w)")


def markdown_sheets(text: str, context: Context) -> list[Sheet]:
    """Empty unless the text has a Markdown table. Tables that follow with the same header make one sheet."""
    if not _RULE.search(text[:20_000]):
        return []
    if text.count("\n") > MOST_ROWS:
        raise UnreadableFile(TOO_MANY_ROWS)
    tables = _tables(text.split("\n"))
    if not tables:
        return []
    context.reading.format = Verbatim("Markdown")
    if len(tables) == 1:
        return [Sheet(context, iter(tables[0]))]
    return [Sheet(context.on_sheet(str(number)), iter(rows)) for number, rows in enumerate(tables, 1)]


def _tables(lines: list[str]) -> list[list[Row]]:
    """Each with the lines of text above it."""
    tables: list[list[Row]] = []
    header: list[str] = []
    waiting: list[Row] = []  # Lines of text that belong to the next table.
    for at, line in enumerate(lines):
        cells = _cells(line)
        if _RULE.fullmatch(line) or not any(cells):
            continue
        is_header = len(cells) > 1 and at + 1 < len(lines) and _RULE.fullmatch(lines[at + 1]) is not None
        if is_header and len(cells) > len(_cells(lines[at + 1])):
            phrase = Phrase("the header has more columns than the line of dashes under it: make them agree")
            raise UnreadableFile(Problem("uneven-header", phrase), at + 1)
        if is_header and cells != header and (waiting or not tables or not lines[at - 1].strip()):
            header = cells
            tables.append([])
        waiting.append((at + 1, cells))
        if tables and len(cells) > 1:
            tables[-1] += waiting
            waiting = []
    if tables:
        tables[-1] += waiting
    return tables


def _cells(line: str) -> list[str]:
    line = line.strip()
    if "|" not in line:
        return [_without_markup(line.lstrip("#> "))]
    cells = _BAR.split(line.removeprefix("|").removesuffix("|"), maxsplit=MOST_COLUMNS)
    return list(map(_without_markup, cells))


def _without_markup(text: str) -> str:
    text = _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", text))
    return re.sub(r"\\([-|*_+.#\[\]])", r"\1", text).strip()
