"""The ratings in a list's cells, with what goes with each: K, games, peak and activity."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import chain, repeat

from ledger.dates import Day, Month
from ledger.messages import Phrase, Problem
from ledger.readers.context import Context, quoted
from ledger.readers.fields import people
from ledger.readers.fields.days import certain_day, is_blank_date, meanings, read_days
from ledger.readers.fields.time_controls import named_speed, not_a_speed
from ledger.readers.files.text import plain
from ledger.readers.members.cells import MemberCells
from ledger.records import MAX_RATING, NO_SPEED, GivenRating, Speed

PlayerRatings = tuple[GivenRating, ...]

_MOST_K = 100
_MOST_GAMES = 30_000
_GAMES_UNKNOWN = -1  # None would mean that the cell cannot be read.
_SHEET_OF_SPEED = re.compile(r"(?:rapid|blitz|ラピッド|ブリッツ)(?: ratings?| list)?[-0-9 ()]*")


def read_ratings(table: MemberCells) -> list[PlayerRatings]:
    """From a column for each month, then from a plain rating column, and from a column for each speed."""
    size = len(table.lines)
    row_speeds = table.read("speed", _speed, not_a_speed)
    plain_speeds = []
    if "rating" in table.cells or table.list_columns:
        usual = _speed_of_plain_column(table.context)
        plain_speeds = [usual if speed == NO_SPEED else Speed(speed) for speed in row_speeds]
    columns = []
    if "rating" in table.cells:
        columns.append(_read_column(table, "rating", "", plain_speeds))
    for speed in Speed:
        if f"{speed.text}_rating" in table.cells:
            columns.append(_read_column(table, f"{speed.text}_rating", f"{speed.text}_", [speed] * size))
    if "rating" in table.cells and len(columns) > 1:
        _refuse_two_of_one_speed(table, _side_by_side(columns, size))
    return _side_by_side([*_read_list_columns(table, plain_speeds), *columns], size)


def _side_by_side(columns: list[list[PlayerRatings]], size: int) -> list[PlayerRatings]:
    if len(columns) < 2:
        return columns[0] if columns else [()] * size
    return [tuple(chain.from_iterable(row)) for row in zip(*columns, strict=True)]


def _read_list_columns(table: MemberCells, plain_speeds: list[Speed]) -> Iterator[list[PlayerRatings]]:
    """A K, a peak or the like goes with the latest month, unless the sheet has a rating column of its own for them."""
    latest = {column.speed: column for column in table.list_columns}
    for column in table.list_columns:
        prefix = ""
        speeds = plain_speeds
        if column.speed != NO_SPEED:
            prefix = f"{Speed(column.speed).text}_"
            speeds = [Speed(column.speed)] * len(table.lines)
        if column == latest[column.speed] and f"{prefix}rating" not in table.cells:
            yield _read_column(table, column.field, prefix, speeds, column.month)
        else:
            ratings = table.read(column.field, _rating, _not_a_rating)
            yield list(map(partial(_bare_rating, column.month), speeds, ratings))


@lru_cache(maxsize=8192)
def _rating(text: str) -> int | None:
    """The same few thousand ratings come in every month's column."""
    return people.rating(text)


def _bare_rating(month: Month, speed: Speed, rating: int) -> PlayerRatings:
    return (GivenRating(speed, rating, list=month),) if rating else ()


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


def _refuse_two_of_one_speed(table: MemberCells, ratings: list[PlayerRatings]) -> None:
    for row, own in enumerate(ratings):
        if len({rating.speed for rating in own}) < len(own):
            phrase = Phrase(
                "this row has two {speed} ratings: remove a column, or do not give the list a speed",
                speed=own[0].speed.phrase,
            )
            table.refuse(Problem("two-ratings", phrase), row, "rating")


def _read_column(
    table: MemberCells, field: str, prefix: str, speeds: list[Speed], month: Month = 0
) -> list[PlayerRatings]:
    ratings = table.read(field, _rating, _not_a_rating)
    ks = table.read(f"{prefix}k", lambda text: people.whole_number(text, _MOST_K), _not_a_k)
    careers = table.read(f"{prefix}career_games", _career_games, _not_a_game_count)
    peaks = table.read(f"{prefix}peak", _rating, _not_a_rating)
    days = _last_played(table, f"{prefix}last_played")
    inactive = table.read(f"{prefix}inactive", people.yes_or_no, _not_yes_or_blank)
    games = table.read(f"{prefix}games", lambda text: people.whole_number(text, _MOST_GAMES))
    return list(map(_one_or_none, speeds, ratings, ks, careers, peaks, days, inactive, games, repeat(month)))


@lru_cache(maxsize=65536)
def _one_or_none(
    speed: Speed, rating: int, k: int, career: int, peak: int, day: Day, inactive: bool, games: int, month: Month
) -> PlayerRatings:
    """Millions of players share a few thousand of these."""
    if not rating:
        return ()
    known_career = None if career == _GAMES_UNKNOWN else career
    return (GivenRating(speed, rating, k, known_career, peak, day, inactive, games, month),)


def _career_games(text: str) -> int | None:
    return _GAMES_UNKNOWN if plain(text) in people.NOTHING else people.whole_number(text, _MOST_GAMES)


def _speed(text: str) -> int | None:
    speed = named_speed(text)
    return None if speed == NO_SPEED and text.strip() else speed


def _last_played(table: MemberCells, field: str) -> list[Day]:
    if field not in table.cells:
        return [0] * len(table.lines)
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
