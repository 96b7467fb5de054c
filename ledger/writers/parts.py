"""A long table is written a part at a time, which saves memory and shows progress."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from ledger.messages import Phrase
from ledger.progress import track
from ledger.views.long_column import ROWS_AT_A_TIME

WRITING = Phrase("Writing the list")


def in_parts(columns: Collection[Sequence[Any]]) -> Iterator[list[list[Any]]]:
    """The columns of some rows at a time. No part is empty."""
    length = max(map(len, columns), default=0)
    for start in track(range(0, length, ROWS_AT_A_TIME), WRITING):
        yield [list(column[start : start + ROWS_AT_A_TIME]) for column in columns]
