"""A rating list or a report as CSV or JSON."""

import re
from collections.abc import Iterable
from typing import Any, BinaryIO

from pydantic_core import to_json

from ledger.views.rating_list import PlayerTable
from ledger.writers.parts import in_parts

_FORMULA_SIGNS = "=+-@\t\r"
_FORMULA = re.compile(f"['\\s]*[{re.escape(_FORMULA_SIGNS)}]")


def _holds_any(texts: list[str], signs: str) -> bool:
    whole = "".join(texts)
    return any(sign in whole for sign in signs)


def guarded(texts: list[str]) -> list[str]:
    """A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first."""
    if not _holds_any(texts, _FORMULA_SIGNS):
        return texts
    return [f"'{text}" if _FORMULA.match(text) else text for text in texts]


def _quoted(texts: list[str]) -> list[str]:
    """As the csv module does it (RFC 4180)."""
    if not _holds_any(texts, ',"\r\n'):
        return texts
    if _holds_any(texts, '"'):
        texts = [text.replace('"', '""') for text in texts]
    return [f'"{text}"' if "," in text or '"' in text or "\r" in text or "\n" in text else text for text in texts]


def yes_or_blank(flags: Iterable[bool]) -> list[str]:
    return ["yes" if flag else "" for flag in flags]


def _csv_cells(values: list[Any]) -> list[str]:
    """A column of texts, of flags, or of numbers and None. A whole column at once is quicker than the csv module."""
    if isinstance(values[0], str):
        return _quoted(guarded(values))
    if isinstance(values[0], bool):
        return yes_or_blank(values)
    numbers = to_json(values).decode().strip("[]")
    return numbers.replace("null", "").split(",")


def write_csv(listing: PlayerTable, stream: BinaryIO) -> None:
    stream.write(f"{','.join(listing.columns)}\r\n".encode())
    for columns in in_parts(listing.columns.values()):
        rows = zip(*map(_csv_cells, columns), strict=True)
        lines = "\r\n".join(map(",".join, rows))
        stream.write(f"{lines}\r\n".encode())


def write_json(listing: PlayerTable, stream: BinaryIO) -> None:
    separator = b""
    stream.write(b"[")
    for columns in in_parts(listing.columns.values()):
        rows = [dict(zip(listing.columns, row, strict=True)) for row in zip(*columns, strict=True)]
        without_brackets = to_json(rows)[1:-1]
        stream.write(separator + without_brackets)
        separator = b",\n"
    stream.write(b"]\n")
