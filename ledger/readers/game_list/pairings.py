"""Listed games' results, rounds, clocks and dates."""

import re
from dataclasses import replace
from datetime import date

import numpy as np

from ledger.array_types import Days, Numbers, Pairings
from ledger.dates import month_of, parse_month
from ledger.errors import LedgerError
from ledger.messages import Note, Phrase, Problem
from ledger.readers.context import Context, quoted
from ledger.readers.fields.days import (
    GIVE_DATE,
    certain_day,
    day_in_order,
    is_blank_date,
    is_made_by_spreadsheet,
    read_days,
)
from ledger.readers.fields.people import NOTHING, reported_rating
from ledger.readers.fields.scores import parse_result, spreadsheet_result
from ledger.readers.fields.time_controls import GIVE_SPEED, TimeControl, named_speed, not_a_speed, read_time_control
from ledger.readers.files.text import plain
from ledger.readers.game_list.cells import GameCells
from ledger.records import NO_SPEED, PAIRING
from ledger.results import LAST_PLAYED, Result

_ROUND = re.compile(
    r"(?:r|rd|rnd|round|runde|ronde|ronda|jornada|week|第)?[. ]*([0-9]{1,3})"
    r"(?:[.,].*|r|(?:st|nd|rd|th)(?: round)?| of [0-9]+| ?回戦|ラウンド|局)?"
)
_EXPONENT = re.compile(r"[0-9]+(?:[.,][0-9]*)?e[-+]?[0-9]+")
_WRONG_DAY = -1


def read_pairings(games: GameCells) -> Pairings:
    """Everything but the players and the days."""
    pairings = np.zeros(len(games.lines), PAIRING)
    pairings["line"] = games.lines
    pairings["colours"] = games.read("no_colours", lambda text: not text)
    pairings["result"] = games.read("result", lambda text: _result(text, games.context), if_wrong=Result.NOT_YET)
    pairings["round"] = games.read("round", _round)
    pairings["list"] = games.read("list", _rating_list)
    for column in ("white_rating", "black_rating"):
        pairings[column] = games.read(column, reported_rating)
    _read_clocks(games, pairings)
    return pairings


def _result(text: str, context: Context) -> Result | Problem:
    if (result := parse_result(text)) is not None:
        return result
    if (result := spreadsheet_result(text)) is not None:
        phrase = Phrase("{text} is what a spreadsheet made of {result}", text=quoted(text), result=result.text)
        context.assume("result-restored", phrase)
        return result
    if is_made_by_spreadsheet(text):
        phrase = Phrase(
            "a spreadsheet turned the result into a date, {text}: format the column as text, and retype it",
            text=quoted(text),
        )
        return Problem("result-became-date", phrase)
    phrase = Phrase(
        "{text} is not a result: write 1-0, 0-1 or 1/2-1/2, or +/- or -/+ for a forfeit, "
        "or leave it empty if it is not played yet",
        text=quoted(text),
    )
    return Problem("not-a-result", phrase)


def note_double_losses(games: GameCells, pairings: Pairings) -> None:
    """0-0 is how a penalty on both players is written."""
    note = Note("both-lost", Phrase("0-0 is rated as a loss for both. If the game was not played, write -/-"))
    for row in np.flatnonzero(pairings["result"] == Result.BOTH_LOST).tolist():
        context, column = games.place(row, "result")
        context.warn(note, games.lines[row], column)


def _round(text: str) -> int | Problem:
    """A round that has only a name, such as "Final", is unknown. In "3.12" the 12 is the board."""
    if _EXPONENT.fullmatch(plain(text)):  # A spreadsheet's scientific format.
        number = float(plain(text).replace(",", "."))
        if 1 <= number < 1000:
            return int(number)
        return Problem("not-a-round", Phrase("{text} is not a round: write its number", text=quoted(text)))
    match = _ROUND.fullmatch(plain(text))
    return int(match[1]) if match else 0


def _rating_list(text: str) -> int | Problem:
    if not text.strip():
        return 0
    try:
        return parse_month(text)
    except LedgerError:
        if day := certain_day(text) or certain_day(f"1 {text}"):  # A spreadsheet makes a date of a month.
            return month_of(date.fromordinal(day))
        phrase = Phrase("{text} is not a rating list: write its month as YYYY-MM", text=quoted(text))
        return Problem("not-a-month", phrase)


def _speed(text: str, context: Context) -> int | Problem:
    speed = named_speed(text)
    if speed == NO_SPEED and plain(text) not in NOTHING and context.options.speed is None:
        return replace(not_a_speed(quoted(text)), remedies=[GIVE_SPEED])
    return speed


def _read_clocks(games: GameCells, pairings: Pairings) -> None:
    """A speed column has the last word, and beside it a time control need not be readable."""
    speeds = games.read("speed", lambda text: _speed(text, games.context), if_wrong=NO_SPEED)
    numbers, texts, first_rows = games.distinct("time_control")
    is_needed = np.bincount(numbers, speeds == NO_SPEED) > 0
    clocks = []
    for number, text in enumerate(texts):
        clock = read_time_control(text, games.context, in_seconds=games.is_pgn)
        if isinstance(clock, Problem):
            if is_needed[number]:
                games.refuse(clock, int(first_rows[number]), "time_control")
            clock = TimeControl()
        clocks.append(clock)
    for field, values in zip(TimeControl._fields, np.array(clocks, np.int32).T, strict=True):
        pairings[field] = values.take(numbers)
    pairings["speed"] = np.where(speeds == NO_SPEED, pairings["speed"], speeds)


def read_dates(games: GameCells, results: Numbers) -> Days | None:
    """Each game's own day, or 0. None if a date cannot be read."""
    texts = [text for text in dict.fromkeys(games.cells.get("date", ())) if not is_blank_date(text)]
    first_line = games.lines[games.cells["date"].index(texts[0])] if texts else 0
    known = read_days(texts, games.context, lambda orders: _likely_orders(orders, texts), first_line)
    days = games.read("date", lambda text: known.get(text, 0), if_wrong=_WRONG_DAY)
    if days.any() and not games.is_pgn and not games.context.options.date:
        problem = Problem("no-date", Phrase("this game has no date: fill it in"), remedies=[GIVE_DATE])
        for row in np.flatnonzero((days == 0) & (results <= LAST_PLAYED)).tolist():
            games.refuse(problem, row, "date")
    return None if (days == _WRONG_DAY).any() else days


def _likely_orders(orders: list[str], texts: list[str]) -> list[str]:
    """Where the year may stand at either end, the games show which."""
    if "ymd" not in orders:
        return orders
    return [order for order in orders if not _takes_days_for_years(texts, order)] or orders


def _takes_days_for_years(texts: list[str], order: str) -> bool:
    """Read year first, 13/10/26 and 20/10/26 would be seven years apart, and both on the 26th."""
    dates = [date.fromordinal(day) for text in texts if (day := day_in_order(text, order))]
    years = [day.year for day in dates]
    return len({day.day for day in dates}) == 1 and max(years) - min(years) > 1
