"""A rating list in the layouts that other programs load: FIDE's two, and Vega's."""

import re
import zlib
from collections.abc import Sequence
from typing import Any, BinaryIO
from xml.sax.saxutils import escape

from anyascii import anyascii

from ledger.language import speaking
from ledger.readers.limits import STAND_IN_IDS
from ledger.views.rating_list import RatingList
from ledger.writers.list_text import guarded
from ledger.writers.parts import in_parts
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
_NOT_XML = re.compile("[\ufffe\uffff]")
_LONGEST_NUMBER = 9  # Digits. Programs keep an id in 32 bits.
_LONGEST_VEGA_ID = 8


def _id_numbers(listing: RatingList) -> list[str]:
    """Programs read these as integers: the FIDE id, or else the ledger's own id if it is a free number."""
    fide_ids = listing.columns["fide_id"]
    own_ids = list(listing.columns["id"])
    ids = [str(fide_id) for fide_id in fide_ids]
    taken = {0, *fide_ids}
    rows = [row for row, fide_id in enumerate(fide_ids) if not fide_id]
    # In the order of their ids and not of their ratings, so that the next list gives the same numbers.
    rows.sort(key=lambda row: (len(own_ids[row]), own_ids[row]))
    for row in rows:
        own_id = own_ids[row]
        is_number = own_id.isascii() and own_id.isdecimal() and len(own_id) <= _LONGEST_NUMBER
        ids[row] = own_id if is_number and int(own_id) not in taken else str(_stand_in(own_id, taken))
        taken.add(int(ids[row]))
    return ids


def _stand_in(own_id: str, taken: set[int]) -> int:
    place = zlib.crc32(own_id.encode())
    while (number := STAND_IN_IDS[place % len(STAND_IN_IDS)]) in taken:
        place += 1
    return number


def _fide_columns(listing: RatingList) -> dict[str, Sequence[Any]]:
    columns = listing.columns
    sex_and_inactive = zip(columns["sex"], columns["inactive"], strict=True)
    return {
        "id": _id_numbers(listing),
        "name": one_lines(columns["name"]),
        "federation": one_lines(columns["federation"]),
        "sex": one_lines(columns["sex"]),
        "title": one_lines(columns["title"]),
        "rating": columns["rating"],
        "games": _or_zero(columns["games"]),
        "k": _or_zero(columns["k"]),
        "born": [year or "" for year in listing.birth_years()],
        "flag": [_FLAGS[sex == "F", inactive] for sex, inactive in sex_and_inactive],
    }


def _or_zero(figures: Sequence[int | None]) -> list[int]:
    """A past list may lack a figure."""
    return [figure or 0 for figure in figures]


def _write_rows(stream: BinaryIO, template: str, columns: Sequence[Sequence[Any]], encoding: str = "ascii") -> None:
    for part in in_parts(columns):
        lines = [template % row for row in zip(*part, strict=True)]
        stream.write("".join(lines).encode(encoding, "xmlcharrefreplace"))


def write_fide_txt(listing: RatingList, stream: BinaryIO) -> None:
    """Programs cut the rows at fixed bytes, so it is all ASCII, and no value is wider than its column."""
    headings = ("ID Number", "Name", "Fed", "Sex", "Tit", *_HEADINGS[listing.speed], "B-day", "Flag")
    columns = dict(zip(headings, _fide_columns(listing).values(), strict=True))
    columns["Name"] = [_in_ascii(name)[: _WIDTHS["Name"] - 1] for name in columns["Name"]]
    columns["B-day"] = [year or "0000" for year in columns["B-day"]]
    for heading in ("Fed", "Tit", *_HEADINGS[listing.speed]):
        columns[heading] = _whole_or_blank(columns[heading], _WIDTHS[heading] - 1)
    slots = [f"%-{width}s" if heading in columns else " " * width for heading, width in _WIDTHS.items()]
    stream.write(f"{_HEADER}\r\n".encode())
    _write_rows(stream, "".join(slots) + "\r\n", list(columns.values()))


def _in_ascii(text: str) -> str:
    return text if text.isascii() else " ".join(anyascii(text).split()) or "?"


def _whole_or_blank(values: Sequence[Any], width: int) -> list[str]:
    """Part of a code or a number would pass for another."""
    texts = {value: _in_ascii(str(value)) for value in set(values)}
    fitting = {value: text if len(text) <= width else "" for value, text in texts.items()}
    return [fitting[value] for value in values]


def _xml_texts(texts: Sequence[str]) -> list[str]:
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
    for name in ("name", "federation", "title"):
        columns[name] = _xml_texts(columns[name])
    stream.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<playerslist>\n')
    _write_rows(stream, _xml_template(listing.speed), list(columns.values()))
    stream.write(b"</playerslist>\n")
    with speaking("en"):
        for note in listing.notes():
            stream.write(f"<!-- {note} -->\n".encode())


def _vega_texts(texts: Sequence[str]) -> list[str]:
    """Vega splits at every semicolon, and knows no quoting."""
    return guarded([text.replace(";", ",").replace('"', "'") for text in one_lines(texts)])


def _vega_ids(ids: Sequence[str]) -> list[str]:
    """An id that was cut or changed could be another player's, so it is 0, which is none."""
    written = []
    for own_id, text in zip(ids, _vega_texts(ids), strict=True):
        is_whole = text in (own_id, f"'{own_id}") and len(text.encode()) <= _LONGEST_VEGA_ID
        written.append(text if is_whole else "0")
    return written


def write_vega(listing: RatingList, stream: BinaryIO) -> None:
    columns = listing.columns
    layout: dict[str, Sequence[Any]] = {
        "NAME": _vega_texts(columns["name"]),
        "COUNTRY": _vega_texts(columns["federation"]),
        "BIRTHDAY": [f"{year or 0:04}0000" for year in listing.birth_years()],
        "GENDER": [sex.lower() for sex in columns["sex"]],
        "TITLE": _vega_texts(columns["title"]),
        "IDFIDE": [fide_id or 0 for fide_id in columns["fide_id"]],
        "ELOFIDE": [0] * len(listing),
        "IDNAT": _vega_ids(columns["id"]),
        "ELONAT": columns["rating"],
        "KCOEFF": _or_zero(columns["k"]),
    }
    template = ";".join(["%s"] * len(layout)) + "\r\n"
    stream.write((template % tuple(layout)).encode())
    _write_rows(stream, template, list(layout.values()), "utf-8")
