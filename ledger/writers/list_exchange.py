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
_FLAGS = {(False, False): "", (False, True): "i", (True, False): "w", (True, True): "wi"}  # By woman, and inactive.
_XML_PREFIXES = {"standard": "", "rapid": "rapid_", "blitz": "blitz_"}
_STEP = 10_000  # Rows written at a time.
_NOT_XML = re.compile("[\ufffe\uffff]")


def _id_numbers(listing: RatingList) -> list[str]:
    """The FIDE id, or else the ledger's own; with a prefix if it would pass for another row's number."""
    fide_ids = listing.columns["fide_id"]
    taken = set(fide_ids)
    ids = []
    for fide_id, own_id in zip(fide_ids, one_lines(listing.columns["id"]), strict=True):
        if fide_id:
            ids.append(str(fide_id))
            continue
        number = int(own_id) if own_id.isdecimal() else 0
        ids.append(f"own-{own_id}" if number and number in taken else own_id)
        taken.add(number)
    return ids


def _fide_columns(listing: RatingList) -> dict[str, list[Any]]:
    columns = listing.columns
    sex_and_inactive = zip(columns["sex"], columns["inactive"], strict=True)
    return {
        "id": _id_numbers(listing),
        "name": one_lines(columns["name"]),
        "federation": one_lines(columns["federation"]),
        "sex": one_lines(columns["sex"]),
        "title": one_lines(columns["title"]),
        "rating": columns["rating"],
        "games": columns["games"],
        "k": columns["k"],
        "born": [year or "" for year in listing.birth_years()],
        "flag": [_FLAGS[sex == "F", inactive] for sex, inactive in sex_and_inactive],
    }


def _write_rows(stream: BinaryIO, template: str, columns: Sequence[list[Any]]) -> None:
    for start in range(0, len(columns[0]), _STEP):
        parts = [column[start : start + _STEP] for column in columns]
        lines = [template % row for row in zip(*parts, strict=True)]
        stream.write("".join(lines).encode())


def write_fide_txt(listing: RatingList, stream: BinaryIO) -> None:
    """A value too long for FIDE's column widens it; readers take the offsets from the header."""
    headings = ("ID Number", "Name", "Fed", "Sex", "Tit", *_HEADINGS[listing.speed], "B-day", "Flag")
    columns = dict(zip(headings, _fide_columns(listing).values(), strict=True))
    header = ""
    template = ""
    for heading, width in _WIDTHS.items():
        if heading in columns:
            texts = map(str, set(columns[heading]))
            width = max(width, max(map(len, texts), default=0) + 1)
            template += f"%-{width}s"
        else:
            template += " " * width
        header += heading.ljust(width)
    stream.write(f"{header}\r\n".encode())
    _write_rows(stream, f"{template}\r\n", list(columns.values()))


def _xml_texts(texts: list[str]) -> list[str]:
    """A column is escaped at once, which is quicker."""
    if not texts:
        return []
    return _NOT_XML.sub(" ", escape("\0".join(texts))).split("\0")


def _xml_template(speed: str) -> str:
    """One player, with a slot for each of FIDE's columns. The other speeds' figures are 0."""
    tags = dict.fromkeys(("fideid", "name", "country", "sex", "title"), "%s")
    tags |= dict.fromkeys(("w_title", "o_title", "foa_title"), "")
    for its_speed, prefix in _XML_PREFIXES.items():
        for figure in ("rating", "games", "k"):
            tags[prefix + figure] = "%s" if its_speed == speed else "0"
    tags |= {"birthday": "%s", "flag": "%s"}
    lines = "".join(f"<{tag}>{value}</{tag}>\n" for tag, value in tags.items())
    return f"<player>\n{lines}</player>\n"


def write_fide_xml(listing: RatingList, stream: BinaryIO) -> None:
    columns = _fide_columns(listing)
    for name in ("id", "name", "federation", "title"):
        columns[name] = _xml_texts(columns[name])
    stream.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<playerslist>\n')
    _write_rows(stream, _xml_template(listing.speed), list(columns.values()))
    stream.write(b"</playerslist>\n")


def write_vega(listing: RatingList, stream: BinaryIO) -> None:
    columns = listing.columns

    def text(name: str) -> list[str]:
        # Vega splits at every semicolon, quoted or not.
        return guarded([value.replace(";", ",") for value in one_lines(columns[name])])

    layout = {
        "NAME": text("name"),
        "COUNTRY": text("federation"),
        "BIRTHDAY": listing.birth_years(),
        "GENDER": [sex.lower() for sex in columns["sex"]],
        "TITLE": text("title"),
        "IDFIDE": columns["fide_id"],
        "ELOFIDE": [None] * len(listing),
        "IDNAT": text("id"),
        "ELONAT": columns["rating"],
        "KCOEFF": columns["k"],
    }
    wrapped = io.TextIOWrapper(stream, "utf-8", newline="")
    writer = csv.writer(wrapped, delimiter=";")
    writer.writerow(layout)
    writer.writerows(zip(*layout.values(), strict=True))
    wrapped.detach()
