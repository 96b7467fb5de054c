"""The language in which phrases are worded, and the catalogues that translate them."""

import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.resources import files

LANGUAGES = {"en": "English", "ja": "日本語"}

_language = ContextVar("language", default="en")


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def set_language(language: str) -> None:
    """Until the `speaking` around it ends."""
    _language.set(language)


def current_language() -> str:
    return _language.get()


@cache
def translations(language: str) -> gettext.NullTranslations:
    """A language's catalogues, compiled in memory, so that an edited one needs no build step."""
    chained = gettext.NullTranslations()
    if language == "en":
        return chained

    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    for catalogue in files("ledger").joinpath("translations", language).iterdir():
        compiled = io.BytesIO()
        with catalogue.open("rb") as text:
            write_mo(compiled, read_po(text))
        compiled.seek(0)
        chained.add_fallback(gettext.GNUTranslations(compiled))
    return chained
