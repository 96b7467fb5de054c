"""Rewriting free text, for an erasure."""

from collections.abc import Callable, Mapping
from typing import Any

from sqlalchemy import select, update

from ledger.store import log, schema
from ledger.store.database import Connection

_FREE_TEXT = {
    schema.log: ("detail", "reason"),
    schema.exclusions: ("reason",),
    schema.events: ("name", "place", "time_control"),
    schema.submissions: ("title", "note", "response"),
    schema.uploads: ("name",),
}


def scrub(connection: Connection, rewritten: Callable[[str, str, Mapping[Any, Any]], str]) -> None:
    """`rewritten` is given a table's name, a column's name and a row, and returns the text to keep there."""
    was_intact = log.is_intact(connection)
    for table, columns in _FREE_TEXT.items():
        query = select(*(column for column in table.c if column is not schema.uploads.c.data))
        for row in connection.execute(query).mappings().all():
            texts = {name: rewritten(table.name, name, row) for name in columns if row[name]}
            if any(text != row[name] for name, text in texts.items()):
                key = [column == row[column.name] for column in table.primary_key]
                connection.execute(update(table).where(*key).values(texts))
    if was_intact:  # An erasure must not cover up an edit by hand.
        log.reseal(connection)
