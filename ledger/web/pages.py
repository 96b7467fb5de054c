"""Rendering in English or Japanese, for the server and the static site alike."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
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


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("ledger.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=lambda value: "" if value is None else value,
    )
    environment.filters |= {
        "decimal": _with_minus(decimal),
        "change": _with_minus(short_change),
        "signed": _with_minus(signed),
        "month": month_name,
        "day": day_name,
        "score": _remembered(score_text),
        "cells": _cells,
        "delta": _delta,
        "suggestions": _suggestions,
        "calculator_id": _calculator_id,
    }
    environment.globals |= {
        "cache": cache,
        "charts": charts,
        "crosstable": crosstable,
        "languages": LANGUAGES,
        "usual_origins": usual_origins,
    }
    return environment


def player_context(shown: PlayerPage, is_static: bool = False) -> dict[str, Any]:
    """A static page leaves out of its tables the months in which nothing happened, as they have no working."""
    cards = speed_cards(shown.profile, shown.month_lines, only_eventful=is_static)
    return vars(shown) | {"cards": cards}


def render_page(template: str, language: str, link: Link, front: Front, is_static: bool, /, **context: Any) -> str:
    shared = {"t": translate, "language": language, "link": link, "front": front, "is_static": is_static}
    with speaking(language):
        return _environment().get_template(template).render(shared | context)
