"""Rows of a member list once their players and their lists are known."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ledger.array_types import GivenRatings, Numbers
from ledger.readers.members.batches import Batch
from ledger.rules.arrays import copied
from ledger.rules.history import SPEEDS, cards_of
from ledger.services.imports.member_lists.files import MemberFile


@dataclass
class PlacedRows:
    file: MemberFile
    batch: Batch
    numbers: list[int]  # Each row's player.

    def by_rating(self, values: list[int]) -> Numbers:
        """From a value for each row, one for each of the ratings."""
        return np.array(values, int).take(self.batch.rating_rows)

    @cached_property
    def ratings(self) -> GivenRatings:
        """Row by row. A rating's `since` is its list, or 0 if it has none."""
        members = self.batch.members
        given = copied(self.batch.ratings)
        given["card"] = cards_of(self.by_rating(self.numbers), given["card"] % SPEEDS)
        given["guest"] = self.by_rating([member.guest for member in members])
        given["age_unknown"] = (given["k"] > 0) & (self.by_rating([member.birth_year for member in members]) == 0)
        rows_lists = self.by_rating([member.list or self.file.month for member in members])
        given["since"] = np.where(given["since"] > 0, given["since"], rows_lists)
        return given
