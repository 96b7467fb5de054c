"""Who changed what, when and why. Triggers keep it append-only; only an erasure rewrites its text."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from sqlalchemy import func, insert, select

from ledger.store.bulk import among, next_number
from ledger.store.database import Connection
from ledger.store.schema import log


class LogLine(NamedTuple):
    number: int
    at: str
    who: str
    action: str
    detail: str  # Players stand in it as {player:NUMBER}, so that it needs no name.
    reason: str
    player: int


def timestamp(days_ago: int = 0) -> str:
    return f"{datetime.now(UTC) - timedelta(days_ago):%Y-%m-%dT%H:%M:%SZ}"


def next_line(connection: Connection) -> int:
    return next_number(connection, log)


def append(connection: Connection, who: str, action: str, detail: str, reason: str = "", player: int = 0) -> int:
    line = LogLine(next_line(connection), timestamp(), who, action, detail, reason, player)
    connection.execute(insert(log).values(line._asdict()))
    return line.number


def latest(connection: Connection, count: int | None) -> list[LogLine]:
    rows = connection.execute(select(log).order_by(log.c.number.desc()).limit(count)).all()
    return [LogLine(*row) for row in reversed(rows)]


def lines(connection: Connection, numbers: Iterable[int]) -> dict[int, LogLine]:
    rows = connection.execute(select(log).where(among(connection, log.c.number, numbers)))
    return {row.number: LogLine(*row) for row in rows}


def count_lines(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(log)) or 0
