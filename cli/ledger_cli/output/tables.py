"""Tables whose headings are phrases."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from ledger.messages import Phrase
from ledger.records import Speed
from ledger.writers import text_table

Headings = list[Phrase | str]


def right(heading: object) -> str:
    """The heading of a column that is aligned right."""
    return f">{heading}"


def table(headings: Sequence[Phrase | str], rows: Iterable[Sequence[object]], indent: str = "") -> str:
    """None is a blank cell, and a column of blanks is left out. With no rows, the table is empty text."""
    return text_table.table([str(heading) for heading in headings], rows, indent)


def more_lines(count: int, shown: int, indent: str) -> Iterator[str]:
    """Counts the rows that were left out, if any."""
    if count > shown:
        yield indent + str(Phrase("and {count:,} more", count=count - shown))


@cache
def speed_name(speed: str) -> Phrase:
    """Views hold a speed as its code."""
    return Speed.named(speed).phrase
