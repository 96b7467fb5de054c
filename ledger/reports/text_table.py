"""Tables for a terminal. Users' text cannot move the cursor or break a line."""

import re
from collections.abc import Iterable, Sequence

from rich.cells import cell_len

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def one_line(text: str) -> str:
    return text if text.isprintable() else _CONTROL.sub(" ", text)


def one_lines(texts: list[str]) -> list[str]:
    return texts if "".join(texts).isprintable() else list(map(one_line, texts))


def table(headings: Sequence[str], rows: Iterable[Sequence[object]], indent: str = "") -> str:
    """A heading that begins with > is aligned right. None is blank, and a column of blanks is left out."""
    columns = []
    for heading, *values in zip(headings, *rows, strict=True):
        cells = [heading.lstrip(">"), *("" if value is None else one_line(str(value)) for value in values)]
        if any(cells[1:]):
            widths = list(map(len if "".join(cells).isascii() else cell_len, cells))
            widest, pad = max(widths), str.rjust if heading.startswith(">") else str.ljust
            columns.append([pad(cell, widest + len(cell) - width) for cell, width in zip(cells, widths, strict=True)])
    return "\n".join((indent + "  ".join(row)).rstrip() for row in zip(*columns, strict=True))


def signed(change: int | None) -> str:
    return f"{change:+}" if change else "" if change is None else "0"
