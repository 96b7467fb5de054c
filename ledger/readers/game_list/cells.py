"""Games listed one by one, in a table or a PGN file: their results, dates and clocks."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import count
from typing import TypeVar

import numpy as np

from ledger.dates import month_of, parse_month
from ledger.errors import LedgerError
from ledger.readers.context import Context, quoted
from ledger.readers.fields import people as particulars
from ledger.readers.fields.days import NO_DATE, is_blank_date, meanings, read_days
from ledger.readers.fields.scores import HOW_TO_WRITE, parse_result, spreadsheet_result
from ledger.readers.fields.time_controls import TimeControl, named_speed, read_time_control
from ledger.readers.files.text import plain
from ledger.readers.limits import LONGEST_TEXT
from ledger.records import NO_SPEED, PAIRING, Array
from ledger.results import LAST_PLAYED, Result

Key = TypeVar("Key", bound=Hashable)


def numbered(values: Iterable[Key]) -> tuple[Array, list[Key], Array]:
    """Each value's number, the distinct values, and where each first stands."""
    first: dict[Key, int] = {}
    places = np.fromiter(map(first.setdefault, values, count()), np.intp)
    firsts = np.fromiter(first.values(), np.intp)
    numbers = np.zeros(len(places), np.intp)
    numbers[firsts] = np.arange(len(firsts))
    return numbers.take(places), list(first), firsts


@dataclass
class Games:
    """Cells by field, under the names in `headings.GAMES`."""

    context: Context
    cells: Mapping[str, Sequence[str]]
    lines: Sequence[int]
    place: Callable[[int, str], tuple[Context, int | None]]  # A row's sheet, and a field's column there.
    is_pgn: bool = False

    def cell(self, row: int, field: str) -> str:
        return self.cells[field][row] if field in self.cells else ""

    def problem(self, row: int, field: str, message: str) -> None:
        context, column = self.place(row, field)
        context.problem(message, self.lines[row], column)

    def warn(self, row: int, field: str, message: str) -> None:
        context, column = self.place(row, field)
        context.warn(message, self.lines[row], column)

    def distinct(self, field: str) -> tuple[Array, list[str], Array]:
        if field in self.cells:
            return numbered(self.cells[field])
        return np.zeros(len(self.lines), np.intp), [""], np.zeros(1, np.intp)

    def read(self, field: str, parse: Callable[[str], int | str], unread: int = 0) -> Array:
        """`parse` gives a cell's value or what is wrong with it, and sees each distinct text once."""
        numbers, texts, _ = self.distinct(field)
        values = list(map(parse, texts))
        is_wrong = np.array([isinstance(value, str) for value in values])
        for row in is_wrong.take(numbers).nonzero()[0].tolist():
            self.problem(row, field, str(values[numbers[row]]))
        found: Array = np.array([unread if isinstance(value, str) else value for value in values]).take(numbers)
        return found


def read_pairings(games: Games) -> Array:
    """Everything but the players."""
    pairings = np.zeros(len(games.lines), PAIRING)
    pairings["line"], pairings["colours"] = games.lines, games.read("no_colours", lambda text: not text)
    pairings["result"] = games.read("result", lambda text: _result(text, games.context), Result.NOT_YET)
    pairings["round"], pairings["list"] = games.read("round", _round), games.read("list", _list)
    _read_clocks(games, pairings)
    for row in (pairings["result"] == Result.BOTH_LOST).nonzero()[0].tolist():
        games.warn(row, "result", "0-0 is rated as a loss for both. If the game was not played, write -/-")
    return pairings


def _result(text: str, context: Context) -> int | str:
    result = parse_result(text)
    if result is None and (result := spreadsheet_result(text)) is not None:
        context.assume(f"{quoted(text)} is what a spreadsheet made of {result.text}")
    if result is not None:
        return result
    if meanings(text) or re.fullmatch(r"[0-9]{1,2}[- ][^\W\d]{3,4}|[0-9]+月[0-9]+日", plain(text)):
        return f"a spreadsheet turned the result into a date, {quoted(text)}: format the column as text, and retype it"
    return f"{quoted(text)} is not a result: {HOW_TO_WRITE}"


def _round(text: str) -> int:
    """A round that has only a name, such as "Final", is unknown. In "3.12" the 12 is the board."""
    found = re.fullmatch(
        r"(?:r|rd|round|runde|ronde|第)?[. ]*([0-9]{1,3})(?:[.,].*|r| ?回戦|ラウンド|局)?", plain(text)
    )
    return int(found[1]) if found else 0


def _list(text: str) -> int | str:
    try:
        return parse_month(text) if text.strip() else 0
    except LedgerError:
        if day := meanings(text).get("") or meanings(f"1 {text}").get(""):  # A spreadsheet makes a date of a month.
            return month_of(date.fromordinal(day))
        return f"{quoted(text)} is not a rating list: write its month as YYYY-MM"


def _read_clocks(games: Games, pairings: Array) -> None:
    def speed(text: str) -> int | str:
        named = named_speed(text)
        if named == NO_SPEED and plain(text) not in particulars.NOTHING and games.context.options.speed is None:
            return f"{quoted(text)} is not a speed: write standard, rapid or blitz, or add --speed"
        return named

    speeds = games.read("speed", speed, NO_SPEED)
    numbers, texts, firsts = games.distinct("time_control")
    clocks = []
    lacks_speed = np.bincount(numbers, speeds == NO_SPEED) > 0
    for text, row, is_needed in zip(texts, firsts.tolist(), lacks_speed.tolist(), strict=True):
        clock = read_time_control(text, games.context, games.is_pgn)
        if isinstance(clock, str) and is_needed:
            games.problem(row, "time_control", clock)
        clocks.append(TimeControl() if isinstance(clock, str) else clock)
    for key, values in zip(TimeControl._fields, np.array(clocks, np.int32).T, strict=True):
        pairings[key] = values.take(numbers)
    pairings["speed"] = np.where(speeds == NO_SPEED, pairings["speed"], speeds)


def read_dates(games: Games, results: Array) -> Array:
    """Each game's own day, or 0."""
    context, texts = games.context, dict.fromkeys(games.cells.get("date", ()))
    known = read_days([text for text in texts if not is_blank_date(text)], context)
    days = games.read("date", lambda text: known.get(text, 0), -1)
    if days.any() and not games.is_pgn and not context.options.date:
        for row in ((days == 0) & (results <= LAST_PLAYED)).nonzero()[0].tolist():
            games.problem(row, "date", f"this game has no date: fill it in, or {NO_DATE} for all such games")
    return days


def read_event_names(games: Games) -> tuple[Array, list[str]]:
    """Each game's event, as a position in the names."""
    if games.context.options.event:
        return np.zeros(len(games.lines), np.intp), [games.context.options.event]
    numbers, texts, rows = games.distinct("event")
    names = ["" if text.strip() in ("?", "-") else particulars.typed(text) for text in texts]
    for name, row in zip(names, rows.tolist(), strict=True):
        if len(name) > LONGEST_TEXT:
            games.problem(row, "event", particulars.too_long(name))
    same, _, firsts = numbered(plain(name).replace(" ", "") for name in names)
    return same.take(numbers), [names[at] for at in firsts.tolist()]
