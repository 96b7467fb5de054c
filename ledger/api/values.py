"""What a program passes, checked and turned into what the services take."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields
from datetime import date
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from ledger.dates import Month, as_month
from ledger.errors import LedgerError
from ledger.messages import Phrase, Problem
from ledger.options import Form, ImportOptions, Use, options_for
from ledger.records import Speed
from ledger.services.changes import Consent
from ledger.services.lists.selection import Selection
from ledger.views.list_limits import FILTER_LIMITS, Limits

AnyMonth = str | date | pd.Period
Parsers = Mapping[str, Callable[[Any], Any]]  # By keyword.
_SWITCHES = {field.name for field in fields(Selection) if field.type is bool}


def month_or_none(value: AnyMonth | None) -> Month | None:
    return as_month(value) if value else None


def text(value: object) -> str:
    """An id may come as a whole number. A fraction is refused: game 5.10 would be taken for 5.1."""
    if not isinstance(value, str | Integral):
        raise LedgerError(Problem("not-text", Phrase("{value} is not text", value=repr(value))))
    return str(value)


def whole(value: object) -> int:
    """A column with a gap turns whole numbers into floats, so those are taken too."""
    if not isinstance(value, Real) or not float(value).is_integer():
        raise LedgerError(Problem("not-whole", Phrase("{value} is not a whole number", value=repr(value))))
    return int(float(value))


def switch(value: object) -> bool:
    """Python would take "no" for true, and a column's gap too."""
    if not isinstance(value, Integral | np.bool_):
        raise LedgerError(Problem("not-a-switch", Phrase("{value} is neither True nor False", value=repr(value))))
    return bool(value)


def within(keyword: str, value: object, limits: Limits) -> int:
    number = whole(value)
    if not limits.least <= number <= limits.most:
        phrase = Phrase(
            "{keyword}={value}: use a whole number from {least} to {most}",
            keyword=keyword,
            value=number,
            least=limits.least,
            most=limits.most,
        )
        raise LedgerError(Problem("filter-out-of-range", phrase))
    return number


def _given(keywords: dict[str, Any], known: Iterable[str]) -> dict[str, Any]:
    """None is as good as leaving a keyword out."""
    names = list(known)
    if unknown := [name for name in keywords if name not in names]:
        raise TypeError(f"{', '.join(unknown)}: not among the keywords, which are {', '.join(names)}")
    return {name: value for name, value in keywords.items() if value is not None}


def parsed(keywords: dict[str, Any], parsers: Parsers) -> dict[str, Any]:
    return {name: parsers[name](value) for name, value in _given(keywords, parsers).items()}


def selection(speed: str, filters: dict[str, Any]) -> Selection:
    given = _given(filters, (field.name for field in fields(Selection)))
    for name in given.keys() & FILTER_LIMITS.keys():
        given[name] = within(name, given[name], FILTER_LIMITS[name])
    for name in given.keys() & _SWITCHES:
        given[name] = switch(given[name])
    return Selection(Speed.named(speed), **given)


def import_options(keywords: dict[str, Any], use: Use) -> ImportOptions:
    for name, option in options_for(use).items():
        if option.form is Form.SWITCH and keywords.get(name) is not None:
            switch(keywords[name])
    return ImportOptions.given(keywords, use)


def consent(reason: str | None, dry_run: bool) -> Consent:
    return Consent(text(reason or ""), switch(dry_run))
