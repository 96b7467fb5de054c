"""Views as the lists, dicts and scalars that JSON takes."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from typing import Any

from ledger.messages import Message, Phrase, Remedy, as_keywords


def plain(view: Any, how_to: Callable[[Remedy], str] = as_keywords) -> Any:
    """Phrases and messages become text, with their remedies worded by `how_to`."""
    if view is None or isinstance(view, str | int | float):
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
