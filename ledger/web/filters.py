"""The templates' filters."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import groupby, repeat
from operator import attrgetter
from typing import Any

from markupsafe import Markup, escape

from ledger.dates import day_name, month_name
from ledger.views.figures import decimal, score_text, short_change
from ledger.views.records import GameLine
from ledger.writers.text_table import signed

# A site has millions of figures, and few different ones.
_remembered = lru_cache(maxsize=20_000, typed=True)


def _with_minus(write: Callable[..., str]) -> Callable[..., str]:
    """A true minus is as wide as a plus, so that columns line up."""
    return _remembered(lambda *values: write(*values).replace("-", "−"))


def _rows(columns: dict[str, list[Any]], *names: str) -> Iterator[tuple[Any, ...]]:
    """Each row's values in these columns. One that the table lacks is empty."""
    return zip(*(columns.get(name, repeat(None)) for name in names), strict=False)


def _runs(games: list[GameLine]) -> Iterator[list[GameLine]]:
    """Games that follow each other, and go under one heading."""
    for _, run in groupby(games, attrgetter("event_id", "basis", "speed")):
        yield list(run)


@_remembered
def _cell(value: object) -> str:
    return f"<td>{escape('' if value is None else value)}</td>"


def _cells(values: Iterable[object]) -> Markup:
    """Plain cells of a long table, which a template takes several times as long to write one by one."""
    return Markup("".join(map(_cell, values)))


@_remembered
def _delta(value: float | None, text: str) -> Markup:
    """The text of a gain or a loss, in its colour."""
    if not value:
        return escape(text)
    return Markup('<span class="{}">{}</span>').format("up" if value > 0 else "down", text)


@lru_cache(maxsize=1)
def _suggestions(values: tuple[str, ...]) -> Markup:
    """The options of a datalist. A federation has hundreds of clubs, and they are the same on every page."""
    return Markup().join(Markup('<option value="{}">').format(value) for value in values)


def _calculator_id(player_id: str) -> str:
    """The calculator would take a bare number for a rating."""
    return f"#{player_id}" if player_id.isdecimal() else player_id


FILTERS: dict[str, Callable[..., Any]] = {
    "decimal": _with_minus(decimal),
    "change": _with_minus(short_change),
    "signed": _with_minus(signed),
    "month": month_name,
    "day": day_name,
    "score": _remembered(score_text),
    "rows": _rows,
    "runs": _runs,
    "cells": _cells,
    "delta": _delta,
    "suggestions": _suggestions,
    "calculator_id": _calculator_id,
}
