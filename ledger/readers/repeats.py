"""What is wrong with many rows is said once, with a count and the first lines."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import TypeVar

from ledger.messages import Message, Phrase, Series
from ledger.readers.limits import MOST_PROBLEMS

_AnyMessage = TypeVar("_AnyMessage", bound=Message)
_MOST_ALIKE = 5  # Up to so many rows with the very same message are each named.
_MOST_OF_A_KIND = 20  # The same, for messages that differ in their values.
_LINES_SHOWN = 5


def said_once(messages: list[_AnyMessage]) -> list[_AnyMessage]:
    """Each stands where the first of its rows stood."""
    is_all = len(messages) < MOST_PROBLEMS
    shown: dict[int, _AnyMessage] = {}
    for of_a_kind in _grouped(messages, list(range(len(messages))), _kind):
        groups = _grouped(messages, of_a_kind, _content)
        if len(groups) > _MOST_OF_A_KIND:
            groups = [of_a_kind]
        for group in groups:
            if len(group) > _MOST_ALIKE:
                shown[group[0]] = _with_count([messages[at] for at in group], is_all)
            else:
                shown |= {at: messages[at] for at in group}
    return [shown[at] for at in sorted(shown)]


def _grouped(messages: list[_AnyMessage], places: list[int], key: Callable[[Message], Hashable]) -> list[list[int]]:
    groups = defaultdict(list)
    for at in places:
        groups[key(messages[at])].append(at)
    return list(groups.values())


def _content(message: Message) -> Phrase:
    """The phrase, without the sheet, the cell or the player that it is about."""
    inner = message.phrase.values.get("message")
    return inner if isinstance(inner, Phrase) else message.phrase


def _kind(message: Message) -> Hashable:
    return message.code, _content(message).template, message.phrase.values.get("sheet")


def _with_count(messages: list[_AnyMessage], is_all: bool) -> _AnyMessage:
    first = messages[0]
    if is_all:
        count = Phrase("{count:,} like this", count=len(messages))
    else:
        count = Phrase("at least {count:,} like this", count=len(messages))
    if not first.line:
        return replace(first, phrase=Phrase("{message} ({count})", message=first.phrase, count=count))
    lines = Series(sorted({message.line for message in messages}), most=_LINES_SHOWN)
    phrase = Phrase("{message} ({count}: lines {lines})", message=first.phrase, count=count, lines=lines)
    return replace(first, phrase=phrase)
