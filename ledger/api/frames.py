"""Records and columns as DataFrames, in which a column has one type whichever call gave it."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import Any

import numpy as np
import pandas as pd

from ledger.views.plain_data import plain
from ledger.views.rating_list import PlayerTable

_DATES = ("date", "start", "end", "member_until")
_WHOLE_OR_MISSING = (
    "rating", "rapid_rating", "blitz_rating", "own_rating", "opponent_rating", "before", "after", "change", "adjusted",
    "difference", "capped", "k", "round", "fide_id", "birth_year",
)  # fmt: skip
_MISSING_ON_PAST_LISTS = ("games", "peak", "career_games")


def frame_of(columns: Mapping[str, Any], fractional: Iterable[str] = ()) -> pd.DataFrame:
    """What is missing is None, or masked in an array."""
    typed = {name: _column(name, values, name in fractional) for name, values in columns.items()}
    return pd.DataFrame(typed, copy=False)


def _column(name: str, values: Any, is_fractional: bool) -> Any:
    if is_fractional:
        return pd.Series(values, dtype="float64")
    if name in _DATES:
        return np.array(values, "datetime64[s]")
    if isinstance(values, np.ma.MaskedArray):
        return pd.arrays.IntegerArray(values.data.astype(np.int64), np.ma.getmaskarray(values))
    if name in _WHOLE_OR_MISSING or (name in _MISSING_ON_PAST_LISTS and None in values):
        return pd.array(values, "Int64")
    return pd.Series(values)


def columns_of(kind: type, records: Iterable[Any]) -> dict[str, list[Any]]:
    """A column for each field of these dataclasses, with phrases in words."""
    rows = plain(records)
    return {field.name: [row[field.name] for row in rows] for field in fields(kind)}


def table_frame(table: PlayerTable, **attributes: object) -> pd.DataFrame:
    frame = frame_of({name: list(values) for name, values in table.columns.items()})
    frame.attrs.update(attributes.items())
    if table.notes():
        frame.attrs["notes"] = plain(table.notes())
    return frame
