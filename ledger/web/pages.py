"""Rendering in English or Japanese, for the server and the static site alike."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import groupby
from operator import attrgetter
from typing import Any, Protocol

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from ledger.dates import day_name, month_name
from ledger.language import LANGUAGES, current_language, speaking, translations
from ledger.messages import Message, Phrase
from ledger.services.public import Front, PlayerPage
from ledger.views import charts, crosstable
from ledger.views.cards import speed_cards
from ledger.views.figures import decimal, score_text, short_change
from ledger.views.reasons import usual_origins
from ledger.views.records import GameLine
from ledger.web.side_by_side import side_by_side, taken_apart
from ledger.writers.text_table import signed

# A site has millions of figures, and few different ones.
_remembered = lru_cache(maxsize=20_000, typed=True)


class Link(Protocol):
    def __call__(self, kind: str, key: str | int = "", /, **query: Any) -> str: ...


def translate(text: str | Phrase | Message | None, /, **values: object) -> str:
    """For the templates, which escape what it gives. A string is looked up, so never pass it a user's text."""
    if isinstance(text, Message):
        return text.worded(lambda _: "")
    if isinstance(text, Phrase):
        return str(text)
    if not text:
        return ""
    template = translations(current_language()).gettext(text)
    return template.format(**values) if values else template


def _with_minus(write: Callable[..., str]) -> Callable[..., str]:
    """A true minus is as wide as a plus, so that columns line up."""
    return _remembered(lambda *values: write(*values).replace("-", "−"))


@_remembered
def _cell(value: object) -> str:
    return f"<td>{escape('' if value is None else value)}</td>"


def _runs(games: list[GameLine]) -> Iterator[list[GameLine]]:
    """Games that follow each other, and go under one heading."""
    for _, run in groupby(games, attrgetter("event_id", "basis", "speed")):
        yield list(run)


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


@_remembered
def _text_in_every_language(text: str, /, **values: object) -> str:
    """A value may be in every language itself."""

    def words_in(language: str) -> str:
        its_values = {name: _in_language(value, language) for name, value in values.items()}
        return _translate_into(language, text, **its_values)

    return side_by_side(words_in)


def _in_language(value: object, language: str) -> object:
    return taken_apart(value)[language] if isinstance(value, str) else value


def _in_every_language(text: str | Phrase | Message | None, /, **values: object) -> str:
    """As `translate`, side by side."""
    if isinstance(text, str):
        return _text_in_every_language(text, **values)
    return side_by_side(lambda language: _translate_into(language, text))


def _translate_into(language: str, text: str | Phrase | Message | None, /, **values: object) -> str:
    with speaking(language):
        return translate(text, **values)


def _shown(value: object) -> object:
    """What a page shows of a value."""
    if isinstance(value, Phrase):
        return str(value)
    return "" if value is None else value


def _shown_in_every_language(value: object) -> object:
    if isinstance(value, Phrase):
        return _in_every_language(value)
    return "" if value is None else value


@cache
def _environment(shown: Callable[[object], object]) -> Environment:
    environment = Environment(
        loader=PackageLoader("ledger.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=shown,
    )
    environment.filters |= {
        "decimal": _with_minus(decimal),
        "change": _with_minus(short_change),
        "signed": _with_minus(signed),
        "month": month_name,
        "day": day_name,
        "score": _remembered(score_text),
        "shown": shown,
        "runs": _runs,
        "cells": _cells,
        "delta": _delta,
        "suggestions": _suggestions,
        "calculator_id": _calculator_id,
    }
    environment.globals |= {
        "cache": cache,
        "charts": charts,
        "crosstable": crosstable,
        "usual_origins": usual_origins,
    }
    return environment


def player_context(shown: PlayerPage, is_static: bool = False) -> dict[str, Any]:
    """A static page leaves out of its tables the months in which nothing happened, as they have no working."""
    cards = speed_cards(shown.profile, shown.month_lines, only_eventful=is_static)
    return vars(shown) | {"cards": cards}


def _other_language(language: str) -> str:
    return next(other for other in LANGUAGES if other != language)


def render_page(template: str, language: str, link: Link, front: Front, /, **context: Any) -> str:
    other = _other_language(language)
    shared = {"t": translate, "link": link, "front": front, "is_static": False}
    languages = {"language": language, "other_language": other, "other_language_name": LANGUAGES[other]}
    with speaking(language):
        return _environment(_shown).get_template(template).render(shared | languages | context)


def render_static_page(template: str, link: Link, front: Front, /, **context: Any) -> str:
    """In every language, side by side. A phrase that a template joins to other text must first be `shown`."""
    shared = {"t": _in_every_language, "link": link, "front": front, "is_static": True}
    languages = {
        "language": side_by_side(lambda language: language),
        "other_language": side_by_side(_other_language),
        "other_language_name": side_by_side(lambda language: LANGUAGES[_other_language(language)]),
    }
    return _environment(_shown_in_every_language).get_template(template).render(shared | languages | context)
