"""The log, with its lines put into words."""

import re
from dataclasses import dataclass

from ledger.services.state import LedgerState
from ledger.store import log
from ledger.store.database import Database

MENTION = re.compile(r"⟦player:([0-9]{1,9})⟧")  # Brackets that are on no keyboard.


def mention(player: int) -> str:
    return f"⟦player:{player}⟧"


def spelled_out(state: LedgerState, details: list[str]) -> list[str]:
    """With today's name and id for each mention."""
    names = state.named(int(number) for detail in details for number in MENTION.findall(detail))

    def label(found: re.Match[str]) -> str:
        who = names.get(int(found[1]))
        return found[0] if not who else f"{who.name} ({who.id})" if who.name else who.id

    return [MENTION.sub(label, detail) for detail in details]


@dataclass
class LogEntry:
    number: int
    at: str
    who: str
    action: str
    detail: str
    reason: str


def read_log(database: Database, count: int | None = None) -> list[LogEntry]:
    with database.reading() as connection:
        lines = log.latest(connection, count)
        details = spelled_out(LedgerState(connection), [line.detail for line in lines])
    return [LogEntry(*line[:4], detail, line.reason) for line, detail in zip(lines, details, strict=True)]
