"""Who changed what, when and why. Triggers keep it append-only; only an erasure rewrites its text."""

import hashlib
import json
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from functools import reduce
from typing import NamedTuple

from sqlalchemy import insert, select

from ledger.store.bulk import among, next_number
from ledger.store.connection import Connection
from ledger.store.log_text import LogText
from ledger.store.schema import log, settings
from ledger.store.settings import write_settings

_SEAL = "log_seal"  # A setting: the checksum of all lines, each chained to those before it.


class LogLine(NamedTuple):
    number: int
    at: str
    who: str
    action: str
    detail: str  # The code's values, as JSON.
    reason: str
    player: int
    code: str  # Empty in a line of format 0001, whose detail is English text.

    @property
    def text(self) -> LogText | str:
        return LogText.from_json(self.code, self.detail) if self.code else self.detail


def timestamp(days_ago: int = 0) -> str:
    return f"{datetime.now(UTC) - timedelta(days_ago):%Y-%m-%dT%H:%M:%SZ}"


def next_line(connection: Connection) -> int:
    return next_number(connection, log)


def append(connection: Connection, who: str, action: str, text: LogText, reason: str = "", player: int = 0) -> int:
    """Adds a line, and returns its number."""
    line = LogLine(next_line(connection), timestamp(), who, action, text.as_json(), reason, player, text.code)
    connection.execute(insert(log).values(line._asdict()))
    write_settings(connection, **{_SEAL: _chained(_stored_seal(connection), line)})
    return line.number


def _chained(seal: str, line: LogLine) -> str:
    sealed = [seal, line.number, line.at, line.who, line.action, line.detail, line.reason, line.player]
    if line.code:
        sealed.append(line.code)
    return hashlib.blake2b(json.dumps(sealed, default=repr).encode(), digest_size=16).hexdigest()


def _stored_seal(connection: Connection) -> str:
    return str(connection.scalar(select(settings.c.value).where(settings.c.name == _SEAL)) or "").strip('"')


def _seal_of_all_lines(connection: Connection) -> str:
    return reduce(_chained, latest(connection, None), "")


def is_intact(connection: Connection) -> bool:
    return _stored_seal(connection) == _seal_of_all_lines(connection)


def reseal(connection: Connection) -> None:
    write_settings(connection, **{_SEAL: _seal_of_all_lines(connection)})


def latest(connection: Connection, count: int | None) -> list[LogLine]:
    """The last `count` lines, or all of them; the oldest first."""
    rows = connection.execute(select(log).order_by(log.c.number.desc()).limit(count)).all()
    return [LogLine(*row) for row in reversed(rows)]


def last_of(connection: Connection, action: str) -> LogLine | None:
    row = connection.execute(select(log).where(log.c.action == action).order_by(log.c.number.desc()).limit(1)).first()
    return LogLine(*row) if row else None


def lines(connection: Connection, numbers: Iterable[int]) -> dict[int, LogLine]:
    rows = connection.execute(select(log).where(among(connection, log.c.number, numbers)))
    return {row.number: LogLine(*row) for row in rows}
