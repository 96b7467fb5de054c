"""Grids that have the players along their top too: by name, by a part of it, or by initials."""

import re
from functools import lru_cache

from ledger.names import is_ideographic, words
from ledger.readers.fields.people import TOTAL
from ledger.readers.files.sheets import Row, cell_at
from ledger.readers.files.text import plain

_DIAGONAL = frozenset(("x", "xx", "xxx", "*", "**", "***", "\\", "■"))


def headed_by_names(rows: list[Row], at: int) -> tuple[int, dict[int, int]] | None:
    """The column of names, and each opponent's column by the number of their row."""
    headings = [_spelled(heading) if any(map(str.isalpha, heading)) else "" for heading in rows[at][1]]
    below = [cells for _, cells in rows[at + 1 : at + 1 + len(headings)]]
    for column, first_name in enumerate(below[0][:3]):
        if not any(map(str.isalpha, first_name)):
            continue
        free = {place: heading for place, heading in enumerate(headings) if place > column and heading}
        free = {place: heading for place, heading in free.items() if not TOTAL.fullmatch(plain(rows[at][1][place]))}
        starts: dict[int, int] = {}
        for cells in below:
            place = _own_column(cell_at(cells, column), cells, free, is_first=not starts)
            if place is None:
                break
            del free[place]
            starts[len(starts) + 1] = place
        if len(starts) > 1:
            return _names_beside(column, below[: len(starts)], min(starts.values())), starts
    return None


def _names_beside(column: int, players: list[list[str]], first_result: int) -> int:
    """Where the rows are labelled A, B and C, or by initials, the names are in the next column."""
    labels = [cell_at(cells, column).strip() for cells in players]
    names = {cell_at(cells, column + 1) for cells in players}
    are_labels = all(label.isupper() and len(label) < 3 for label in labels)
    are_names = len(names) == len(players) and all(re.search(r"[^\W\d]{2}", name) for name in names)
    return column + 1 if are_labels and are_names and column + 1 < first_result else column


def _spelled(name: str) -> str:
    return "".join(words(name[:80]))


def _own_column(name: str, cells: list[str], free: dict[int, str], is_first: bool) -> int | None:
    """Of several that fit, the one on the diagonal. That also shows the column under a nickname."""
    if not _spelled(name):
        return None
    fitting = [place for place, heading in free.items() if heading == _spelled(name)]
    fitting = fitting or [place for place, heading in free.items() if heading in _short_forms(name[:80])]
    if len(fitting) == 1 or (is_first and not fitting):
        return next(iter(fitting), None)
    crossed = [place for place in fitting or free if plain(cell_at(cells, place)) in _DIAGONAL]
    return next(iter(crossed + fitting), None)


@lru_cache(maxsize=1024)
def _short_forms(name: str) -> frozenset[str]:
    """For "Ada Quill": AQ, QA, Ada, Quill, Qui, AdaQ, AQuill and the like."""
    parts = words(name)
    if not parts:
        return frozenset()
    if is_ideographic(name):
        return frozenset(parts[0][:length] for length in (1, 2, 3))
    initials = "".join(part[0] for part in parts)
    forms = {initials, initials[1:] + initials[0]}
    for one, other in ((parts[0], parts[-1]), (parts[-1], parts[0])):
        forms |= {one[0] + other[0], one + other[0], one[0] + other, one + other, one[0] + other[:2]}
    for part in parts:
        forms |= {part, part[:3], part[:4], part[:5]}
    return frozenset(form for form in forms if len(form) > 1)
