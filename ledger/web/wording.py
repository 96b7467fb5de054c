"""A page's phrases: in the current language for the server, and in all of them side by side for the static site."""

from functools import lru_cache

from ledger.language import current_language, speaking, translations
from ledger.messages import Message, Phrase
from ledger.web.side_by_side import side_by_side, taken_apart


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


def shown(value: object) -> object:
    """What a page shows of a value."""
    if isinstance(value, Phrase):
        return str(value)
    return "" if value is None else value


def translate_into_all(text: str | Phrase | Message | None, /, **values: object) -> str:
    """As `translate`, side by side."""
    if isinstance(text, str):
        return _text_in_every_language(text, **values)
    return side_by_side(lambda language: _translate_into(language, text))


def shown_in_all(value: object) -> object:
    if isinstance(value, Phrase):
        return translate_into_all(value)
    return "" if value is None else value


@lru_cache(maxsize=5000, typed=True)
def _text_in_every_language(text: str, /, **values: object) -> str:
    """A value may be in every language itself."""

    def words_in(language: str) -> str:
        its_values = {name: _in_language(value, language) for name, value in values.items()}
        return _translate_into(language, text, **its_values)

    return side_by_side(words_in)


def _in_language(value: object, language: str) -> object:
    return taken_apart(value)[language] if isinstance(value, str) else value


def _translate_into(language: str, text: str | Phrase | Message | None, /, **values: object) -> str:
    with speaking(language):
        return translate(text, **values)
