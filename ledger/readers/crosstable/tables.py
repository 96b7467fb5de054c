"""Tables with a player a row: Swiss crosstables and round-robin grids."""

from collections.abc import Mapping

import numpy as np

from ledger.readers.context import Context, quoted
from ledger.readers.crosstable.grids import marks_in, read_grid
from ledger.readers.crosstable.headers import Header, header_at
from ledger.readers.crosstable.pairing import MISSING, Cells, Score, pair_up, paired_entrants, without_dummies
from ledger.readers.crosstable.swiss_cells import names_opponent, read_cells
from ledger.readers.fields import people as particulars
from ledger.readers.fields.headings import ENTRANTS, find_columns
from ledger.readers.fields.titles import read_title
from ledger.readers.files.sheets import Row, Sheet
from ledger.readers.files.text import plain
from ledger.readers.limits import LONGEST_TEXT
from ledger.records import NOBODY, PAIRING, Array, Entrant, Report

_HIGHEST_NUMBER = 9999
_PERSON_FIELDS = frozenset(field for field, _ in ENTRANTS.values())


def read_crosstables(sheet: Sheet, chosen: Mapping[str, str]) -> list[Report] | None:
    """None if the sheet has none. Groups may stand one below another, each with its header."""
    chosen = {field: choice for field, choice in chosen.items() if field in _PERSON_FIELDS}
    if not any(header_at(sheet.head, at, chosen) for at in range(len(sheet.head))):
        return None
    rows = [*sheet.head, *sheet.rest]
    headers: list[Header] = []
    for at in range(len(rows)):
        if (header := header_at(rows, at, chosen)) and (not headers or _opens_table(rows, headers[-1], header)):
            headers.append(header)
    reports: list[Report] = []
    above, unread = rows[: headers[0].row], []
    for header, end in zip(headers, [*(each.row for each in headers[1:]), len(rows)], strict=True):
        body = [row for row in rows[header.row + 1 : end] if row[1] != rows[header.row][1]]
        players = [row for row in body if _is_player(row[1], header)]
        below = [row for row in body if not players or row[0] > players[-1][0]]
        pairings, entrants = _read(players, header, sheet.context)
        if pairings is None:  # Standings, or the like. The tables below it may still hold games.
            unread.append(rows[header.row][0])
            above = below or above
            continue
        title = read_title(above, sheet.context, rows[header.row][0])
        above = below
        if title:
            for key, value in zip(title.clock._fields, title.clock, strict=True):
                pairings[key] = value
            entrants, file = paired_entrants(entrants, pairings, sheet.context), sheet.context.reading.file
            reports.append(Report(file, *title[:3], entrants, pairings, True, title.has_own_dates, title.time_control))
    if len(unread) == len(headers):
        return None
    for line in unread:
        sheet.context.warn("this table was not read: it names no opponents, and has no column for each player", line)
    return reports


def _opens_table(rows: list[Row], last: Header, header: Header) -> bool:
    cells = rows[header.row][1]
    if cells == rows[last.row][1]:  # At the top of a new page, the numbering below does not start again.
        first = [rows[each.row + 1][1][0].strip(" .") for each in (last, header)]
        return first[0] == first[1] or first[0] != "1"
    # A player's row can end in 1, 2, 3: a win, the points and the place.
    return bool(find_columns(cells, ENTRANTS, {})) or header.results[0].start == last.results[0].start


def _cell(cells: list[str], columns: range) -> str:
    return " ".join(cells[columns.start : columns.stop]).strip()


def _field(cells: list[str], header: Header, field: str) -> str:
    at = header.columns.get(field, len(cells))
    return particulars.typed(cells[at]) if at < len(cells) else ""


def _name(cells: list[str], header: Header) -> str:
    return particulars.full_name(*(_field(cells, header, field) for field in ("name", "last_name", "first_name")))


def _is_player(cells: list[str], header: Header) -> bool:
    texts = [_cell(cells, columns) for columns in header.results]
    if not _name(cells, header) or particulars.TOTAL.fullmatch(plain(_name(cells, header))):
        return any(map(names_opponent, texts)) or (any(texts) and cells[0].strip(" .").isdigit())
    return any(texts) or sum(bool(cell.strip()) for cell in cells) > 1


def _entrant(row: Row, header: Header, context: Context) -> Entrant:
    line, cells = row
    name, held = _name(cells, header), {field: _field(cells, header, field) for field in _PERSON_FIELDS}
    if len(longest := max(name, *held.values(), key=len)) > LONGEST_TEXT:
        context.problem(particulars.too_long(longest), line)
    has_ids = context.options.ids != "none"
    return Entrant(
        name,
        line,
        particulars.own_id(held["id"]) if has_ids else "",
        particulars.fide_id_or_warning(held["fide_id"], context, line, header.columns.get("fide_id")) if has_ids else 0,
        particulars.birth_year(held["birth_year"]) or 0,
        particulars.rating(held["rating"]) or 0,
        particulars.sex(held["sex"]),
        particulars.federation(held["federation"]),
        particulars.title(held["title"]),
    )


def _read(players: list[Row], header: Header, context: Context) -> tuple[Array | None, list[Entrant]]:
    texts = [[_cell(cells, columns) for columns in header.results] for _, cells in players]
    distinct, columns = {text for row in texts for text in row}, [each.start for each in header.results]
    is_swiss = any(map(names_opponent, distinct))
    # Points by round, or a column for each month, can look like a grid. A grid is square, with a diagonal.
    if not is_swiss and 1 < len(players) <= len(columns):
        # A grid that was sorted by points keeps its columns in the order of the players' numbers.
        places = [own for own in _numberings(players, header) if max(own) == len(players)]
        own = min(places, key=lambda own: sum(_has_points(row[at - 1]) for row, at in zip(texts, own, strict=True)))
        order = sorted(range(len(players)), key=own.__getitem__)
        players, texts = [players[at] for at in order], [texts[at] for at in order]
        if all(_has_points(row[at]) for at, row in enumerate(texts)):
            return None, []
    elif not is_swiss:
        return None, []
    entrants = [_entrant(row, header, context) for row in players]
    context.assume("a Swiss crosstable" if is_swiss else "a round-robin grid")
    if not is_swiss:
        return read_grid(texts, columns, entrants, context), entrants
    known = read_cells(distinct)
    if None in known.values():
        for who, row in zip(entrants, texts, strict=True):
            for column, text in zip(columns, row, strict=True):
                if known[text] is None:
                    fix = "write the opponent's number, the colour and the score, like 12w1"
                    context.problem(f"{quoted(text)} is not a round's result: {fix}", who.line, column)
        return np.zeros(0, PAIRING), entrants
    numbers, sides = np.array([[known[text] for text in row] for row in texts]).T
    rows = _rows_by_number(numbers, players, header)
    _refuse_unread_rounds(players, header, rows, context)
    cells = Cells(rows[numbers], sides, lambda at, row: (texts[row][at], columns[at]))
    pairings = pair_up(without_dummies(cells, entrants), entrants, context)
    pairings["round"] = np.take(header.numbers, pairings["round"] - 1)
    return pairings, entrants


def _has_points(text: str) -> bool:
    return not {Score.WON, Score.DREW}.isdisjoint(marks_in(text) or ())


def _numberings(players: list[Row], header: Header) -> list[list[int]]:
    """What the rows may be called: their positions, and each column of numbers that all differ."""
    numberings = [list(range(1, len(players) + 1))]
    for column in range(min(each.start for each in header.results)):
        texts = ["".join(cells[column : column + 1]).strip(" .") for _, cells in players]
        own = [particulars.whole_number(text, _HIGHEST_NUMBER) or 0 for text in texts]
        if all(own) and len(set(own)) == len(players):
            numberings.append(own)
    return numberings


def _mutual(opponents: Array) -> int:
    """How many cells name an opponent who names them back."""
    back = np.take_along_axis(opponents, np.maximum(opponents, 0), axis=1)
    rows = np.arange(opponents.shape[1])
    return int(np.count_nonzero((opponents >= 0) & (back == rows) & (opponents != rows)))


def _rows_by_number(numbers: Array, players: list[Row], header: Header) -> Array:
    """The row that each number in a cell stands for, in the numbering that pairs the players up."""
    choices = []
    for own in _numberings(players, header):
        rows = np.full(max(len(players), _HIGHEST_NUMBER) + 1, MISSING)
        rows[own], rows[0] = np.arange(len(players)), NOBODY
        choices.append(rows)
    best: Array = max(choices, key=lambda rows: _mutual(rows[numbers]))
    return best


def _refuse_unread_rounds(players: list[Row], header: Header, rows: Array, context: Context) -> None:
    """A round headed "Final", or with the number of another, would be lost without a word."""
    read = {*header.columns.values(), *(column for each in header.results for column in each)}
    for column in sorted(set(range(max(len(cells) for _, cells in players))) - read):
        texts = ["".join(cells[column : column + 1]) for _, cells in players]
        known = read_cells({text for text in set(texts) if names_opponent(text)})
        numbers = np.array([[(known.get(text) or (0,))[0] for text in texts]])
        if 2 * _mutual(rows[numbers]) > np.count_nonzero(numbers) > 0:
            at = int(numbers.argmax())
            fault = f"{quoted(texts[at])} is in a column of results with no round number of its own"
            context.problem(f'{fault}: head it like "{header.numbers[-1] + 1}.Rd"', players[at][0], column)
