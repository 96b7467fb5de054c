"""Tables with a game a row."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from typing import NamedTuple

from ledger.messages import Phrase, Problem
from ledger.readers.context import Context, quoted
from ledger.readers.fields.days import meanings
from ledger.readers.fields.headings import position
from ledger.readers.fields.people import TOTAL
from ledger.readers.fields.scores import HOLDS_RESULT, parse_result
from ledger.readers.fields.titles import event_title
from ledger.readers.files.sheets import Row, Sheet, cell_at
from ledger.readers.files.text import plain
from ledger.readers.game_list.cells import GameCells
from ledger.readers.game_list.events import read_events
from ledger.readers.game_list.header import BLACK_FIELDS, WHITE_FIELDS, GameTable, find_game_table
from ledger.readers.game_list.results import mark_forfeits, results_of, without_unrated
from ledger.records import Report
from ledger.results import Result

_ROUND = "(?:round|runde|ronde|ronda|rodada|runda|turno|kolo|тур|ラウンド|回戦)"
_ROUND_TITLE = re.compile(
    rf"(?:{_ROUND} ?([0-9]{{1,3}})\b|第?([0-9]{{1,3}})\.? ?{_ROUND})(?:\D{{1,8}}([0-9]+[-/.年][0-9]+[-/.月][0-9]+))?"
)
_DITTO = frozenset(("〃", "同上", "同", '"', "''", "”", "ditto", "々"))


class _RoundTitle(NamedTuple):
    """A row such as "Round 2 on 2026/03/08", which speaks for the games below it."""

    line: int
    round: str
    date: str


def detect(sheet: Sheet, chosen: Mapping[str, str]) -> GameTable | None:
    table = find_game_table(sheet, chosen)
    if table is None and _may_be_for_another_sheet(chosen):
        return find_game_table(sheet, {})
    return table


def _may_be_for_another_sheet(chosen: Mapping[str, str]) -> bool:
    """Whether the user named only headings that every game table must have."""
    if not chosen or not chosen.keys() <= {"white", "black", "result"}:
        return False
    return all(position(choice) is None for choice in chosen.values())


def read(tables: list[GameTable], context: Context) -> list[Report]:
    """The sheets are read as one table, since an event may run over several."""
    starts: list[int] = []

    def place(row: int, field: str) -> tuple[Context, int | None]:
        table = tables[bisect_right(starts, row) - 1]
        if field == "result" and field not in table.columns:
            field = "white_points"
        return table.sheet.context, table.columns.get(field)

    games = GameCells(context, {}, [], place)
    for table in tables:
        starts.append(len(games.lines))
        games.extend(_games_in(table))
    return read_events(games)


def _games_in(table: GameTable) -> GameCells:
    context = table.sheet.context
    games, remarks = _cells_and_remarks(table)
    _fill_merged(table, games)
    _fill_dittos(games)
    _fill_from_titles(table, list(remarks.values()), games)
    games.cells["result"] = results_of(games)
    if not table.has_colours:
        games.cells["no_colours"] = ["yes"] * len(games.lines)
    if remarks:
        context.assume("rows-skipped", Phrase("rows without a game skipped"))
    headings = [] if table.header is None else table.sheet.head[table.header][1]
    games = without_unrated(games.without(remarks), headings)
    mark_forfeits(games)
    return games


def _cells_and_remarks(table: GameTable) -> tuple[GameCells, dict[int, Row]]:
    """Every row below the header, and those among them that are no game, by their position."""
    games = GameCells(table.sheet.context, {field: [] for field in table.columns}, [])
    white = next(field for field in WHITE_FIELDS if field in table.columns)
    black = next(field for field in BLACK_FIELDS if field in table.columns)
    remarks = {}
    for rows, batch in table.sheet.batches(table.header, table.columns, 500):
        if not (all(map(str.strip, batch[white])) and all(map(str.strip, batch[black]))):
            for at, row in enumerate(rows, len(games.lines)):
                if _is_remark(row, table):
                    remarks[at] = row
        games.lines += [line for line, _ in rows]
        for field, column in batch.items():
            games.cells[field] += column
    return games, remarks


def _is_remark(row: Row, table: GameTable) -> bool:
    """Whether it is a subtitle, a total or a comment. One that has a result in it is a problem as well."""
    line, cells = row
    filled = {field: cells[column] for field, column in table.columns.items() if cell_at(cells, column).strip()}
    has_white = not filled.keys().isdisjoint(WHITE_FIELDS)
    has_black = not filled.keys().isdisjoint(BLACK_FIELDS)
    if has_white and has_black:
        return False
    text = " ".join(cells)
    if TOTAL.match(plain(text)):
        return True
    has_player = has_white or has_black
    result = parse_result(filled.get("result") or filled.get("white_points", ""))
    if result != Result.NOT_YET and (has_player or result is not None):
        return False
    if HOLDS_RESULT.search(plain(text)):
        phrase = Phrase(
            "{row} looks like a game: put the players and the result in their own columns", row=quoted(text)
        )
        table.sheet.context.refuse(Problem("game-out-of-columns", phrase), line)
    return not (has_player and meanings(filled.get("date", "")))


def _round_title(row: Row) -> _RoundTitle | None:
    line, cells = row
    match = _ROUND_TITLE.match(plain(" ".join(cells)))
    return _RoundTitle(line, match[1] or match[2], match[3] or "") if match else None


def _fill_from_titles(table: GameTable, remarks: list[Row], games: GameCells) -> None:
    """A pairing program's list of one event has its name, rounds and dates in titles."""
    titles = [title for title in map(_round_title, table.rows_above + remarks) if title]
    if not titles:
        return
    starts = [title.line for title in titles]
    for field in ("round", "date"):
        values = ["", *(getattr(title, field) for title in titles)]  # The first is for games above every title.
        if field not in games.cells and any(values):
            games.cells[field] = [values[bisect_right(starts, line)] for line in games.lines]
    if "event" not in games.cells and not games.context.options.event:
        above = [row for row in table.rows_above if not _round_title(row)]
        games.cells["event"] = [event_title(above, games.context)] * len(games.lines)


def _fill_dittos(games: GameCells) -> None:
    for field in ("event", "date", "round", "speed", "time_control", "list"):
        column = games.cells.get(field, [])
        if _DITTO.isdisjoint(map(str.strip, set(column))):
            continue
        for row in range(1, len(column)):
            if column[row].strip() in _DITTO:
                column[row] = column[row - 1]


def _fill_merged(table: GameTable, games: GameCells) -> None:
    """A date or an event merged down over several games is each one's."""
    shared = {at: field for field, at in table.columns.items() if not field.startswith(("white", "black", "result"))}
    for (top, left), (bottom, _) in table.sheet.merged:
        first = bisect_right(games.lines, top)
        end = bisect_right(games.lines, bottom + 1)
        if left in shared and first < end and games.lines[first] == top + 1:
            column = games.cells[shared[left]]
            column[first:end] = [column[first]] * (end - first)
