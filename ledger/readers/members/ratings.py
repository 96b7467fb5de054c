"""The ratings in a list's cells, with what goes with each: K, games, peak and activity."""

import re
from collections.abc import Iterator

import numpy as np

from ledger.array_types import GivenRatings, Numbers
from ledger.dates import Day
from ledger.messages import Phrase, Problem
from ledger.readers.context import Context, quoted
from ledger.readers.fields import people
from ledger.readers.fields.days import certain_day, is_blank_date, meanings, read_days
from ledger.readers.fields.time_controls import named_speed, not_a_speed
from ledger.readers.files.text import plain
from ledger.readers.members.cells import MemberCells
from ledger.records import MAX_RATING, NO_SPEED, Speed
from ledger.rules.arrays import joined
from ledger.rules.given import GIVEN, UNKNOWN
from ledger.rules.history import SPEEDS

_MOST_K = 100
_MOST_GAMES = 30_000
_SHEET_OF_SPEED = re.compile(r"(?:rapid|blitz|ラピッド|ブリッツ)(?: ratings?| list)?[-0-9 ()]*")


def read_ratings(table: MemberCells) -> GivenRatings:
    """As a `Batch` has them: from each month's column, then from a plain rating column, then from each speed's."""
    plain_speeds = table.numbers("speed", _speed, not_a_speed)
    if "rating" in table.cells or table.list_columns:
        plain_speeds[plain_speeds == NO_SPEED] = _speed_of_plain_column(table.context)
    columns = []
    if "rating" in table.cells:
        columns.append(_full_ratings(table, "rating", "", plain_speeds))
    for speed in Speed:
        if f"{speed.text}_rating" in table.cells:
            columns.append(_full_ratings(table, f"{speed.text}_rating", f"{speed.text}_", speed))
    columns = list(map(_without_blanks, columns))
    if "rating" in table.cells:
        _refuse_two_of_one_speed(table, columns[0], joined(columns[1:], GIVEN))
    given = joined([*_read_list_columns(table, plain_speeds), *columns], GIVEN)
    return given.take(np.argsort(given["card"] // SPEEDS, kind="stable"))


def _without_blanks(column: GivenRatings) -> GivenRatings:
    return column.compress(column["rating"] > 0)


def _read_list_columns(table: MemberCells, plain_speeds: Numbers) -> Iterator[GivenRatings]:
    """A K, a peak or the like goes with the latest month, unless the sheet has a rating column of its own for them."""
    latest = {column.speed: column for column in table.list_columns}
    for column in table.list_columns:
        prefix = ""
        speeds: Numbers | int = plain_speeds
        if column.speed != NO_SPEED:
            prefix = f"{Speed(column.speed).text}_"
            speeds = column.speed
        if column == latest[column.speed] and f"{prefix}rating" not in table.cells:
            given = _full_ratings(table, column.field, prefix, speeds)
        else:
            given = _bare_ratings(table, column.field, speeds)
        given["since"] = column.month
        yield _without_blanks(given)


def _speed_of_plain_column(context: Context) -> Speed:
    """A workbook may have a sheet for each speed."""
    if context.options.speed is not None:
        return context.options.speed
    if not _SHEET_OF_SPEED.fullmatch(plain(context.sheet)):
        return Speed.STANDARD
    speed = Speed(named_speed(context.sheet))
    phrase = Phrase("{speed} ratings on sheet {sheet}", speed=speed.phrase, sheet=quoted(context.sheet))
    context.assume("speed-from-sheet", phrase)
    return speed


def _refuse_two_of_one_speed(table: MemberCells, plain_column: GivenRatings, others: GivenRatings) -> None:
    for card in np.intersect1d(plain_column["card"], others["card"], assume_unique=True).tolist():
        row, speed = divmod(card, SPEEDS)
        phrase = Phrase(
            "this row has two {speed} ratings: remove a column, or do not give the list a speed",
            speed=Speed(speed).phrase,
        )
        table.refuse(Problem("two-ratings", phrase), row, "rating")


def _bare_ratings(table: MemberCells, field: str, speeds: Numbers | int) -> GivenRatings:
    """One for each row, blank or not."""
    given = np.zeros(len(table.lines), GIVEN)
    given["card"] = np.arange(len(given)) * SPEEDS + speeds
    given["rating"] = table.numbers(field, people.rating, _not_a_rating)
    given["career"] = UNKNOWN
    return given


def _full_ratings(table: MemberCells, field: str, prefix: str, speeds: Numbers | int) -> GivenRatings:
    """With what the columns of that prefix say of them."""
    given = _bare_ratings(table, field, speeds)
    given["k"] = table.numbers(f"{prefix}k", lambda text: people.whole_number(text, _MOST_K), _not_a_k)
    given["career"] = table.numbers(f"{prefix}career_games", _career_games, _not_a_game_count)
    given["peak"] = table.numbers(f"{prefix}peak", people.rating, _not_a_rating)
    if f"{prefix}last_played" in table.cells:
        given["last_played"] = _last_played(table, f"{prefix}last_played")
    given["inactive"] = table.numbers(f"{prefix}inactive", people.yes_or_no, _not_yes_or_blank)
    given["games"] = table.numbers(f"{prefix}games", lambda text: people.whole_number(text, _MOST_GAMES))
    return given


def _career_games(text: str) -> int | None:
    return UNKNOWN if plain(text) in people.NOTHING else people.whole_number(text, _MOST_GAMES)


def _speed(text: str) -> int | None:
    speed = named_speed(text)
    return None if speed == NO_SPEED and text.strip() else speed


def _last_played(table: MemberCells, field: str) -> list[Day]:
    dates = {text: _with_day(text) for text in dict.fromkeys(table.cells[field]) if not is_blank_date(text)}
    known = read_days(dates.values(), table.context)
    days = []
    for row, text in enumerate(table.cells[field]):
        day = known[dates[text]] if text in dates else 0
        if isinstance(day, Problem):
            table.refuse(day, row, field)
            day = 0
        days.append(day)
    return days


def _with_day(text: str) -> str:
    """A month alone says enough about when someone last played."""
    first_of_month = f"{text}-01"
    return first_of_month if not meanings(text) and certain_day(first_of_month) else text


def _not_a_rating(text: str) -> Problem:
    phrase = Phrase(
        "{text} is not a rating: write a whole number up to {most}, or leave it empty", text=text, most=MAX_RATING
    )
    return Problem("not-a-rating", phrase)


def _not_a_k(text: str) -> Problem:
    phrase = Phrase(
        "{text} is not a K factor: write a whole number up to {most}, or leave it empty", text=text, most=_MOST_K
    )
    return Problem("not-a-k", phrase)


def _not_a_game_count(text: str) -> Problem:
    phrase = Phrase("{text} is not a number of games up to {most:,}", text=text, most=_MOST_GAMES)
    return Problem("not-a-game-count", phrase)


def _not_yes_or_blank(text: str) -> Problem:
    return Problem("not-yes-or-no", Phrase("{text} is not yes or no: write yes, or leave it empty", text=text))
