"""Rewriting free text, for an erasure."""

from collections.abc import Callable, Collection

from sqlalchemy import select, update

from ledger.store import schema
from ledger.store.bulk import among
from ledger.store.database import Connection

_FREE_TEXT = {
    schema.log: ("detail", "reason"),
    schema.exclusions: ("reason",),
    schema.events: ("name", "place", "time_control"),
    schema.submissions: ("title", "note", "response"),
    schema.uploads: ("name",),
}


def scrub(connection: Connection, players: Collection[int], cleaned: Callable[[str, int], str]) -> None:
    """`cleaned` is given each text and, for an event's own, the event's number."""
    theirs = among(connection, schema.log.c.player, players)
    connection.execute(update(schema.log).where(theirs).values(detail="(erased)"))
    for table, columns in _FREE_TEXT.items():
        for row in connection.execute(select(*table.primary_key, *table.c[columns])).mappings().all():
            event = row["number"] if table is schema.events else 0
            changed = {name: text for name in columns if (text := cleaned(row[name], event)) != row[name]}
            if changed:
                key = [column == row[column.name] for column in table.primary_key]
                connection.execute(update(table).where(*key).values(changed))
