"""A rating list, ready to be written in any format."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

COLUMNS = (
    "rank", "id", "name", "title", "federation", "club", "rating", "change", "games", "k", "peak", "inactive",
    "provisional", "career_games", "native_name", "fide_id", "sex", "speed",
)  # fmt: skip
TEXT_COLUMNS = ("id", "name", "title", "federation", "club", "native_name", "sex")


@dataclass
class RatingList:
    ledger: str  # Its name; may be empty.
    month: str
    speed: str
    digest: str
    edition: str  # "published", "revised", "original" (of a revised list) or "unofficial".
    total: int  # Players that pass the filters, on this page or not.
    # COLUMNS, and birth_year if it was asked for. An unknown change, FIDE id or birth year is None.
    columns: dict[str, list[Any]]
    filters: str = ""  # Those that were applied, in words.

    def __len__(self) -> int:
        return len(self.columns["rank"])

    def rows(self) -> Iterator[dict[str, Any]]:
        return (dict(zip(self.columns, row, strict=True)) for row in zip(*self.columns.values(), strict=True))
