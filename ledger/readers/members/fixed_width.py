"""Cutting rows of text into columns, without making a string of every cell."""

from collections.abc import Mapping

import numpy as np

from ledger.array_types import Numbers
from ledger.readers.members.cells import CodedColumn, Column

_EVERY_ROW_DIFFERS = ("id", "name")
_ROOM_FOR_A_CHARACTER = 2**42  # A character has up to 21 bits, and a key 63.


def cut_columns(rows: list[str], places: Mapping[str, slice]) -> dict[str, Column]:
    """A place with no end takes the rest of each row."""
    width = max(place.stop or 0 for place in places.values())
    characters = np.array(rows, f"U{width}").view(np.uint32).reshape(len(rows), width)
    columns: dict[str, Column] = {}
    for field, place in places.items():
        if field in _EVERY_ROW_DIFFERS or place.stop is None:
            columns[field] = [row[place] for row in rows]
            continue
        keys, codes = np.unique(_cell_keys(characters[:, place]), return_inverse=True)
        examples = np.empty(len(keys), int)  # For each text, a row that has it.
        examples[codes] = np.arange(len(rows))
        columns[field] = CodedColumn([rows[row][place] for row in examples.tolist()], codes)
    return columns


def _cell_keys(cells: Numbers) -> Numbers:
    """For each row of characters, a number that only the same characters have."""
    keys = np.zeros(len(cells), np.int64)
    for characters in cells.T.copy():
        if keys.max() >= _ROOM_FOR_A_CHARACTER:
            _, keys = np.unique(keys, return_inverse=True)
        keys = keys * (int(characters.max()) + 1) + characters
    return keys
