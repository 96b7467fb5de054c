"""The log, for the terminal."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ledger.messages import Phrase
from ledger_cli.output.actions import action_name
from ledger_cli.output.changes import when
from ledger_cli.output.tables import right, table

if TYPE_CHECKING:
    from ledger.services.log.read import LogEntry


def log_lines(entries: list["LogEntry"]) -> Iterator[object]:
    yield table([right("#"), Phrase("When"), Phrase("Who"), Phrase("What"), ""], map(_log_row, entries))


def _log_row(entry: "LogEntry") -> Sequence[object]:
    detail = entry.detail
    if entry.reason:
        detail = Phrase("{detail}. Reason: {reason}", detail=detail, reason=entry.reason)
    return entry.number, when(entry.at), entry.who, action_name(entry.action), detail
