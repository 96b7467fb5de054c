"""What anybody may see: no page for the unlisted and the erased, and their names masked on other people's."""

import math
import threading
from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any, Final, Literal, TypeVar

import numpy as np

from ledger.array_types import Numbers
from ledger.dates import Month, month_name
from ledger.errors import LedgerError, NotFound
from ledger.messages import Phrase, Problem
from ledger.records import Speed
from ledger.services.events.show import event_results, list_events
from ledger.services.explain.statement import all_statements, statement
from ledger.services.identity.find import find_player
from ledger.services.lists.read import (
    Ranking,
    Selection,
    named_page,
    published_ranking,
    with_ties_in_order,
)
from ledger.services.lists.today import lists_with_games, ratings_today
from ledger.services.players.months import month_by_month
from ledger.services.players.profile import head_to_head, profile
from ledger.services.seasons.player import seasons
from ledger.services.seasons.public import PublicReports
from ledger.services.seasons.span import span_of
from ledger.services.state import LedgerState
from ledger.store import desk, games, players
from ledger.store.database import Database, Unusable
from ledger.store.log import LogLine
from ledger.store.players import Player
from ledger.views.rating_list import RatingList
from ledger.views.records import EventLine, EventResults, HeadToHead, HistoryLine, Named, Profile, Statement
from ledger.views.report import Season
from ledger.views.score_tables import ScoreTables, score_tables

T = TypeVar("T")
Coming = Literal["coming"]
COMING: Final = "coming"
WantedList = Month | Coming | None  # None is the latest.
_MOVERS = 5
_PLAYERS_AT_ONCE = 300
_RANKINGS_KEPT = 16
_LONG_TIES = 1000  # Below this place, so many players tie that it pays to put them all in order once.


@dataclass(frozen=True)
class Front:
    """What every page needs to know of the ledger."""

    name: str
    months: list[str]  # The latest first.
    coming: str
    speeds: tuple[str, ...]
    show_birth_years: bool
    version: int  # Changes with every change to the ledger.
    rated_lists: range = range(0)  # Those that a report may span.


@dataclass
class PlayerPage:
    profile: Profile
    statements: list[Statement]
    birth_year: int | None
    month_lines: list[HistoryLine]
    season: Season | None


@dataclass
class ListPage:
    listing: RatingList
    gains: list[dict[str, Any]]
    losses: list[dict[str, Any]]
    erased: frozenset[str]  # The ids of nameless rows: a list keeps those who were erased after it.

    def page_count(self, size: int) -> int:
        return math.ceil(self.listing.total / size)


@dataclass(frozen=True)
class _Ranked:
    ranking: Ranking
    gains: list[dict[str, Any]]
    losses: list[dict[str, Any]]
    erased: frozenset[str]


def masked(view: T) -> T:
    """Puts a stand-in for each player who is not public. It changes the view in place."""
    _mask(view, {})
    return view


def _mask(part: Any, stand_ins: dict[str, Named]) -> Any:
    if isinstance(part, Named) and not part.is_public:
        return stand_ins.setdefault(part.id, Named(f"unlisted-{len(stand_ins) + 1}", "", False))
    if isinstance(part, list):
        part[:] = [_mask(item, stand_ins) for item in part]
    elif is_dataclass(part):
        for field in fields(part):
            value = getattr(part, field.name)
            if not isinstance(value, str | int | float | None):
                setattr(part, field.name, _mask(value, stand_ins))
    return part


def no_such_list(name: str) -> NotFound:
    return NotFound(Problem("no-such-list", Phrase("There is no list {list}.", list=name)))


def _ranking(state: LedgerState, month: WantedList, selection: Selection) -> Ranking:
    if month == COMING:
        if state.coming:
            return ratings_today(state).ranking(state, selection)
    elif (month or state.last) in state.published:
        return published_ranking(state, month, selection)
    elif month is not None:
        raise no_such_list(month_name(month))
    raise NotFound(Problem("no-list-yet", Phrase("No list is published yet.")))


def _rank(state: LedgerState, month: WantedList, selection: Selection) -> _Ranked:
    ranking = _ranking(state, month, selection)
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
    theirs = replace(ranking, rows=ranking.rows[np.sort(furthest)])
    movers = []
    for row in named_page(state, theirs, 0, None).rows():
        movers.append({key: row[key] for key in ("id", "name", "rating", "change")})
    return sorted(movers, key=lambda row: -abs(row["change"]))


def _listed_player(state: LedgerState, who: str, exactly: bool = True) -> Player:
    """Neither the answer nor a refusal may name somebody who is not public."""
    try:
        player = find_player(state, who, exactly=exactly)
    except Unusable:
        raise
    except LedgerError:
        player = None
    if not player or not player.is_public:
        phrase = Phrase("“{who}” is not the id or the name of one listed player.", who=who[:200])
        raise NotFound(Problem("no-such-player", phrase))
    return player


def _player_page(state: LedgerState, player: Player, statements: list[Statement], season: Season | None) -> PlayerPage:
    born = player.birth_year if state.settings.show_birth_years else 0
    shown = profile(state, player)
    month_lines = month_by_month(state, player.number, shown.history)
    return masked(PlayerPage(shown, statements, born or None, month_lines, season))


def _seasons(
    state: LedgerState, shown: list[Player], first: Month | None = None, last: Month | None = None
) -> dict[int, Season]:
    """None while the ledger has no list that could rate a game."""
    if not shown or not lists_with_games(state):
        return {}
    return seasons(state, shown, span_of(state, first, last))


class Public:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.reports = PublicReports(database)
        self._rankings: dict[tuple[WantedList, Selection], _Ranked] = {}  # The last used comes last.
        self._ranked_at: LogLine | None = None
        self._lock = threading.Lock()

    def front(self) -> Front:
        with self.database.reading() as connection:
            state = LedgerState(connection)
            settings = state.settings
            rated = state.rulebook.on(state.coming).speeds
            return Front(
                name=settings.name,
                months=list(map(month_name, reversed(state.published))),
                coming=month_name(state.coming) if state.coming else "",
                speeds=tuple(speed.text for speed in Speed if speed.text in rated),
                show_birth_years=settings.show_birth_years,
                version=desk.last_change(connection).number,
                rated_lists=lists_with_games(state),
            )

    def _ranked(self, state: LedgerState, month: WantedList, selection: Selection, offset: int) -> _Ranked:
        """Kept until the ledger changes, so that a page of a long list costs no more than one of a short list."""
        key = (month or state.last, selection)
        latest = desk.last_change(state.connection)
        with self._lock:
            if latest != self._ranked_at:
                self._rankings = {}
                self._ranked_at = latest
            ranked = self._rankings.pop(key, None) or _rank(state, month, selection)
            if _LONG_TIES <= offset < len(ranked.ranking.rows) and not ranked.ranking.has_ties_in_order:
                ranked = replace(ranked, ranking=with_ties_in_order(state, ranked.ranking))
            self._rankings[key] = ranked
            if len(self._rankings) > _RANKINGS_KEPT:
                least_recent = next(iter(self._rankings))
                del self._rankings[least_recent]
        return ranked

    def rating_list(
        self, month: WantedList, selection: Selection, offset: int = 0, limit: int | None = None
    ) -> ListPage:
        with self.database.reading() as connection:
            state = LedgerState(connection)
            ranked = self._ranked(state, month, selection, offset)
            listing = named_page(state, ranked.ranking, offset, limit, state.settings.show_birth_years)
            return ListPage(listing, ranked.gains, ranked.losses, ranked.erased)

    def player(
        self, who: str, month: WantedList = None, first: Month | None = None, last: Month | None = None
    ) -> PlayerPage:
        """With the working for `month`, and their season from list `first` to `last`."""
        with self.database.reading() as connection:
            state = LedgerState(connection)
            player = _listed_player(state, who)
            month = state.coming if month == COMING else month
            if month and month not in state.published and month not in lists_with_games(state):
                raise no_such_list(month_name(month))
            statements = [statement(state, player, month)] if state.coming else []
            return _player_page(state, player, statements, _seasons(state, [player], first, last).get(player.number))

    def profile(self, who: str) -> Profile:
        """A part of the name will do."""
        with self.database.reading() as connection:
            state = LedgerState(connection)
            return profile(state, _listed_player(state, who, exactly=False))

    def all_players(self) -> Iterator[PlayerPage]:
        with self.database.reading() as connection:
            count = players.highest_number(connection)
        for first in range(1, count + 1, _PLAYERS_AT_ONCE):
            with self.database.reading() as connection:
                state = LedgerState(connection)
                batch = players.players_by(connection, "number", range(first, first + _PLAYERS_AT_ONCE)).values()
                shown = [player for player in batch if player.is_public and not player.merged_into]
                statements = all_statements(state, shown) if shown else {}
                by_player = _seasons(state, shown)
                pages = [
                    _player_page(state, player, statements.get(player.number, []), by_player.get(player.number))
                    for player in shown
                ]
            yield from pages

    def versus(self, who: str, other: str) -> HeadToHead:
        """A part of the other's name will do."""
        with self.database.reading() as connection:
            state = LedgerState(connection)
            player = _listed_player(state, who)
            opponent = _listed_player(state, other, exactly=False)
            if player == opponent:
                raise NotFound(Problem("same-player", Phrase("Name another player.")))
            return head_to_head(state, player, opponent)

    def score_tables(self) -> list[tuple[str, ScoreTables]]:
        with self.database.reading() as connection:
            return score_tables(LedgerState(connection).rulebook)

    def events(self, page: int, size: int) -> tuple[list[EventLine], bool]:
        """One page of the events, and whether there is another."""
        lines = list_events(self.database, (page - 1) * size, size + 1)
        return lines[:size], len(lines) > size

    def event(self, number: int) -> EventResults:
        with self.database.reading() as connection:
            events = games.events_by(connection, "number", [number]) if number < 2**31 else {}
            if not events:
                raise NotFound(Problem("no-such-event", Phrase("There is no event {number}.", number=number)))
            return masked(event_results(LedgerState(connection), events[number]))
