"""What an import reports."""

from dataclasses import dataclass, field

from ledger.messages import Message, Note, Phrase, Plural, Series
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
    name: Phrase | str
    speed: str
    start: str
    end: str
    games: int  # Played games added.
    is_new: bool
    already_stored: int
    changed: list[Phrase]
    removed: list[Phrase]
    lists: list[str]  # Those that the added games are for. Games that are only kept on record have none.
    is_casual: bool = False


@dataclass
class RowCounts:
    """Every row of the files is in one of these, except `removed`: those are the games of rows that have gone."""

    added: int = 0
    already_stored: int = 0
    changed: int = 0
    forfeits: int = 0
    byes: int = 0
    no_result: int = 0
    not_read: int = 0
    removed: int = 0

    @property
    def phrase(self) -> Phrase:
        parts = {
            Phrase("{count:,} added", count=self.added): True,
            Phrase("{count:,} already stored", count=self.already_stored): self.already_stored,
            Phrase("{count:,} changed", count=self.changed): self.changed,
            Plural("{count:,} forfeit", "{count:,} forfeits", count=self.forfeits): self.forfeits,
            Plural("{count:,} bye", "{count:,} byes", count=self.byes): self.byes,
            Phrase("{count:,} with no result yet", count=self.no_result): self.no_result,
            Phrase("{count:,} not read", count=self.not_read): self.not_read,
            Phrase("{count:,} removed", count=self.removed): self.removed,
        }
        return Series(phrase for phrase, is_shown in parts.items() if is_shown)


@dataclass
class AddedGame:
    game: str  # EVENT.NUMBER
    text: Phrase


@dataclass
class NotRated:
    reason: Phrase
    games: int
    examples: list[Phrase]


@dataclass
class ExpectedChange:
    id: str
    name: str
    speed: str
    rating: int | None  # Before the first list that rates these games.
    games: int
    score: float
    change: float | None  # What these games are worth. None if they only go towards a first rating.
    after: int | None  # On `expected_list`, as its preview shows it: with every other waiting game too.
    native_name: str = ""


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
    expected_list: str = ""  # The last list that rates any of these games.
    rows: RowCounts = field(default_factory=RowCounts)
    added: list[AddedGame] = field(default_factory=list)  # For proof-reading; empty if they are too many.
    answered: list[tuple[Phrase, Phrase]] = field(default_factory=list)  # Each question, and the choice.
    guests_added: int = 0  # They are not among `players_added`.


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
    files: list[FileRead] = field(default_factory=list)  # `file` is the first of them.
    lists: list[str] = field(default_factory=list)  # The opening and past lists that they hold, the oldest first.


def nothing_new() -> Outcome:
    return Outcome("nothing-new", Phrase("Nothing new: the ledger already holds all of this."), Status.UNCHANGED)
