"""Rendering in English or Japanese, for the server and the static site alike."""

from collections.abc import Callable
from functools import cache
from typing import Any, Protocol

from jinja2 import Environment, PackageLoader, StrictUndefined

from ledger.language import LANGUAGES, current_language, speaking, translations
from ledger.messages import Message, Phrase
from ledger.services.public import Front
from ledger.views import charts, crosstable
from ledger.views.figures import decimal, score_text, short_change
from ledger.writers.text_table import signed


class Link(Protocol):
    def __call__(self, kind: str, key: str | int = "", **query: Any) -> str: ...


def translate(text: str | Phrase | Message | None, /, **values: object) -> str:
    """For the templates. It gives plain text, which they then escape."""
    if isinstance(text, Message):
        return text.worded(lambda _: "")
    if isinstance(text, Phrase):
        return str(text)
    template = translations(current_language()).gettext(text) if text else ""
    return template.format(**values) if values else template


def _with_minus(write: Callable[..., str]) -> Callable[..., str]:
    """A true minus is as wide as a plus, so that columns line up."""
    return lambda *values: write(*values).replace("-", "−")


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
    figures: dict[str, Callable[..., str]] = {"decimal": decimal, "change": short_change, "signed": signed}
    environment.filters |= {name: _with_minus(each) for name, each in figures.items()} | {"score": score_text}
    environment.globals |= {"charts": charts, "crosstable": crosstable, "languages": LANGUAGES}
    return environment


def render_page(template: str, language: str, link: Link, front: Front, is_static: bool, /, **context: Any) -> str:
    shared = {"t": translate, "language": language, "link": link, "front": front, "is_static": is_static}
    with speaking(language):
        return _environment().get_template(template).render(shared | context)
