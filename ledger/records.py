"""What readers make of users' files, before any name is matched to a player."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ledger.array_types import Pairings
from ledger.dates import Day, Month
from ledger.errors import LedgerError
from ledger.messages import Note, Phrase, Problem, Verbatim

CASUAL_GAMES = Phrase("Casual games")  # The title of games that belong to no named event.


@dataclass(frozen=True)
class HeldFile:
    """A file that is in memory, as an upload is. It stands in for a path."""

    name: str
    data: bytes

    def __str__(self) -> str:
        return self.name


class Speed(IntEnum):
    STANDARD = 0
    RAPID = 1
    BLITZ = 2

    @property
    def text(self) -> str:
        return self.name.lower()

    @property
    def phrase(self) -> Phrase:
        """For the middle of a sentence."""
        return (Phrase("standard"), Phrase("rapid"), Phrase("blitz"))[self]

    @property
    def title(self) -> Phrase:
        return (Phrase("Standard"), Phrase("Rapid"), Phrase("Blitz"))[self]

    @classmethod
    def named(cls, text: str) -> "Speed":
        if text.upper() not in cls.__members__:
            phrase = Phrase('"{text}" is not a speed: use standard, rapid or blitz', text=text)
            raise LedgerError(Problem("not-a-speed", phrase))
        return cls[text.upper()]


NO_SPEED = -1
NOBODY = -1  # A bye's opponent.
MAX_RATING = 4000
LONG_LIST = 5000  # In a longer member list, a row with an id is not compared with like names.

PAIRING = np.dtype(
    [
        ("white", "i4"),  # Position in the report's entrants.
        ("black", "i4"),  # The same, or NOBODY.
        ("result", "i1"),  # A Result.
        ("colours", "?"),  # False if the file does not say who had White.
        ("round", "i2"),  # 0 if unknown.
        ("day", "i4"),  # The game's own date, 0 if it has none.
        ("speed", "i1"),  # A Speed if the file names it or makes it plain, else NO_SPEED.
        ("seconds", "i4"),  # Thinking time for 60 moves, 0 if unknown.
        ("first_moves", "i2"),  # Moves in the first period, 0 if there is one period or it is unknown.
        ("unequal", "?"),  # The two clocks differed.
        ("list", "i2"),  # The rating list that the file names, or 0.
        ("line", "i4"),
        ("white_rating", "i2"),  # On this row of a list of games, or 0. A crosstable's are its entrants'.
        ("black_rating", "i2"),
    ]
)


class Entrant(NamedTuple):
    """A player as a report names them."""

    name: str
    line: int = 0
    id: str = ""  # The ledger's own id.
    fide_id: int = 0
    birth_year: int = 0
    rating: int = 0
    sex: str = ""  # "M", "F" or "".
    federation: str = ""
    title: str = ""
    may_be_id: bool = False  # `name` is from a column that holds an id or a name.


@dataclass
class Report:
    """One event in one file, or that file's casual games."""

    file: str
    name: str  # "" for casual games.
    start: Day
    end: Day
    entrants: list[Entrant]
    pairings: Pairings
    is_crosstable: bool = False  # A row a player (TRF, Swiss table, grid), so it shows the whole event so far.
    has_own_dates: bool = True  # False if start and end come from the import's options.
    time_control: str = ""  # As typed, for display.
    place: str = ""
    federation: str = ""  # The host's code.
    sheets: Sequence[str] = ()  # The sheet of each pairing, for a list of games in a workbook.
    section: str = ""  # Its sheet's name, where other crosstables of the file have its name,
    shared_name: str = ""  # and that name. `name` is then numbered.
    file_section: str = ""  # What the file's name says of a section.


class GivenRating(NamedTuple):
    """A rating from outside the ledger. None and 0 stand for what the file does not say."""

    speed: Speed
    rating: int
    k: int = 0
    career_games: int | None = None
    peak: int = 0


class Member(NamedTuple):
    """A row of a member list or a rating list."""

    name: str
    line: int = 0
    id: str = ""
    fide_id: int = 0
    birth_year: int = 0
    native_name: str = ""
    sex: str = ""
    federation: str = ""
    club: str = ""
    title: str = ""
    guest: bool = False
    rated_at: tuple[int, ...] = ()  # Only of a row with no id, where ratings may be all that tells namesakes apart.
    member_until: str = ""  # YYYY-MM-DD.
    list: Month = 0  # The latest list that the row is from, in a file that holds several.


@dataclass
class Reading:
    """How a file was read, and what was wrong with it."""

    file: str
    format: Phrase = field(default_factory=lambda: Verbatim(""))
    encoding: str = ""
    assumptions: list[Note] = field(default_factory=list)
    warnings: list[Note] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    left_out: int = 0  # Rows that stand for a game or a bye, but are in no report.
    fields: set[str] = field(default_factory=set)  # Of a member list: those that it has a column for.
    is_fide_list: bool = False
    month: Month = 0  # Of one of FIDE's lists, if it says which it is.
