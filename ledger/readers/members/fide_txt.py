"""FIDE's fixed-width rating lists, read a piece at a time."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, compress, islice, pairwise

from ledger.messages import Phrase, Problem
from ledger.readers.context import Context, UnreadableFile, quoted
from ledger.readers.files.text import plain
from ledger.readers.formats import FIDE_HEADER
from ledger.readers.limits import MOST_ROWS, TOO_MANY_ROWS
from ledger.readers.members.batches import BATCH, Batch
from ledger.readers.members.fide import fide_members, note_month, single_speed
from ledger.readers.members.fixed_width import cut_columns

_Rows = tuple[list[str], Sequence[int]]  # Rows, and their lines.

_HEADINGS = {
    "name": "name",
    "fed": "federation",
    "sex": "sex",
    "tit": "title",
    "b-day": "birth_year",
    "born": "birth_year",
    "flag": "flag",
    "k": "k",
    "gms": "games",
    "sgm": "standard_games",
    "rgm": "rapid_games",
    "bgm": "blitz_games",
    "srtng": "standard_rating",
    "sk": "standard_k",
    "rrtng": "rapid_rating",
    "rk": "rapid_k",
    "brtng": "blitz_rating",
    "bk": "blitz_k",
}
_MONTH = re.compile(r"[a-z]{3}[0-9]{2}")  # A single-speed list heads its ratings "OCT26".
_LONGEST_LINE = 2_000
_LONGEST_PUSH = 19  # Characters by which a long value may have moved the rest of its row.


def read(pieces: Iterable[str], context: Context, file_names: Sequence[str]) -> Iterator[Batch]:
    context.reading.format = Phrase("FIDE list (TXT)")
    header, batches = rows_below(FIDE_HEADER, pieces)
    layout = _Layout(header.string, context, file_names)
    note_month(context, header.string, file_names)
    federation = plain(context.options.federation).removesuffix(".")
    for rows, lines in batches:
        if federation:  # A row that has the code nowhere is not worth cutting up.
            rows, lines = _only([federation in row.casefold() for row in rows], rows, lines)
        rows = [row if layout.fits(row) else layout.mended(row, line) for row, line in zip(rows, lines, strict=True)]
        if not all(rows):
            rows, lines = _only(rows, rows, lines)
        if rows:
            yield fide_members(cut_columns(rows, layout.places), lines, context)


def _only(is_kept: Sequence[object], rows: list[str], lines: Sequence[int]) -> _Rows:
    return list(compress(rows, is_kept)), list(compress(lines, is_kept))


def rows_below(header_pattern: re.Pattern[str], pieces: Iterable[str]) -> tuple[re.Match[str], Iterator[_Rows]]:
    """The header, and the rows below it."""
    rows = chain.from_iterable(_lines(pieces))
    for line, row in enumerate(rows, 1):
        if header := header_pattern.match(row):
            return header, _batches(rows, line)
    raise UnreadableFile(_no_ratings(""))


def _batches(rows: Iterator[str], lines_read: int) -> Iterator[_Rows]:
    while batch := list(islice(rows, BATCH)):
        lines = range(lines_read + 1, lines_read + 1 + len(batch))
        lines_read += len(batch)
        if lines_read > MOST_ROWS:
            raise UnreadableFile(TOO_MANY_ROWS)
        yield batch, lines


def _lines(pieces: Iterable[str]) -> Iterator[list[str]]:
    rest = ""
    for piece in pieces:
        lines = (rest + piece).split("\n")
        rest = lines.pop()
        yield lines
        if len(rest) > _LONGEST_LINE:
            phrase = Phrase("{row} is far longer than a row of FIDE's list: download the list again", row=quoted(rest))
            raise UnreadableFile(Problem("row-too-long", phrase))
    yield [rest]


def _columns(header: str, context: Context, file_names: Sequence[str]) -> tuple[list[str], list[int]]:
    """Each column's field, or "" if it is not read, and where it starts."""
    fields = ["id"]
    starts = [0]
    for heading in list(re.finditer(r"id[ _]?number|\S+", header.lower()))[1:]:
        fields.append("rating" if _MONTH.fullmatch(heading[0]) else _HEADINGS.get(heading[0], ""))
        starts.append(heading.start())
    if not any(field.endswith("rating") for field in fields) or not {"name", "federation"} <= set(fields):
        raise UnreadableFile(_no_ratings(header))
    if "rating" in fields:
        speed = single_speed(context, file_names)
        fields = [f"{speed.text}_{field}" if field in ("rating", "k", "games") else field for field in fields]
    return fields, starts


def _no_ratings(header: str) -> Problem:
    phrase = Phrase("the header {header} has no ratings: download the list again", header=_shown(header))
    return Problem("no-rating-column", phrase)


def out_of_place(row: str) -> Problem:
    phrase = Phrase("the columns of {row} are out of place: line them up with the header", row=_shown(row))
    return Problem("columns-out-of-place", phrase)


def _shown(row: str) -> str:
    return quoted(" ".join(row.split()))


class _Layout:
    """Four layouts exist, so the columns are where the header has them."""

    def __init__(self, header: str, context: Context, file_names: Sequence[str]) -> None:
        fields, starts = _columns(header, context, file_names)
        spans = zip(fields, starts, [*starts[1:], None], strict=True)
        self.places = {field: slice(start, end) for field, start, end in spans if field}
        self.context = context
        self.header = header
        self.federation_start = starts[fields.index("federation")]
        self.numbers_start = next(starts[at] for at, field in enumerate(fields) if field.endswith("rating"))
        self.last_start = starts[-1]
        self.fits = self._row_pattern(fields, starts).match

    def _row_pattern(self, fields: list[str], starts: list[int]) -> re.Pattern[str]:
        """Matches a row whose federation and numbers are in their places."""
        # A number begins in its column's first place, and leaves the last one blank.
        widths = [end - start for start, end in pairwise(starts) if start >= self.numbers_start]
        numbers = "".join(f"(?:[0-9][0-9 ]{{{width - 2}}} | {{{width}}})" for width in widths if width > 1)
        is_sex_next = "sex" in fields and starts[fields.index("sex")] == self.federation_start + 4
        sex = "[A-Za-z ] " if is_sex_next else ".."
        federation = rf"(?=.{{{self.federation_start}}}(?:[^ ]..|   )[ .]{sex})"
        return re.compile(rf"(?s)(?! {{2}}){federation}.{{{self.numbers_start}}}(?<![0-9]){numbers}(?![0-9]| +[^ ])")

    def mended(self, row: str, line: int) -> str:
        """A row whose blanks were trimmed, or that a long value pushed along. "" for one to leave out."""
        if not row.strip() or row.rstrip() == self.header.rstrip():
            return ""
        for moved in self._moved_back(row.ljust(self.last_start + 40)):
            if self.fits(moved):
                return moved
        self.context.refuse(out_of_place(row), line)
        return ""

    def _moved_back(self, row: str) -> Iterator[str]:
        """The row, with each slip that it may have undone."""
        name = row[: self.federation_start]
        # Padding by bytes pulls the rest to the left.
        for pull in range(len(name.encode()) - len(name) + 1):
            yield name[: len(name) - pull] + " " * pull + row[self.federation_start - pull :]
        # A long list of titles pushes it to the right, and so does a name that fills its column.
        places = [self.numbers_start]
        if name[-2:].strip():
            places.append(self.federation_start)
        for push in range(1, _LONGEST_PUSH + 1):
            for place in places:
                cuts_no_number = re.fullmatch(r"[^0-9]* ", row[place - 10 : place + push])
                if cuts_no_number:
                    yield row[:place] + row[place + push :]
