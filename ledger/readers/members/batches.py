"""What the readers of member lists give: some rows at a time, with their ratings."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from ledger.array_types import GivenRatings, Positions
from ledger.records import Member
from ledger.rules.arrays import copied, joined, occurrences
from ledger.rules.given import GIVEN
from ledger.rules.history import SPEEDS, cards_of

BATCH = 20_000  # Rows.


@dataclass
class Batch:
    """The ratings stand apart in an array, as a list may have millions."""

    members: list[Member]
    # Row by row. A `card` has the row in place of the player. `since` is the month that heads its column, or 0.
    ratings: GivenRatings

    @cached_property
    def rating_rows(self) -> Positions:
        """The row of each rating."""
        return self.ratings["card"].astype(np.intp) // SPEEDS

    @classmethod
    def of_all(cls, batches: Iterable[Self]) -> Self:
        members: list[Member] = []
        ratings = []
        for batch in batches:
            ratings.append(copied(batch.ratings))
            ratings[-1]["card"] += len(members) * SPEEDS
            members += batch.members
        return cls(members, joined(ratings, GIVEN))

    def take(self, rows: Positions) -> "Batch":
        """These rows, in this order."""
        starts = np.searchsorted(self.rating_rows, rows)
        ends = np.searchsorted(self.rating_rows, rows, side="right")
        new_rows = np.arange(len(rows)).repeat(ends - starts)
        ratings = self.ratings.take(starts.take(new_rows) + occurrences(new_rows))
        ratings["card"] = cards_of(new_rows, ratings["card"] % SPEEDS)
        return Batch([self.members[row] for row in rows.tolist()], ratings)


def gathered(batches: Iterable[Batch], most: int) -> Iterator[Batch]:
    """Small batches joined, up to this many rows. Each batch costs a search of the ledger."""
    held: list[Batch] = []
    rows = 0
    for batch in batches:
        if held and rows + len(batch.members) > most:
            yield Batch.of_all(held)
            held = []
            rows = 0
        held.append(batch)
        rows += len(batch.members)
    yield Batch.of_all(held)
