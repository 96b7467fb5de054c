"""What the ledger keeps of each import: enough to undo it, and the answers that hold for later ones."""

import io
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import delete, func, insert, select

from ledger.store.bulk import among, fetch_rows, insert_rows
from ledger.store.connection import Connection
from ledger.store.schema import answers, imports, traces
from ledger.store.settings import read_settings, write_settings

Arrays = dict[str, NDArray[Any]]


def save_import(connection: Connection, number: int, arrays: Arrays) -> None:
    """As NumPy's own file format, in which each array names its columns."""
    data = io.BytesIO()
    np.savez_compressed(data, **arrays)  # type: ignore[arg-type]
    connection.execute(insert(imports).values(number=number, data=data.getvalue()))


def replace_import(
    connection: Connection, number: int, arrays: Arrays, its_traces: Iterable[tuple[int, str, str]]
) -> None:
    connection.execute(delete(imports).where(imports.c.number == number))
    connection.execute(delete(traces).where(traces.c.import_number == number))
    save_import(connection, number, arrays)
    save_traces(connection, number, its_traces)


def import_numbers(connection: Connection) -> list[int]:
    return list(connection.scalars(select(imports.c.number).order_by(imports.c.number)))


def note_empty_import(connection: Connection) -> None:
    """One that changed nothing has no number, and an undo must not mistake the one before for it."""
    last = connection.scalar(select(func.max(imports.c.number)))
    if last and last != read_settings(connection).empty_import_after:
        write_settings(connection, empty_import_after=last)


def imports_from(connection: Connection, first: int) -> Iterator[tuple[int, Arrays]]:
    query = select(imports).where(imports.c.number >= first).order_by(imports.c.number)
    for number, data in fetch_rows(connection, query):
        yield number, _unpacked(data)


def import_numbered(connection: Connection, number: int) -> Arrays | None:
    """None once it is undone."""
    data = connection.scalar(select(imports.c.data).where(imports.c.number == number))
    return None if data is None else _unpacked(data)


def _unpacked(data: bytes) -> Arrays:
    with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
        return dict(arrays)


def drop_import(connection: Connection, number: int) -> None:
    connection.execute(delete(imports).where(imports.c.number == number))
    connection.execute(delete(traces).where(traces.c.import_number == number))
    connection.execute(delete(answers).where(answers.c.import_number == number))


def save_traces(connection: Connection, number: int, rows: Iterable[tuple[int, str, str]]) -> None:
    """Each row is a player, a kind and a value."""
    insert_rows(connection, traces, [(number, position, *row) for position, row in enumerate(rows)])


def read_traces(connection: Connection, number: int) -> list[tuple[int, str, str]]:
    query = select(traces.c.player, traces.c.kind, traces.c.value).where(traces.c.import_number == number)
    return fetch_rows(connection, query.order_by(traces.c.position))


def drop_traces(connection: Connection, players: Iterable[int]) -> None:
    connection.execute(delete(traces).where(among(connection, traces.c.player, players)))


def remembered_answers(connection: Connection) -> dict[str, str]:
    return dict(fetch_rows(connection, select(answers.c.question, answers.c.choice)))


def remember_answers(connection: Connection, number: int, choices: Mapping[str, str]) -> None:
    connection.execute(delete(answers).where(among(connection, answers.c.question, choices)))
    insert_rows(connection, answers, [(question, choice, number) for question, choice in choices.items()])
