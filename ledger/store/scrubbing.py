"""Rewriting free text, for an erasure."""

from collections.abc import Callable, Mapping
from typing import Any

from sqlalchemy import select, update

from ledger.store import log, schema
from ledger.store.database import Connection
from ledger.store.log import LogLine
from ledger.store.log_text import LogText

_FREE_TEXT = {
    schema.exclusions: ("reason",),
    schema.events: ("name", "place", "time_control", "section", "file_section"),
    schema.submissions: ("title", "note", "response"),
    schema.uploads: ("name",),
}


def scrub_tables(connection: Connection, cleaned: Callable[[str, Mapping[Any, Any], str], str]) -> None:
    """`cleaned` is given a table's name, a row and one of its texts, and returns the text to keep."""
    for table, columns in _FREE_TEXT.items():
        query = select(*(column for column in table.c if column is not schema.uploads.c.data))
        for row in connection.execute(query).mappings().all():
            texts = {name: cleaned(table.name, row, row[name]) for name in columns if row[name]}
            if any(text != row[name] for name, text in texts.items()):
                key = [column == row[column.name] for column in table.primary_key]
                connection.execute(update(table).where(*key).values(texts))


def scrub_log(connection: Connection, cleaned: Callable[[LogLine], tuple[LogText | str, str]]) -> None:
    """`cleaned` returns the text and the reason to keep. A plain string stays a line of format 0001."""
    was_intact = log.is_intact(connection)
    for line in log.latest(connection, None):
        text, reason = cleaned(line)
        if isinstance(text, LogText):
            values = {"code": text.code, "detail": text.as_json(), "reason": reason}
        else:
            values = {"detail": text, "reason": reason}
        if any(value != getattr(line, name) for name, value in values.items()):
            connection.execute(update(schema.log).where(schema.log.c.number == line.number).values(values))
    if was_intact:  # An erasure must not cover up an edit by hand.
        log.reseal(connection)
