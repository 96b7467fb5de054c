"""FIDE's rating lists, fixed-width and XML, read a piece at a time."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, compress, islice, pairwise
from operator import itemgetter
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from ledger.readers.context import Context, UnreadableFile, quoted
from ledger.readers.fields.time_controls import named_speed
from ledger.readers.formats import fide_header
from ledger.readers.limits import ENTITIES, MOST_ROWS, TOO_MANY_ROWS
from ledger.readers.members.cells import BATCH, MemberCells, read_members
from ledger.records import NO_SPEED, Member, Speed

_HEADINGS = {"id number": "id", "name": "name", "fed": "federation", "sex": "sex", "tit": "title"}
_HEADINGS |= {"b-day": "birth_year", "born": "birth_year", "flag": "flag", "k": "k"}
_HEADINGS |= {
    f"{each.text[0]}{short}": f"{each.text}_{key}" for each in Speed for short, key in (("rtng", "rating"), ("k", "k"))
}
_MONTH = re.compile(r"[a-z]{3}[0-9]{2}")  # A single-speed list heads its ratings "OCT26".
_TAGS = {"id": "fideid", "name": "name", "federation": "country", "sex": "sex", "title": "title"}
_TAGS |= {"birth_year": "birthday", "flag": "flag"}
_LONGEST_LINE = 2_000


def _single_speed(context: Context, names: Sequence[str]) -> str:
    if context.options.speed is not None:
        return context.options.speed.text
    for name in names:
        if (speed := named_speed(name.replace("_", " "))) != NO_SPEED:
            context.assume(f"{Speed(speed).text} ratings, from the file's name")
            return Speed(speed).text
    raise UnreadableFile("this list has one speed, and does not say which: add --speed standard, rapid or blitz")


def _members(cells: dict[str, Sequence[str]], lines: Sequence[int], context: Context) -> list[Member]:
    if flags := cells.pop("flag", None):
        inactive = ["yes" if "i" in flag or "I" in flag else "" for flag in flags]
        cells |= {f"{speed.text}_inactive": inactive for speed in Speed}
    return read_members(MemberCells(context, cells, lines, {}), is_fide_list=True)


def _lines(pieces: Iterable[str]) -> Iterator[list[str]]:
    rest = ""
    for piece in pieces:
        *lines, rest = (rest + piece).split("\n")
        yield lines
        if len(rest) > _LONGEST_LINE:
            raise UnreadableFile(f"{quoted(rest)} is far longer than a row of FIDE's list: download the list again")
    yield [rest]


def read_fide_txt(pieces: Iterable[str], context: Context, names: Sequence[str]) -> Iterator[list[Member]]:
    context.reading.format = "FIDE list (TXT)"
    rows = chain.from_iterable(_lines(pieces))
    line, header = next(((at, row) for at, row in enumerate(rows, 1) if fide_header(row)), (0, ""))
    layout = _Layout(header, context, names)
    while batch := list(islice(rows, BATCH)):
        lines: Sequence[int] = range(line + 1, line + 1 + len(batch))
        line += len(batch)
        if line > MOST_ROWS:
            raise UnreadableFile(TOO_MANY_ROWS)
        batch = [row if layout.fits(row) else layout.mended(row, at) for row, at in zip(batch, lines, strict=True)]
        if not all(batch):
            lines, batch = list(compress(lines, batch)), list(filter(None, batch))
        yield _members({field: list(map(cut, batch)) for field, cut in layout.cuts.items()}, lines, context)


class _Layout:
    """Four layouts exist, so the columns are where the header has them."""

    def __init__(self, header: str, context: Context, names: Sequence[str]) -> None:
        found = list(re.finditer(r"id[ _]?number|\S+", header.lower()))
        starts = [0, *(each.start() for each in found[1:])]
        fields = ["id", *("rating" if _MONTH.fullmatch(each[0]) else _HEADINGS.get(each[0], "") for each in found[1:])]
        if not any(field.endswith("rating") for field in fields) or not {"name", "federation"} <= set(fields):
            raise UnreadableFile(
                f"the header {quoted(' '.join(header.split()))} has no ratings: download the list again"
            )
        if "rating" in fields:
            speed = _single_speed(context, names)
            fields = [f"{speed}_{field}" if field in ("rating", "k") else field for field in fields]
        spans = zip(fields, starts, [*starts[1:], None], strict=True)
        self.cuts = {field: itemgetter(slice(start, end)) for field, start, end in spans if field}
        self.context, self.header = context, header
        self.federation = starts[fields.index("federation")]
        self.numbers = next(start for field, start in zip(fields, starts, strict=True) if field.endswith("rating"))
        # A value begins in its column's first place, and leaves the last one blank.
        widths = [end - start for start, end in pairwise(starts) if start >= self.numbers]
        numbers = "".join(f"(?:[0-9][0-9 ]{{{width - 2}}} | {{{width}}})" for width in widths if width > 1)
        sex = "[A-Za-z ] " if "sex" in fields and starts[fields.index("sex")] == self.federation + 4 else ".."
        place = rf"(?=.{{{self.federation}}}(?:[^ ]..|   ) {sex})"
        self.fits = re.compile(rf"(?s)(?! {{2}}){place}.{{{self.numbers}}}(?<![0-9]){numbers}(?![0-9]| +[^ ])").match
        self.end = starts[-1]

    def mended(self, row: str, line: int) -> str:
        """A row whose blanks were trimmed, or that a long value pushed along. "" for one to leave out."""
        if not row.strip() or row.rstrip() == self.header.rstrip():
            return ""
        row = row.ljust(self.end + 40)
        name = row[: self.federation]
        # Padding by bytes pulls the rest to the left, a long name pushes it right, and so does a long list of titles.
        for pull in range(len(name.encode()) - len(name) + 1):
            if self.fits(moved := (name[: len(name) - pull] + " " * pull + row[self.federation - pull :])):
                return moved
        overflowing = (self.numbers, self.federation) if name[-2:].strip() else (self.numbers,)
        for push in range(1, 20):
            for at in overflowing:
                cuts_no_number = re.fullmatch(r"[^0-9]* ", row[at - 10 : at + push])
                if cuts_no_number and self.fits(moved := row[:at] + row[at + push :]):
                    return moved
        self.context.problem(
            f"the columns of {quoted(' '.join(row.split()))} are out of place: line them up with the header", line
        )
        return ""


def read_fide_xml(pieces: Iterator[str], context: Context, names: Sequence[str]) -> Iterator[list[Member]]:
    context.reading.format = "FIDE list (XML)"
    tags: dict[str, str] = {}
    count = 0
    for players in filter(None, _players(pieces)):
        if (count := count + len(players)) > MOST_ROWS:
            raise UnreadableFile(TOO_MANY_ROWS)
        if not tags:
            if any(each.find("rapid_rating") is not None or each.find("blitz_rating") is not None for each in players):
                prefixes = {"standard": "", "rapid": "rapid_", "blitz": "blitz_"}
            else:
                prefixes = {_single_speed(context, names): ""}
            tags = _TAGS | {
                f"{speed}_{key}": prefix + key for speed, prefix in prefixes.items() for key in ("rating", "k")
            }
        cells: dict[str, Sequence[str]] = {
            key: [each.findtext(tag, "") for each in players] for key, tag in tags.items()
        }
        yield _members(cells, [0] * len(players), context)


def _players(pieces: Iterator[str]) -> Iterator[list[Element]]:
    builder = TreeBuilder()
    holder, parser = builder.start("holder", {}), XMLParser(target=builder)
    first = next(pieces, "").lstrip()
    try:
        # Entities are declared before the root element. defusedxml reads that far, and the faster parser the rest.
        next(iterparse(io.StringIO(first), events=("start",), forbid_dtd=True))
        waiting = 0
        for piece in chain([first], pieces):
            parser.feed(piece)
            finished = [each for root in holder for each in root[:-1]]
            waiting = 0 if finished else waiting + 1
            if waiting > 2:
                raise UnreadableFile("this XML is not a list of <player> elements: download FIDE's list again")
            for root in holder:
                del root[:-1]
            yield [each for each in finished if each.tag == "player"]
        parser.close()
        yield holder.findall("*/player")
    except DefusedXmlException:
        raise UnreadableFile(ENTITIES) from None
    except ParseError as error:
        reason = str(error).partition(":")[0]
        raise UnreadableFile(
            f"the XML is damaged or cut short ({reason}): download it again", error.position[0]
        ) from None
