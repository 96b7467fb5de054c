"""A rating list in the layouts that other programs load: FIDE's two, and Vega's."""

import csv
import io
import re
from collections.abc import Sequence
from typing import Any, BinaryIO
from xml.sax.saxutils import escape

from ledger.views.rating_list import RatingList
from ledger.writers.list_text import guarded
from ledger.writers.text_table import one_lines

# FIDE's combined layout, because its single-speed one does not say which speed it holds.
_HEADER = (
    "ID Number      Name                                                         Fed Sex Tit  WTit OTit           FOA "
    "SRtng SGm SK RRtng RGm Rk BRtng BGm BK B-day Flag"
)
_WIDTHS = {cell.rstrip(): len(cell) for cell in re.findall(r"(?:ID )?\S+ *", _HEADER)}
_HEADINGS = {"standard": ("SRtng", "SGm", "SK"), "rapid": ("RRtng", "RGm", "Rk"), "blitz": ("BRtng", "BGm", "BK")}
_NOT_XML = re.compile("[\ufffe\uffff]")


def _id_numbers(listing: RatingList) -> list[str]:
    """The FIDE id, or else the ledger's own; marked if it would pass for another row's number."""
    fide_ids, own_ids = listing.columns["fide_id"], one_lines(listing.columns["id"])
    taken, ids = set(fide_ids), []
    for fide_id, own in zip(fide_ids, own_ids, strict=True):
        number = int(own) if not fide_id and own.isdecimal() else 0
        ids.append(f"own-{own}" if number and number in taken else str(fide_id or own))
        taken.add(number)
    return ids


def _fide_columns(listing: RatingList) -> dict[str, list[Any]]:
    columns = listing.columns
    flags = zip(columns["sex"], columns["inactive"], strict=True)
    return {
        "id": _id_numbers(listing),
        **{name: one_lines(columns[name]) for name in ("name", "federation", "sex", "title")},
        **{name: columns[name] for name in ("rating", "games", "k")},
        "born": [year or "" for year in columns.get("birth_year", [""] * len(listing))],
        "flag": ["w" * (sex == "F") + "i" * inactive for sex, inactive in flags],
    }


def _write_rows(stream: BinaryIO, template: str, columns: Sequence[list[Any]]) -> None:
    for start in range(0, len(columns[0]), 10_000):
        rows = zip(*(column[start : start + 10_000] for column in columns), strict=True)
        stream.write("".join(map(template.__mod__, rows)).encode())


def write_fide_txt(listing: RatingList, stream: BinaryIO) -> None:
    """A value too long for FIDE's column widens it; readers take the offsets from the header."""
    headings = ("ID Number", "Name", "Fed", "Sex", "Tit", *_HEADINGS[listing.speed], "B-day", "Flag")
    columns = dict(zip(headings, _fide_columns(listing).values(), strict=True))
    longest = {name: max(map(len, map(str, set(values))), default=0) + 1 for name, values in columns.items()}
    widths = {name: max(width, longest.get(name, 0)) for name, width in _WIDTHS.items()}
    stream.write("".join(name.ljust(width) for name, width in widths.items()).encode() + b"\r\n")
    template = "".join(f"%-{width}s" if name in columns else " " * width for name, width in widths.items())
    _write_rows(stream, template + "\r\n", list(columns.values()))


def write_fide_xml(listing: RatingList, stream: BinaryIO) -> None:
    columns = _fide_columns(listing)
    for name in ("id", "name", "federation", "title"):
        columns[name] = _NOT_XML.sub(" ", escape("\0".join(columns[name]))).split("\0")[: len(listing)]
    tags = dict.fromkeys(("fideid", "name", "country", "sex", "title"), "%s") | dict.fromkeys(
        ("w_title", "o_title", "foa_title"), ""
    )
    for speed, prefix in (("standard", ""), ("rapid", "rapid_"), ("blitz", "blitz_")):
        tags |= {prefix + tag: "%s" if speed == listing.speed else "0" for tag in ("rating", "games", "k")}
    tags |= {"birthday": "%s", "flag": "%s"}
    stream.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<playerslist>\n')
    template = "".join(f"<{tag}>{value}</{tag}>\n" for tag, value in tags.items())
    _write_rows(stream, f"<player>\n{template}</player>\n", list(columns.values()))
    stream.write(b"</playerslist>\n")


def write_vega(listing: RatingList, stream: BinaryIO) -> None:
    columns, blank = listing.columns, [None] * len(listing)

    def text(name: str) -> list[str]:
        return guarded([each.replace(";", ",") for each in one_lines(columns[name])])  # Vega splits at every semicolon.

    layout = {
        "NAME": text("name"),
        "COUNTRY": text("federation"),
        "BIRTHDAY": columns.get("birth_year", blank),
        "GENDER": [sex.lower() for sex in columns["sex"]],
        "TITLE": text("title"),
        "IDFIDE": columns["fide_id"],
        "ELOFIDE": blank,
        "IDNAT": text("id"),
        "ELONAT": columns["rating"],
        "KCOEFF": columns["k"],
    }
    wrapped = io.TextIOWrapper(stream, "utf-8", newline="")
    writer = csv.writer(wrapped, delimiter=";")
    writer.writerow(layout)
    writer.writerows(zip(*layout.values(), strict=True))
    wrapped.detach()
