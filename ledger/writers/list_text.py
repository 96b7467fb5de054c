"""A rating list or a report as CSV or JSON."""

import csv
import io
import re
from collections.abc import Iterable
from functools import cache
from itertools import islice
from typing import Any, BinaryIO

from ledger.views.rating_list import FLAG_COLUMNS, TEXT_COLUMNS, PlayerTable

_PART = 2000  # Rows that fit the processor's cache.
_FORMULA = "=+-@\t\r"
_ANY_FORMULA = re.compile(f"\0['\\s]*[{re.escape(_FORMULA)}]")
_RECURRING_NUMBERS = ("rating", "change", "games", "k", "peak", "career_games")


def guarded(texts: list[str]) -> list[str]:
    """A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first."""
    if not _ANY_FORMULA.search("\0" + "\0".join(texts)):
        return texts
    return [f"'{text}" if _ANY_FORMULA.match(f"\0{text}") else text for text in texts]


def yes_or_blank(flags: list[bool]) -> list[str]:
    return ["yes" if flag else "" for flag in flags]


def _number_text(number: int | None) -> str:
    return "" if number is None else str(number)


def write_csv(listing: PlayerTable, stream: BinaryIO) -> None:
    number_text = cache(_number_text)  # A value that recurs is turned into text once.

    def cells(name: str, values: list[Any]) -> Iterable[Any]:
        if name in TEXT_COLUMNS:
            return guarded(values)
        if name in FLAG_COLUMNS:
            return yes_or_blank(values)
        if name in _RECURRING_NUMBERS:
            return map(number_text, values)
        return values

    stream.write(f"{','.join(listing.columns)}\r\n".encode())
    for start in range(0, len(listing), _PART):
        columns = [cells(name, values[start : start + _PART]) for name, values in listing.columns.items()]
        text = io.StringIO(newline="")
        csv.writer(text).writerows(zip(*columns, strict=True))
        stream.write(text.getvalue().encode())


def write_json(listing: PlayerTable, stream: BinaryIO) -> None:
    from pydantic_core import to_json  # Five times as fast as the json module.

    rows = listing.rows()
    separator = b""
    stream.write(b"[")
    while part := list(islice(rows, _PART)):
        without_brackets = to_json(part)[1:-1]
        stream.write(separator + without_brackets)
        separator = b",\n"
    stream.write(b"]\n")
