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
    if language == "en":
        return gettext.NullTranslations()

    from babel.messages.catalog import Catalog
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    merged = Catalog(language)
    for catalogue in files("ledger").joinpath("translations", language).iterdir():
        with catalogue.open("rb") as text:
            for message in read_po(text):
                if message.id:  # The header has none.
                    merged[message.id] = message
    compiled = io.BytesIO()
    write_mo(compiled, merged)
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
