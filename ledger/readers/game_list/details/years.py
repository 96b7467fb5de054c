"""Dates without a year, such as "7 Mar" or "10/13"."""

import re
from datetime import date

from ledger import clock
from ledger.dates import Day, day_name
from ledger.messages import Blank, Phrase, Remedy, SetOption
from ledger.questions import Choice
from ledger.readers.context import quoted
from ledger.readers.fields.days import LEAP_YEAR, certain_day, in_year, meanings
from ledger.readers.fields.title_dates import days_of_play
from ledger.readers.files.text import plain
from ledger.readers.game_list.cells import GameCells
from ledger.readers.game_list.layout.header import GameTable

_YEAR = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2}(?![0-9])")
_SEASON = re.compile(r"(?<![0-9])(20[0-9]{2}) ?[-/] ?(?:20)?([0-9]{2})(?![-/0-9])")
_WEEKDAYS = [
    re.compile(rf"\b{english}|\({japanese}(?:曜日?)?\)")
    for english, japanese in zip(("mon", "tue", "wed", "thu", "fri", "sat", "sun"), "月火水木金土日", strict=True)
]
_SEPTEMBER = 9
_NEW_YEAR = 120  # A date this many days before the one above it is in the next year.


def add_years(table: GameTable, games: GameCells) -> None:
    """Asks for the first date's year. The rows are taken to be in the order of their dates."""
    texts = [text for text in dict.fromkeys(games.cells.get("date", ())) if text.strip() and not meanings(text)]
    orders = _fitting_orders(texts, games.context.options.date_order) if texts else []
    if not orders:
        return
    titles = " ".join([games.context.sheet, *(cell for _, cells in table.rows_above for cell in cells)])
    years = sorted({int(year) for year in _YEAR.findall(plain(titles))})
    given = games.context.options.date
    readings = _possible_readings(texts, orders, years, given)
    known_days = {*map(certain_day, days_of_play(titles)), given.toordinal() if given else 0}
    fitting = [days for days in readings.values() if _is_borne_out(days, texts, titles)]
    if len(fitting) == 1:
        games.context.assume("year-worked-out", Phrase("the year from the weekdays or the season"))
        _write_days(games, texts, fitting[0])
    elif len(orders) == 1 and (days := _of_stated_year(list(readings.values()), texts, years, known_days - {0})):
        games.context.assume("year-stated", Phrase("the year is {year}", year=str(date.fromordinal(days[0]).year)))
        _write_days(games, texts, days)
    elif readings:
        _write_days(games, texts, _ask_which(games, texts[0], years, readings))


def _possible_readings(
    texts: list[str], orders: list[str], years: list[int], given: date | None
) -> dict[Choice, list[Day]]:
    """`years` are the titles'. A season may run on into the next."""
    likely = {*years[:3], years[-1] + 1} if years else set()
    if given:
        likely |= {given.year - 1, given.year}
    if likely:
        return _readings(texts, sorted(likely), orders)
    today = clock.today()
    recent = _readings(texts, [today.year - 1, today.year], orders)
    return {choice: days for choice, days in recent.items() if days[0] <= today.toordinal()}


def _of_stated_year(readings: list[list[Day]], texts: list[str], years: list[int], known_days: set[Day]) -> list[Day]:
    """The reading that has a day whose year is given, or else the only past one, if it lies in the title's year."""
    if any(_weekday_in(text) is not None for text in texts):
        return []  # They fit no year, or they would have settled it.
    if known_days:
        sure = [days for days in readings if not known_days.isdisjoint(days)]
        return sure[0] if len(sure) == 1 else []
    past = [days for days in readings if days[0] <= clock.today().toordinal()]
    return past[0] if len(past) == 1 and sorted({date.fromordinal(day).year for day in past[0]}) == years else []


def _is_borne_out(days: list[Day], texts: list[str], titles: str) -> bool:
    """By the weekdays that are written, or else by a season such as 2026/27, whose autumn is in its first year."""
    dates = list(map(date.fromordinal, days))
    weekdays = [(_weekday_in(text), day.weekday()) for text, day in zip(texts, dates, strict=True)]
    if any(written is not None for written, _ in weekdays):
        return all(written in (None, real) for written, real in weekdays)
    seasons = {int(first) for first, second in _SEASON.findall(plain(titles)) if int(first[2:]) + 1 == int(second)}
    has_one_order = len(_fitting_orders(texts, None)) == 1
    return has_one_order and seasons == {dates[0].year} and dates[0].month >= _SEPTEMBER and max(days) - days[0] < 365


def _weekday_in(text: str) -> int | None:
    return next((number for number, name in enumerate(_WEEKDAYS) if name.search(plain(text))), None)


def _fitting_orders(texts: list[str], given: str | None) -> list[str]:
    """One for each different way to read them all."""
    orders: dict[tuple[Day, ...], str] = {}
    for order in [given] if given else ["dmy", "mdy"]:
        days = tuple(in_year(text, LEAP_YEAR, order) for text in texts)
        if all(days):
            orders.setdefault(days, order)
    return list(orders.values())


def _readings(texts: list[str], years: list[int], orders: list[str]) -> dict[Choice, list[Day]]:
    readings = {}
    for year in years:
        for order in orders:
            days = _days_from(year, texts, order)
            if all(days):
                first = day_name(days[0])
                last = day_name(days[-1])
                phrase = Phrase("The first is {first}, and the last is {last}", first=first, last=last)
                readings[Choice(f"{year}-{order}" if len(orders) > 1 else str(year), phrase)] = days
    return readings


def _ask_which(games: GameCells, first: str, years: list[int], readings: dict[Choice, list[Day]]) -> list[Day]:
    phrase = Phrase("the dates, such as {text}, have no year. Which is it?", text=quoted(first))
    rows = games.rows_with("date", first)
    remedies = [Remedy(Phrase("If it is another, write the dates as YYYY-MM-DD"), {})]
    if not years:
        remedies.append(SetOption(Phrase("Or give the date of the last game"), date=Blank("YYYY-MM-DD")))
    answer = games.ask("which-year", (years, games.identify(rows[:1])), phrase, readings, rows, remedies)
    # While the question is open, any year serves to check the rest of the sheet.
    return next((days for choice, days in readings.items() if choice.id == answer), next(iter(readings.values())))


def _write_days(games: GameCells, texts: list[str], days: list[Day]) -> None:
    written = dict(zip(texts, map(day_name, days), strict=True))
    games.cells["date"] = [written.get(text, text) for text in games.cells["date"]]


def _days_from(year: int, texts: list[str], order: str) -> list[Day]:
    days: list[Day] = []
    for text in texts:
        if days and 0 < in_year(text, year, order) < days[-1] - _NEW_YEAR:
            year += 1
        days.append(in_year(text, year, order))
    return days
