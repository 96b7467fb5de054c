"""A rating list as a terminal table, CSV or JSON."""

import csv
import io
import re
from functools import cache
from itertools import islice
from typing import Any, BinaryIO

from ledger.views.rating_list import TEXT_COLUMNS, RatingList
from ledger.writers.text_table import one_line, signed, table_of_columns

_PART = 2000  # Rows that fit the processor's cache.
_FORMULA = "=+-@\t\r"
_ANY_FORMULA = re.compile(f"\0['\\s]*[{re.escape(_FORMULA)}]")


def heading(listing: RatingList) -> str:
    edition = {"revised": " (revised)", "original": " (as first published)", "unofficial": " (unofficial preview)"}
    title = f"{listing.speed.capitalize()} list {listing.month}{edition.get(listing.edition, '')}"
    title += f", {listing.filters}" * bool(listing.filters)
    return f"{listing.ledger}: {title}" if listing.ledger else title


def shown_columns(listing: RatingList) -> dict[str, list[Any]]:
    """For people to read. A heading that begins with > is aligned right."""
    columns = listing.columns
    flags = {(True, True): "inactive, provisional", (True, False): "inactive", (False, True): "provisional"}
    return {
        ">#": columns["rank"],
        "Id": columns["id"],
        "Name": columns["name"],
        "Native name": columns["native_name"],
        "Title": columns["title"],
        "Fed": columns["federation"],
        "Club": columns["club"],
        ">Born": columns.get("birth_year", [None] * len(listing)),
        ">Rating": columns["rating"],
        ">Change": list(map(cache(signed), columns["change"])),
        ">Games": columns["games"],
        ">K": columns["k"],
        ">Peak": columns["peak"],
        "": list(map(flags.get, zip(columns["inactive"], columns["provisional"], strict=True))),
    }


def write_table(listing: RatingList, stream: BinaryIO) -> None:
    shown = shown_columns(listing)
    body = table_of_columns(shown.items()) or "No players."
    count = f"{len(listing):,} of " * (len(listing) < listing.total) + f"{listing.total:,}"
    stream.write(f"{one_line(heading(listing))}\n\n{body}\n\nPlayers: {count}. Digest {listing.digest}\n".encode())


def guarded(texts: list[str]) -> list[str]:
    """A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first."""
    if not _ANY_FORMULA.search("\0" + "\0".join(texts)):
        return texts
    return [f"'{text}" if _ANY_FORMULA.match(f"\0{text}") else text for text in texts]


def write_csv(listing: RatingList, stream: BinaryIO) -> None:
    # Values that recur are turned into text once.
    spelt = {name: cache(_spelt) for name in ("rating", "change", "games", "k", "peak", "career_games")}
    spelt |= dict.fromkeys(("inactive", "provisional"), cache(("", "yes").__getitem__))
    stream.write(f"{','.join(listing.columns)}\r\n".encode())
    for start in range(0, len(listing), _PART):
        part: dict[str, Any] = {name: column[start : start + _PART] for name, column in listing.columns.items()}
        part |= {name: guarded(part[name]) for name in TEXT_COLUMNS}
        part |= {name: map(spell, part[name]) for name, spell in spelt.items()}
        text = io.StringIO(newline="")
        csv.writer(text).writerows(zip(*part.values(), strict=True))
        stream.write(text.getvalue().encode())


def _spelt(number: int | None) -> str:
    return "" if number is None else str(number)


def write_json(listing: RatingList, stream: BinaryIO) -> None:
    from pydantic_core import to_json  # Five times as fast as the json module.

    rows, separator = listing.rows(), b""
    stream.write(b"[")
    while part := list(islice(rows, _PART)):
        stream.write(separator + to_json(part)[1:-1])
        separator = b",\n"
    stream.write(b"]\n")
