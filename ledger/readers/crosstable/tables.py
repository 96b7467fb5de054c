"""Tables with a player a row: Swiss crosstables and round-robin grids."""

import re
from collections.abc import Mapping
from enum import Enum, auto
from itertools import chain
from typing import NamedTuple

import numpy as np

from ledger.messages import Phrase, Problem, Remedy
from ledger.questions import Choice
from ledger.readers.context import Context
from ledger.readers.crosstable.column_totals import scores_by_row
from ledger.readers.crosstable.entrants import PERSON_FIELDS, name_in, read_entrants, with_ratings_taught
from ledger.readers.crosstable.grids import has_points, is_marked_score, read_grid, scores_in
from ledger.readers.crosstable.headers import (
    Header,
    header_at,
    heads_round,
    is_from_chess_com,
    numberings,
    with_whole_headers,
)
from ledger.readers.crosstable.pairing import SCORE_BITS, Score, paired_entrants
from ledger.readers.crosstable.swiss import count_paired, is_whole, read_swiss, usual_chart, wall_chart
from ledger.readers.crosstable.swiss_cells import names_opponent
from ledger.readers.crosstable.usernames import with_members_by_name
from ledger.readers.fields import people
from ledger.readers.fields.columns import is_team_heading
from ledger.readers.fields.headings import find_columns
from ledger.readers.fields.ragged import lined_up
from ledger.readers.fields.sections import SECTION_HEADINGS, is_section_title
from ledger.readers.fields.titles import days_in, is_from_chess_results, read_title
from ledger.readers.fields.vocabulary import ENTRANTS
from ledger.readers.files.sheets import Row, Sheet, cell_at
from ledger.readers.files.text import folded, plain
from ledger.readers.game_list.standings import NOT_READ
from ledger.records import Report

_RATING_FIRST = re.compile(r"(?:[0-9]{3,4}|unr|nnnn)\b")  # Under a name, with the id or the club after it.


class _Kind(Enum):
    SWISS = auto()
    GRID = auto()
    NARROW_GRID = auto()  # It has a diagonal, but fewer columns than players.
    TEAMS = auto()  # Its scores are those of matches.
    STANDINGS = auto()  # Or anything else with no games.


class _Table(NamedTuple):
    context: Context
    kind: _Kind
    line: int
    headings: list[str]
    header: Header
    players: list[Row]
    title_rows: list[Row]
    section: str
    below: list[Row]


def detect(sheet: Sheet, chosen: Mapping[str, str]) -> list[_Table] | None:
    """The sheet's tables. Groups may stand one below another, each with its header."""
    chosen = {field: choice for field, choice in chosen.items() if field in PERSON_FIELDS}
    head = with_whole_headers(sheet.head)
    if not any(header_at(head, at, chosen) for at in range(len(head))):
        return None
    rows = with_whole_headers([*sheet.head, *sheet.rest])
    headers = _headers(rows, chosen)
    if not headers:
        return None
    first = headers[0].row
    if len({tuple(rows[header.row][1]) for header in headers}) == 1:
        rows[first + 1 :] = lined_up(rows[first][1], rows[first + 1 :])
        headers = _headers(rows, chosen) or headers
    ends = [header.row for header in headers[1:]] + [len(rows)]
    tables = []
    title_rows = rows[: headers[0].row]
    for header, end in zip(headers, ends, strict=True):
        line, headings = rows[header.row]
        body = [row for row in rows[header.row + 1 : end] if row[1] != headings]
        body = _with_second_rows_joined(body, header)
        players = [row for row in body if _is_player(row[1], header) or _heads_column(row[1], headings, header)]
        below = body[body.index(players[-1]) + 1 :] if players else body
        names_teams = is_team_heading(cell_at(headings, header.columns.get("name", len(headings))))
        for section, its_players in _by_section(players, headings, header).items():
            kind, ordered = _kind_and_order(its_players, headings, header)
            if names_teams and kind is not _Kind.STANDINGS:
                kind = _Kind.TEAMS
            tables.append(_Table(sheet.context, kind, line, headings, header, ordered, title_rows, section, below))
        if below or kind in (_Kind.SWISS, _Kind.GRID):  # A title above standings is for the next table too.
            title_rows = below
    return None if all(table.kind is _Kind.STANDINGS for table in tables) else _under_shared_titles(tables)


def _under_shared_titles(tables: list[_Table]) -> list[_Table]:
    """Where each table is headed only as a group, the titles above the first give all their name, date and clock."""
    labels = [" ".join(cells).strip() for table in tables for _, cells in table.title_rows[-1:]]
    shared = tables[0].title_rows[:-1]
    if not shared or not 1 < len(tables) == len(set(labels)) or not all(map(is_section_title, labels)):
        return tables
    if any(len(table.title_rows) > 1 for table in tables[1:]):
        return tables
    return [table._replace(title_rows=shared, section=label) for table, label in zip(tables, labels, strict=True)]


def _by_section(players: list[Row], headings: list[str], header: Header) -> dict[str, list[Row]]:
    """A Section column parts the table only where each section numbers its own players."""
    column = next((at for at, heading in enumerate(headings) if folded(heading) in SECTION_HEADINGS), None)
    if column is None:
        return {"": players}
    sections: dict[str, list[Row]] = {}
    spellings: dict[str, str] = {}
    section = ""
    for line, cells in players:
        if text := cell_at(cells, column).strip():
            section = spellings.setdefault(plain(text).rstrip("."), text)
        sections.setdefault(section, []).append((line, cells))
    paired_within = sum(count_paired(rows, header) for rows in sections.values())
    return sections if paired_within > count_paired(players, header) else {"": players}


def read(sheets: list[list[_Table]], _: Context) -> list[Report]:
    reports = []
    for tables in sheets:
        for table in tables:
            if table.kind is _Kind.STANDINGS:
                table.context.warn(NOT_READ, table.line)
            elif table.kind is _Kind.TEAMS:
                phrase = Phrase("this table has the scores of teams, not games: use the board pairings or the TRF")
                table.context.refuse(Problem("team-table", phrase), table.line)
            elif table.kind is _Kind.NARROW_GRID:
                _ask_to_skip(table)
            elif report := _report(table):
                reports.append(report)
    return reports


def _headers(rows: list[Row], chosen: Mapping[str, str]) -> list[Header]:
    headers: list[Header] = []
    for at in range(len(rows)):
        header = header_at(rows, at, chosen)
        if header and (not headers or _opens_table(rows, headers[-1], header)):
            headers.append(header)
    return headers


def _opens_table(rows: list[Row], last: Header, header: Header) -> bool:
    _, headings = rows[header.row]
    _, last_headings = rows[last.row]
    if headings == last_headings:  # At the top of a new page, the numbering below does not start again.
        last_start = _first_number(rows, last)
        return last_start == _first_number(rows, header) or last_start != "1"
    # A player's row can hold 1, 2, 3 too: their opponents, or a win, the points and the place.
    is_in_line = all(ours == theirs for ours, theirs in zip(header.result_columns, last.result_columns, strict=False))
    return bool(find_columns(headings, ENTRANTS, {})) or (is_in_line and not headings[0].strip(" .").isdigit())


def _first_number(rows: list[Row], header: Header) -> str:
    _, cells = rows[header.row + 1]
    return cells[0].strip(" .")


def _is_player(cells: list[str], header: Header) -> bool:
    results = header.results_in(cells)
    name = name_in(cells, header)
    if not name or people.TOTAL.fullmatch(plain(name)):
        return any(map(names_opponent, results)) or (any(results) and cells[0].strip(" .").isdigit())
    return any(results) or (sum(bool(cell.strip()) for cell in cells) > 1 and not people.TOTAL.match(plain(name)))


def _heads_column(cells: list[str], headings: list[str], header: Header) -> bool:
    """A player who has no games yet may have only a name, which is along the top of the grid too."""
    name = name_in(cells, header)
    return bool(name) and name in header.results_in(headings)


def _with_second_rows_joined(body: list[Row], header: Header) -> list[Row]:
    """A player may have a second row, for a second game or for their scores. A last row alone is one of totals."""
    second_rows = [at for at in range(1, len(body)) if _is_second_row(body[at - 1][1], body[at][1], header)]
    if len(second_rows) < 2:
        return body
    first_rows = [header.results_in(body[at - 1][1]) for at in second_rows]
    if _are_whole_games(first_rows):
        return [row for at, row in enumerate(body) if at not in second_rows]
    joined = dict(enumerate(body))
    for at in second_rows:
        line, first = joined[at - 1]
        _, second = joined.pop(at)
        cells = first + [""] * (len(second) - len(first))
        for column in chain.from_iterable(header.results):
            if cell_at(second, column):
                cells[column] += f" {second[column]}"
        if rating := _RATING_FIRST.match(plain(name_in(second, header))):
            cells[header.columns["name"]] += f"\n{rating[0]}"
        joined[at - 1] = (line, cells)
    return list(joined.values())


def _is_second_row(above: list[str], cells: list[str], header: Header) -> bool:
    name = name_in(cells, header)
    if name and header.columns.get("name") and _RATING_FIRST.match(plain(name)):
        return bool(above[0].strip()) and not cells[0].strip()  # Only the first row has the player's number.
    if name or not name_in(above, header) or _is_player(cells, header):
        return False
    return any(header.results_in(cells))


def _names_opponents(texts: list[list[str]]) -> bool:
    """A grid's "1w" is no proof: in a Swiss table, the first player's opponent has a higher number."""
    return any(names_opponent(text) and not is_marked_score(text) for text in set[str]().union(*texts))


def _are_whole_games(texts: list[list[str]]) -> bool:
    """Whether the cells say both who played and how it ended."""
    chart = usual_chart(texts)
    has_scores = any(cell and cell.opponent and cell.side & SCORE_BITS for row in chart for cell in row)
    return has_scores and is_whole(chart) and _names_opponents(texts)


def _kind_and_order(players: list[Row], headings: list[str], header: Header) -> tuple[_Kind, list[Row]]:
    """What the table is, and its players. Those of a grid come in the order of its columns."""
    texts = [header.results_in(cells) for _, cells in players]
    if (
        _names_opponents(texts)
        or wall_chart(players, header)
        or 2 * count_paired(players, header) > sum(map(len, texts))
    ):
        return _Kind.SWISS, players
    if header.dates or heads_round(headings[header.result_columns[0]]):
        return _Kind.STANDINGS, players
    # Points by round, or a column for each month, can look like a grid. A grid is square, with a diagonal.
    if not 1 < len(players) <= len(header.results):
        return _Kind.NARROW_GRID if _is_narrow_grid(texts) else _Kind.STANDINGS, players

    def points_on_diagonal(numbering: list[int]) -> int:
        return sum(has_points(row[number - 1]) for row, number in zip(texts, numbering, strict=True))

    # A grid that was sorted by points keeps its columns in the order of the players' numbers.
    whole = [numbering for numbering in numberings(players, header) if max(numbering) == len(players)]
    numbering = min(whole, key=points_on_diagonal)
    if points_on_diagonal(numbering) == len(players):
        return _Kind.STANDINGS, players
    return _Kind.GRID, [player for _, player in sorted(zip(numbering, players, strict=True))]


def _is_narrow_grid(texts: list[list[str]]) -> bool:
    if len(texts) < 2 or not any(map(has_points, set[str]().union(*texts))):
        return False
    diagonal = [scores_in(row[at]) or [] for at, row in enumerate(texts) if at < len(row)]
    return all({Score.WON, Score.DREW, Score.LOST}.isdisjoint(scores) for scores in diagonal)


def _ask_to_skip(table: _Table) -> None:
    phrase = Phrase(
        "this table looks like a round-robin grid, but has {players} players and columns for {columns}. "
        "Does it hold games?",
        players=len(table.players),
        columns=len(table.header.results),
    )
    about = sorted((plain(name_in(cells, table.header)), table.header.results_in(cells)) for _, cells in table.players)
    skip = Choice("skip", Phrase("It holds none: skip it"))
    widen = Remedy(Phrase("If it does, give each player a column"), {})
    table.context.ask("table-not-read", about, phrase, [skip], table.line, remedies=[widen])


def _report(table: _Table) -> Report | None:
    context = table.context
    header = table.header
    is_chess_results = is_from_chess_results(table.title_rows)
    if not is_chess_results:
        header = with_ratings_taught(header, (table.line, table.headings), table.players, context)
    entrants = read_entrants(table.players, header, is_chess_results, context)
    if is_from_chess_com(table.headings):
        entrants = with_members_by_name(entrants, table.headings, table.players, context)
    if table.kind is _Kind.SWISS:
        context.assume("swiss-crosstable", Phrase("a Swiss crosstable"))
        pairings = read_swiss(table.players, header, entrants, context)
    else:
        context.assume("round-robin-grid", Phrase("a round-robin grid"))
        texts = scores_by_row(table.players, table.below, header, context)
        corner = cell_at(table.headings, header.columns.get("name", 0))
        pairings = read_grid(texts, header.result_columns, entrants, context, corner)
    days = days_in(header.dates, context, table.line) if header.dates else []
    if header.dates and len(days) == len(header.dates):
        pairings["day"] = np.take(days, pairings["round"] - 1)
    title = read_title(table.title_rows, context, table.line, days)
    if not title:
        return None
    title.clock.apply_to(pairings)
    return Report(
        context.reading.file,
        title.name,
        title.dates.start,
        title.dates.end,
        paired_entrants(entrants, pairings, context),
        pairings,
        is_crosstable=True,
        has_own_dates=title.dates.are_own,
        time_control=title.time_control,
        place="Chess.com" if is_from_chess_com(table.headings) else "",
        section=table.section or context.sheet,
    )
