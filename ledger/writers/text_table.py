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
    return table_of_columns(((heading, values) for heading, *values in zip(headings, *rows, strict=True)), indent)


def table_of_columns(columns: Iterable[tuple[str, Sequence[object]]], indent: str = "") -> str:
    """A heading that begins with > is aligned right. None is blank, and a column of blanks is left out."""
    shown, layout = [], []
    for heading, values in columns:
        cells = ["" if value is None else str(value) for value in values]
        if not any(cells):
            continue
        cells, is_right = one_lines([heading.lstrip(">"), *cells]), heading.startswith(">")
        if "".join(cells).isascii():
            layout.append(f"%{'-' * (not is_right)}{max(map(len, cells))}s")
        else:  # Kanji are two columns wide.
            widths = list(map(cell_len, cells))
            widest, pad = max(widths), str.rjust if is_right else str.ljust
            cells = [pad(cell, widest + len(cell) - width) for cell, width in zip(cells, widths, strict=True)]
            layout.append("%s")
        shown.append(cells)
    return "\n".join(map(str.rstrip, map((indent + "  ".join(layout)).__mod__, zip(*shown, strict=True))))


def signed(change: int | None) -> str:
    return f"{change:+}" if change else "" if change is None else "0"
