"""What an import reports."""

from dataclasses import dataclass, field

from ledger.messages import Message, Note, Phrase
from ledger.views.records import Named, Outcome, Status


@dataclass
class FileRead:
    file: str
    format: Phrase
    encoding: str
    assumptions: list[Note]


@dataclass
class ImportedEvent:
    id: int
    name: str
    speed: str
    start: str
    end: str
    games: int  # Played games added.
    is_new: bool
    already_stored: int
    changed: list[str]
    removed: list[str]
    lists: list[str]


@dataclass
class NotRated:
    reason: Phrase
    games: int
    examples: list[str]


@dataclass
class ExpectedChange:
    id: str
    name: str
    speed: str
    rating: int | None
    games: int
    score: float
    change: float | None  # None if the games only go towards a first rating.


@dataclass
class Receipt:
    games: int
    players_added: int
    events: list[ImportedEvent]
    warnings: list[Message]
    files: list[FileRead]
    new_players: list[Named]
    outcome: Outcome
    not_rated: list[NotRated] = field(default_factory=list)
    expected: list[ExpectedChange] = field(default_factory=list)  # The largest first; may be fewer than the count.
    expected_count: int = 0


@dataclass
class MemberReceipt:
    players_added: int
    players_updated: int
    ratings: int
    warnings: list[Message]
    file: FileRead
    new_players: list[Named]
    updates: list[Phrase]
    outcome: Outcome


def nothing_new() -> Outcome:
    return Outcome("nothing-new", Phrase("Nothing new: the ledger already holds all of this."), Status.UNCHANGED)
