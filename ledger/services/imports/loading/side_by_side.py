"""An import's rows side by side with the stored games that they could be."""

from collections.abc import Iterable, Sequence

import numpy as np

from ledger.array_types import Mask, Numbers, Positions, Records
from ledger.results import SWAPPED
from ledger.rules.arrays import joined
from ledger.rules.games import GAME, Mark, has
from ledger.services.event_names import key_of
from ledger.services.events.save import is_settled
from ledger.services.imports.loading.games import Game, Match
from ledger.services.imports.loading.nearby import Nearby
from ledger.services.imports.loading.rows import Rows
from ledger.services.state import LedgerState
from ledger.store.results.games import Event, game_id, game_ids
from ledger.store.results.sources import Source, SourceKind

NOWHERE = -1  # As a position.


class SideBySide:
    """Positions count the rows first, and then the stored games."""

    def __init__(self, state: LedgerState, rows: Rows, last_read: Records, nearby: Nearby, players: Numbers) -> None:
        """`players` is [colour, row], with 0 where a row was read before and nobody had to be looked up."""
        self.state = state
        self.rows = rows
        self.last_read = last_read
        self.is_new: Mask = last_read["day"] == 0
        self.events = nearby.events
        self.stored = nearby.games
        self._ids = game_ids(self.stored)
        self.games = joined([rows.games, self.stored], GAME)
        self.games["white"][: len(rows)], self.games["black"][: len(rows)] = self._with_known_players(players)

        facts = [(event.first_day, event.last_day, key_of(event)) for event in self.events.values()]
        event_of_game = np.searchsorted(list(self.events), self.stored["event"])
        first_day, last_day, keys = np.array(facts, np.int64).reshape(-1, 3).take(event_of_game, axis=0).T
        days = self.games["day"]
        self.first = np.where(days > 0, days, np.append(rows.start, first_day))
        self.last = np.where(days > 0, days, np.append(rows.end, last_day))
        self.event_keys = np.append(rows.by_row([nearby.renamed.get(key, key) for key in rows.event_keys]), keys)
        self._follow_renamed_events()
        self.is_settled = np.append(np.zeros(len(rows), bool), is_settled(state, self.stored))
        self._lists = np.append(rows.pairings["list"], self.stored["list"] * self.is_settled[len(rows) :])

        self.sources = np.zeros(len(self.games), np.int64)  # A game of format 0001 has none.
        self._typed: set[int] = set()
        for source in nearby.sources:
            linked = self.find(source.rows)
            self.belongs_to(linked[linked != NOWHERE], source)

    def _with_known_players(self, players: Numbers) -> Numbers:
        """A row that was read before takes its players from the new rows that spell them alike, or from its game."""
        linked = self.find(self.last_read)
        lacking = np.flatnonzero((linked != NOWHERE) & (players == 0).any(axis=0))
        players = players.copy()
        spellings = self.rows.spellings
        known = (
            dict(zip(spellings[players > 0].tolist(), players[players > 0].tolist(), strict=True))
            if len(lacking)
            else {}
        )
        for colour, side in enumerate(("white", "black")):
            stored = self.games[side][linked[lacking]].tolist()
            players[colour, lacking] = [
                known.get(*pair) for pair in zip(spellings[colour, lacking].tolist(), stored, strict=True)
            ]
        return players

    def _follow_renamed_events(self) -> None:
        """A report is about the event in which its known rows stand, whatever the officer has since called it."""
        linked = self.find(self.last_read)
        for report in self.rows.reports_of(linked != NOWHERE):
            rows = self.rows.of_report[report]
            keys = self.event_keys[linked[rows][linked[rows] != NOWHERE]]
            if self.rows.event_keys[report] and keys.all() and self.event_keys[rows.start] not in keys:
                self.event_keys[rows] = keys[-1]

    def find(self, source_rows: Records) -> Positions:
        """The games that these rows became, or NOWHERE."""
        wanted = source_rows["game"]
        if not len(self._ids):
            return np.full(len(wanted), NOWHERE)
        places = np.searchsorted(self._ids, wanted)
        return np.where(self._ids.take(places, mode="clip") == wanted, places + len(self.rows), NOWHERE)

    def with_ids(self, ids: Iterable[int]) -> list[Game]:
        """They must be among the stored games."""
        return self.at(np.searchsorted(self._ids, list(ids)) + len(self.rows))

    def belongs_to(self, positions: Positions | slice, source: Source) -> None:
        self.sources[positions] = source.number
        if source.kind is SourceKind.TYPED:
            self._typed.add(source.number)

    def is_stored(self, game: Game) -> bool:
        return game.position >= len(self.rows)

    def is_withdrawn(self, game: Game) -> bool:
        return self.is_stored(game) and bool(self.event_of(game).withdrawn)

    def event_of(self, game: Game) -> Event:
        return self.events[int(self.games["event"][game.position])]

    def positions_in(self, event: Event) -> Positions:
        start, end = self._ids.searchsorted([game_id(event.number, 0), game_id(event.number + 1, 0)])
        return np.arange(start, end) + len(self.rows)

    def games_of(self, event: Event) -> list[Game]:
        return self.at(self.positions_in(event))

    def ids(self, positions: Iterable[int]) -> set[int]:
        return set(game_ids(self.games[list(positions)]).tolist())

    def players_in(self, positions: Positions) -> set[int]:
        games = self.state.merged(self.games[positions])
        return {*games["white"].tolist(), *games["black"].tolist()}

    def restated(self, rows: Positions, with_dates: bool) -> list["Match"]:
        """Each such row as its game with only the restated part changed, so that the officer's corrections stay."""
        now = self.rows.as_read[rows]
        then = self.last_read[rows]
        linked = self.find(then)
        has_details = now["details"] != then["details"]
        has_dates = (now["day"] != then["day"]) & with_dates
        chosen = np.flatnonzero((linked != NOWHERE) & (has_details | has_dates))
        matches = []
        for index, row, game in zip(chosen.tolist(), self.at(rows[chosen]), self.at(linked[chosen]), strict=True):
            restated = game._replace(position=row.position)
            if has_details[index]:
                restated = restated._replace(speed=row.speed, seconds=row.seconds, list=row.list)
            if has_dates[index]:
                restated = restated._replace(first=row.first, last=row.last)
            matches.append(Match(restated, game))
        return matches

    def at(self, positions: Positions | Sequence[int]) -> list[Game]:
        positions = np.asarray(positions, np.intp)
        games = self.state.merged(self.games.take(positions))
        white = games["white"]
        black = games["black"]
        players = zip(np.minimum(white, black).tolist(), np.maximum(white, black).tolist(), strict=True)
        columns = (
            np.where(white < black, games["result"], SWAPPED.take(games["result"])),
            np.where(has(games, Mark.NO_COLOURS), 0, white),
            games["round"],
            self.first.take(positions),
            self.last.take(positions),
            self.event_keys.take(positions),
            games["speed"],
            games["seconds"],
            self._lists.take(positions),
            self.sources.take(positions),
        )
        is_typed = [source in self._typed for source in columns[-1].tolist()]
        return list(map(Game, positions.tolist(), players, *(column.tolist() for column in columns), is_typed))
