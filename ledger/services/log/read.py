"""The log, with its lines put into words."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ledger.messages import SEMICOLON, Phrase, Series, Verbatim
from ledger.services.log.wording import WORDING
from ledger.services.state import LedgerState
from ledger.store import log
from ledger.store.database import Database
from ledger.store.log_text import LogText, Mention
from ledger.views.records import Named

# How a player stands in a line of format 0001, which is English text.
MENTION = re.compile(r"⟦player:([0-9]{1,9})⟧")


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
        lines = log.latest(connection, count)
        details = worded(LedgerState(connection), [line.text for line in lines])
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
