"""Dates that stand among the words of a title."""

import re

from ledger.readers.fields.days import LEAP_YEAR, dates_in, in_year
from ledger.readers.files.text import plain

_OTHER_DAY = re.compile(
    r"updat|print|export|generat|creat|\bas (?:of|at)\b|\bnext|deadline|\bby\b|since|until|\bstand\b|aktual|actual|"
    r"erstellt|nächste|bijgewerkt|volgende|mise à jour|aggiorn|atualiz|обновл|更新|作成|現在|次回|締切"
)
_SPAN_OF_DAYS = re.compile(r"(?<![-0-9])([0-9]{1,2})(?:st|nd|rd|th|\.)?-([0-9]{1,2})(?:st|nd|rd|th|\.)? (\w+ [0-9]{4})")
_DAY_AT_END = re.compile(
    r"(?:\w+day,? )?(?:(?<![0-9])[0-9]{1,2}(?:st|nd|rd|th|\.)? [^\W\d]{3,10}"
    r"|\b[^\W\d]{3,10} [0-9]{1,2}(?:st|nd|rd|th)?)$"
    r"|[0-9]{1,2}月[0-9]{1,2}日(?:\(.\))?$"
)
_WEEKDAY = re.compile(r"\w+(?:day|tag)\b|\(.\)")


def days_of_play(title: str) -> list[str]:
    """The dates in a title, unless it speaks of another day, such as that of the last update."""
    return [] if _OTHER_DAY.search(plain(title)) else dates_in(_with_whole_dates(title))


def day_without_year(title: str) -> str:
    """That which ends "Round 2 - 16 Nov", or ""."""
    text = plain(title)
    if _OTHER_DAY.search(text):
        return ""
    match = _DAY_AT_END.search(text) or _DAY_AT_END.search(text.removesuffix(")"))
    return match[0] if match and in_year(match[0], LEAP_YEAR, "dmy") else ""


def _with_whole_dates(title: str) -> str:
    """From "13-17 October 2026", both days."""
    return _SPAN_OF_DAYS.sub(r"\1 \3 - \2 \3", plain(title))


def without_dates(title: str) -> str:
    """What else it says, apart from the weekday."""
    rest = _with_whole_dates(title)
    for date in dates_in(rest):
        rest = _WEEKDAY.sub("", rest.replace(date, ""))
    return rest


def begins_with_date(title: str) -> bool:
    text = _WEEKDAY.sub("", _with_whole_dates(title)).lstrip("*_,. ")
    return any(map(text.startswith, dates_in(text)))
