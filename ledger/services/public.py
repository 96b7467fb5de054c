"""What anybody may see: no page for the unlisted and the erased, and their names masked on other people's."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any, TypeVar

import numpy as np

from ledger.dates import Month, month_name
from ledger.errors import LedgerError, NotFound
from ledger.reports.rating_list import RatingList
from ledger.reports.records import EventReport, HeadToHead, Named, Profile, Statement
from ledger.services import events, profiles
from ledger.services.books import Books
from ledger.services.finding import find_player
from ledger.services.listing import Ranking, Selection, coming_ranking, named_page, published_ranking
from ledger.services.statements import all_statements, statement
from ledger.store import log, players
from ledger.store.database import Database
from ledger.store.players import Player

T = TypeVar("T")
COMING = -1  # As a month.
_MOVERS, _AT_ONCE, _KEPT = 5, 300, 16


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


class Public:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._rankings: dict[object, tuple[Ranking, list[Ranking]]] = {}
        self._lock = threading.Lock()

    def front(self) -> Front:
        with self.database.reading() as connection:
            books = Books(connection)
            months, coming = list(map(month_name, reversed(books.published))), books.coming
            settings, speeds = books.settings, books.rulebook.on(books.last).speeds
            version = log.next_line(connection)
            return Front(
                settings.name, months, month_name(coming) if coming else "", speeds, settings.show_birth_years, version
            )

    def _ranking(self, books: Books, month: Month | None, selection: Selection) -> tuple[Ranking, list[Ranking]]:
        """Kept until the ledger changes, so that a page of a long list costs no more than one of a short list."""
        key = month, selection, log.latest(books.connection, 1)[0]
        with self._lock:
            self._rankings[key] = found = self._rankings.pop(key, None) or self._rank(books, month, selection)
            if len(self._rankings) > _KEPT:
                del self._rankings[next(iter(self._rankings))]
        return found

    def _rank(self, books: Books, month: Month | None, selection: Selection) -> tuple[Ranking, list[Ranking]]:
        """The list, and its largest gains and losses."""
        ranking = (
            coming_ranking(books, None, selection, 1)[0]
            if month == COMING
            else published_ranking(books, month, selection)
        )
        moved = ranking.rows[(ranking.rows["before"] > 0) & (ranking.rows["before"] != ranking.rows["rating"])]
        change = moved["rating"] - moved["before"]
        ends = [
            np.argsort(-sign * change, kind="stable")[: min(_MOVERS, int((sign * change > 0).sum()))]
            for sign in (1, -1)
        ]
        return ranking, [replace(ranking, rows=moved[np.sort(each)]) for each in ends]

    def rating_list(
        self, month: Month | None, selection: Selection, offset: int = 0, limit: int | None = None, movers: bool = False
    ) -> tuple[RatingList, list[list[dict[str, Any]]]]:
        with self.database.reading() as connection:
            books = Books(connection)
            ranking, ends = self._ranking(books, month, selection)
            page = named_page(books, ranking, offset, limit, books.settings.show_birth_years)
            named = [named_page(books, each, 0, None).rows() for each in ends if movers]
            return page, [sorted(rows, key=lambda row: -abs(row["change"])) for rows in named]

    def _player(self, books: Books, who: str) -> Player:
        """Neither the answer nor a refusal may name somebody who is not public."""
        try:
            player = find_player(books, who, exactly=True)
        except LedgerError:
            player = None
        if not player or not player.is_public:
            raise NotFound(f'No listed player has the id or the name "{who}"')
        return player

    def _page(self, books: Books, player: Player, statements: list[Statement]) -> PlayerPage:
        born = player.birth_year if books.settings.show_birth_years else 0
        return masked(PlayerPage(profiles.profile(books, player), statements, born or None))

    def player(self, who: str, month: Month | None = None) -> PlayerPage:
        with self.database.reading() as connection:
            books = Books(connection)
            player = self._player(books, who)
            if month and month > books.coming:
                raise NotFound(f"There is no list {month_name(month)} yet")
            statements = [statement(books, player, month)] if books.coming else []
            return self._page(books, player, statements)

    def profile(self, who: str) -> Profile:
        with self.database.reading() as connection:
            books = Books(connection)
            return profiles.profile(books, self._player(books, who))

    def all_players(self) -> Iterator[PlayerPage]:
        with self.database.reading() as connection:
            count = players.highest_number(connection)
        for first in range(1, count + 1, _AT_ONCE):
            with self.database.reading() as connection:
                books = Books(connection)
                found = players.players_by(connection, "number", range(first, first + _AT_ONCE)).values()
                shown = [player for player in found if player.is_public and not player.merged_into]
                statements = all_statements(books, shown) if shown else {}
                pages = [self._page(books, player, statements.get(player.number, [])) for player in shown]
            yield from pages

    def versus(self, who: str, other: str) -> HeadToHead:
        with self.database.reading() as connection:
            books = Books(connection)
            return profiles.head_to_head(books, self._player(books, who), self._player(books, other))

    def event(self, number: int) -> EventReport:
        return masked(events.show_event(self.database, str(number)))
