"""Tables with a player a row: Swiss crosstables and round-robin grids."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ledger.readers import particulars
from ledger.readers.crosstables import MISSING, Cells, pair_up, paired_entrants, without_dummies
from ledger.readers.grids import marks_in, read_grid
from ledger.readers.headings import ENTRANTS, find_columns, folded
from ledger.readers.limits import LONGEST_TEXT
from ledger.readers.sheets import Row, Sheet
from ledger.readers.source import Source, quoted
from ledger.readers.swiss_cells import names_opponent, read_cells
from ledger.readers.text import plain
from ledger.readers.titles import read_title
from ledger.records import NOBODY, PAIRING, Array, Entrant, Report

_ROUND_WORD = r"(?:r|rd|rnd|round|runde|ronde|ronda|rod|turno|tur|kolo|тур|ラウンド|回戦|第)"
_NUMBERED = re.compile(rf"{_ROUND_WORD}?[ .#]*([0-9]{{1,3}})[ .]*{_ROUND_WORD}?\.?")
_PERSON_FIELDS = frozenset(field for field, _ in ENTRANTS.values())


class _Header(NamedTuple):
    row: int
    columns: dict[str, int]
    results: list[range]  # The columns of each round, or of each opponent in a grid.


def read_crosstables(sheet: Sheet, chosen: Mapping[str, str]) -> list[Report] | None:
    """None if the sheet has none. Groups may stand one below another, each with its header."""
    chosen = {field: choice for field, choice in chosen.items() if field in _PERSON_FIELDS}
    if not any(_header(sheet.head, at, chosen) for at in range(len(sheet.head))):
        return None
    rows = [*sheet.head, *sheet.rest]
    headers: list[_Header] = []
    for at in range(len(rows)):
        if (header := _header(rows, at, chosen)) and not (headers and _continues(rows, headers[-1], header)):
            headers.append(header)
    reports, above = [], rows[: headers[0].row]
    for header, end in zip(headers, [*(each.row for each in headers[1:]), len(rows)], strict=True):
        body = [row for row in rows[header.row + 1 : end] if row[1] != rows[header.row][1]]
        players = [row for row in body if _is_player(row[1], header)]
        pairings, entrants = _read(players, header, sheet.source)
        if pairings is None:
            return reports or None
        title = read_title(above, sheet.source, rows[header.row][0])
        above = [row for row in body if row[0] > players[-1][0]]
        if title:
            for key, value in zip(title.clock._fields, title.clock, strict=True):
                pairings[key] = value
            entrants, file = paired_entrants(entrants, pairings, sheet.source), sheet.source.reading.file
            reports.append(Report(file, *title[:3], entrants, pairings, True, title.has_own_dates, title.time_control))
    return reports


def _continues(rows: list[Row], header: _Header, repeat: _Header) -> bool:
    """Whether the header is only repeated at the top of a page: the numbering below it does not start again."""
    first = [rows[each.row + 1][1][:1] for each in (header, repeat)]
    return rows[header.row][1] == rows[repeat.row][1] and first[0] != first[1] and first[0][0].strip(" .") == "1"


def _header(rows: list[Row], at: int, chosen: Mapping[str, str]) -> _Header | None:
    cells = rows[at][1]
    if at + 1 == len(rows) or len(cells) < 2:
        return None
    columns = {field: places[0] for field, places in find_columns(cells, ENTRANTS, chosen).items()}
    starts: list[int] = []
    for column, cell in enumerate(cells):
        found = _NUMBERED.fullmatch(plain(cell[:20])) if column not in columns.values() else None
        if found and int(found[1]) == len(starts) + 1:
            starts.append(column)
    if not {"name", "last_name"} & columns.keys() or not starts:
        found_names = _headed_by_names(rows, at) or ((at == 0 or len(starts) > 2) and _unheaded_names(rows, at, starts))
        if not found_names:
            return None
        columns["name"], starts = found_names
    # A round may spread over the unheaded columns after it, as may the two games of a double round.
    width = min((end - start for start, end in pairwise(starts)), default=3)
    ends = [
        next((n for n in range(start + 1, start + width) if "".join(cells[n : n + 1]).strip()), start + width)
        for start in starts
    ]
    return _Header(at, columns, list(map(range, starts, ends)))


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


def _unheaded_names(rows: list[Row], at: int, starts: list[int]) -> tuple[int, list[int]] | None:
    """The same where the columns are numbered, and the names have no heading or one in another language."""
    if (
        len(starts) < 3
        or starts[0] == 0
        or (any(map(names_opponent, rows[at][1][starts[0] :]))
        and not names_opponent(rows[at][1][starts[0]]))
    ):
        return None
    below = [cells for _, cells in rows[at + 1 : at + 6]]
    wordy = [
        n
        for n in range(starts[0])
        if all(len(re.findall(r"[^\W\d]", "".join(cells[n : n + 1]))) > 3 for cells in below[:3])
    ]
    return (wordy[0], starts) if len(wordy) == 1 else None


def _cell(cells: list[str], columns: range) -> str:
    return " ".join(cells[columns.start : columns.stop]).strip()


def _field(cells: list[str], header: _Header, field: str) -> str:
    at = header.columns.get(field, len(cells))
    return particulars.typed(cells[at]) if at < len(cells) else ""


def _name(cells: list[str], header: _Header) -> str:
    last = _field(cells, header, "last_name")
    if "name" in header.columns and ("last_name" in header.columns or "first_name" not in header.columns):
        return _field(cells, header, "name")
    return particulars.full_name(last or _field(cells, header, "name"), _field(cells, header, "first_name"))


def _is_player(cells: list[str], header: _Header) -> bool:
    texts = [_cell(cells, columns) for columns in header.results]
    if not _name(cells, header):
        return any(map(names_opponent, texts)) or (any(texts) and cells[0].strip(" .").isdigit())
    return any(texts) or sum(bool(cell.strip()) for cell in cells) > 1


def _entrant(row: Row, header: _Header, source: Source) -> Entrant:
    line, cells = row
    name, held = _name(cells, header), {field: _field(cells, header, field) for field in _PERSON_FIELDS}
    if len(longest := max(name, *held.values(), key=len)) > LONGEST_TEXT:
        source.problem(particulars.too_long(longest), line)
    has_ids = source.options.ids != "none"
    return Entrant(
        name,
        line,
        particulars.own_id(held["id"]) if has_ids else "",
        particulars.fide_id_or_warning(held["fide_id"], source, line, header.columns.get("fide_id")) if has_ids else 0,
        particulars.birth_year(held["birth_year"]) or 0,
        particulars.rating(held["rating"]) or 0,
        particulars.sex(held["sex"]),
        particulars.federation(held["federation"]),
        particulars.title(held["title"]),
    )


def _read(players: list[Row], header: _Header, source: Source) -> tuple[Array | None, list[Entrant]]:
    texts = [[_cell(cells, columns) for columns in header.results] for _, cells in players]
    distinct, columns = {text for row in texts for text in row}, [each.start for each in header.results]
    is_swiss = any(map(names_opponent, distinct))
    # Points by round, or a column for each month, can look like a grid. A grid is square, with a diagonal.
    is_grid = 1 < len(players) <= len(columns) and not all(
        set(marks_in(row[at]) or ()) & {1, 2} for at, row in enumerate(texts)
    )
    if not is_swiss and not is_grid:
        return None, []
    entrants = [_entrant(row, header, source) for row in players]
    source.assume("a Swiss crosstable" if is_swiss else "a round-robin grid")
    if not is_swiss:
        return read_grid(texts, columns, entrants, source), entrants
    known = read_cells(distinct)
    if None in known.values():
        for who, row in zip(entrants, texts, strict=True):
            for column, text in zip(columns, row, strict=True):
                if known[text] is None:
                    fix = "write the opponent's number, the colour and the score, like 12w1"
                    source.problem(f"{quoted(text)} is not a round's result: {fix}", who.line, column)
        return np.zeros(0, PAIRING), entrants
    numbers, sides = np.array([[known[text] for text in row] for row in texts]).T
    cells = Cells(_opponents(numbers, players, header), sides, lambda at, row: (texts[row][at], columns[at]))
    return pair_up(without_dummies(cells, entrants), entrants, source), entrants


def _opponents(numbers: Array, players: list[Row], header: _Header) -> Array:
    """A cell's number is a row's position, or what one of the columns calls that row: the one that pairs them up."""
    size, numberings = len(players), []
    for column in range(header.results[0].start):
        own = [
            particulars.whole_number("".join(cells[column : column + 1]).strip(" ."), 9999) or 0 for _, cells in players
        ]
        if all(own) and len(set(own)) == size:
            numberings.append(own)
    choices = []
    for own in [list(range(1, size + 1)), *numberings]:
        rows = np.full(max(size + 1, 10_000), MISSING)
        rows[own], rows[0] = np.arange(size), NOBODY
        choices.append(rows[numbers])

    def mutual(opponents: Array) -> int:
        back = np.take_along_axis(opponents, np.maximum(opponents, 0), axis=1)
        return int(np.count_nonzero((opponents >= 0) & (back == np.arange(size))))

    best: Array = max(choices, key=mutual)
    return best
