"""Dates as typed. A file has one order of day and month, which is never guessed."""

import re
from collections.abc import Callable, Collection, Iterable
from datetime import date
from functools import lru_cache

from anyascii import anyascii

from ledger.dates import FIRST_YEAR, LAST_YEAR, Day, day_name
from ledger.readers.context import Context, quoted
from ledger.readers.files.text import plain

_ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}
_CERTAIN = ""
# How the months begin in English, German, Dutch, French, Spanish, Italian and Portuguese.
_MONTHS = "jan|ene|gen feb|fev mar(?!ras)|mrz|mrt|maa apr|avr|abr may|mai|mei|mag jun|juin|giu jul|juil|lug aug|aou|ago"
_MONTHS += " sep|set oct|okt|ott|out nov dec|dez|dic"
_MONTH_NAMES = [re.compile(rf"\b(?:{starts})") for starts in _MONTHS.split()]
_TIME = re.compile(r"(?:t|,? (?:at )?)[0-9]{1,2}:[0-9]{2}(?::[0-9.]+)? ?(?:[ap]m)? ?(?:z|utc|[+-][0-9:]{2,5})?$")
_ERAS = {"令和": 2018, "r": 2018, "平成": 1988, "h": 1988, "昭和": 1925, "s": 1925}
_ERA = re.compile(rf"^({'|'.join(_ERAS)}) ?([0-9]{{1,2}}|元)(?=[年./-])")
_SPREADSHEET_ZERO = date(1899, 12, 30).toordinal()
NO_DATE = "add --date YYYY-MM-DD"


def _day(year: str, month: str | int, day: str) -> Day:
    number = int(year) + (0 if len(year) == 4 else 2000 if int(year) < 70 else 1900)
    try:
        found = date(number, int(month), int(day))
    except ValueError:
        return 0
    return found.toordinal() if len(year) in (2, 4) and FIRST_YEAR <= number <= LAST_YEAR else 0


@lru_cache(maxsize=8192)
def meanings(text: str) -> dict[str, Day]:
    """The day that the text means in each order that fits it."""
    text = _TIME.sub("", plain(text[:80])).removeprefix("'")
    text = _ERA.sub(lambda era: str(_ERAS[era[1]] + int(era[2].replace("元", "1"))), text)
    if re.fullmatch(r"[2-6][0-9]{4}(\.[0-9]+)?", text):
        return {_CERTAIN: _SPREADSHEET_ZERO + int(text[:5])}
    numbers = re.findall(r"[0-9]+", re.sub(r"^([0-9]{4})([0-9]{2})([0-9]{2})$", r"\1-\2-\3", text))
    found: dict[str, Day] = {}
    if any(len(number) > 4 for number in numbers):
        return found
    if len(numbers) == 3:
        one, two, three = numbers
        if len(one) == 4 or "年" in text:
            found = {_CERTAIN: _day(one, two, three)}
        else:
            found = {"dmy": _day(three, two, one), "mdy": _day(three, one, two), "ymd": _day(one, two, three)}
    elif len(numbers) == 2:
        # "mar." is also Tuesday, which comes before the month.
        named = [(at.start(), n) for n, name in enumerate(_MONTH_NAMES, 1) for at in name.finditer(anyascii(text))]
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        found = {_CERTAIN: _day(year, max(named)[1], day)} if named else {}
    return {order: day for order, day in found.items() if day}


def read_days(
    texts: Collection[str], context: Context, narrow: Callable[[list[str]], list[str]] = list
) -> dict[str, Day | str]:
    """Each text's day, or what is wrong with it. `narrow` picks among orders that fit equally well."""
    found = {text: meanings(text) for text in texts}
    unsure = {text: days for text, days in found.items() if days and _CERTAIN not in days}
    orders, doubtful = [_CERTAIN], None
    if unsure:
        orders = [context.options.date_order] if context.options.date_order else narrow(_fitting(unsure))
        doubtful = next((text for text, days in unsure.items() if len({days.get(each) for each in orders}) > 1), None)
        if doubtful is None:
            context.assume(f"dates {_ORDERS[orders[0]]}")
            if not all(re.search(r"[0-9]{4}", text) for text in unsure):
                context.assume("two-digit years")
    days: dict[str, Day | str] = {}
    for text, each in found.items():
        if text == doubtful:
            choices = " or ".join(
                f"{day_name(each[order])} (--date-order {order})" for order in orders if order in each
            )
            days[text] = f"the date {quoted(text)} could be {choices}: say which"
        elif day := next((each[order] for order in (_CERTAIN, *orders) if order in each), 0):
            days[text] = day
        elif each:
            days[text] = f"the date {quoted(text)} is not {_ORDERS[orders[0]]}: write YYYY-MM-DD, or set --date-order"
        elif len(re.findall(r"[0-9]+", text)) < 3 and meanings(f"2000 {text}") | meanings(f"{text} 2000"):
            days[text] = f"the date {quoted(text)} has no year: write it as YYYY-MM-DD, or format the column to show it"
        else:
            days[text] = f"{quoted(text)} is not a date: write it as YYYY-MM-DD"
    return days


def _fitting(unsure: dict[str, dict[str, Day]]) -> list[str]:
    fits = {order: sum(order in days for days in unsure.values()) for order in _ORDERS}
    orders = [order for order, count in fits.items() if count == max(fits.values())]
    if "dmy" in orders and all("." in text[:3] for text in unsure):
        return [order for order in orders if order != "mdy"]  # No country writes the month first with dots.
    return orders


def is_blank_date(text: str) -> bool:
    """Empty, or a form left unfilled: "????.??.??", "0000/00/00"."""
    return not text.strip(" \u3000?./-0")


def span(days: Iterable[Day], context: Context) -> tuple[Day, Day, bool] | None:
    """An event's start and end, and whether they are the file's own. None if nothing gives a date."""
    if known := [day for day in days if day]:
        return min(known), max(known), True
    given = context.options.date
    return (given.toordinal(), given.toordinal(), False) if given else None
