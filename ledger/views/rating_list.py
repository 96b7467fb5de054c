"""A rating list, ready to be written in any format."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from ledger.messages import Phrase, Plural

COLUMNS = (
    "rank", "id", "name", "title", "federation", "club", "rating", "change", "games", "k", "peak", "inactive",
    "provisional", "career_games", "native_name", "fide_id", "sex", "speed",
)  # fmt: skip
TEXT_COLUMNS = ("id", "name", "title", "federation", "club", "native_name", "sex")
FLAG_COLUMNS = ("inactive", "provisional")


class PlayerTable:
    """A row for each player, kept as columns."""

    columns: dict[str, Sequence[Any]]

    def __len__(self) -> int:
        return len(self.columns["rank"])

    def birth_years(self) -> Sequence[int | None]:
        """All None unless they were asked for."""
        return self.columns.get("birth_year") or [None] * len(self)

    def notes(self) -> list[Phrase]:
        """What a reader cannot tell from the rows."""
        return []

    def rows(self) -> Iterator[dict[str, Any]]:
        return (dict(zip(self.columns, row, strict=True)) for row in zip(*self.columns.values(), strict=True))


@dataclass(frozen=True)
class LeftOut:
    """How many rated players a list does not show."""

    unpaid: int = 0  # Of those who pass the filters.
    unlisted: int = 0  # Of the whole list.

    def sentences(self) -> list[Phrase]:
        sentences: list[Phrase] = []
        if self.unpaid:
            sentences.append(
                Plural(
                    "{count:,} player is left out, as their membership is not paid up.",
                    "{count:,} players are left out, as their memberships are not paid up.",
                    count=self.unpaid,
                )
            )
        if self.unlisted:
            sentences.append(
                Plural(
                    "{count:,} unlisted player is left out of every list.",
                    "{count:,} unlisted players are left out of every list.",
                    count=self.unlisted,
                )
            )
        return sentences


@dataclass
class RatingList(PlayerTable):
    ledger: str  # Its name; may be empty.
    month: str
    speed: str
    digest: str
    edition: str  # "published", "revised", "original" (of a revised list), "past" or "unofficial".
    total: int  # Players that pass the filters, on this page or not.
    # COLUMNS, and birth_year if it was asked for. An unknown change, FIDE id or birth year is None.
    columns: dict[str, Sequence[Any]]
    filters: tuple[Phrase, ...] = ()  # Those that were applied.
    left_out: LeftOut = field(default_factory=LeftOut)
    as_of: str = ""  # The date, if these are the ratings as they stand today.

    def notes(self) -> list[Phrase]:
        notes = self.left_out.sentences()
        if self.as_of:
            unofficial = Phrase(
                "Unofficial: the ratings on {date}, with all games that wait for a list, up to {list}.",
                date=self.as_of,
                list=self.month,
            )
            notes.insert(0, unofficial)
        return notes
