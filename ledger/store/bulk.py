"""Many rows in and out, between tables and arrays, at the speed of the driver."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
from sqlalchemy import (
    BigInteger,
    Column,
    ColumnElement,
    Select,
    Table,
    Text,
    any_,
    cast,
    func,
    literal,
    literal_column,
    select,
)
from sqlalchemy.types import ARRAY

from ledger.array_types import Numbers, Records
from ledger.rules.history import SPEEDS
from ledger.store.connection import Connection, is_postgres

_PARAMETERS = 6000  # To a statement; SQLite allows 32,766.
_ROWS = 5000  # Turned into Python objects at a time. So few stay in the processor's cache.


def among(connection: Connection, column: ColumnElement[Any], values: Iterable[Any]) -> ColumnElement[bool]:
    """`column IN values` for any number of values, as one parameter."""
    wanted = values.tolist() if isinstance(values, np.ndarray) else list(values)
    if is_postgres(connection):
        # Not ==, which SQLAlchemy would negate to != ANY.
        array_type = ARRAY(Text if isinstance(column.type, Text) else BigInteger)
        return column.bool_op("=")(any_(literal(wanted, array_type)))
    return column.in_(select(func.json_each(json.dumps(wanted)).table_valued("value").c.value))


def fetch_rows(connection: Connection, query: Select[*tuple[Any, ...]]) -> list[tuple[Any, ...]]:
    """The driver's own tuples, which come three times as fast as SQLAlchemy's rows."""
    with connection.execute(query) as result:
        return list(result.cursor.fetchall())


def fetch_pieces(
    connection: Connection, column: Column[bytes], size: int, *conditions: ColumnElement[bool]
) -> Iterator[bytes]:
    """One row's large value. From SQLite it comes five times as fast in pieces of this size as whole."""
    if is_postgres(connection):
        yield connection.execute(select(column).where(*conditions)).scalar_one()
        return
    row = connection.execute(select(literal_column("rowid", BigInteger)).where(*conditions)).scalar_one()
    driver: Any = connection.connection.driver_connection
    with driver.blobopen(column.table.name, column.name, row, readonly=True) as blob:
        yield from iter(partial(blob.read, size), b"")


def _joined(connection: Connection, column: ColumnElement[Any], separator: str = ",") -> ColumnElement[str]:
    """All of a column's values as one text."""
    if is_postgres(connection):
        return func.string_agg(cast(column, Text), separator)
    if separator == ",":
        return func.group_concat(column)
    return func.group_concat(column, separator)


def _numbers(text: str | None) -> Numbers:
    return np.fromstring(text or "", "<i8", sep=",")


def fetch_columns(
    connection: Connection, columns: Sequence[ColumnElement[Any]], *conditions: ColumnElement[bool]
) -> list[Any]:
    """A list for each text column and an array for each other, in one order. The first is not text."""
    separator = "\x1f"
    while True:
        values = _fetch_split(connection, columns, conditions, separator)
        if all(len(column) == len(values[0]) for column in values):
            return values
        separator = f"<{os.urandom(8).hex()}>"  # Somebody's text holds the separator.


def _fetch_split(
    connection: Connection,
    columns: Sequence[ColumnElement[Any]],
    conditions: Sequence[ColumnElement[bool]],
    separator: str,
) -> list[Any]:
    parts = [_joined(connection, column, separator if isinstance(column.type, Text) else ",") for column in columns]
    texts = connection.execute(select(*parts).where(*conditions)).one()
    has_rows = bool(texts[0])
    values: list[Any] = []
    for column, text in zip(columns, texts, strict=True):
        if not isinstance(column.type, Text):
            values.append(_numbers(text))
        elif has_rows:
            values.append((text or "").split(separator))
        else:
            values.append([])
    return values


def fetch_array(
    connection: Connection,
    table: Table,
    dtype: np.dtype[np.void],
    fields: Iterable[str],
    *conditions: ColumnElement[bool],
) -> Records:
    """Whole-number columns as records, in no set order. Other fields are 0, and `card` is from `player` and `speed`."""
    fields = list(fields)
    columns = [table.c.player * SPEEDS + table.c.speed if name == "card" else table.c[name] for name in fields]
    values = fetch_columns(connection, columns, *conditions)
    records = np.zeros(len(values[0]), dtype)
    for name, column in zip(fields, values, strict=True):
        records[name] = column
    return records


def insert_rows(connection: Connection, table: Table, rows: Sequence[Sequence[Any]]) -> None:
    """Rows with a value for every column, in the table's order."""
    if is_postgres(connection):
        cursor: Any = connection.connection.cursor()
        with cursor, cursor.copy(f"COPY {table.name} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
    else:
        for start in range(0, len(rows), _ROWS):
            _insert_tuples(connection, table, rows[start : start + _ROWS])


def _insert_tuples(connection: Connection, table: Table, rows: Sequence[Sequence[Any]]) -> None:
    """A column that is blank in every row goes into the statement, as binding is most of SQLite's cost."""
    values = list(chain.from_iterable(rows))
    cells = ["?"] * len(table.c)
    for column in reversed(range(1, len(cells))):
        width = cells.count("?")
        if values[column] in ("", 0) and not any(values[column::width]):
            cells[column] = "''" if values[column] == "" else "0"
            del values[column::width]
    _insert_values(connection, table, cells, values)


def insert_array(connection: Connection, table: Table, columns: dict[str, Numbers]) -> None:
    """Whole-number columns, best sorted by the table's key."""
    ordered = [columns[column.name] for column in table.c]
    for start in range(0, len(ordered[0]), _ROWS):
        parts = [column[start : start + _ROWS] for column in ordered]
        if is_postgres(connection):
            _copy_binary(connection, table, parts)
        else:
            _insert_columns(connection, table, parts)


def _insert_columns(connection: Connection, table: Table, columns: list[Numbers]) -> None:
    """Binding is most of SQLite's cost, so a value that all rows share goes into the statement."""
    cells = ["?"]  # The first column is always bound, so that the values tell how many rows there are.
    bound = [columns[0]]
    for column in columns[1:]:
        if (column == column[0]).all():
            cells.append(str(int(column[0])))
        else:
            cells.append("?")
            bound.append(column)
    values = np.stack(bound, axis=1, dtype=np.int64).ravel().tolist()
    _insert_values(connection, table, cells, values)


def _insert_values(connection: Connection, table: Table, cells: list[str], values: list[Any]) -> None:
    width = cells.count("?")
    row = f"({','.join(cells)})"
    step = _PARAMETERS // width * width
    cursor = connection.connection.cursor()
    for start in range(0, len(values), step):
        part = values[start : start + step]
        rows = ",".join([row] * (len(part) // width))
        # OR FAIL spares a journal for each statement; an error undoes the whole transaction anyway.
        cursor.execute(f"INSERT OR FAIL INTO {table.name} VALUES {rows}", part)


def _copy_binary(connection: Connection, table: Table, columns: list[Numbers]) -> None:
    """PostgreSQL's binary COPY: a header, then for each row a field count and each field behind its length."""
    sizes = [{"SMALLINT": 2, "INTEGER": 4, "BIGINT": 8}[str(column.type)] for column in table.c]
    layout = [("count", ">i2")]
    for number, size in enumerate(sizes):
        layout += [(f"size{number}", ">i4"), (f"value{number}", f">i{size}")]
    rows = np.empty(len(columns[0]), layout)
    rows["count"] = len(sizes)
    for number, (size, column) in enumerate(zip(sizes, columns, strict=True)):
        rows[f"size{number}"] = size
        rows[f"value{number}"] = column
    cursor: Any = connection.connection.cursor()
    with cursor, cursor.copy(f"COPY {table.name} FROM STDIN (FORMAT BINARY)") as copy:
        copy.write(b"PGCOPY\n\xff\r\n\0" + bytes(8) + rows.tobytes() + b"\xff\xff")


def next_number(connection: Connection, table: Table) -> int:
    """Writers take turns, so no sequence is needed."""
    return (connection.scalar(select(func.max(table.c.number))) or 0) + 1
