"""The header of a table with a game a row."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ledger.readers.fields.days import meanings
from ledger.readers.fields.headings import are_all_positions, find_columns, note_unread, single_columns
from ledger.readers.fields.scores import parse_result
from ledger.readers.fields.vocabulary import ENTRANTS, GAMES
from ledger.readers.files.sheets import Row, Sheet

WHITE_FIELDS = ("white", "white_id", "white_fide_id")
BLACK_FIELDS = ("black", "black_id", "black_fide_id")
_NEEDED = {"white": WHITE_FIELDS, "black": BLACK_FIELDS, "result": ("result", "white_points")}


class GameTable(NamedTuple):
    sheet: Sheet
    header: int | None  # In the sheet's head.
    columns: dict[str, int]
    has_colours: bool

    @property
    def rows_above(self) -> list[Row]:
        return self.sheet.head[: self.header or 0]


def game_columns(row: Sequence[str], chosen: Mapping[str, str]) -> dict[str, list[int]]:
    """Each field's columns, if this row is the header."""
    columns = find_columns(row, GAMES, chosen)
    if columns and "white" not in columns and "black" not in columns:
        # Pairing programs print "Name, Result, Name", and in team events the colours alternate.
        names = columns.get("player_1", []) + columns.get("player_2", [])
        names = names or find_columns(row, ENTRANTS, {}).get("name", [])
        if len(names) == 2:
            columns |= {"white": names[:1], "black": names[1:], "no_colours": []}
    if len(columns.get("result", [])) == 2 and "white_points" not in columns:
        # Each player has a score beside them.
        sides = sorted(("white", "black"), key=lambda side: columns.get(side, []))
        for side, column in zip(sides, columns.pop("result"), strict=True):
            columns[f"{side}_points"] = [column]
    return columns


def missing_fields(columns: Mapping[str, object]) -> list[str]:
    return [need for need, fields in _NEEDED.items() if columns.keys().isdisjoint(fields)]


def find_game_table(sheet: Sheet, chosen: Mapping[str, str]) -> GameTable | None:
    for at, (line, row) in enumerate(sheet.head):
        columns = game_columns(row, chosen)
        if missing_fields(columns) or max(max(places, default=0) for places in columns.values()) >= len(row):
            continue
        has_colours = columns.pop("no_colours", None) is None
        if are_all_positions(chosen):
            if sum(bool(cell.strip()) for cell in row) < 2:
                continue
            if not missing_fields(chosen) and _is_game(row, columns):
                header = at - 1 if at else None
                return GameTable(sheet, header, {field: columns[field][0] for field in chosen}, has_colours=True)
        places = single_columns(columns, sheet.context, line)
        note_unread(row, places.values(), sheet.context)
        return GameTable(sheet, at, places | _rest_of_result(row, places), has_colours)
    return None


def _is_game(row: list[str], columns: Mapping[str, list[int]]) -> bool:
    """With columns given by position there may be no header. Headings hold no numbers."""
    result = row[(columns.get("result") or columns["white_points"])[0]]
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
