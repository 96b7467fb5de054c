"""The header of a table with a game a row."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ledger.messages import Phrase
from ledger.names import words
from ledger.readers.context import quoted
from ledger.readers.fields.days import meanings
from ledger.readers.fields.headings import are_all_positions, find_columns, single_columns
from ledger.readers.fields.scores import parse_result
from ledger.readers.fields.vocabulary import DATE_IN_PARTS, ENTRANTS, GAMES, MAY_BE_RATING
from ledger.readers.files.sheets import Row, Sheet, cell_at
from ledger.readers.files.text import folded, plain
from ledger.readers.game_list.layout.contents import BLACK_WORDS
from ledger.results import Result

WHITE_FIELDS = ("white", "white_id", "white_fide_id")
BLACK_FIELDS = ("black", "black_id", "black_fide_id")
DATE_PARTS = ("year", "month", "day")
SIDE_SUFFIXES = ("", "_id", "_fide_id", "_rating", "_title", "_points", "_last_name", "_first_name")
_RESULT_FIELDS = ("result", "white_points", "black_points", "winner", "white_won", "black_won")
_NEEDED = {"white": WHITE_FIELDS, "black": BLACK_FIELDS, "result": _RESULT_FIELDS}
# Two players without colours. The first is read into White's place.
_PAIRS = (("player_1", "player_2"), ("home", "away"), ("player", "opponent"), ("winner", "loser"))
_TICKS = {Result.WHITE_WON: "white_won", Result.DRAW: "draw", Result.BLACK_WON: "black_won"}
_OWN_NAME = ("yourname", "yourfullname", "whatisyourname")
# "Result (for Black)", "Result (1 = Black won)"
_FOR_BLACK = re.compile(
    r"\((?:for |from )?black(?:'s)?(?: \w+)?\)"
    r"|(?<![-/:–])(?<![-–] )\b1 ?[=:] ?black|black(?: wins?| won)? ?[=:] ?1(?! ?[-:–] ?0|/)"
)

Columns = dict[str, list[int]]


class GameTable(NamedTuple):
    sheet: Sheet
    header: int | None  # In the sheet's head.
    columns: dict[str, int]
    has_colours: bool
    first_player: str = "white"  # What the heading calls the player in White's place, such as "home".

    @property
    def rows_above(self) -> list[Row]:
        return self.sheet.head[: self.header or 0]

    @property
    def headings(self) -> list[str]:
        return [] if self.header is None else self.sheet.head[self.header][1]


def game_columns(row: Sequence[str], chosen: Mapping[str, str]) -> Columns:
    """Each field's columns, if this row is the header."""
    columns, _ = columns_and_first_player(row, chosen)
    return columns


def columns_and_first_player(row: Sequence[str], chosen: Mapping[str, str]) -> tuple[Columns, str]:
    columns = find_columns(row, GAMES, chosen)
    first_player = "white"
    for side in ("white", "black"):
        if side not in columns and f"{side}_last_name" in columns:
            columns[side] = columns.pop(f"{side}_last_name")
    has_only_white = "white" in columns and columns.keys().isdisjoint((*BLACK_FIELDS, "colour"))
    if has_only_white and {"player_1", "player_2"} <= columns.keys():
        columns["who_had_white"] = columns.pop("white")
    if columns and "white" not in columns and "black" not in columns:
        first_player = _seat_players(row, columns)
    if first_player == "winner" and "white_points" not in columns:
        columns.setdefault("winner", columns["white"])
    if "white" in columns and "black" in columns:
        _share_between_sides(row, columns)
        if missing_fields(columns):
            columns |= _tick_columns(row, columns, has_colours=first_player == "white")
    if "result" not in chosen and any(_FOR_BLACK.search(plain(row[column])) for column in columns.get("result", [])):
        columns.setdefault("black_points", columns.pop("result"))
    is_only_b = any("b" in words(cell_at(row, column)) for column in columns.get("black_rating", []))
    if is_only_b and "white_rating" not in columns and "black_rating" not in chosen:
        del columns["black_rating"]  # It is asked about: beside "Elo N", "Elo B" is White's.
    unseated = {side + suffix for pair in _PAIRS for side in pair for suffix in SIDE_SUFFIXES} - {"winner"}
    return {field: places for field, places in columns.items() if field not in unseated}, first_player


def _seat_players(row: Sequence[str], columns: Columns) -> str:
    """Gives White's and Black's places to two players without colours. Returns what the first is called."""
    details = find_columns(row, ENTRANTS, {})
    names = details.get("name") or details.get("last_name", [])
    if "opponent" in columns:  # A form may put the name of the sender's account beside its own question.
        names = [column for column, heading in enumerate(row) if folded(heading) in _OWN_NAME] or names
    if len(names) == 2 and "player_1" not in columns:  # "Name, Result, Name". Home and Away beside them are teams.
        columns |= {"player_1": names[:1], "player_2": names[1:]}
    elif len(names) == 1 and len(columns.get("opponent", [])) == 1:
        columns["player"] = names
    for pair in _PAIRS:
        if columns.keys() >= set(pair):
            for side, called in zip(("white", "black"), pair, strict=True):
                for suffix in SIDE_SUFFIXES:
                    if called + suffix in columns:
                        columns.setdefault(side + suffix, columns.pop(called + suffix))
            return pair[0]
    return "white"


def _tick_columns(row: Sequence[str], columns: Columns, has_colours: bool) -> Columns:
    """Three columns that are headed as the three results: "W D L", or "1-0 ½-½ 0-1"."""
    taken = {column for field, places in columns.items() if field != "draw" for column in places}
    ticks: Columns = {}
    for column, heading in enumerate(row):
        result = parse_result(heading)
        if column not in taken and result in _TICKS and (has_colours or folded(heading) not in BLACK_WORDS):
            ticks.setdefault(_TICKS[result], []).append(column)
    return ticks if list(map(len, ticks.values())) == [1, 1, 1] else {}


def _share_between_sides(row: Sequence[str], columns: Columns) -> None:
    """A heading such as "Rating" stands once for each player, in the order of the players."""
    sides = sorted(("white", "black"), key=lambda side: columns[side])
    twice = {}
    if len(columns.get("result", [])) == 2 and "white_points" not in columns:
        twice["points"] = columns.pop("result")
    details = find_columns(row, ENTRANTS, {})
    details.setdefault("rating", [at for at, heading in enumerate(row) if folded(heading) in MAY_BE_RATING])
    for detail in ("rating", "fide_id", "title", "last_name", "first_name"):
        if len(details.get(detail, [])) == 2 and columns["white"][0] not in details[detail]:
            twice[detail] = details[detail]
    for detail, places in twice.items():
        for side, column in zip(sides, places, strict=True):
            columns.setdefault(f"{side}_{detail}", [column])


def missing_fields(columns: Mapping[str, object]) -> list[str]:
    return [need for need, fields in _NEEDED.items() if columns.keys().isdisjoint(fields)]


def is_game_header(cells: Sequence[str]) -> bool:
    return not missing_fields(game_columns(cells, {}))


def find_game_table(sheet: Sheet, chosen: Mapping[str, str]) -> GameTable | None:
    for at, (_, row) in enumerate(sheet.head):
        columns, first_player = columns_and_first_player(row, chosen)
        if missing_fields(columns) or max(map(max, columns.values())) >= len(row):
            continue
        if not chosen and at + 1 < len(sheet.head):
            _, below = sheet.head[at + 1]
            _add_second_row(below, columns)
        if are_all_positions(chosen):
            if sum(bool(cell.strip()) for cell in row) < 2:
                continue
            if not missing_fields(chosen) and _is_game(row, columns):
                header = at - 1 if at else None
                places = {field: columns[field][0] for field in chosen if field in columns}
                return GameTable(sheet, header, places, has_colours=True)
            if missing_fields(game_columns(row, {})):
                phrase = Phrase("{row} taken as headings, and not as a game", row=quoted(", ".join(row)))
                sheet.context.assume("row-as-headings", phrase)
        return table_under(sheet, at, columns, first_player)
    return None


def _add_second_row(cells: list[str], columns: Columns) -> None:
    """ "White" and "Black" may each stand over "Name" and "Rating"."""
    names = find_columns(cells, ENTRANTS, {}).get("name", [])
    if len(names) == 2 and names == sorted(columns.get("white", []) + columns.get("black", [])):
        _share_between_sides(cells, columns)


def table_under(sheet: Sheet, header: int, columns: Columns, first_player: str) -> GameTable:
    line, row = sheet.head[header]
    for field in ("time", "colour", "note"):
        if len(columns.get(field, [])) > 1:  # The others are looked at with the columns that are not read.
            columns[field] = columns[field][:1]
    places = single_columns(columns, sheet.context, line)
    if "date" not in places:
        places |= _date_parts(row)
    return GameTable(sheet, header, places | _rest_of_result(row, places), first_player == "white", first_player)


def _date_parts(headings: list[str]) -> dict[str, int]:
    """Empty unless the month and the day have a column each."""
    columns = find_columns(headings, DATE_IN_PARTS, {})
    return {part: places[0] for part, places in columns.items()} if {"month", "day"} <= columns.keys() else {}


def _is_game(row: list[str], columns: Mapping[str, list[int]]) -> bool:
    """With columns given by position there may be no header. Headings hold no numbers."""
    result = row[next(columns[field][0] for field in _NEEDED["result"] if field in columns)]
    return parse_result(result) is not None or any(map(str.isdigit, result)) or any(map(meanings, row))


def _rest_of_result(headings: list[str], columns: Mapping[str, int]) -> dict[str, int]:
    """The result's heading may stand over "1", "-" and "0" in cells of their own."""
    if "result" not in columns:
        return {}
    unheaded = []
    for column in range(columns["result"] + 1, min(columns["result"] + 3, len(headings))):
        if headings[column].strip():
            break
        if column not in columns.values():
            unheaded.append(column)
    return dict(zip(("result_2", "result_3"), unheaded, strict=False))
