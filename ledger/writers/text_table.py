"""Tables for a terminal. Users' text cannot move the cursor or break a line."""

import re
from collections.abc import Iterable, Sequence

from rich.cells import cell_len

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def one_line(text: str) -> str:
    return text if text.isprintable() else _CONTROL.sub(" ", text)


def one_lines(texts: Iterable[str]) -> list[str]:
    lines = list(texts)
    return lines if "".join(lines).isprintable() else list(map(one_line, lines))


def as_cells(values: Iterable[object]) -> list[str]:
    """Each value as one line of text. None is blank."""
    return one_lines(["" if value is None else str(value) for value in values])


def right(heading: object) -> str:
    """The heading of a column that is aligned right."""
    return f">{heading}"


def table(headings: Sequence[object], rows: Iterable[Sequence[object]], indent: str = "") -> str:
    """As `table_of_columns`, from rows."""
    columns = zip(headings, *rows, strict=True)
    return table_of_columns([(column[0], column[1:]) for column in columns], indent)


def table_of_columns(columns: Iterable[tuple[object, Sequence[object]]], indent: str = "") -> str:
    """A heading that begins with > is aligned right. None is blank, and a column of blanks is left out."""
    shown = []
    slots = []
    for heading, values in columns:
        cells = as_cells(values)
        if not any(cells):
            continue
        title = one_line(str(heading))
        is_right = title.startswith(">")
        cells.insert(0, title.lstrip(">"))
        if "".join(cells).isascii():  # The template can pad these, which is quicker.
            width = max(map(len, cells))
            slots.append(f"%{width}s" if is_right else f"%-{width}s")
            shown.append(cells)
        else:
            slots.append("%s")
            shown.append(_padded(cells, is_right))
    template = indent + "  ".join(slots)
    return "\n".join([(template % row).rstrip() for row in zip(*shown, strict=True)])


def _padded(cells: list[str], is_right: bool) -> list[str]:
    """To one width on the screen, where a kanji takes two columns."""
    widths = list(map(cell_len, cells))
    widest = max(widths)
    pad = str.rjust if is_right else str.ljust
    return [pad(cell, len(cell) + widest - width) for cell, width in zip(cells, widths, strict=True)]


def signed(change: int | None) -> str:
    if change is None:
        return ""
    return f"{change:+}" if change else "0"
