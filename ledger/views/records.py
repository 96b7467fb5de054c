"""What a change did, and games with their workings. Everything here is ready for JSON, and holds no birth year."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from ledger.messages import Note, Phrase
from ledger.names import player_label


class Named(NamedTuple):
    id: str
    name: str
    is_public: bool = True  # False for the unlisted and the erased, who have no public page.
    native_name: str = ""

    @property
    def label(self) -> str:
        return player_label(self.id, self.name, self.native_name)


@dataclass
class Move:
    """A player's rating and K, before and after. None is unrated."""

    id: str
    name: str
    speed: str
    before: int | None
    after: int | None
    k_before: int | None
    k_after: int | None
    games_before: int = 0
    games_after: int = 0
    is_public: bool = True
    is_carried: bool = False  # The difference is only that of the list before.
    peak_before: int | None = None  # Both are given only if the peak differs, and not because the rating does.
    peak_after: int | None = None
    native_name: str = ""


@dataclass
class Moves:
    count: int
    players: list[Move]  # The largest first; may be fewer than `count`.


@dataclass
class RevisedList:
    list: str
    moves: Moves


@dataclass
class Revision:
    number: int
    at: str
    who: str
    action: str
    detail: Phrase
    reason: str
    lists: list[RevisedList]


class Status(StrEnum):
    STORED = "stored"
    DRY_RUN = "dry_run"  # It would have been stored.
    UNCHANGED = "unchanged"  # There was nothing to store.

    @classmethod
    def of(cls, dry_run: bool) -> "Status":
        return cls.DRY_RUN if dry_run else cls.STORED


@dataclass
class Outcome:
    """What a change did or, if not stored, would do."""

    code: str
    summary: Phrase
    status: Status
    revised: list[RevisedList] = field(default_factory=list)
    needs_reason: bool = False
    notes: list[Note] = field(default_factory=list)
    id: str = ""  # Of the player, game or import that was added.
    stored: bool = field(init=False)

    def __post_init__(self) -> None:
        self.stored = self.status is Status.STORED


@dataclass
class EventLine:
    id: int
    name: Phrase | str
    speed: str
    start: str
    end: str
    games: int
    withdrawn: bool = False


@dataclass
class GameLine:
    """A game from one player's side."""

    game: str  # EVENT.NUMBER
    event_id: int
    event: Phrase | str
    date: str
    round: int | None
    speed: str
    list: str
    colour: str  # "white", "black" or "" if unknown.
    opponent: Named | None
    result: str
    score: float
    verdict: str  # A Verdict's name in lower case.
    reason: Phrase | None = None
    has_own_date: bool = True  # If not, `date` is the event's first day.
    is_first: bool = True  # `result` gives this player's score first.
    basis: str = ""
    daily: bool = False  # It was rated on the day before's ratings, and not on those of the basis list.
    opponent_rating: int | None = None
    opponent_source: Phrase | None = None
    own_rating: int | None = None
    own_source: Phrase | None = None
    difference: int | None = None
    capped: int | None = None  # The difference that was used.
    expected: float | None = None
    k: int | None = None
    change: float | None = None

    @property
    def is_rated(self) -> bool:
        """It went to this player's rating, or towards their first."""
        return self.verdict in ("counted", "pooled")

    @property
    def is_void(self) -> bool:
        """It has no place in a head-to-head score, as a game that was played but not rated does."""
        return self.verdict in ("unplayed", "withdrawn", "excluded")


@dataclass
class Working:
    """One speed of one list for one player."""

    speed: str
    before: int | None
    after: int | None
    games: list[GameLine]
    pool: list[GameLine]  # For a first rating: the games of earlier lists that count with these.
    total: float | None
    steps: list[Phrase]
    adjusted_to: int | None = None  # The rating that the officer set on this list.


@dataclass
class Alteration:
    """What one revision did to one player on one list."""

    revision: int
    at: str
    reason: str
    list: str
    move: Move


@dataclass
class Statement:
    id: str
    name: str
    official: bool
    workings: list[Working]
    revisions: list[Alteration]
    notes: list[Phrase | Note]
    other_lists: list[str]  # With games of this player.
    list: str


@dataclass
class CrosstableRow:
    rank: int
    player: Named
    rating: int | None
    points: float
    performance: int | None
    change: float | None
    games: list[GameLine]


@dataclass
class EventResults:
    id: int
    name: Phrase | str
    speed: str
    start: str
    end: str
    time_control: str
    place: str
    withdrawn: bool
    official: bool  # Whether all its lists are published.
    lists: list[str]
    players: list[CrosstableRow]
