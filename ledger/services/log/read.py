"""The log, with its lines put into words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from ledger.messages import SEMICOLON, Phrase, Series, Verbatim
from ledger.services.log.actions import ACTIONS
from ledger.services.log.wording import WORDING
from ledger.services.state import LedgerState
from ledger.store import log
from ledger.store.database import Database
from ledger.store.log_text import LogText, Mention
from ledger.store.results import imports
from ledger.views.records import Named

# How a player stands in a line of format 0001, which is English text.
MENTION = re.compile(r"⟦player:([0-9]{1,9})⟧")
_LINES_AT_ONCE = 200


@dataclass
class LogEntry:
    number: int
    at: str
    who: str
    action: str
    detail: Phrase
    reason: str
    code: str


def read_log(database: Database, count: int | None = None) -> list[LogEntry]:
    with database.reading() as connection:
        return _entries(LedgerState(connection), log.latest(connection, count))


def search_log(database: Database, text: str, offset: int, limit: int) -> list[LogEntry]:
    """The latest first: the lines that hold all these words, as they are worded for the reader."""
    wanted = _searchable(text).split()
    with database.reading() as connection:
        entries = _latest_first(LedgerState(connection))
        fitting = (entry for entry in entries if _holds(entry, wanted))
        return list(islice(fitting, offset, offset + limit))


def _latest_first(state: LedgerState) -> Iterator[LogEntry]:
    for end in range(log.next_line(state.connection), 1, -_LINES_AT_ONCE):
        lines = log.lines(state.connection, range(end - _LINES_AT_ONCE, end))
        yield from _entries(state, sorted(lines.values(), reverse=True))


def _holds(entry: LogEntry, wanted: list[str]) -> bool:
    parts = (entry.at, entry.who, ACTIONS.get(entry.action, ""), entry.detail, entry.reason)
    line = _searchable(" ".join(map(str, parts)))
    return all(word in line for word in wanted)


def _searchable(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def standing_imports(database: Database, offset: int, limit: int) -> list[LogEntry]:
    """The lines of the imports that can still be undone, the latest first."""
    with database.reading() as connection:
        numbers = imports.import_numbers(connection)[::-1][offset : offset + limit]
        return _entries(LedgerState(connection), sorted(log.lines(connection, numbers).values(), reverse=True))


def _entries(state: LedgerState, lines: list[log.LogLine]) -> list[LogEntry]:
    details = worded(state, [line.text for line in lines])
    return [
        LogEntry(line.number, line.at, line.who, line.action, detail, line.reason, line.code)
        for line, detail in zip(lines, details, strict=True)
    ]


def worded(state: LedgerState, texts: Sequence[LogText | str]) -> list[Phrase]:
    """With today's name and id for each player who is mentioned."""
    names = state.named(number for text in texts for number in mentioned(text))
    return [_old_line(text, names) if isinstance(text, str) else _phrase(text, names) for text in texts]


def mentioned(text: LogText | str) -> Iterable[int]:
    if isinstance(text, str):
        return map(int, MENTION.findall(text))
    return text.mentions()


def _old_line(text: str, names: dict[int, Named]) -> Phrase:
    def label(mention: re.Match[str]) -> str:
        player = names.get(int(mention[1]))
        return player.label if player else mention[0]

    return Verbatim(MENTION.sub(label, text))


def _phrase(text: LogText, names: dict[int, Named]) -> Phrase:
    values = {name: _value(value, names) for name, value in text.values.items()}
    return WORDING[text.code].filled(**values)


def _value(value: Any, names: dict[int, Named]) -> object:
    if isinstance(value, Mention):
        return names[value.player].label if value.player in names else f"#{value.player}"
    if isinstance(value, LogText):
        return _phrase(value, names)
    if isinstance(value, list):
        return Series([_value(item, names) for item in value], SEMICOLON)
    return value
