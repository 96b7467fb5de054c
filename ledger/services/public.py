"""What anybody may see: no page for the unlisted and the erased, and their names masked on other people's."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any, TypeVar

import numpy as np

from ledger.dates import Month, month_name
from ledger.errors import LedgerError, NotFound
from ledger.messages import Phrase
from ledger.records import Speed
from ledger.services.events.show import event_results
from ledger.services.explain.statement import all_statements, statement
from ledger.services.identity.find import find_player
from ledger.services.lists.read import (
    Ranking,
    Selection,
    coming_ranking,
    named_page,
    published_ranking,
    with_ties_in_order,
)
from ledger.services.players.profile import head_to_head, profile
from ledger.services.state import LedgerState
from ledger.store import desk, games, players
from ledger.store.database import Database, Unusable
from ledger.store.log import LogLine
from ledger.store.players import Player
from ledger.views.rating_list import RatingList
from ledger.views.records import EventResults, HeadToHead, Named, Profile, Statement

T = TypeVar("T")
COMING = -1  # As a month.
_MOVERS, _AT_ONCE, _KEPT = 5, 300, 16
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


@dataclass
class PlayerPage:
    profile: Profile
    statements: list[Statement]
    birth_year: int | None


@dataclass
class ListPage:
    listing: RatingList
    gains: list[dict[str, Any]]
    losses: list[dict[str, Any]]
    erased: frozenset[str]  # The ids of nameless rows: a list keeps those who were erased after it.


@dataclass(frozen=True)
class _Ranked:
    ranking: Ranking
    gains: list[dict[str, Any]]
    losses: list[dict[str, Any]]
    erased: frozenset[str]


def masked(report: T, stand_ins: dict[str, Named] | None = None) -> T:
    """Changes the report in place."""
    known = {} if stand_ins is None else stand_ins
    found: Any = report
    if isinstance(found, Named) and not found.is_public:
        found = known.setdefault(found.id, Named(f"unlisted-{len(known) + 1}", "", False))
    elif isinstance(found, list):
        found[:] = [masked(each, known) for each in found]
    elif is_dataclass(found):
        for key in (each.name for each in fields(found)):
            if not isinstance(value := getattr(found, key), str | int | float | None):
                setattr(found, key, masked(value, known))
    result: T = found
    return result


def _no_list(month: Month | None) -> NotFound:
    if month is None or month == COMING:
        return NotFound(Phrase("No list is published yet."))
    return NotFound(Phrase("There is no list {list}.", list=month_name(month)))


def _rank(state: LedgerState, month: Month | None, selection: Selection) -> _Ranked:
    if month == COMING and state.coming:
        ranking = coming_ranking(state, None, selection, 1)[0]
    elif (month or state.last) in state.published:
        ranking = published_ranking(state, month, selection)
    else:
        raise _no_list(month)
    rows = ranking.rows
    is_erased = np.isin(rows["player"], players.left_off(state.connection, state.last + 1))
    change = (rows["rating"] - rows["before"]) * ((rows["before"] > 0) & ~is_erased)

    def movers(sign: int) -> list[dict[str, Any]]:
        moved = np.flatnonzero(sign * change > 0)
        largest = moved[np.argsort(-sign * change[moved], kind="stable")[:_MOVERS]]
        named = named_page(state, replace(ranking, rows=rows[np.sort(largest)]), 0, None).rows()
        brief = [{key: row[key] for key in ("id", "name", "rating", "change")} for row in named]
        return sorted(brief, key=lambda row: -sign * row["change"])

    erased = frozenset(each.id for each in state.named(rows["player"][is_erased]).values())
    return _Ranked(ranking, movers(1), movers(-1), erased)


def _listed_player(state: LedgerState, who: str, exactly: bool = True) -> Player:
    """Neither the answer nor a refusal may name somebody who is not public."""
    try:
        player = find_player(state, who, exactly=exactly)
    except Unusable:
        raise
    except LedgerError:
        player = None
    if not player or not player.is_public:
        raise NotFound(Phrase("“{who}” is not the id or the name of one listed player.", who=who[:200]))
    return player


def _player_page(state: LedgerState, player: Player, statements: list[Statement]) -> PlayerPage:
    born = player.birth_year if state.settings.show_birth_years else 0
    return masked(PlayerPage(profile(state, player), statements, born or None))


class Public:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._rankings: dict[tuple[Month | None, Selection], _Ranked] = {}  # The last used comes last.
        self._ranked_at: LogLine | None = None
        self._lock = threading.Lock()

    def front(self) -> Front:
        with self.database.reading() as connection:
            state = LedgerState(connection)
            settings, rated = state.settings, state.rulebook.on(state.coming).speeds
            return Front(
                name=settings.name,
                months=list(map(month_name, reversed(state.published))),
                coming=month_name(state.coming) if state.coming else "",
                speeds=tuple(speed.text for speed in Speed if speed.text in rated),
                show_birth_years=settings.show_birth_years,
                version=desk.last_change(connection).number,
            )

    def _ranked(self, state: LedgerState, month: Month | None, selection: Selection, offset: int) -> _Ranked:
        """Kept until the ledger changes, so that a page of a long list costs no more than one of a short list."""
        key, latest = (month or state.last, selection), desk.last_change(state.connection)
        with self._lock:
            if latest != self._ranked_at:
                self._rankings, self._ranked_at = {}, latest
            found = self._rankings.pop(key, None) or _rank(state, month, selection)
            if _LONG_TIES <= offset < len(found.ranking.rows) and not found.ranking.has_ties_in_order:
                found = replace(found, ranking=with_ties_in_order(state, found.ranking))
            self._rankings[key] = found
            if len(self._rankings) > _KEPT:
                del self._rankings[next(iter(self._rankings))]
        return found

    def rating_list(
        self, month: Month | None, selection: Selection, offset: int = 0, limit: int | None = None
    ) -> ListPage:
        with self.database.reading() as connection:
            state = LedgerState(connection)
            ranked = self._ranked(state, month, selection, offset)
            listing = named_page(state, ranked.ranking, offset, limit, state.settings.show_birth_years)
            return ListPage(listing, ranked.gains, ranked.losses, ranked.erased)

    def player(self, who: str, month: Month | None = None) -> PlayerPage:
        with self.database.reading() as connection:
            state = LedgerState(connection)
            player = _listed_player(state, who)
            month = state.coming if month == COMING else month
            if month and month not in state.published:
                last = max(state.coming, games.lists_spanned(connection).stop - 1)
                if not state.coming <= month <= last:
                    raise _no_list(month)
            return _player_page(state, player, [statement(state, player, month)] if state.coming else [])

    def profile(self, who: str) -> Profile:
        """A part of the name will do."""
        with self.database.reading() as connection:
            state = LedgerState(connection)
            return profile(state, _listed_player(state, who, exactly=False))

    def all_players(self) -> Iterator[PlayerPage]:
        with self.database.reading() as connection:
            count = players.highest_number(connection)
        for first in range(1, count + 1, _AT_ONCE):
            with self.database.reading() as connection:
                state = LedgerState(connection)
                found = players.players_by(connection, "number", range(first, first + _AT_ONCE)).values()
                shown = [player for player in found if player.is_public and not player.merged_into]
                statements = all_statements(state, shown) if shown else {}
                pages = [_player_page(state, player, statements.get(player.number, [])) for player in shown]
            yield from pages

    def versus(self, who: str, other: str) -> HeadToHead:
        """A part of the other's name will do."""
        with self.database.reading() as connection:
            state = LedgerState(connection)
            player, opponent = _listed_player(state, who), _listed_player(state, other, exactly=False)
            if player == opponent:
                raise NotFound(Phrase("Name another player."))
            return head_to_head(state, player, opponent)

    def event(self, number: int) -> EventResults:
        with self.database.reading() as connection:
            found = games.events_by(connection, "number", [number]) if number < 2**31 else {}
            if not found:
                raise NotFound(Phrase("There is no event {number}.", number=number))
            return masked(event_results(LedgerState(connection), found[number]))
