"""Tables that pairing programs print as text, with the columns lined up by spaces."""

import re
from collections.abc import Collection

import numpy as np

from ledger.readers.context import Context, UnreadableFile
from ledger.readers.fields.headings import folded
from ledger.readers.files.sheets import HEAD_ROWS, Row, Sheet
from ledger.readers.limits import MOST_COLUMNS, MOST_ROWS, TOO_MANY_ROWS

_LONGEST_LINE = 2 * MOST_COLUMNS
_TABLE_ROW = re.compile(r" *[0-9]+\.? .*  |(?: *[^ ]++(?: [^ ]++)*+  ){3}")


def aligned(text: str, context: Context, headings: Collection[str]) -> Sheet | None:
    """None unless a line near the top has headings with only spaces between them."""
    top = text[:20_000].split("\n")[:HEAD_ROWS]
    header = next((at for at, line in enumerate(top) if _is_header(line.replace("|", " "), headings)), None)
    # Where a separator gives a header too, the spaces are only padding, or part of a title.
    if header is None or any(sum(folded(cell) in headings for cell in re.split("[,;\t|，]", line)) > 1 for line in top):
        return None
    if text.count("\n") > MOST_ROWS:
        raise UnreadableFile(TOO_MANY_ROWS)
    lines = text.replace("|", " ").split("\n")
    in_table = {
        at for at in range(header, len(lines)) if len(lines[at]) <= _LONGEST_LINE and _TABLE_ROW.match(lines[at])
    }
    in_table.add(header)
    spans = _spans(lines[header], [lines[at] for at in in_table])
    rows: list[Row] = [
        (at + 1, [line[start:end].strip() for start, end in spans] if at in in_table else [line])
        for at, line in enumerate(lines)
        if line.strip(" -=+_")
    ]
    context.reading.format = "text table"
    return Sheet(context, iter(rows))


def _is_header(line: str, headings: Collection[str]) -> bool:
    words = line.split()
    if "  " not in line.strip() or re.search(r"[,;\t，]", line) or len(line) > _LONGEST_LINE:
        return False
    return sum(folded(word) in headings for word in words) + ("1" in words and "2" in words) > 1


def _spans(header: str, lines: list[str]) -> list[tuple[int, int]]:
    """Columns end where every line has a space. A part with no heading belongs to its nearer neighbour."""
    is_used = np.zeros(_LONGEST_LINE, bool)
    for line in lines:
        is_used[: len(line)] |= np.frombuffer(line.encode("utf-32-le", "replace"), np.uint32) != ord(" ")
    parts = [found.span() for found in re.finditer(b"\x01+", is_used.tobytes())]
    spans: list[tuple[int, int]] = []
    carried = None
    for (start, end), (following, _) in zip(parts, [*parts[1:], (2 * _LONGEST_LINE, 0)], strict=True):
        first, carried = start if carried is None else carried, None
        if header[start:end].strip() or not spans:
            spans.append((first, end))
        elif first == start and start - spans[-1][1] <= following - end:
            spans[-1] = spans[-1][0], end
        else:
            carried = first
    return spans if carried is None else [*spans, (carried, _LONGEST_LINE)]
