"""Tables with a game a row."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ledger.readers.context import Context, quoted
from ledger.readers.fields.days import meanings
from ledger.readers.fields.headings import ENTRANTS, GAMES, find_columns, note_unread, position, single_columns
from ledger.readers.fields.people import TOTAL
from ledger.readers.fields.scores import parse_result
from ledger.readers.fields.titles import event_title
from ledger.readers.files.sheets import Row, Sheet
from ledger.readers.files.text import plain
from ledger.readers.game_list.cells import Games
from ledger.readers.game_list.events import read_events
from ledger.readers.game_list.results import left_out, results_of
from ledger.records import Report
from ledger.results import Result

_PLAYERS = [side + key for side in ("white", "black") for key in ("", "_id", "_fide_id")]
_ROUND = "(?:round|runde|ronde|ronda|rodada|runda|turno|kolo|тур|ラウンド|回戦)"
_ROUND_TITLE = re.compile(
    rf"(?:{_ROUND} ?([0-9]{{1,3}})\b|第?([0-9]{{1,3}})\.? ?{_ROUND})(?:\D{{1,8}}([0-9]+[-/.年][0-9]+[-/.月][0-9]+))?"
)
_DITTO = frozenset(("〃", "同上", "同", '"', "''", "”", "ditto", "々"))
HOLDS_RESULT = re.compile(r"(?<![0-9/.:-])(?:1 ?- ?0|0 ?- ?1|1/2 ?- ?1/2)(?![0-9/:-])")


class GameTable(NamedTuple):
    sheet: Sheet
    header: int  # In the sheet's head, or -1 if there is none.
    columns: dict[str, int]
    has_colours: bool


def game_columns(row: Sequence[str], chosen: Mapping[str, str]) -> dict[str, list[int]]:
    columns = find_columns(row, GAMES, chosen)
    if columns and "white" not in columns and "black" not in columns:
        # Pairing programs print "Name, Result, Name", and in team events the colours alternate.
        names = columns.get("player_1", []) + columns.get("player_2", [])
        names = names or find_columns(row, ENTRANTS, {}).get("name", [])
        if len(names) == 2:
            columns |= {"white": names[:1], "black": names[1:], "no_colours": []}
    if len(scores := columns.get("result", [])) == 2 and "white_points" not in columns:
        # Each player has a score beside them.
        sides = sorted(("white", "black"), key=lambda side: columns.get(side, []))
        columns |= {f"{side}_points": [at] for side, at in zip(sides, scores, strict=True)}
        del columns["result"]
    return columns


def lacking(columns: Mapping[str, object]) -> list[str]:
    needs = {"white": _PLAYERS[:3], "black": _PLAYERS[3:], "result": ["result", "white_points"]}
    return [need for need, fields in needs.items() if not any(field in columns for field in fields)]


def find_game_table(sheet: Sheet, chosen: Mapping[str, str]) -> GameTable | None:
    by_position = all(position(choice) is not None for choice in chosen.values())
    for at, (line, row) in enumerate(sheet.head):
        columns = game_columns(row, chosen)
        if lacking(columns) or max(max(places, default=0) for places in columns.values()) >= len(row):
            continue
        has_colours = columns.pop("no_colours", None) is None
        if by_position and chosen:
            if sum(bool(cell.strip()) for cell in row) < 2:
                continue
            if not lacking(chosen) and _is_game(row, columns):
                return GameTable(sheet, at - 1 if at else -1, {key: columns[key][0] for key in chosen}, True)
        found = single_columns(columns, sheet.context, line)
        note_unread(row, found.values(), sheet.context)
        if "result" in found:  # Its heading may stand over "1", "-" and "0" in cells of their own.
            after = range(found["result"] + 1, min(found["result"] + 3, len(row)))
            unheaded = [n for n in after if n not in found.values() and not "".join(row[after[0] : n + 1]).strip()]
            found |= dict(zip(("result_2", "result_3"), unheaded, strict=False))
        return GameTable(sheet, at, found, has_colours)
    return None


def _is_game(row: list[str], columns: Mapping[str, list[int]]) -> bool:
    """With columns given by position there may be no header. Headings hold no numbers."""
    result = row[(columns.get("result") or columns["white_points"])[0]]
    return parse_result(result) is not None or any(map(str.isdigit, result)) or any(map(meanings, row))


def read_game_tables(tables: list[GameTable], context: Context) -> list[Report]:
    cells: dict[str, list[str]] = {}
    lines: list[int] = []
    starts = []
    for table in tables:
        starts.append(len(lines))
        own, own_lines = _cells(table)
        for field in cells.keys() | own.keys():
            cells.setdefault(field, [""] * len(lines)).extend(own.get(field) or [""] * len(own_lines))
        lines += own_lines

    def place(row: int, field: str) -> tuple[Context, int | None]:
        table = tables[bisect_right(starts, row) - 1]
        return table.sheet.context, table.columns.get(
            field, table.columns.get("white_points") if field == "result" else None
        )

    return read_events(Games(context, cells, lines, place))


def _cells(table: GameTable) -> tuple[dict[str, list[str]], list[int]]:
    sheet, columns = table.sheet, table.columns
    cells: dict[str, list[str]] = {field: [] for field in columns}
    lines: list[int] = []
    titles = [title for row in sheet.head[: max(table.header, 0)] if (title := _round_title(row))]
    white, black = (next(field for field in side if field in columns) for side in (_PLAYERS[:3], _PLAYERS[3:]))
    notes = []
    for rows, batch in sheet.batches(table.header, columns, 500):
        if not (all(map(str.strip, batch[white])) and all(map(str.strip, batch[black]))):
            notes += [(len(lines) + at, row) for at, row in enumerate(rows) if _is_note(row, table)]
        lines += [line for line, _ in rows]
        for field, column in batch.items():
            cells[field] += column
    _fill_merged(table, cells, lines)
    _fill_dittos(cells)
    titles += [title for _, row in notes if (title := _round_title(row))]
    _fill_rounds(titles, cells, lines)
    if titles and "event" not in cells and not sheet.context.options.event:  # A pairing program's list of one event.
        above = [row for row in sheet.head[: max(table.header, 0)] if not _round_title(row)]
        cells["event"] = [event_title(above, sheet.context)] * len(lines)
    cells["result"] = results_of(cells, lines, sheet.context)
    if not table.has_colours:
        cells["no_colours"] = ["yes"] * len(lines)
    if notes:
        sheet.context.assume("rows without a game skipped")
    skipped = {at for at, _ in notes} | left_out(cells, lines, sheet.context)
    if not skipped:
        return cells, lines
    kept = [at for at in range(len(lines)) if at not in skipped]
    return {field: [column[at] for at in kept] for field, column in cells.items()}, [lines[at] for at in kept]


def _is_note(row: Row, table: GameTable) -> bool:
    """Whether it is a subtitle, a total or a remark. One that has a result in it is a problem as well."""
    line, cells = row
    held = {field: cells[at] for field, at in table.columns.items() if at < len(cells) and cells[at].strip()}
    players = {field[:5] for field in _PLAYERS if field in held}
    text = plain(" ".join(cells))
    if len(players) == 2:
        return False
    if TOTAL.match(text):
        return True
    result = parse_result(held.get("result") or held.get("white_points", ""))
    if result != Result.NOT_YET and (players or result is not None):
        return False
    if HOLDS_RESULT.search(text):
        fix = "put the players and the result in their own columns"
        table.sheet.context.problem(f"{quoted(' '.join(cells))} looks like a game: {fix}", line)
    return not (players and "date" in held and meanings(held["date"]))


def _round_title(row: Row) -> tuple[int, str, str] | None:
    found = _ROUND_TITLE.match(plain(" ".join(row[1])))
    return (row[0], found[1] or found[2], found[3] or "") if found else None


def _fill_rounds(titles: list[tuple[int, str, str]], cells: dict[str, list[str]], lines: list[int]) -> None:
    """ "Round 2 on 2026/03/08" stands for the games below it."""
    starts = [title[0] for title in titles]
    for field, values in (("round", [title[1] for title in titles]), ("date", [title[2] for title in titles])):
        if field not in cells and any(values):
            values.insert(0, "")
            cells[field] = [values[bisect_right(starts, line)] for line in lines]


def _fill_dittos(cells: dict[str, list[str]]) -> None:
    for field in ("event", "date", "round", "speed", "time_control", "list"):
        column = cells.get(field, [])
        if not _DITTO.isdisjoint(map(str.strip, set(column))):
            for at in range(1, len(column)):
                column[at] = column[at - 1] if column[at].strip() in _DITTO else column[at]


def _fill_merged(table: GameTable, cells: dict[str, list[str]], lines: list[int]) -> None:
    """A date or an event merged down over several games is each one's."""
    shared = {at: field for field, at in table.columns.items() if not field.startswith(("white", "black", "result"))}
    for (top, left), (bottom, _) in table.sheet.merged:
        first, end = bisect_right(lines, top), bisect_right(lines, bottom + 1)
        if left in shared and first < end and lines[first] == top + 1:
            column = cells[shared[left]]
            column[first:end] = [column[first]] * (end - first)
