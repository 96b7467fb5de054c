"""Standings and lists of prizes that share a sheet with the games: beside them, or among and below them."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain, groupby

from ledger.messages import Note, Phrase
from ledger.readers.fields.headings import find_columns, note_unread
from ledger.readers.fields.scores import parse_result
from ledger.readers.fields.vocabulary import ENTRANTS
from ledger.readers.files.sheets import Row, Sheet
from ledger.readers.files.text import folded, plain
from ledger.readers.game_list.cells import GameCells
from ledger.readers.game_list.layout.contents import is_date, is_name, is_whole_result
from ledger.readers.game_list.layout.harmless import POINTS
from ledger.readers.game_list.layout.header import is_game_header
from ledger.readers.game_list.titles import is_title

NOT_READ = Note(
    "table-not-read", Phrase("this table was not read: it names no opponents, and has no column for each player")
)
_TITLE = re.compile(
    r"standings|ranking|leaderboard|prizes|\btable$|tabelle|(?:end|eind|tussen|^)stand\b|"
    r"classement|clasificaci|classifica\b|順位|入賞"
)
_FIRST_PLACE = ("1st", "1.", "1=", "1位", "優勝")
_TOTALS = POINTS | {"score", "total", "得点", "勝点"}
_LAST_ROWS = 1_000  # Of a long sheet, only these are looked at.


def without_standings_beside(sheet: Sheet) -> Sheet:
    """Their cells are emptied, as a heading such as "Rating" or "Played" would be taken for the games'."""
    line, headings = next((row for row in sheet.head if is_game_header(row[1])), (0, []))
    standings: set[int] = set()
    for _, run in groupby(range(len(headings)), key=lambda column: bool(headings[column].strip())):
        columns = set(run)
        its_headings = [headings[column] for column in sorted(columns)]
        if _heads_standings(its_headings) and is_game_header(_without(headings, columns)):
            note_unread(its_headings, (), sheet.context)
            standings |= columns
    if not standings:
        return sheet
    return Sheet(sheet.context, _rows_without(chain(sheet.head, sheet.rest), standings, line), sheet.merged)


def _heads_standings(headings: list[str]) -> bool:
    columns = find_columns(headings, ENTRANTS, {})
    has_numbers = "rating" in columns or not _TOTALS.isdisjoint(map(folded, headings))
    return len(columns.get("name", [])) == 1 and has_numbers and not is_game_header(headings)


def _without(cells: list[str], columns: set[int]) -> list[str]:
    return ["" if column in columns else cell for column, cell in enumerate(cells)]


def _rows_without(rows: Iterator[Row], columns: set[int], header_line: int) -> Iterator[Row]:
    for line, cells in rows:
        kept = cells if line < header_line else _without(cells, columns)
        if any(map(str.strip, kept)):
            yield line, kept


def standings_among(games: GameCells, remarks: Mapping[int, Row]) -> list[int]:
    """The rows of each table of players, from its title, header or first place as far as the next game or subtitle."""
    rows = range(len(games.lines))[-_LAST_ROWS:]
    sure_games = {row for row in rows if _is_surely_game(games, row) and row not in remarks}
    players = {games.cell(row, side) for row in sure_games for side in ("white", "black")}
    has_usual_results = any(is_whole_result(games.cell(row, "result")) for row in sure_games)
    standings = []
    is_inside = False
    for row in rows[1:]:
        if row in sure_games:
            is_inside = False
        elif _opens_standings(games, row, remarks):
            is_inside = True
        elif row in remarks:
            is_inside = is_inside and not is_title(" ".join(remarks[row][1]))
        elif is_inside or _has_first_place(games, row):
            is_inside = not _may_be_game(games, row, players, has_usual_results)
        if is_inside and row not in remarks:
            standings.append(row)
    if standings:
        games.context.warn(NOT_READ, games.lines[standings[0]])
    return standings


def _is_surely_game(games: GameCells, row: int) -> bool:
    cells = [games.cell(row, field) for field in ("date", "white", "black", "result")]
    return any(map(is_whole_result, cells)) or is_date(games.cell(row, "date"))


def _opens_standings(games: GameCells, row: int, remarks: Mapping[int, Row]) -> bool:
    if row in remarks:
        _, cells = remarks[row]
        return _TITLE.search(plain(" ".join(cells))) is not None or _heads_standings(cells)
    if _heads_standings([column[row] for column in games.cells.values()]):
        return True
    return "name" in find_columns([games.cell(row, field) for field in ("date", "white", "black")], ENTRANTS, {})


def _has_first_place(games: GameCells, row: int) -> bool:
    return any(plain(games.cell(row, field)) in _FIRST_PLACE for field in ("date", "white"))


def _may_be_game(games: GameCells, row: int, players: set[str], has_usual_results: bool) -> bool:
    white = games.cell(row, "white")
    black = games.cell(row, "black")
    result = games.cell(row, "result")
    if not has_usual_results:  # With single scores, only a name beside a number is surely no game.
        return is_name(white) == is_name(black)
    is_result_word = any(map(str.isalpha, result)) and parse_result(result) is not None
    return is_result_word or {white, black} <= players
