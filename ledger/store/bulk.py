"""Many rows in and out, between tables and arrays, at the speed of the driver."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
from sqlalchemy import (
    BigInteger,
    Column,
    ColumnElement,
    LargeBinary,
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
from ledger.store.texts import Texts

_PARAMETERS = 6000  # To a statement; SQLite allows 32,766.
_ROWS = 5000  # Turned into Python objects at a time. So few stay in the processor's cache.
_TEXT_ENDS = (b"\x1f", b"\xff")  # UTF-8 never uses the second, but it is slower.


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


def fetch_columns(
    connection: Connection, columns: Sequence[ColumnElement[Any]], *conditions: ColumnElement[bool]
) -> list[Any]:
    """`Texts` for each text column and an array for each other, in one order. The first is not text.

    The database joins each column's values, as making a Python object of each would take most of a month's run.
    """
    for end in _TEXT_ENDS:
        query = select(*[_joined(connection, column, end) for column in columns]).where(*conditions)
        if values := _taken_apart(columns, connection.execute(query).one(), end):
            return values
    raise sqlite3.DatabaseError("Could not decode a text")  # The driver's words for damaged text.


def _joined(connection: Connection, column: ColumnElement[Any], end: bytes) -> ColumnElement[Any]:
    """All of a column's values: numbers as one text, and texts as one run of bytes."""
    if not isinstance(column.type, Text):
        return func.string_agg(cast(column, Text), ",") if is_postgres(connection) else func.group_concat(column)
    if is_postgres(connection):
        return func.string_agg(func.convert_to(column, "UTF8"), end, type_=LargeBinary)
    # SQLite takes half the time if the separator is spelt out.
    separator = literal_column(f"'{end.decode()}'") if end.isascii() else end
    return cast(func.group_concat(column, separator), LargeBinary)


def _taken_apart(columns: Sequence[ColumnElement[Any]], runs: Sequence[Any], end: bytes) -> list[Any] | None:
    """None if somebody's text holds `end`, or is not UTF-8."""
    values: list[Any] = []
    for column, run in zip(columns, runs, strict=True):
        if not isinstance(column.type, Text):
            values.append(np.fromstring(run or "", np.int64, sep=","))
            continue
        count = len(values[0])
        texts = Texts((run or b"") + end if count else b"", end)
        if len(texts) != count or not texts.is_utf8():
            return None
        values.append(texts)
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
