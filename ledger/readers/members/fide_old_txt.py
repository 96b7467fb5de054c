"""FIDE's rating lists from before 2012. Their values stand only roughly under the headings."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ledger.messages import Phrase
from ledger.readers.context import Context
from ledger.readers.formats import OLD_FIDE_HEADER
from ledger.readers.members.batches import Batch
from ledger.readers.members.fide import fide_members, note_month
from ledger.readers.members.fide_txt import out_of_place, rows_below
from ledger.records import Speed

_ROW = re.compile(
    r"\s*(?P<id>[0-9]+)\s+(?P<who>.*)(?P<federation>[A-Z]{3})[.*]?"
    r"(?:\s+(?P<rating>[0-9]{3,4}|0))?(?:\s+(?P<games>[0-9]{1,3}))?"
    r"(?:\s+(?P<born>[0-9]{4}|[0-9 ]{0,2}[./][0-9 ]{0,2}[./][0-9]{0,4}))?(?:\s+(?P<flag>[wiWI]{1,2}))?\s*"
)
_TITLE = re.compile(r"(?i)\s(w?[gmfc]|wi|w?[gifc]m|hg)\s*$")
_SLACK = 2  # Characters by which a title may stand left of its heading.
_FIRST_LIST = 1970
_YOUNGEST = 4  # A year of two digits that would make a player younger is in the century before.


def read(pieces: Iterable[str], context: Context, file_names: Sequence[str]) -> Iterator[Batch]:
    context.reading.format = Phrase("FIDE list (TXT)")
    speed = context.options.speed or Speed.STANDARD  # There was no other.
    fields: tuple[str, ...] = ("id", "name", "title", "federation", "birth_year", "sex", "flag")
    fields += (f"{speed.text}_rating", f"{speed.text}_games")
    header, batches = rows_below(OLD_FIDE_HEADER, pieces)
    note_month(context, header.string, file_names)
    for rows, lines in batches:
        players = {}
        for row, line in zip(rows, lines, strict=True):
            if not row.strip(" -=\t") or OLD_FIDE_HEADER.match(row):
                continue
            if values := _values(row, header):
                players[line] = values
            else:
                context.refuse(out_of_place(row), line)
        if players:
            columns = zip(*players.values(), strict=True)
            yield fide_members(dict(zip(fields, columns, strict=True)), list(players), context)


def _values(row: str, header: re.Match[str]) -> tuple[str, ...] | None:
    match = _ROW.fullmatch(row) if len(row) < 2 * len(header.string) else None
    if not match:
        return None
    rating = match["rating"] or ""
    born = match["born"] or ""
    if match.start("rating") > header.end("year"):  # It has no rating, and this is a later column.
        born = born or rating
        rating = ""
    title = _TITLE.search(row, header.start("title") - _SLACK - 1, match.end("who"))
    name = row[match.start("who") : title.start() if title else match.end("who")]
    flag = match["flag"] or ""
    sex = "F" if "w" in flag.lower() else ""
    year = _birth_year(born, int(header["year"]))
    return (
        match["id"],
        name,
        title[1] if title else "",
        match["federation"],
        year,
        sex,
        flag,
        rating,
        match["games"] or "",
    )


def _birth_year(born: str, list_year: int) -> str:
    """The list's year has two digits, and so may the birthday's."""
    year = re.split(r"[./]", born)[-1]
    if len(year) != 2:
        return year
    if not born.strip("0./ "):
        return ""
    latest = _FIRST_LIST + (list_year - _FIRST_LIST) % 100 - _YOUNGEST
    return str(latest - (latest - int(year)) % 100)
