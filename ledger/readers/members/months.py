"""A list's month, as people type it in a heading, a cell or a file's name."""

import re
from collections.abc import Collection
from datetime import date
from functools import cache

from anyascii import anyascii

from ledger.dates import FIRST_YEAR, LAST_YEAR, Day, Month, day_name, month_name, month_of_day
from ledger.messages import Phrase, Problem
from ledger.questions import Choice
from ledger.readers.context import Context, quoted
from ledger.readers.fields.days import certain_day, dates_in, full_year, meanings, read_days
from ledger.readers.files.text import plain

_LANGUAGES = ("en", "de", "nl", "fr", "es", "it", "pt")
_FORMS = [
    re.compile(rf"(?<![0-9]){form}(?![0-9])")
    for form in (
        r"(?P<year>[0-9]{4})[-/._ ](?P<month>[0-9]{1,2})",
        r"(?P<month>[0-9]{1,2})[-/._ ](?P<year>[0-9]{4})",
        r"(?P<year>[0-9]{4})(?P<month>[0-9]{2})",
        r"(?<![a-z])(?P<month>[a-z]{3,10})[-/._,' ]{0,3}(?:de )?(?P<year>[0-9]{4}|[0-9]{2})",
        r"(?P<year>[0-9]{4}|[0-9]{2})[-/._ ]?(?P<month>[a-z]{3,10})",
    )
]
_JAPANESE = re.compile(r"(?:令和|平成|昭和|[rhs])?(?:[0-9]{1,4}|元) ?年 ?[0-9]{1,2} ?月")
_TWO_SHORT_NUMBERS = re.compile(r"([0-9]{1,2})[-/.]([0-9]{1,2})")


@cache
def _months_by_name() -> dict[str, int]:
    """Each month's number, by its name and by every short form that no other month has."""
    from babel.dates import get_month_names

    numbers: dict[str, set[int]] = {"mrz": {3}, "mrt": {3}}
    for language in _LANGUAGES:
        for number, name in get_month_names("wide", locale=language).items():
            name = anyascii(name).lower()
            for length in range(3, len(name) + 1):
                numbers.setdefault(name[:length], set()).add(number)
    return {name: min(months) for name, months in numbers.items() if len(months) == 1}


def _month(year: str, month: str) -> Month:
    """0 if there is no such month."""
    number = int(month) if month.isdecimal() else _months_by_name().get(month, 0)
    if 1 <= number <= 12 and FIRST_YEAR <= full_year(year) <= LAST_YEAR:
        return full_year(year) * 12 + number - 1
    return 0


def split_month(text: str) -> tuple[Month, str]:
    """The month that a text names, or 0, and the rest of the text."""
    text = plain(text[:200])
    if japanese := _JAPANESE.search(text):
        day = certain_day(f"{japanese[0]}1日")
        return month_of_day(day) if day else 0, text.replace(japanese[0], " ")
    latin = anyascii(text).lower()
    for form in _FORMS:
        for match in form.finditer(latin):
            if month := _month(match["year"], match["month"]):
                return month, latin.replace(match[0], " ")
    return 0, text


def month_in_name(name: str) -> Month:
    """Of a file or a sheet. 0 if it has none, or several, or a day on which no list is dated."""
    if dates := dates_in(name.replace("_", "-")):
        day = certain_day(dates[0])
        return month_of_day(day) if _is_first(day) else 0
    month, rest = split_month(name)
    return 0 if split_month(rest)[0] else month


def is_month(text: str) -> bool:
    """Whether the whole text is a month or a date, in any order."""
    return bool(meanings(text) or _whole_month(text) or _short_months(text))


def may_be_a_first(text: str) -> bool:
    """Whether it is a whole month, or can be read as the day on which a list is dated."""
    days = meanings(text)
    return any(map(_is_first, days.values())) if days else is_month(text)


def _whole_month(text: str) -> Month:
    month, rest = split_month(text)
    return 0 if any(map(str.isalnum, rest)) else month


def _short_months(text: str) -> dict[str, Month]:
    """What a text such as "04/19" means, in each order that fits it."""
    match = _TWO_SHORT_NUMBERS.fullmatch(plain(text))
    if not match:
        return {}
    first, second = match.groups()
    by_order = {"month first": _month(second, first), "year first": _month(first, second)}
    return {order: month for order, month in by_order.items() if month}


def read_months(texts: Collection[str], context: Context, line: int) -> dict[str, Month | Problem]:
    """Each text's month, or what is wrong with it. They are one row or column, and so are written one way."""
    months: dict[str, Month | Problem] = {}
    shorts = {text: by_order for text in texts if (by_order := _short_months(text))}
    orders = [order for order in ("month first", "year first") if all(order in short for short in shorts.values())]
    for text in texts:
        if text in shorts and len(orders) == 1:
            months[text] = shorts[text][orders[0]]
        elif not meanings(text):
            months[text] = _whole_month(text) or not_a_month(text)
    dates = [text for text in texts if text not in months]
    return months | _months_of_dates(dates, context, line)


def not_a_month(text: str) -> Problem:
    return Problem("not-a-month", Phrase("{text} is not plainly a month: write it as YYYY-MM", text=quoted(text)))


def _months_of_dates(texts: list[str], context: Context, line: int) -> dict[str, Month | Problem]:
    def on_the_first(orders: list[str]) -> list[str]:
        """Lists are dated the 1st, which tells 01/04/2019 from 04/01/2019."""
        fitting = [order for order in orders if all(_is_first(meanings(text).get(order)) for text in texts)]
        return fitting or orders

    read = read_days(texts, context, on_the_first)
    days = {text: day for text, day in read.items() if isinstance(day, int)}
    if _days_are_years(sorted(days.values()), context, line):
        return read | {text: _with_day_as_year(day) for text, day in days.items()}
    return read | {text: month_of_day(day) for text, day in days.items()}


def _is_first(day: Day | None) -> bool:
    return bool(day and date.fromordinal(day).day == 1)


def _with_day_as_year(day: Day) -> Month:
    when = date.fromordinal(day)
    return _month(f"{when.day:02}", str(when.month))


def _days_are_years(days: list[Day], context: Context, line: int) -> bool:
    """A spreadsheet turns a typed "Apr 19" into 19 April of the year in which it is typed."""
    in_mid_month = [day for day in days if not _is_first(day) and not _is_first(day + 1)]
    if not in_mid_month or len({month_of_day(day) // 12 for day in days}) > 1:
        return False
    day = in_mid_month[0]
    phrase = Phrase("which list is {date}? A spreadsheet may have taken its year for a day", date=day_name(day))
    choices = [
        Choice("date", Phrase("List {list}", list=month_name(month_of_day(day)))),
        Choice("year", Phrase("List {list}", list=month_name(_with_day_as_year(day)))),
    ]
    answer = context.ask("day-or-year", days, phrase, choices, line)
    return answer != "date"  # While the question is open, this reading gives no month twice.
