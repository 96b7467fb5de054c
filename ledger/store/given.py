"""Opening and starting ratings."""

from collections.abc import Iterable

import numpy as np
from sqlalchemy import Table, bindparam, delete, select

from ledger.records import Array
from ledger.rules.given import GIVEN
from ledger.rules.history import SPEEDS
from ledger.store.bulk import among, fetch_array, insert_array
from ledger.store.database import Connection
from ledger.store.schema import openings as OPENINGS
from ledger.store.schema import starts as STARTS

__all__ = ["OPENINGS", "STARTS", "drop_given", "has_given", "read_given", "write_given"]


def read_given(connection: Connection, table: Table, players: Iterable[int] | None = None) -> Array:
    """By card, then by date."""
    wanted = [] if players is None else [among(connection, table.c.player, players)]
    given = fetch_array(connection, table, GIVEN, ("card", *table.c.keys()[2:]), *wanted)
    return given.take(np.lexsort((given["since"], given["card"])))


def _columns(table: Table, given: Array) -> dict[str, Array]:
    player, speed = np.divmod(given["card"], SPEEDS)
    return {"player": player, "speed": speed, **{column.name: given[column.name] for column in table.c[2:]}}


def write_given(connection: Connection, table: Table, given: Array) -> None:
    insert_array(connection, table, _columns(table, given.take(np.argsort(given["card"], kind="stable"))))


def drop_given(connection: Connection, table: Table, given: Array) -> None:
    if len(given):
        keys = [column.name for column in table.primary_key]
        columns = _columns(table, given)
        rows = [dict(zip(keys, row, strict=True)) for row in zip(*(columns[key].tolist() for key in keys), strict=True)]
        connection.execute(delete(table).where(*(table.c[key] == bindparam(key) for key in keys)), rows)


def has_given(connection: Connection, table: Table) -> bool:
    return connection.execute(select(table).limit(1)).first() is not None
