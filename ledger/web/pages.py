"""Rendering in English or Japanese, for the server and the static site alike."""

from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any, Protocol

from babel.messages.pofile import read_po
from jinja2 import Environment, PackageLoader, StrictUndefined

from ledger.messages import Phrase
from ledger.services.public import Front
from ledger.views import charts, crosstable
from ledger.views.figures import decimal, score_text, short_change
from ledger.writers.text_table import signed

LANGUAGES = {"en": "English", "ja": "日本語"}


class Link(Protocol):
    def __call__(self, kind: str, key: str | int = "", **query: Any) -> str: ...


@cache
def catalogue(language: str) -> dict[str, str]:
    if language == "en":
        return {}
    with files("ledger.web").joinpath("translations", f"{language}.po").open("rb") as file:
        return {str(message.id): str(message.string) for message in read_po(file) if message.id and message.string}


def translator(language: str) -> Callable[..., str]:
    known = catalogue(language)

    def translate(text: str | Phrase | None, /, **values: object) -> str:
        """Gives plain text, which the template then escapes."""
        if isinstance(text, Phrase):
            return translate(text.template, **text.values)
        template = known.get(text or "", text or "")
        if not values:
            return template
        return template.format(
            **{key: translate(each) if isinstance(each, Phrase) else each for key, each in values.items()}
        )

    return translate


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
    shared = {"t": translator(language), "language": language, "link": link, "front": front, "is_static": is_static}
    return _environment().get_template(template).render(shared | context)
