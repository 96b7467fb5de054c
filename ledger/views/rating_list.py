"""A rating list, ready to be written in any format."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ledger.messages import Phrase

COLUMNS = (
    "rank", "id", "name", "title", "federation", "club", "rating", "change", "games", "k", "peak", "inactive",
    "provisional", "career_games", "native_name", "fide_id", "sex", "speed",
)  # fmt: skip
TEXT_COLUMNS = ("id", "name", "title", "federation", "club", "native_name", "sex")
FLAG_COLUMNS = ("inactive", "provisional")


class PlayerTable:
    """A row for each player, kept as columns."""

    columns: dict[str, list[Any]]

    def __len__(self) -> int:
        return len(self.columns["rank"])

    def birth_years(self) -> list[int | None]:
        """All None unless they were asked for."""
        return self.columns.get("birth_year", [None] * len(self))

    def rows(self) -> Iterator[dict[str, Any]]:
        return (dict(zip(self.columns, row, strict=True)) for row in zip(*self.columns.values(), strict=True))


@dataclass
class RatingList(PlayerTable):
    ledger: str  # Its name; may be empty.
    month: str
    speed: str
    digest: str
    edition: str  # "published", "revised", "original" (of a revised list) or "unofficial".
    total: int  # Players that pass the filters, on this page or not.
    # COLUMNS, and birth_year if it was asked for. An unknown change, FIDE id or birth year is None.
    columns: dict[str, list[Any]]
    filters: tuple[Phrase, ...] = ()  # Those that were applied.
