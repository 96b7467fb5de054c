"""A player as their page and a search show them. It holds no birth year."""

from dataclasses import dataclass
from typing import NamedTuple

from ledger.messages import Phrase
from ledger.views.records import Alteration, GameLine, Named


@dataclass
class Standing:
    speed: str
    rating: int | None
    peak: int | None
    k: int | None
    k_reason: Phrase | None
    career_games: int
    last_counted: str
    inactive: bool
    provisional: bool
    progress: Phrase | None  # For the unrated: how far off a rating is.


@dataclass
class HistoryLine:
    list: str
    speed: str
    rating: int | None
    games: int
    k: int | None
    change: int | None

    @property
    def shown_games(self) -> int | None:
        """A past list that gives only the rating does not say that no games were played."""
        return None if self.rating and not self.k and not self.games else self.games


class MonthLine(NamedTuple):
    """A line of a player's page, at one speed."""

    list: str
    rating: int | None
    change: int | None
    games: int | None
    k: int | None
    was_played: bool  # The player had a pairing, even if none counted.


@dataclass
class Profile:
    id: str
    name: str
    native_name: str
    fide_id: int | None
    title: str
    federation: str
    club: str
    is_public: bool
    is_guest: bool
    standings: list[Standing]
    history: list[HistoryLine]
    waiting_games: int
    revisions: list[Alteration]
    list: str


@dataclass
class OfficersProfile(Profile):
    """With what the public pages do not show."""

    member_until: str  # Empty if the membership has no end.


@dataclass
class HeadToHead:
    player: Named
    opponent: Named
    wins: int
    draws: int
    losses: int
    games: list[GameLine]


@dataclass
class PlayerLine:
    id: str
    name: str
    rating: int | None
    native_name: str
    federation: str
    club: str
    title: str
