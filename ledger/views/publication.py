"""What publishing reports."""

from dataclasses import dataclass, field

from ledger.messages import Note
from ledger.views.records import Moves


@dataclass
class ListSummary:
    list: str
    digest: str
    games: int
    rated: int
    new_ratings: Moves
    drop_outs: Moves
    k_changes: Moves
    newly_inactive: Moves
    movers: Moves


@dataclass
class WaitingReport:
    """One that was sent to the desk, and is not yet accepted."""

    id: int
    title: str
    sender: str
    sent: str


@dataclass
class PublishedBy:
    list: str
    who: str
    at: str


@dataclass
class Publication:
    lists: list[ListSummary]
    notes: list[Note]
    stored: bool
    already_published: PublishedBy | None = None  # If nothing was left to publish.
    waiting_reports: list[WaitingReport] = field(default_factory=list)
