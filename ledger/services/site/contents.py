"""What every public page shows, all from one state of the ledger. Each list is rated once, for everybody."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from ledger.array_types import Games
from ledger.dates import Month, month_name
from ledger.results import HALF_POINTS
from ledger.rules.games import Mark, has, is_played
from ledger.rules.history import SPEEDS
from ledger.services.events.show import event_lines, results_in
from ledger.services.explain.games import GameWorkings
from ledger.services.explain.statement import list_statements
from ledger.services.lists.pages import ListPages
from ledger.services.lists.selection import Selection
from ledger.services.players.profile import profiles
from ledger.services.public import PlayerPage, as_public, front_of, masked, player_page
from ledger.services.seasons.player import seasons
from ledger.services.seasons.report import Prize, everybodys_totals, report_page
from ledger.services.seasons.span import Span, span_of
from ledger.services.state import LedgerState
from ledger.store.people import players
from ledger.store.results import games as stored_games
from ledger.store.results.merged_events import event_merges
from ledger.views.records import EventResults, Named, Statement
from ledger.views.report import Report


class Opponent(NamedTuple):
    player: Named
    wins: int
    draws: int
    losses: int


class SiteContents:
    def __init__(self, state: LedgerState) -> None:
        self.state = state
        self.front = front_of(state)
        numbers = range(1, players.highest_number(state.connection) + 1)
        self.games = state.games_of(numbers)  # In order of event.
        everybody = players.players_by(state.connection, "number", numbers)
        self.players = {}
        for number, player in sorted(everybody.items()):
            if player.is_public and not player.merged_into:
                self.players[number] = as_public(state, player)
        events = stored_games.latest_events(state.connection, 0, None)
        self._events = {event.number: event for event in events}
        self.event_lines = {line.id: line for line in event_lines(state, events)}
        self.events_on_lists: list[tuple[Month, int]] = sorted(set(self.games[["list", "event"]].tolist()))
        every_list = range(self.front.rated_lists.stop)
        self._workings = GameWorkings(state, numbers, self.games, every_list)
        self.lists = ListPages(self._workings.history)
        self._totals = cache(everybodys_totals)

    def statements(self, month: Month) -> dict[int, Statement]:
        """By number, for each listed player with games or an adjustment on that list."""
        statements = list_statements(self._workings, self.players, month)
        return {number: masked(statement) for number, statement in statements.items()}

    def worked_lists(self) -> dict[int, set[str]]:
        """By player, the lists that have a working of theirs."""
        adjustments = self.state.adjustments()
        months = np.concatenate([self.games["list"], self.games["list"], adjustments["list"]])
        numbers = np.concatenate([self.games["white"], self.games["black"], adjustments["card"] // SPEEDS])
        worked = defaultdict(set)
        for number, month in set(zip(numbers.tolist(), months.tolist(), strict=True)):
            if month in self.front.rated_lists:
                worked[number].add(month_name(month))
        return worked

    def games_by_list(self) -> Counter[Month]:
        return Counter(self.games["list"].tolist())

    def events_by_last_list(self) -> dict[Month, list[int]]:
        """An event that has no games is under 0."""
        last_lists = dict.fromkeys(self._events, 0)
        for month, event in self.events_on_lists:
            last_lists[event] = month
        events = defaultdict(list)
        for event, month in last_lists.items():
            events[month].append(event)
        return events

    def event(self, number: int) -> EventResults:
        start = bisect_left(self.games["event"], number)
        stop = bisect_right(self.games["event"], number)
        games = self.games[start:stop]
        return masked(results_in(self._workings, self._events[number], self.event_lines[number], games))

    def merged_events(self) -> dict[int, int]:
        """For each event that joined another, the number of that one."""
        return {merge.event: merge.kept for merge in event_merges(self.state.connection).values()}

    def report(self, span: Span, selection: Selection, prize: Prize, rows: slice) -> Report:
        totals = self._totals(self.state, span, selection.speed)
        return report_page(self.state, span, totals, selection, prize, rows)

    def player_pages(self) -> Iterator[tuple[PlayerPage, list[Opponent]]]:
        """Each has the working of the latest season."""
        if not self.players:
            return
        shown = list(self.players.values())
        span = span_of(self.state, None, None) if self.front.rated_lists else range(0)
        by_list = [self.statements(month) for month in reversed(span)]
        season_by_player = seasons(self._workings, shown, span) if span else {}
        for player, profile in zip(shown, profiles(self.state, shown, self._workings), strict=True):
            number = player.number
            theirs = self._workings.games_of(number)
            statements = [on_list[number] for on_list in by_list if number in on_list]
            season = season_by_player.get(number)
            page = player_page(self.state, self.lists, player, profile, theirs, statements, season)
            yield page, self._opponents(number, theirs)

    def _opponents(self, number: int, games: Games) -> list[Opponent]:
        """Those who are listed, the most met first."""
        games = games.compress(is_played(games) & ~has(games, Mark.EXCLUDED | Mark.WITHDRAWN))
        is_black = games["black"] == number
        met = np.where(is_black, games["white"], games["black"])
        half_points = HALF_POINTS[is_black.astype(int), games["result"]]
        numbers, rows = np.unique(met, return_inverse=True)
        scores = np.zeros((len(numbers), 3), int)
        np.add.at(scores, (rows, half_points), 1)
        opponents = []
        for other, (losses, draws, wins) in zip(numbers.tolist(), scores.tolist(), strict=True):
            if other in self.players:
                opponents.append(Opponent(self._workings.names[other], wins, draws, losses))
        return sorted(opponents, key=lambda row: (-row.wins - row.draws - row.losses, row.player.name))
