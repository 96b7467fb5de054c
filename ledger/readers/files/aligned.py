"""Tables that pairing programs print as text, with the columns lined up by spaces."""

import re
from collections.abc import Collection

import numpy as np

from ledger.messages import Phrase
from ledger.readers.context import Context, UnreadableFile
from ledger.readers.files.delimited import SEPARATORS, count_headings
from ledger.readers.files.sheets import HEAD_ROWS, Row, Sheet
from ledger.readers.limits import MOST_COLUMNS, MOST_ROWS, TOO_MANY_ROWS

Span = tuple[int, int]  # Where a column starts and ends.

_LONGEST_LINE = 2 * MOST_COLUMNS
_RULES = re.compile(r"\||\.{2,}")  # Bars, and dots that lead from a name to the next column.
_TABLE_ROW = re.compile(r" *[0-9]+\.? .*  |(?: *[^ ]++(?: [^ ]++)*+  ){3}")


def aligned_sheet(text: str, context: Context, headings: Collection[str]) -> Sheet | None:
    """None unless a line near the top has headings with only spaces between them."""
    header = _find_header(text[:20_000].split("\n")[:HEAD_ROWS], headings)
    if header is None:
        return None
    if text.count("\n") > MOST_ROWS:
        raise UnreadableFile(TOO_MANY_ROWS)
    lines = _RULES.sub(lambda rule: " " * len(rule[0]), text).split("\n")
    in_table = {header} | {at for at in range(header, len(lines)) if _is_table_row(lines[at])}
    spans = _column_spans(lines[header], [lines[at] for at in in_table])
    rows: list[Row] = []
    for at, line in enumerate(lines):
        if line.strip(" -=+_"):
            cells = [line[start:end].strip() for start, end in spans] if at in in_table else [line]
            rows.append((at + 1, cells))
    context.reading.format = Phrase("text table")
    return Sheet(context, iter(rows))


def _find_header(lines: list[str], headings: Collection[str]) -> int | None:
    # Where a separator gives a header, spaces are only padding, or part of a title.
    if any(count_headings(re.split(f"[{SEPARATORS}]", line), headings) > 1 for line in lines):
        return None
    return next((at for at, line in enumerate(lines) if _is_header(line.replace("|", " "), headings)), None)


def _is_header(line: str, headings: Collection[str]) -> bool:
    if "  " not in line.strip() or re.search(f"[{SEPARATORS}]", line) or len(line) > _LONGEST_LINE:
        return False
    words = line.split()
    has_numbered_columns = "1" in words and "2" in words
    return count_headings(words, headings) >= (1 if has_numbered_columns else 2)


def _is_table_row(line: str) -> bool:
    return len(line) <= _LONGEST_LINE and _TABLE_ROW.match(line) is not None


def _filled_spans(lines: list[str]) -> list[Span]:
    """The stretches between the places where every line has a space."""
    is_filled = np.zeros(_LONGEST_LINE, bool)
    for line in lines:
        characters = np.frombuffer(line.encode("utf-32-le", "replace"), np.uint32)
        is_filled[: len(line)] |= characters != ord(" ")
    return [stretch.span() for stretch in re.finditer(b"\x01+", is_filled.tobytes())]


def _column_spans(header: str, lines: list[str]) -> list[Span]:
    """A stretch with no heading belongs to its nearer neighbour."""
    stretches = _filled_spans(lines)
    next_starts = [start for start, _ in stretches[1:]] + [2 * _LONGEST_LINE]
    spans: list[Span] = []
    waiting = None  # The start of stretches that belong to the next heading.
    for (start, end), next_start in zip(stretches, next_starts, strict=True):
        if header[start:end].strip() or not spans:
            spans.append((start if waiting is None else waiting, end))
            waiting = None
        elif waiting is None:
            last_start, last_end = spans[-1]
            if start - last_end <= next_start - end:
                spans[-1] = (last_start, end)
            else:
                waiting = start
    if waiting is not None:
        spans.append((waiting, _LONGEST_LINE))
    return spans
