"""A rating list as a table for people to read, in the current language."""

from collections.abc import Sequence
from typing import Any, BinaryIO, NamedTuple

from ledger.messages import Phrase, Series, Verbatim
from ledger.progress import track
from ledger.records import Speed
from ledger.views.rating_list import PlayerTable, RatingList
from ledger.writers.parts import WRITING
from ledger.writers.text_table import one_line, right, signed, table_of_columns


class Column(NamedTuple):
    name: str
    heading: Phrase
    values: Sequence[Any]
    is_number: bool = False


def heading(listing: RatingList) -> Phrase:
    speed = Speed.named(listing.speed).title
    title = Phrase("{speed} list {list}", speed=speed, list=listing.month)
    if listing.as_of:
        title = Phrase("{speed} ratings on {date} (unofficial)", speed=speed, date=listing.as_of)
    elif listing.edition == "revised":
        title = Phrase("{title} (revised)", title=title)
    elif listing.edition == "original":
        title = Phrase("{title} (as first published)", title=title)
    elif listing.edition == "past":
        title = Phrase("{title} (past list)", title=title)
    elif listing.edition == "unofficial":
        title = Phrase("{title} (unofficial preview)", title=title)
    return full_heading(listing.ledger, title, listing.filters)


def full_heading(ledger: str, title: Phrase, filters: tuple[Phrase, ...]) -> Phrase:
    title = Series([title, *filters])
    if ledger:
        return Phrase("{ledger}: {title}", ledger=ledger, title=title)
    return title


def first_columns(table: PlayerTable) -> list[Column]:
    """The place, and who has it."""
    columns = table.columns
    return [
        Column("rank", Verbatim("#"), columns["rank"], is_number=True),
        Column("id", Phrase("Id"), columns["id"]),
        Column("name", Phrase("Name"), columns["name"]),
        Column("native_name", Phrase("Native name"), columns["native_name"]),
    ]


def shown_columns(listing: RatingList) -> list[Column]:
    columns = listing.columns
    return [
        *first_columns(listing),
        Column("title", Phrase("Title"), columns["title"]),
        Column("federation", Phrase("Fed"), columns["federation"]),
        Column("club", Phrase("Club"), columns["club"]),
        Column("birth_year", Phrase("Born"), listing.birth_years(), is_number=True),
        Column("rating", Phrase("Rating"), columns["rating"], is_number=True),
        Column("change", Phrase("Change"), list(map(signed, columns["change"])), is_number=True),
        Column("games", Phrase("Games"), columns["games"], is_number=True),
        Column("k", Verbatim("K"), columns["k"], is_number=True),
        Column("peak", Phrase("Peak"), columns["peak"], is_number=True),
        Column("flags", Verbatim(""), _flags(listing)),
    ]


def _flags(listing: RatingList) -> list[str | None]:
    inactive = Phrase("inactive")
    provisional = Phrase("provisional")
    texts = {
        (True, True): str(Series([inactive, provisional])),
        (True, False): str(inactive),
        (False, True): str(provisional),
    }
    return list(map(texts.get, zip(listing.columns["inactive"], listing.columns["provisional"], strict=True)))


def footer(listing: RatingList) -> Phrase:
    return Series([*listing.notes(), _count_and_digest(listing)], Verbatim("\n"))


def _count_and_digest(listing: RatingList) -> Phrase:
    if len(listing) < listing.total:
        return Phrase(
            "Players: {shown:,} of {total:,}. Digest {digest}",
            shown=len(listing),
            total=listing.total,
            digest=listing.digest,
        )
    return Phrase("Players: {total:,}. Digest {digest}", total=listing.total, digest=listing.digest)


def write_table(listing: RatingList, stream: BinaryIO) -> None:
    write_columns(stream, heading(listing), shown_columns(listing), footer(listing))


def write_columns(stream: BinaryIO, title: Phrase, columns: list[Column], last_line: Phrase) -> None:
    headed = []
    for column in columns:
        column_heading = right(column.heading) if column.is_number else column.heading
        headed.append((column_heading, column.values))
    body = table_of_columns(track(headed, WRITING)) or Phrase("No players.")
    stream.write(f"{one_line(str(title))}\n\n{body}\n\n{last_line}\n".encode())
