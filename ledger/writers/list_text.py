"""A rating list or a report as CSV or JSON. Cells are made a column at a time, which is several times quicker."""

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
    """A column holds texts, flags, or numbers and None."""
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


def _json_cells(values: list[Any]) -> list[bytes]:
    one_a_line = to_json(values, indent=0)
    return one_a_line.removeprefix(b"[\n").removesuffix(b"\n]").split(b",\n")


def write_json(listing: PlayerTable, stream: BinaryIO) -> None:
    slots = [to_json(name) + b":%s" for name in listing.columns]
    template = b"{" + b",".join(slots) + b"}"
    separator = b""
    stream.write(b"[")
    for columns in in_parts(listing.columns.values()):
        rows = zip(*map(_json_cells, columns), strict=True)
        stream.write(separator + b",".join([template % row for row in rows]))
        separator = b",\n"
    stream.write(b"]\n")
