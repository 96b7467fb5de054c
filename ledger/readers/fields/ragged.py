"""Rows that have a cell or two more than their header, as on web pages that give the flags no heading."""

from collections.abc import Sequence
from itertools import combinations

from ledger.readers.fields.columns import holds_titles
from ledger.readers.fields.scores import parse_result
from ledger.readers.fields.vocabulary import ENTRANTS, GAMES
from ledger.readers.files.sheets import Row
from ledger.readers.files.text import folded

_MOST_SPARE = 3  # A flag for each of two players, and a link to their game.
_SAMPLE = 10  # The rows, and the columns, that are tried.


def lined_up(headings: list[str], rows: Sequence[Row]) -> list[Row]:
    """The rows without their spare cells. Only those that are empty or hold a title are ever taken out."""
    spare_by_width = {}
    for width in range(len(headings) + 1, len(headings) + _MOST_SPARE + 1):
        if longer := [cells for _, cells in rows if len(cells) == width]:
            spare_by_width[width] = _spare_columns(headings, longer)
    if not any(spare_by_width.values()):
        return list(rows)
    return [(line, _without(cells, spare_by_width.get(len(cells), ()))) for line, cells in rows]


def _spare_columns(headings: list[str], rows: list[list[str]]) -> tuple[int, ...]:
    """Those without which the rows suit the header best. None, if they are simply longer at the end."""
    width = len(rows[0])
    candidates = [column for column in range(width) if all(_is_spare(cells[column]) for cells in rows)]
    candidates.sort(key=lambda column: any(cells[column].strip() for cells in rows))  # Titles are kept if they can be.
    choices: list[tuple[int, ...]] = []
    for count in range(width - len(headings) + 1):
        choices += combinations(candidates[:_SAMPLE], count)
    return max(choices, key=lambda spare: sum(_fit(headings, _without(cells, spare)) for cells in rows[:_SAMPLE]))


def _is_spare(text: str) -> bool:
    return holds_titles([text])


def _without(cells: list[str], columns: tuple[int, ...]) -> list[str]:
    return [cell for column, cell in enumerate(cells) if column not in columns]


def _fit(headings: list[str], cells: list[str]) -> int:
    """How well the cells suit the headings over them."""
    fit = 0
    for heading, text in zip(headings, cells, strict=False):
        if not heading.strip():
            fit += _is_spare(text)
        elif not _is_spare(text):
            fit += 1 + _suits(heading, text.strip())
    return fit


def _suits(heading: str, text: str) -> bool:
    meaning = ENTRANTS.get(folded(heading)) or GAMES.get(folded(heading))
    field = meaning.field if meaning else ""
    if field == "rating":
        return text.isdigit()
    if field == "result":
        return len(text) > 1 and parse_result(text) is not None
    return field in ("name", "white", "black", "federation") and any(map(str.isalpha, text))
