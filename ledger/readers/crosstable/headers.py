"""A crosstable's header, in any language: where the names are, and the rounds or the opponents."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from ledger.names import is_ideographic
from ledger.readers.crosstable.swiss_cells import names_opponent
from ledger.readers.fields.headings import ENTRANTS, find_columns, folded
from ledger.readers.files.sheets import Row
from ledger.readers.files.text import plain
from ledger.readers.limits import MOST_ROUNDS

_ROUND_WORD = re.compile(r"(?:第?(?:r|rd|rnd|round|runde|ronde|ronda|rod|turno|tur|kolo|тур|ラウンド|回戦))?")
_NUMBERED = re.compile(r"([^\W\d]*)[ .#]*([0-9]{1,3})[ .]*([^\W\d]*)\.?")
_SAMPLE = 8  # Rows looked at below a header.


class Header(NamedTuple):
    row: int
    columns: dict[str, int]
    results: list[range]  # The columns of each round, or of each opponent in a grid.
    numbers: list[int]  # What each of them is headed.


def header_at(rows: list[Row], at: int, chosen: Mapping[str, str]) -> Header | None:
    cells, below = rows[at][1], [cells for _, cells in rows[at + 1 : at + 1 + _SAMPLE]]
    if not below or len(cells) < 2:
        return None
    columns = {field: places[0] for field, places in find_columns(cells, ENTRANTS, chosen).items()}
    headings = ["" if column in columns.values() else plain(cell[:20]) for column, cell in enumerate(cells)]
    is_named = bool({"name", "last_name"} & columns.keys())
    if not is_named and any(map(names_opponent, cells)):
        return None
    starts = _numbered(headings, below) or (_lettered(headings) if is_named else {})
    if not is_named or not starts:
        if found := _headed_by_names(rows, at):
            columns["name"], starts = found[0], dict(enumerate(found[1], 1))
        elif (name := _unheaded_names(below, starts)) is not None:
            columns["name"] = name
        else:
            return None
    # A round may spread over the unheaded columns after it, as may the two games of a double round.
    width = min((end - start for start, end in pairwise(sorted(starts.values()))), default=3)

    def spread(start: int) -> range:
        headed = (n for n in range(start + 1, start + width) if "".join(cells[n : n + 1]).strip())
        return range(start, next(headed, start + width))

    return Header(at, columns, [spread(starts[number]) for number in sorted(starts)], sorted(starts))


def _numbered(headings: list[str], below: list[list[str]]) -> dict[int, int]:
    """Each number's column. Tie-breaks are numbered too, so a word that is not known needs opponents under it."""
    groups: dict[str, dict[int, int]] = {}
    for column, heading in enumerate(headings):
        if found := _NUMBERED.fullmatch(heading):
            word, number = found[1] + found[3], int(found[2])
            group = groups.setdefault("" if _ROUND_WORD.fullmatch(word) else word, {})
            if len(group) >= 9 and number == (len(group) + 1) % 10 and len(group) in group:
                number = len(group) + 1  # Narrow grids show only the last digit.
            if 0 < number <= MOST_ROUNDS:
                group.setdefault(number, column)
    for group in sorted(groups.values(), key=len, reverse=True):
        if _has_opponents(below, group):
            return group
    known = groups.get("", {})
    count = next(number for number in range(len(known) + 1) if number + 1 not in known)
    return {number: known[number] for number in range(1, count + 1)}


def _has_opponents(below: list[list[str]], starts: Mapping[int, int]) -> bool:
    return sum(names_opponent(cells[at]) for cells in below for at in starts.values() if at < len(cells)) > 1


def _lettered(headings: list[str]) -> dict[int, int]:
    starts: dict[int, int] = {}
    for column, heading in enumerate(headings):
        if heading == chr(ord("a") + len(starts)):
            starts[len(starts) + 1] = column
    return starts if len(starts) > 2 else {}


def _headed_by_names(rows: list[Row], at: int) -> tuple[int, list[int]] | None:
    """The column of names and the opponents' columns, in a grid that has the names along its top too."""
    keys = list(map(folded, rows[at][1]))
    for column, name in enumerate(rows[at + 1][1][:3]):
        if any(map(str.isalpha, name)) and folded(name) in keys[column + 1 :]:
            below = [folded("".join(cells[column : column + 1])) for _, cells in rows[at + 1 : at + 1 + len(keys)]]
            starts = [keys.index(folded(name), column + 1)]
            for key in below[1:]:
                if not key or key not in keys[starts[-1] + 1 :]:
                    break
                starts.append(keys.index(key, starts[-1] + 1))
            if len(starts) > 1:
                return column, starts
    return None


def _unheaded_names(below: list[list[str]], starts: Mapping[int, int]) -> int | None:
    """Where the names have no heading, or one in another language: the first column of words that all differ."""
    if len(starts) < 3 and not _has_opponents(below, starts):
        return None
    for column in range(min(starts.values())):
        texts = ["".join(row[column : column + 1]) for row in below[: 3 if len(starts) > 2 else 2]]
        if len(set(texts)) == len(texts) and all(map(_is_wordy, texts)):
            return column
    return None


def _is_wordy(text: str) -> bool:
    letters = re.findall(r"[^\W\d]", text)
    return len(letters) > (1 if is_ideographic(text.strip()) else 3)
