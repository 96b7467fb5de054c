"""Whole columns of the players table, for lists and tables of everybody."""

import sqlite3
from collections.abc import Sequence
from typing import Any

import numpy as np
from sqlalchemy import Column, ColumnElement, LargeBinary, Text, cast, func, literal_column, select

from ledger.array_types import PlayerNumbers, Positions
from ledger.store.bulk import among
from ledger.store.connection import Connection, is_postgres
from ledger.store.players import highest_number
from ledger.store.schema import players
from ledger.store.texts import Texts

_USUAL_END = b"\x1f"
_SURE_END = b"\xff"  # UTF-8 never uses it, but it is slower.

Details = dict[str, Any]  # By column: `Texts`, or an array of numbers.


def read_details(connection: Connection, names: Sequence[str], numbers: PlayerNumbers) -> tuple[Positions, Details]:
    """Some columns, and where each of these players stands in them."""
    size = highest_number(connection) + 1
    conditions = []
    if len(numbers) * 2 < size:  # For most of the table, it is faster to read all of it.
        conditions.append(among(connection, players.c.number, np.sort(numbers)))
    columns = [players.c[name] for name in ("number", *names)]
    details = _read(connection, columns, conditions, _USUAL_END) or _read(connection, columns, conditions, _SURE_END)
    if not details:
        raise sqlite3.DatabaseError("Could not decode a player's details")  # The driver's words for damaged text.

    fetched = details.pop("number")
    places = np.zeros(size, np.int32)
    places[fetched] = np.arange(len(fetched))
    return places.take(numbers), details


def _read(
    connection: Connection, columns: list[Column[Any]], conditions: list[ColumnElement[bool]], end: bytes
) -> Details | None:
    """None if somebody's text holds `end`, or is not UTF-8."""
    query = select(*[_joined(connection, column, end) for column in columns]).where(*conditions)
    details: Details = {}
    for column, run in zip(columns, connection.execute(query).one(), strict=True):
        if not isinstance(column.type, Text):
            details[column.name] = np.fromstring(run or b"", np.int64, sep=",")
            continue
        count = len(details["number"])
        texts = Texts((run or b"") + end if count else b"", end)
        if len(texts) != count or not texts.is_utf8():
            return None
        details[column.name] = texts
    return details


def _joined(connection: Connection, column: Column[Any], end: bytes) -> ColumnElement[bytes]:
    """All of a column's values as one run of bytes."""
    separator = end if isinstance(column.type, Text) else b","
    if is_postgres(connection):
        return func.string_agg(func.convert_to(cast(column, Text), "UTF8"), separator, type_=LargeBinary)
    # SQLite takes half the time if the separator is spelt out.
    given = literal_column(f"'{separator.decode()}'") if separator.isascii() else separator
    return cast(func.group_concat(column, given), LargeBinary)
