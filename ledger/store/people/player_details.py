"""Whole columns of the players table, for lists and tables of everybody."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ledger.array_types import PlayerNumbers, Positions
from ledger.store.bulk import among, fetch_columns
from ledger.store.connection import Connection
from ledger.store.people.players import highest_number
from ledger.store.schema import players

Details = dict[str, Any]  # By column: `Texts`, or an array of numbers.


def read_details(connection: Connection, names: Sequence[str], numbers: PlayerNumbers) -> tuple[Positions, Details]:
    """Some columns, and where each of these players stands in them."""
    size = highest_number(connection) + 1
    conditions = []
    if len(numbers) * 2 < size:  # For most of the table, it is faster to read all of it.
        conditions.append(among(connection, players.c.number, np.sort(numbers)))
    columns = [players.c[name] for name in ("number", *names)]
    fetched, *values = fetch_columns(connection, columns, *conditions)
    places = np.zeros(size, np.int32)
    places[fetched] = np.arange(len(fetched))
    return places.take(numbers), dict(zip(names, values, strict=True))
