"""Rows that have one cell more than their header, as on web pages that give the flags no heading."""

from collections.abc import Sequence

from ledger.readers.fields.columns import holds_titles
from ledger.readers.fields.vocabulary import ENTRANTS, GAMES
from ledger.readers.files.sheets import Row
from ledger.readers.files.text import folded

_SAMPLE = 20


def lined_up(headings: list[str], rows: Sequence[Row]) -> list[Row]:
    """The rows without their spare cell. Only one that is empty or holds a title is ever taken out."""
    width = len(headings) + 1
    longer = [cells for _, cells in rows if len(cells) == width]
    if not longer:
        return list(rows)
    spare = [column for column in range(width - 1) if all(_is_spare(cells[column]) for cells in longer)]

    def fit_without(column: int) -> int:
        return sum(_fit(headings, _without(cells, column)) for cells in longer[:_SAMPLE])

    spare.sort(key=lambda column: any(cells[column].strip() for cells in longer))
    column = max([width - 1, *spare[:_SAMPLE]], key=fit_without)
    if column == width - 1:
        return list(rows)
    return [(line, _without(cells, column) if len(cells) == width else cells) for line, cells in rows]


def _is_spare(text: str) -> bool:
    return holds_titles([text])


def _without(cells: list[str], column: int) -> list[str]:
    return cells[:column] + cells[column + 1 :]


def _fit(headings: list[str], cells: list[str]) -> int:
    """How well the cells suit the headings over them."""
    fit = 0
    for heading, text in zip(headings, cells, strict=True):
        if not heading.strip():
            fit += _is_spare(text)
        elif not _is_spare(text):
            fit += 1 + _suits(heading, text.strip())
    return fit


def _suits(heading: str, text: str) -> bool:
    meaning = ENTRANTS.get(folded(heading)) or GAMES.get(folded(heading))
    if meaning is None:
        return False
    if meaning.field == "rating":
        return text.isdigit()
    return meaning.field in ("name", "white", "black") and any(map(str.isalpha, text))
