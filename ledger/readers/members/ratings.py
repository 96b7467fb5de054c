"""The ratings in a list's cells, with what goes with each: K, games, peak and activity."""

import re
from functools import lru_cache

from ledger.dates import Day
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
    """From a plain rating column, and from a column for each speed."""
    size = len(table.lines)
    row_speeds = table.read("speed", _speed, not_a_speed)
    columns = []
    if "rating" in table.cells:
        usual = _speed_of_plain_column(table.context)
        columns.append(_read_column(table, "", [usual if speed == NO_SPEED else Speed(speed) for speed in row_speeds]))
    for speed in Speed:
        if f"{speed.text}_rating" in table.cells:
            columns.append(_read_column(table, f"{speed.text}_", [speed] * size))
    ratings: list[PlayerRatings] = [()] * size
    for column in columns:
        ratings = list(map(tuple.__add__, ratings, column))
    if "rating" in table.cells and len(columns) > 1:
        _refuse_two_of_one_speed(table, ratings)
    return ratings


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


def _read_column(table: MemberCells, prefix: str, speeds: list[Speed]) -> list[PlayerRatings]:
    ratings = table.read(f"{prefix}rating", people.rating, _not_a_rating)
    ks = table.read(f"{prefix}k", lambda text: people.whole_number(text, _MOST_K), _not_a_k)
    games = table.read(f"{prefix}career_games", _career_games, _not_a_game_count)
    peaks = table.read(f"{prefix}peak", people.rating, _not_a_rating)
    days = _last_played(table, f"{prefix}last_played")
    inactive = table.read(f"{prefix}inactive", people.yes_or_no, _not_yes_or_blank)
    return list(map(_one_or_none, speeds, ratings, ks, games, peaks, days, inactive))


@lru_cache(maxsize=65536)
def _one_or_none(speed: Speed, rating: int, k: int, games: int, peak: int, day: Day, inactive: bool) -> PlayerRatings:
    """Millions of players share a few thousand of these."""
    if not rating:
        return ()
    return (GivenRating(speed, rating, k, None if games == _GAMES_UNKNOWN else games, peak, day, inactive),)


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
