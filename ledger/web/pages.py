"""Rendering in English or Japanese, for the server and the static site alike."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, Protocol

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ledger.dates import day_name, month_name
from ledger.language import LANGUAGES, current_language, speaking, translations
from ledger.messages import Message, Phrase
from ledger.services.public import Front
from ledger.views import charts, crosstable
from ledger.views.figures import decimal, score_text, short_change
from ledger.views.reasons import usual_origins
from ledger.writers.text_table import signed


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
    return lambda *values: write(*values).replace("-", "−")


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
        "score": score_text,
        "suggestions": _suggestions,
        "calculator_id": _calculator_id,
    }
    environment.globals |= {
        "charts": charts,
        "crosstable": crosstable,
        "languages": LANGUAGES,
        "usual_origins": usual_origins,
    }
    return environment


def render_page(template: str, language: str, link: Link, front: Front, is_static: bool, /, **context: Any) -> str:
    shared = {"t": translate, "language": language, "link": link, "front": front, "is_static": is_static}
    with speaking(language):
        return _environment().get_template(template).render(shared | context)
