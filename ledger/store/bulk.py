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

from ledger.records import Array
from ledger.rules.history import SPEEDS
from ledger.store.database import Connection, is_postgres

_PARAMETERS = 6000  # To a statement; SQLite allows 32,766.
_ROWS = 50_000  # Turned into Python objects at a time.


def among(connection: Connection, column: ColumnElement[Any], values: Iterable[Any]) -> ColumnElement[bool]:
    """`column IN values` for any number of values, as one parameter."""
    wanted = values.tolist() if isinstance(values, np.ndarray) else list(values)
    if is_postgres(connection):
        # Not ==, which SQLAlchemy would negate to != ANY.
        return column.bool_op("=")(any_(literal(wanted, ARRAY(Text if isinstance(column.type, Text) else BigInteger))))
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


def _joined(connection: Connection, column: ColumnElement[Any], mark: str = ",") -> ColumnElement[str]:
    if is_postgres(connection):
        return func.string_agg(cast(column, Text), mark)
    return func.group_concat(column) if mark == "," else func.group_concat(column, mark)


def _numbers(text: str | None) -> Array:
    return np.fromstring(text or "", "<i8", sep=",")


def fetch_columns(
    connection: Connection, columns: Sequence[Column[Any]], *conditions: ColumnElement[bool]
) -> list[Any]:
    """A list for each text column and an array for each other, in one order. The first is not text."""
    is_text, mark = [isinstance(column.type, Text) for column in columns], "\x1f"
    while True:
        parts = [_joined(connection, each, mark if text else ",") for each, text in zip(columns, is_text, strict=True)]
        texts = connection.execute(select(*parts).where(*conditions)).one()
        found = [
            _numbers(each) if not text else each.split(mark) if texts[0] else []
            for each, text in zip([each or "" for each in texts], is_text, strict=True)
        ]
        if all(len(each) == len(found[0]) for each in found):
            return found
        mark = f"<{os.urandom(8).hex()}>"  # Somebody's text holds the mark.


def fetch_array(
    connection: Connection,
    table: Table,
    dtype: np.dtype[np.void],
    fields: Iterable[str],
    *conditions: ColumnElement[bool],
) -> Array:
    """Whole-number columns as records, in no set order. Other fields are 0, and `card` is from `player` and `speed`.

    The database packs the columns into 64-bit words and joins those into text, as making a Python object of each value
    would take most of a month's run.
    """
    words: list[list[str]] = []
    places, used = {}, 64
    for name in fields:
        bits = dtype[name].itemsize * 8
        if used + bits > 64:
            words.append([])
            used = 0
        # As text, which SQLAlchemy builds ten times as fast as it does expressions.
        part = f"(player * {SPEEDS} + speed)" if name == "card" else f"{table.name}.{name}"
        part = f"({part}{'::bigint' * is_postgres(connection)} & {(1 << bits) - 1 if bits < 64 else -1})"
        words[-1].append(f"({part} << {used})" if used else part)
        places[name] = (dtype[name].newbyteorder("<"), (len(words) - 1) * 8 + used // 8)
        used += bits
    query = select(*(_joined(connection, literal_column(" | ".join(word))) for word in words)).select_from(table)
    texts = connection.execute(query.where(*conditions)).one()
    packed = np.stack([_numbers(text) for text in texts], axis=1)
    formats, offsets = zip(*places.values(), strict=True)
    layout = np.dtype({"names": list(places), "formats": formats, "offsets": offsets, "itemsize": 8 * len(words)})
    records = np.zeros(len(packed), dtype)
    for name in places:
        records[name] = packed.view(layout)[name].ravel()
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
            values = list(chain.from_iterable(rows[start : start + _ROWS]))
            _insert_values(connection, table, ["?"] * len(table.c), values)


def insert_array(connection: Connection, table: Table, columns: dict[str, Array]) -> None:
    """Whole-number columns, best sorted by the table's key."""
    ordered = [columns[column.name] for column in table.c]
    for start in range(0, len(ordered[0]), _ROWS):
        parts = [column[start : start + _ROWS] for column in ordered]
        if is_postgres(connection):
            _copy_binary(connection, table, parts)
            continue
        # Binding is most of the cost, so a value that all rows share goes into the statement.
        varies = [number == 0 or bool((part != part[0]).any()) for number, part in enumerate(parts)]
        cells = ["?" if bound else str(int(part[0])) for part, bound in zip(parts, varies, strict=True)]
        matrix = np.stack([part for part, bound in zip(parts, varies, strict=True) if bound], axis=1, dtype=np.int64)
        _insert_values(connection, table, cells, matrix.ravel().tolist())


def _insert_values(connection: Connection, table: Table, cells: list[str], values: list[Any]) -> None:
    width, row = cells.count("?"), f"({','.join(cells)})"
    step = _PARAMETERS // width * width
    cursor = connection.connection.cursor()
    for start in range(0, len(values), step):
        part = values[start : start + step]
        # OR FAIL spares a journal for each statement; an error undoes the whole transaction anyway.
        cursor.execute(f"INSERT OR FAIL INTO {table.name} VALUES {','.join([row] * (len(part) // width))}", part)


def _copy_binary(connection: Connection, table: Table, columns: list[Array]) -> None:
    """PostgreSQL's binary COPY: a header, then for each row a field count and each field behind its length."""
    sizes = [{"SMALLINT": 2, "INTEGER": 4, "BIGINT": 8}[str(column.type)] for column in table.c]
    layout = [("count", ">i2")]
    for number, size in enumerate(sizes):
        layout += [(f"size{number}", ">i4"), (f"value{number}", f">i{size}")]
    rows = np.empty(len(columns[0]), layout)
    rows["count"] = len(sizes)
    for number, (size, column) in enumerate(zip(sizes, columns, strict=True)):
        rows[f"size{number}"], rows[f"value{number}"] = size, column
    cursor: Any = connection.connection.cursor()
    with cursor, cursor.copy(f"COPY {table.name} FROM STDIN (FORMAT BINARY)") as copy:
        copy.write(b"PGCOPY\n\xff\r\n\0" + bytes(8) + rows.tobytes() + b"\xff\xff")


def next_number(connection: Connection, table: Table) -> int:
    """Writers take turns, so no sequence is needed."""
    return (connection.scalar(select(func.max(table.c.number))) or 0) + 1
