"""A long table is written a part at a time, which saves memory and shows progress."""

from collections.abc import Collection, Iterator
from typing import Any

from ledger.messages import Phrase
from ledger.progress import track

WRITING = Phrase("Writing the list")
_ROWS = 2000  # They fit the processor's cache.


def in_parts(columns: Collection[list[Any]]) -> Iterator[list[list[Any]]]:
    """The columns of some rows at a time. No part is empty."""
    length = max(map(len, columns), default=0)
    for start in track(range(0, length, _ROWS), WRITING):
        yield [column[start : start + _ROWS] for column in columns]
