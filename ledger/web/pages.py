"""Rendering in English or Japanese, for the server and the static site alike."""

from collections.abc import Callable
from functools import cache
from typing import Any, Protocol

from jinja2 import Environment, PackageLoader, StrictUndefined

from ledger.language import LANGUAGES, speaking
from ledger.services.public import Front, PlayerPage
from ledger.views import charts
from ledger.views.cards import speed_cards
from ledger.views.reasons import usual_origins
from ledger.web import wording
from ledger.web.filters import FILTERS
from ledger.web.side_by_side import side_by_side


class Link(Protocol):
    def __call__(self, kind: str, key: str | int = "", /, **query: Any) -> str: ...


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
    environment.filters |= FILTERS | {"shown": shown}
    environment.globals |= {
        "cache": cache,
        "charts": charts,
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
    shared = {"t": wording.translate, "link": link, "front": front, "is_static": False}
    languages = {"language": language, "other_language": other, "other_language_name": LANGUAGES[other]}
    with speaking(language):
        return _environment(wording.shown).get_template(template).render(shared | languages | context)


def render_static_page(template: str, link: Link, front: Front, /, **context: Any) -> str:
    """In every language, side by side. A phrase that a template joins to other text must first be `shown`."""
    shared = {"t": wording.translate_into_all, "link": link, "front": front, "is_static": True}
    languages = {
        "language": side_by_side(lambda language: language),
        "other_language": side_by_side(_other_language),
        "other_language_name": side_by_side(lambda language: LANGUAGES[_other_language(language)]),
    }
    return _environment(wording.shown_in_all).get_template(template).render(shared | languages | context)
