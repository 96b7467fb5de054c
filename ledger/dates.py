"""Months and days as whole numbers, so that they fit arrays and compare with `<`."""

import re
import unicodedata
from contextlib import suppress
from datetime import date
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ledger.errors import LedgerError
from ledger.messages import Phrase, Problem

Month = int  # year * 12 + month - 1; 0 is "none"
Day = int  # date.toordinal(); 0 is "none"

FIRST_YEAR = 1900
LAST_YEAR = 2199
OWN_LIST = -1  # As a named list: the one that the game would have been on if reported in time.
FOR_EVER = 30_000  # A month after all others.
_EPOCH_DAY = date(1970, 1, 1).toordinal()
_EPOCH_MONTH = 1970 * 12


def month_of(day: date) -> Month:
    return day.year * 12 + day.month - 1


def month_of_day(day: Day) -> Month:
    return month_of(date.fromordinal(day))


@lru_cache(maxsize=4096)
def parse_month(text: str) -> Month:
    parts = re.fullmatch(r"([0-9]{4})[-/.年]([0-9]{1,2})月?", unicodedata.normalize("NFKC", text).strip())
    if not parts or not 1 <= int(parts[2]) <= 12 or not FIRST_YEAR <= int(parts[1]) <= LAST_YEAR:
        phrase = Phrase('"{text}" is not a month: write it as YYYY-MM, such as 2026-04', text=text)
        raise LedgerError(Problem("not-a-month", phrase))
    return int(parts[1]) * 12 + int(parts[2]) - 1


def as_month(value: object) -> Month:
    """From text or a monthly pandas Period, or the month of a date, a Timestamp or a daily Period."""
    text = str(value)
    is_day = re.match(r"[0-9]{4}-[0-9]{2}-[0-9]{2}($|[ T])", text) and not isinstance(value, str)
    return parse_month(text[:7] if is_day else text)


@cache
def month_name(month: Month) -> str:
    return f"{month // 12:04}-{month % 12 + 1:02}"


def first_day(month: Month) -> date:
    return date(month // 12, month % 12 + 1, 1)


@cache
def day_name(day: Day) -> str:
    return date.fromordinal(day).isoformat() if day else ""


def months_of(days: NDArray[Any]) -> NDArray[np.int32]:
    """The month of each day."""
    if not len(days):
        return np.zeros(0, np.int32)
    # Calendar arithmetic is slow and the days are few, so convert each once.
    earliest = int(days.min())
    span = np.arange(earliest, int(days.max()) + 1) - _EPOCH_DAY
    months = span.astype("M8[D]").astype("M8[M]").astype(np.int32) + _EPOCH_MONTH
    month_of_each_day: NDArray[np.int32] = months.take(days - earliest)
    return month_of_each_day


def first_days(months: NDArray[Any]) -> NDArray[np.int32]:
    """The 1st of each month."""
    return (months.astype(np.int64) - _EPOCH_MONTH).astype("M8[M]").astype("M8[D]").astype(np.int32) + _EPOCH_DAY


def parse_day(text: str) -> date:
    parts = re.fullmatch(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})", unicodedata.normalize("NFKC", text).strip())
    with suppress(ValueError):
        if parts and FIRST_YEAR <= int(parts[1]) <= LAST_YEAR:
            return date(*map(int, parts.groups()))
    phrase = Phrase('"{text}" is not a date: write it as YYYY-MM-DD, such as 2026-04-18', text=text)
    raise LedgerError(Problem("not-a-date", phrase))


def as_day(value: object) -> date:
    """From text, a date, a datetime or a pandas Timestamp."""
    return parse_day(str(value).strip()[:10])
