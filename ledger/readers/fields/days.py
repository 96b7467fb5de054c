"""Dates as typed. A file has one order of day and month, which is never guessed."""

import re
from collections.abc import Callable, Collection, Iterable
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from anyascii import anyascii

from ledger.dates import FIRST_YEAR, LAST_YEAR, Day, day_name
from ledger.messages import Blank, Phrase, Problem, SetOption, Verbatim
from ledger.questions import Choice
from ledger.readers.context import Context, printable, quoted
from ledger.readers.files.text import plain

_ORDERS = {"dmy": Phrase("dates day first"), "mdy": Phrase("dates month first"), "ymd": Phrase("dates year first")}
_CERTAIN = ""  # In place of an order, for a date that can be read in only one way.
# How the months begin in English, German, Dutch, French, Spanish, Italian and Portuguese.
_MONTHS = "jan|ene|gen feb|fev mar(?!ras)|mrz|mrt|maa apr|avr|abr may|mai|mei|mag jun|juin|giu jul|juil|lug aug|aou|ago"
_MONTHS += " sep|set oct|okt|ott|out nov dec|dez|dic"
_MONTH_NAMES = [re.compile(rf"\b(?:{starts})") for starts in _MONTHS.split()]
_TIME = re.compile(
    r"(?:t|,? (?:at |午[前後] ?)?)[0-9]{1,2}:[0-9]{2}(?::[0-9.]+)? ?(?:[ap]\.?m\.?|午[前後])?"
    r" ?(?:z|utc|gmt|[a-z]{1,2}[ecsd]t)? ?(?:[+-][0-9:]{1,5})?(?: \([^()0-9]*\))?$"
)
_ERAS = {"令和": 2018, "r": 2018, "平成": 1988, "h": 1988, "昭和": 1925, "s": 1925}
_ERA = re.compile(rf"^({'|'.join(_ERAS)}) ?([0-9]{{1,2}}|元)(?=[年./-])")
LEAP_YEAR = 2000  # Every day and month is in it.
_DATE_IN_TEXT = re.compile(
    r"(?<![0-9])(?:[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}"
    r"|(?:令和|平成)?[0-9]{1,4} ?年 ?[0-9]{1,2} ?月 ?[0-9]{1,2} ?日"
    r"|[0-9]{1,2}(?:st|nd|rd|th|er|\.)?[- ](?:de |of )?[^\W\d]{3,10}[.,]?[- ](?:de )?[0-9]{4}"
    r"|\b[a-z]{3,9}\.? [0-9]{1,2}(?:st|nd|rd|th)?,? [0-9]{4})(?![0-9]|[-/.][0-9]{1,2}[-/.][0-9])"
)
_DAY_AND_MONTH = re.compile(r"[0-9]{1,2}[- ][^\W\d]{3,4}|[^\W\d]{3}[- ][0-9]{2}|[0-9]+月[0-9]+日")
_MOST_MENTIONS = 4
_SPREADSHEET_ZERO = date(1899, 12, 30).toordinal()
_UNIX_ZERO = date(1970, 1, 1).toordinal()
_GIVE_ORDER = SetOption(Phrase("Or say how dates are written"), date_order=Blank("ORDER"))
GIVE_DATE = SetOption(Phrase("Give the date, where the file has none"), date=Blank("YYYY-MM-DD"))


class EventDates(NamedTuple):
    start: Day
    end: Day
    are_own: bool  # False if they come from the options, and not from the file.


def full_year(text: str) -> int:
    """From two digits or four; otherwise 0."""
    if len(text) == 2:
        return int(text) + (2000 if int(text) < 70 else 1900)
    return int(text) if len(text) == 4 else 0


def _day(year: str, month: str | int, day: str) -> Day:
    """0 if there is no such day."""
    number = full_year(year)
    if not FIRST_YEAR <= number <= LAST_YEAR:
        return 0
    try:
        return date(number, int(month), int(day)).toordinal()
    except ValueError:
        return 0


@lru_cache(maxsize=8192)
def meanings(text: str) -> dict[str, Day]:
    """The day that the text means in each order that fits it."""
    text = _TIME.sub("", plain(text[:80])).removeprefix("'")
    text = _ERA.sub(_western_year, text)
    if re.fullmatch(r"[2-6][0-9]{4}(\.[0-9]+)?", text):
        return {_CERTAIN: _SPREADSHEET_ZERO + int(text[:5])}
    if re.fullmatch(r"1[0-9]{9}(?:[0-9]{3})?(?:\.[0-9]+)?", text):  # Unix time, in seconds or milliseconds.
        return {_CERTAIN: _UNIX_ZERO + int(text[:10]) // 86_400}
    text = re.sub(r"^([0-9]{4})([0-9]{2})([0-9]{2})$", r"\1-\2-\3", text)
    numbers = re.findall(r"[0-9]+", text)
    if len(numbers) not in (2, 3) or any(len(number) > 4 for number in numbers):
        return {}
    if len(numbers) == 2:
        days = {_CERTAIN: _day_with_month_name(text, numbers)}
    elif len(numbers[0]) == 4 or "年" in text:
        days = {_CERTAIN: _day(*numbers)}
    else:
        one, two, three = numbers
        days = {"dmy": _day(three, two, one), "mdy": _day(three, one, two), "ymd": _day(one, two, three)}
    return {order: day for order, day in days.items() if day}


def certain_day(text: str) -> Day:
    """0 unless the text is a date whose order is beyond doubt."""
    return meanings(text).get(_CERTAIN, 0)


def day_in_order(text: str, order: str) -> Day:
    """0 if the text is no date in that order."""
    return certain_day(text) or meanings(text).get(order, 0)


def in_year(text: str, year: int, order: str) -> Day:
    """For a day and a month. 0 if there is no such day."""
    is_year_first = "月" in text or order == "ymd"
    return day_in_order(f"{year}年{text}" if is_year_first else f"{text} {year}", order)


def _western_year(era: re.Match[str]) -> str:
    return str(_ERAS[era[1]] + int(era[2].replace("元", "1")))


def _day_with_month_name(text: str, numbers: list[str]) -> Day:
    latin = anyascii(text)
    months = {}
    for month, name in enumerate(_MONTH_NAMES, 1):
        for match in name.finditer(latin):
            months[match.start()] = month
    if not months:
        return 0
    month = months[max(months)]  # "mar." is also Tuesday, which comes before the month.
    first, second = numbers
    return _day(first, month, second) if len(first) == 4 else _day(second, month, first)


def read_days(
    texts: Collection[str], context: Context, narrow: Callable[[list[str]], list[str]] = list, line: int = 0
) -> dict[str, Day | Problem]:
    """Each text's day, or what is wrong with it. `narrow` picks among orders that fit equally well."""
    unsure = [text for text in texts if meanings(text) and not certain_day(text)]
    order = ""
    if unsure:
        order = context.options.date_order or _chosen_order(unsure, narrow(_fitting_orders(unsure)), context, line)
        context.assume("date-order", _ORDERS[order])
        if not all(re.search(r"[0-9]{4}", text) for text in unsure):
            context.assume("two-digit-years", Phrase("two-digit years"))
    return {text: _read_day(text, order) for text in texts}


def are_ambiguous(texts: Collection[str]) -> bool:
    return _first_ambiguous(texts, _fitting_orders(texts)) is not None


def _first_ambiguous(texts: Collection[str], orders: list[str]) -> str | None:
    return next((text for text in texts if len({day_in_order(text, order) for order in orders}) > 1), None)


def _fitting_orders(texts: Collection[str]) -> list[str]:
    fits = {order: sum(order in meanings(text) for text in texts) for order in _ORDERS}
    orders = [order for order, count in fits.items() if count == max(fits.values())]
    if "dmy" in orders and all("." in text[:3] for text in texts):
        return [order for order in orders if order != "mdy"]  # No country writes the month first with dots.
    return orders


def _chosen_order(texts: list[str], orders: list[str], context: Context, line: int) -> str:
    """While the question is open, any order serves to check the rest of the file."""
    text = _first_ambiguous(texts, orders)
    if text is None:
        return orders[0]
    days = {order: day for order, day in meanings(text).items() if order in orders}
    choices = [Choice(order, Phrase("Read it as {day}", day=day_name(day))) for order, day in days.items()]
    phrase = Phrase("the date {text} could be read in more than one way: say which", text=quoted(text))
    return context.ask("ambiguous-date", plain(text), phrase, choices, line, remedies=[_GIVE_ORDER]) or orders[0]


def _read_day(text: str, order: str) -> Day | Problem:
    if day := day_in_order(text, order):
        return day
    shown = quoted(text)
    if meanings(text):
        phrase = Phrase(
            "the date {text} does not fit the file's order ({order}): write it as YYYY-MM-DD",
            text=shown,
            order=_ORDERS[order],
        )
        return Problem("date-out-of-order", phrase, remedies=[_GIVE_ORDER])
    if len(re.findall(r"[0-9]+", text)) < 3 and (meanings(f"2000 {text}") or meanings(f"{text} 2000")):
        phrase = Phrase(
            "the date {text} has no year: write it as YYYY-MM-DD, or format the column to show it", text=shown
        )
        return Problem("date-without-year", phrase)
    return Problem("not-a-date", Phrase("{text} is not a date: write it as YYYY-MM-DD", text=shown))


def is_blank_date(text: str) -> bool:
    """Empty, or a form left unfilled: "????.??.??", "0000/00/00", "tbc"."""
    return text.strip(" \u3000?./-0").lower() in ("", "tbc", "tba", "tbd", "未定")


def is_made_by_spreadsheet(text: str) -> bool:
    """Whether it is a date, with or without a year, such as a spreadsheet makes of "1/2"."""
    return bool(meanings(text) or _DAY_AND_MONTH.fullmatch(plain(text)))


def dates_in(text: str) -> list[str]:
    """The whole dates that stand among other words."""
    return [match[0] for match in _DATE_IN_TEXT.finditer(plain(text)) if meanings(match[0])]


def event_dates(days: Iterable[Day], context: Context) -> EventDates | None:
    """None if neither the file nor the options give a date."""
    if known := [day for day in days if day]:
        return EventDates(min(known), max(known), are_own=True)
    if given := context.options.date:
        return EventDates(given.toordinal(), given.toordinal(), are_own=False)
    day = _ask_which_mentioned(context)
    return EventDates(day, day, are_own=True) if day else None


def _ask_which_mentioned(context: Context) -> Day:
    """A date in running text may be the games', or the day that it was written. 0 if there is none to offer."""
    lines = list(filter(dates_in, context.paragraphs))[:_MOST_MENTIONS]
    days = {day_name(day): day for line in lines for text in dates_in(line) for day in meanings(text).values()}
    if not days:
        return 0
    phrase = Phrase("the games have no date of their own. Were they played on one that the text mentions?")
    choices = [Choice(name, Phrase("They were played on {day}", day=name)) for name in days]
    shown = [Verbatim(printable(line, longest=300)) for line in lines]
    answer = context.ask("which-day", lines, phrase, choices, context.paragraphs[lines[0]], shown, [GIVE_DATE])
    return days.get(answer) or min(days.values())  # While the question is open, nothing is stored.
