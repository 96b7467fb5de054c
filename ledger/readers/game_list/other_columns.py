"""Columns whose headings are not known. One that would change a rating is read, or asked about."""

import re
from collections.abc import Collection
from itertools import islice

from ledger.messages import Phrase
from ledger.readers.context import quoted
from ledger.readers.fields.days import meanings
from ledger.readers.fields.headings import note_unread
from ledger.readers.fields.people import yes_or_no
from ledger.readers.fields.scores import parse_result
from ledger.readers.fields.time_controls import is_surely_clock, named_speed
from ledger.readers.fields.vocabulary import STAMPS
from ledger.readers.files.sheets import cell_at
from ledger.readers.files.text import folded, plain
from ledger.readers.game_list.cells import GameCells
from ledger.readers.game_list.layout import contents
from ledger.readers.game_list.layout.harmless import BOARD, HARMLESS, POINTS
from ledger.readers.game_list.layout.header import DATE_PARTS, GameTable
from ledger.readers.game_list.scoring.own_results import SENDER_FIELD, has_own_words, names_a_player
from ledger.readers.game_list.scoring.remarks import DRAW_NOTE, REMARK_FIELD, says_something
from ledger.readers.game_list.scoring.results import results_of
from ledger.records import NO_SPEED, Speed
from ledger.results import Result

_OTHER = "other_"
_SAMPLE = 200  # The distinct cells that show what a column holds.
_SPEED_CODES = frozenset(("ST", "STD", "RP", "RPD", "BZ", "BLZ", "QP", "LP"))
_CLOCK_HEADING = re.compile(r"\bmin(?:s|ut\w+)?\b|time|clock|時間|分")
_MINUTES = re.compile(r"[0-9] ?(?:min|分|')|^g/?[0-9]+$")


def other_columns(table: GameTable) -> dict[str, int]:
    """The columns to look into, under names that no field has."""
    harmless = HARMLESS
    if table.first_player == "winner":
        harmless -= POINTS  # Half a point shows a draw.
    elif table.first_player == "home":
        harmless -= BOARD  # It may have the home player's colour.
    others = {}
    for column, heading in enumerate(table.headings):
        if column not in table.columns.values() and folded(heading) not in harmless:
            others[f"{_OTHER}{column}"] = column
    return others


def read_other_columns(table: GameTable, games: GameCells, remarks: Collection[int]) -> None:
    """Gives each of them its field, in the table and in the games, or drops it. `remarks` are rows with no game."""
    for name, column in other_columns(table).items():
        cells = games.cells[name]
        of_games = [text for row, text in enumerate(cells) if row not in remarks] if remarks else cells
        texts = contents.filled(list(islice(dict.fromkeys(of_games), _SAMPLE)))
        field = _field_of(table, column, texts, games) if texts else contents.IGNORE
        del games.cells[name]
        if field in ("", contents.IGNORE) and says_something(of_games, table.first_player):
            field = f"{REMARK_FIELD}_{column}"
        if field not in ("", contents.IGNORE):
            table.columns[field] = column
            games.cells[field] = cells
    _find_dates(table, games, remarks)
    note_unread(table.headings, table.columns.values(), games.context)


def _find_dates(table: GameTable, games: GameCells, remarks: Collection[int]) -> None:
    """Where no column is headed as the date, it may stand in three parts, or under "Time"."""
    if "day" in games.cells:
        games.cells["date"] = list(map(_whole_date, *map(games.column, DATE_PARTS)))
        table.columns["date"] = table.columns["day"]
    elif "date" not in games.cells and "time" in games.cells:
        times = [text for row, text in enumerate(games.cells["time"][:_SAMPLE]) if row not in remarks]
        if contents.mostly(contents.is_date, contents.filled(times)):
            games.cells["date"] = games.cells.pop("time")
            table.columns["date"] = table.columns.pop("time")


def _whole_date(year: str, month: str, day: str) -> str:
    """With no year, it is written in a way that leaves no doubt which is the month."""
    if month.strip().isdigit() and not year.strip():
        return f"{month.strip()}月{day.strip()}日"
    return f"{year} {month} {day}".strip()


def _field_of(table: GameTable, column: int, texts: list[str], games: GameCells) -> str:
    assert table.header is not None
    heading = cell_at(table.headings, column)
    are_clocks = "time" not in games.cells and all(map(is_surely_clock, texts))
    if _lacks_clock(games) and (are_clocks or _name_speeds(texts)):
        phrase = Phrase("time controls from the column {heading}", heading=quoted(heading or str(column + 1)))
        games.context.assume("clock-column", phrase)
        return "time" if are_clocks else "speed"
    is_before_home = table.first_player == "home" and column < table.columns.get("white", 0)
    if is_before_home and "colour" not in games.cells and contents.mostly(contents.is_colour, texts):
        return "colour"
    may_be_senders = table.has_colours and has_own_words(games.column("result"))
    if may_be_senders and names_a_player(games.cells[f"{_OTHER}{column}"], games):
        return SENDER_FIELD
    if folded(heading) in BOARD:
        return contents.IGNORE
    settled = games.cells.keys() - {"date"}
    fields = [field for field in _possible_fields(table, column, texts, games) if field not in settled]
    if not fields:
        return contents.IGNORE
    field = contents.ask_what_it_holds(table.sheet, table.header, column, texts, fields)
    if not field and "date" in fields:
        return "date"  # While the question is open, nothing is stored, and the games are not faulted as undated.
    return field


def _possible_fields(table: GameTable, column: int, texts: list[str], games: GameCells) -> list[str]:
    heading = cell_at(table.headings, column)
    if contents.mostly(contents.is_whole_result, texts):
        return [] if _repeats_results(games.cells[f"{_OTHER}{column}"], games) else ["second_game"]
    if contents.mostly(contents.is_date, texts):
        return [] if _adds_no_date(table, games.cells[f"{_OTHER}{column}"], games) else ["date"]
    if "date" not in table.columns and all(map(contents.is_day_number, texts)):
        return [] if "day" in table.columns else ["date"]
    if _lacks_clock(games) and (any(map(_may_be_clock, texts)) or _may_be_minutes(heading, texts)):
        return ["time_control"]
    if contents.mostly(contents.is_rating, texts) and contents.may_head_ratings(heading, texts):
        return ["white_rating", "black_rating"]
    if table.first_player == "winner" and (fields := _may_mark_draws(heading, texts)):
        return fields
    if all(_is_yes_or_no(text) for text in texts):
        return [] if _says_yes_to_all(heading, games.cells[f"{_OTHER}{column}"], games) else ["rated", "forfeit"]
    if _may_be_whose_colour(table, texts):
        return ["colour"]
    if all(parse_result(text) is not None for text in texts) and Result.DRAW in map(parse_result, texts):
        return ["second_game"] if re.search(r"[0-9]", heading) else []
    return _may_end_name(table, column, texts, games)


def _says_yes_to_all(heading: str, cells: list[str], games: GameCells) -> bool:
    """Such as "Played?" or "Confirmed". It sets no game apart, unless its heading speaks against them all."""
    if says_something([heading], "") or named_speed(heading) != NO_SPEED:
        return False
    marks = {mark for mark, result in zip(cells, results_of(games), strict=True) if result.strip(" -*")}
    return all(map(yes_or_no, marks))


def _may_end_name(table: GameTable, column: int, texts: list[str], games: GameCells) -> list[str]:
    """One heading may stand over a given name and a surname."""
    heading = cell_at(table.headings, column)
    sides = [side for side in ("white", "black") if table.columns.get(side) == column - 1 and not heading.strip()]
    if (
        sides
        and contents.mostly(contents.is_name, texts)
        and not contents.mostly(_has_space, games.cells[sides[0]][:50])
    ):
        return [f"{sides[0]}_last_name"]
    return []


def _may_mark_draws(heading: str, texts: list[str]) -> list[str]:
    """Beside Winner and Loser, where a draw that is missed is rated as a win."""
    if all(map(_is_yes_or_no, texts)) or (heading.strip() and set(texts) == {"0", "1"}):
        return ["rated", "forfeit", "draw"]
    results = set(map(parse_result, texts))
    # A column that says "draw" in so many words is read as remarks.
    is_plain = any(DRAW_NOTE.search(plain(text)) for text in texts)
    return ["result"] if Result.DRAW in results and None not in results and not is_plain else []


def _may_be_whose_colour(table: GameTable, texts: list[str]) -> bool:
    """Beside Player and Opponent, the colour may say whose score stands first."""
    return table.first_player == "player" and all(map(contents.is_colour, texts))


def _may_be_minutes(heading: str, texts: list[str]) -> bool:
    return _CLOCK_HEADING.search(plain(heading)) is not None and all(
        text.isdecimal() and len(text) < 5 for text in texts
    )


def _has_space(text: str) -> bool:
    return len(text.split()) > 1


def _repeats_results(cells: list[str], games: GameCells) -> bool:
    return "result" in games.cells and list(map(parse_result, cells)) == list(map(parse_result, games.cells["result"]))


def _adds_no_date(table: GameTable, cells: list[str], games: GameCells) -> bool:
    """A timestamp gives way to another column with other dates."""
    if "date" not in table.columns:
        return "day" in table.columns
    if folded(cell_at(table.headings, table.columns["date"])) not in STAMPS:
        return True
    return list(map(meanings, cells)) == list(map(meanings, games.cells["date"]))


def _lacks_clock(games: GameCells) -> bool:
    return "time_control" not in games.cells and "speed" not in games.cells


def _name_speeds(texts: list[str]) -> bool:
    """ "Standard" alone may be the variant."""
    speeds = {named_speed(text) if text.isalpha() else NO_SPEED for text in texts}
    return NO_SPEED not in speeds and speeds != {Speed.STANDARD}


def _may_be_clock(text: str) -> bool:
    is_short = len(text.split()) <= 3
    return (
        text in _SPEED_CODES
        or is_surely_clock(text)
        or (is_short and (named_speed(text) != NO_SPEED or bool(_MINUTES.search(plain(text)))))
    )


def _is_yes_or_no(text: str) -> bool:
    return not text.isdigit() and plain(text) not in ("w", "i") and yes_or_no(text) is not None
