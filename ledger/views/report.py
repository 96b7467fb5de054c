"""Results and gains over a span of lists: everybody's as a table, and one player's."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ledger.messages import Phrase
from ledger.views.rating_list import LeftOut, PlayerTable
from ledger.views.records import GameLine

Order = Literal["change", "points", "performance", "games", "wins", "after"]


@dataclass
class Report(PlayerTable):
    ledger: str  # Its name; may be empty.
    first: str
    last: str
    speed: str
    official: bool  # Whether all its lists are published.
    order: Order
    total: int  # Players that pass the filters, on this page or not.
    columns: dict[str, Sequence[Any]]
    filters: tuple[Phrase, ...]
    erased: frozenset[str]  # The ids of nameless rows: a report keeps those who were erased after its last list.
    left_out: LeftOut

    def count(self) -> Phrase:
        if len(self) < self.total:
            return Phrase("Players: {shown:,} of {total:,}.", shown=len(self), total=self.total)
        return Phrase("Players: {total:,}.", total=self.total)

    def notes(self) -> list[Phrase]:
        notes = self.left_out.sentences()
        if not self.official:
            notes.insert(0, Phrase("List {list} is not published: these figures are unofficial.", list=self.last))
        if any(self.columns["adjusted"]):
            notes.append(Phrase("The change is by play alone. Adjustments and new first ratings are under Adjusted."))
        return notes


@dataclass
class ColourResults:
    colour: str
    wins: int
    draws: int
    losses: int


@dataclass
class SpeedSeason:
    """A player's row of the report, and more."""

    speed: str
    games: int
    wins: int
    draws: int
    losses: int
    points: float
    performance: int
    before: int | None
    after: int | None
    change: int | None
    adjusted: int | None
    colours: list[ColourResults]  # Of the games whose colours are known.
    best_wins: list[GameLine]


@dataclass
class Season:
    id: str
    name: str
    first: str
    last: str
    official: bool
    speeds: list[SpeedSeason]  # Those with a game.
