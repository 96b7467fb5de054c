"""All that a command needs to print a table."""

from collections.abc import Iterator
from functools import cache

from ledger.messages import Phrase
from ledger.records import Speed
from ledger.writers.text_table import right, table

__all__ = ["Headings", "more_lines", "right", "speed_name", "table"]

Headings = list[Phrase | str]


def more_lines(count: int, shown: int, indent: str = "  ") -> Iterator[str]:
    """Counts the rows that were left out, if any."""
    if count > shown:
        yield indent + str(Phrase("and {count:,} more", count=count - shown))


@cache
def speed_name(speed: str) -> Phrase:
    """Views hold a speed as its code."""
    return Speed.named(speed).phrase
