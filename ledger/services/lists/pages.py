"""The lists a page at a time, for the public. What is costly is kept until the ledger or the date changes."""

import math
import threading
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, Final, Literal

import numpy as np

from ledger import clock
from ledger.array_types import Numbers
from ledger.dates import Month, month_name
from ledger.errors import NotFound
from ledger.messages import Phrase, Problem
from ledger.names import words
from ledger.rules.history import History
from ledger.services.lists.ranking import Ranking, published_ranking
from ledger.services.lists.read import named_page, with_ties_in_order
from ledger.services.lists.selection import Selection
from ledger.services.lists.today import RatingToday, Today, ratings_today
from ledger.services.state import LedgerState
from ledger.store import desk
from ledger.store.log import LogLine
from ledger.store.people import players
from ledger.store.people.former_details import public_clubs
from ledger.views.rating_list import RatingList

Coming = Literal["coming"]
COMING: Final = "coming"
WantedList = Month | Coming | None  # None is the latest.
_MOVERS = 5
_RANKINGS_KEPT = 16
_LONG_TIES = 1000  # Below this place, so many players tie that it pays to put them all in order once.


@dataclass
class ListPage:
    listing: RatingList
    gains: list[dict[str, Any]]
    losses: list[dict[str, Any]]
    erased: frozenset[str]  # The ids of nameless rows: a list keeps those who were erased after it.
    clubs: tuple[str, ...]  # For the filter to offer.

    def page_count(self, size: int) -> int:
        return math.ceil(self.listing.total / size)


@dataclass(frozen=True)
class _Ranked:
    ranking: Ranking
    gains: list[dict[str, Any]]
    losses: list[dict[str, Any]]
    erased: frozenset[str]


@dataclass
class _Kept:
    """What was worked out on this day, since this line of the log."""

    line: LogLine | None = None
    day: date | None = None
    rankings: dict[tuple[WantedList, Selection], _Ranked] = field(default_factory=dict)  # The last used comes last.
    today: Today | None = None
    clubs: tuple[str, ...] | None = None


def clubs_like(typed: str, clubs: tuple[str, ...]) -> list[str]:
    """The clubs whose names hold all that was typed; none if it is a club's whole name."""
    parts = words(typed)
    if not parts:
        return []
    names = {club: words(club) for club in clubs}
    if parts in names.values():
        return []
    return [club for club, name in names.items() if all(part in "".join(name) for part in parts)]


def no_such_list(name: str) -> NotFound:
    return NotFound(Problem("no-such-list", Phrase("There is no list {list}.", list=name)))


def _with_movers(state: LedgerState, ranking: Ranking) -> _Ranked:
    rows = ranking.rows
    is_erased = np.isin(rows["player"], players.left_off(state.connection, state.last + 1))
    has_change = (rows["before"] > 0) & ~is_erased
    change = np.where(has_change, rows["rating"] - rows["before"], 0)
    erased = frozenset(player.id for player in state.named(rows["player"][is_erased]).values())
    return _Ranked(ranking, _movers(state, ranking, change), _movers(state, ranking, -change), erased)


def _movers(state: LedgerState, ranking: Ranking, distance: Numbers) -> list[dict[str, Any]]:
    """The few who moved furthest. `distance` is by row, and positive for a move in the direction that is wanted."""
    moved = np.flatnonzero(distance > 0)
    furthest = moved[np.argsort(-distance[moved], kind="stable")[:_MOVERS]]
    rows = ranking.rows[furthest]
    names = state.named(rows["player"])
    movers = []
    for number, rating, before in rows[["player", "rating", "before"]].tolist():
        player = names[number]
        who = {"id": player.id, "name": player.name, "native_name": player.native_name}
        movers.append(who | {"rating": rating, "change": rating - before})
    return sorted(movers, key=lambda row: (-abs(row["change"]), -row["rating"], row["name"].casefold(), row["id"]))


class ListPages:
    """A page of a long list costs no more than one of a short list. Threads may share it."""

    def __init__(self, history: History | None = None) -> None:
        """`history` is everybody's, for a reader of many lists from one state of the ledger."""
        self._history = history
        self._kept = _Kept()
        self._lock = threading.Lock()

    def page(
        self, state: LedgerState, month: WantedList, selection: Selection, offset: int, limit: int | None
    ) -> ListPage:
        with self._lock:
            self._forget_if_changed(state)
            ranked = self._ranked(state, month, selection, offset)
            clubs = self._clubs(state)
        listing = named_page(state, ranked.ranking, offset, limit, state.settings.show_birth_years)
        return ListPage(listing, ranked.gains, ranked.losses, ranked.erased, clubs)

    def clubs(self, state: LedgerState) -> tuple[str, ...]:
        with self._lock:
            self._forget_if_changed(state)
            return self._clubs(state)

    def today_of(self, state: LedgerState, number: int) -> list[RatingToday]:
        with self._lock:
            self._forget_if_changed(state)
            return self._today(state).of_player(number)

    def _forget_if_changed(self, state: LedgerState) -> None:
        line = desk.last_change(state.connection)
        day = clock.today()
        if line != self._kept.line or day != self._kept.day:
            self._kept = _Kept(line, day)

    def _today(self, state: LedgerState) -> Today:
        if self._kept.today is None:
            self._kept.today = ratings_today(state)
        return self._kept.today

    def _clubs(self, state: LedgerState) -> tuple[str, ...]:
        if self._kept.clubs is None:
            self._kept.clubs = tuple(public_clubs(state.connection))
        return self._kept.clubs

    def _ranked(self, state: LedgerState, month: WantedList, selection: Selection, offset: int) -> _Ranked:
        rankings = self._kept.rankings
        key = (month or state.last, selection)
        ranked = rankings.pop(key, None) or _with_movers(state, self._ranking(state, month, selection))
        if _LONG_TIES <= offset < len(ranked.ranking.rows) and not ranked.ranking.has_ties_in_order:
            ranked = replace(ranked, ranking=with_ties_in_order(state, ranked.ranking))
        rankings[key] = ranked
        if len(rankings) > _RANKINGS_KEPT:
            least_recent = next(iter(rankings))
            del rankings[least_recent]
        return ranked

    def _ranking(self, state: LedgerState, month: WantedList, selection: Selection) -> Ranking:
        if month == COMING:
            if state.coming:
                return self._today(state).ranking(state, selection)
        elif (month or state.last) in state.all_lists:
            return published_ranking(state, month, selection, self._history)
        elif month is not None:
            raise no_such_list(month_name(month))
        raise NotFound(Problem("no-list-yet", Phrase("No list is published yet.")))
