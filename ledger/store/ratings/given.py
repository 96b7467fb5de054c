"""Opening and starting ratings."""

from collections.abc import Iterable

import numpy as np
from sqlalchemy import Table, bindparam, delete, select

from ledger.array_types import GivenRatings, Numbers, PlayerNumbers
from ledger.rules.arrays import distinct
from ledger.rules.given import GIVEN
from ledger.rules.history import SPEEDS
from ledger.store.bulk import among, fetch_array, fetch_columns, insert_array
from ledger.store.connection import Connection
from ledger.store.schema import openings as OPENINGS
from ledger.store.schema import starts as STARTS

__all__ = [
    "OPENINGS",
    "STARTS",
    "Table",
    "clear_given",
    "drop_given",
    "given_players",
    "has_given",
    "read_given",
    "write_given",
]


def read_given(connection: Connection, table: Table, players: Iterable[int] | None = None) -> GivenRatings:
    """By card, then by date."""
    wanted = [] if players is None else [among(connection, table.c.player, players)]
    given = fetch_array(connection, table, GIVEN, ("card", *table.c.keys()[2:]), *wanted)
    return given.take(np.lexsort((given["since"], given["card"])))


def given_players(connection: Connection, table: Table) -> PlayerNumbers:
    """In order: those who have a rating in it."""
    (numbers,) = fetch_columns(connection, [table.c.player])
    return distinct(numbers)


def _columns(table: Table, given: GivenRatings) -> dict[str, Numbers]:
    player, speed = np.divmod(given["card"], SPEEDS)
    others = {column.name: given[column.name] for column in table.c[2:]}
    return {"player": player, "speed": speed, **others}


def write_given(connection: Connection, table: Table, given: GivenRatings) -> None:
    by_card = given.take(np.argsort(given["card"], kind="stable"))
    insert_array(connection, table, _columns(table, by_card))


def drop_given(connection: Connection, table: Table, given: GivenRatings) -> None:
    if not len(given):
        return
    keys = [column.name for column in table.primary_key]
    columns = _columns(table, given)
    key_values = np.stack([columns[key] for key in keys], axis=1).tolist()
    rows = [dict(zip(keys, values, strict=True)) for values in key_values]
    conditions = [table.c[key] == bindparam(key) for key in keys]
    connection.execute(delete(table).where(*conditions), rows)


def clear_given(connection: Connection, table: Table) -> None:
    connection.execute(delete(table))


def has_given(connection: Connection, table: Table) -> bool:
    return connection.execute(select(table).limit(1)).first() is not None
