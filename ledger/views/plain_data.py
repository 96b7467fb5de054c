"""Views with their phrases put into words: as JSON's lists and dicts, or as the same records."""

import copy
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar

from ledger.messages import Message, Phrase, Remedy, as_keywords

T = TypeVar("T")
_SCALARS = (str, int, float, type(None))


def plain(view: Any, how_to: Callable[[Remedy], str] = as_keywords) -> Any:
    """Only lists, dicts and scalars. Phrases and messages become text, with their remedies worded by `how_to`."""
    if isinstance(view, _SCALARS):
        return view
    if isinstance(view, Phrase):
        return str(view)
    if isinstance(view, Message):
        return view.worded(how_to)
    if is_dataclass(view):
        return {field.name: plain(getattr(view, field.name), how_to) for field in fields(view)}
    if hasattr(view, "_asdict"):
        return plain(view._asdict(), how_to)
    if isinstance(view, dict):
        return {key: plain(value, how_to) for key, value in view.items()}
    return [plain(item, how_to) for item in view]


def in_words(view: T) -> T:
    """The same records, but with text for each phrase and message, whatever the annotations say."""
    worded: T = _in_words(view)
    return worded


def _in_words(value: Any) -> Any:
    if isinstance(value, Phrase | Message):
        return plain(value)
    if is_dataclass(value):
        return _record_in_words(value)
    if isinstance(value, dict):
        return {key: _in_words(item) for key, item in value.items()}
    if hasattr(value, "_make"):  # A named tuple.
        return value._make(map(_in_words, value))
    if isinstance(value, list | tuple):
        return type(value)(map(_in_words, value))
    return value


def _record_in_words(record: Any) -> Any:
    changes = {name: _in_words(value) for name, value in vars(record).items() if not isinstance(value, _SCALARS)}
    if not changes:  # As with most records, of which a list's summary may have a million.
        return record
    worded = copy.copy(record)
    vars(worded).update(changes)
    return worded
