"""An index of the games that a new row could be like. It decides nothing: it spares most rows any comparison."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable

import numpy as np

from ledger.array_types import Mask, Numbers, Positions
from ledger.results import SWAPPED, Result
from ledger.rules.arrays import distinct, is_among, occurrences, pair_keys
from ledger.rules.games import Mark, has
from ledger.services.imports.loading.games import Game, by_pair_or_seat, grouped
from ledger.services.imports.loading.rows import Rows
from ledger.services.imports.loading.side_by_side import SideBySide
from ledger.store.results.games import game_ids
from ledger.store.results.sources import fingerprints


class Surroundings:
    def __init__(self, both: SideBySide) -> None:
        self._both = both
        rows = len(both.rows)
        games = both.state.merged(both.games)
        low = np.minimum(games["white"], games["black"]).astype(np.int64)
        high = np.maximum(games["white"], games["black"]).astype(np.int64)
        self._is_game: Mask = games["result"] < int(Result.NOT_YET)
        self._ids = game_ids(games)

        # Stored games and new rows, which are worth comparing if another source has their pair or their event.
        counts = np.append(both.is_new, np.ones(len(both.stored), bool))
        is_candidate = self._in_several_sources(pair_keys(low, high), counts)
        is_candidate |= self._in_several_sources(both.event_keys, counts & (both.event_keys != 0))
        self._is_candidate = is_candidate
        self._games: dict[Hashable, list[Game]] = defaultdict(list)
        self.add(both.at(np.flatnonzero(is_candidate[rows:]) + rows))

        self._days = fingerprints(both.first, both.event_keys, both.sources)
        is_counted = counts & self._is_game & is_among(self._days, distinct(self._days[is_candidate]))
        self._sizes = Counter(self._days[is_counted].tolist())

        # A row of one file is a repeat if all but its event is the same, as a copied tab may be named after its tab.
        results = np.where(games["white"] == low, games["result"], SWAPPED.take(games["result"]))
        whites = games["white"] * ~has(games, Mark.NO_COLOURS)
        self._sittings = fingerprints(both.first, games["speed"], both.sources)[:rows]
        boards = fingerprints(self._sittings, *(column[:rows] for column in (low, high, whites, games["round"])))
        boards = fingerprints(boards, _legs(boards, both.rows))
        self._rows = fingerprints(boards, results[:rows])
        repeatable = np.where(games["round"][:rows] > 0, boards, self._rows)
        recurs = is_among(repeatable, _repeated(repeatable))
        self._is_repeated = recurs & self._is_game[:rows] & (low[:rows] > 0)

        is_restated = both.rows.are_restated(both.last_read)
        self.needs_a_look: Mask = is_candidate[:rows] | (self._is_repeated & both.is_new) | is_restated

    def _in_several_sources(self, keys: Numbers, counts: Mask) -> Mask:
        """Among the games that count: those with a key that a new row has, and a game from elsewhere too."""
        positions = np.flatnonzero(counts)
        # A stored game is from elsewhere even if it is of the file's own source, so all of those have one origin.
        origins = np.where(positions < len(self._both.rows), self._both.sources[positions], -1)
        order = keys[positions].argsort()
        ordered = keys[positions].take(order)
        origins = origins.take(order)
        is_mixed = (ordered[1:] == ordered[:-1]) & (origins[1:] != origins[:-1])
        return counts & is_among(keys, ordered[1:][is_mixed])

    def add(self, games: Iterable[Game]) -> None:
        """The rows that a file adds are there for the import's later files to be like."""
        for game in games:
            if self._is_candidate[game.position]:
                for key in by_pair_or_seat(game):
                    self._games[key].append(game)

    def near(self, rows: Iterable[Game], but: Collection[int] = ()) -> list[Game]:
        """The games with the players of one of these rows, or with one of them in its round. `but` are ids."""
        keys = {key for row in rows for key in by_pair_or_seat(row)}
        games = {game.position: game for key in keys for game in self._games.get(key, ())}
        return [games[position] for position in sorted(games) if not but or self._ids[position] not in but]

    def size_of_day(self, game: Game) -> int:
        """How many games its source has for its event and day. Of a file, only new rows count."""
        return self._sizes[int(self._days[game.position])]

    def days_with_repeats(self, rows: Positions, new: Collection[int]) -> list[list[list[Game]]]:
        """For each day and speed on which a new row repeats another: its rows, the identical ones grouped."""
        repeats = [row for row in rows[self._is_repeated[rows]].tolist() if row in new]
        rows = rows[np.isin(self._sittings[rows], self._sittings[repeats]) & self._is_game[rows]]
        oldest_first = sorted(self._both.at(rows), key=lambda row: row.position in new)
        days = grouped(oldest_first, lambda row: self._sittings[row.position]).values()
        return [list(grouped(day, lambda row: self._rows[row.position]).values()) for day in days]


def _legs(boards: Numbers, rows: Rows) -> Numbers:
    """A grid's cell with several results holds several games, so they are numbered. Any other row's number is 0."""
    in_grid = rows.is_in_crosstable & (rows.games["round"] == 0)
    legs = np.zeros(len(boards), np.int64)
    legs[in_grid] = occurrences(fingerprints(boards[in_grid], rows.report_of_row[in_grid]))
    return legs


def _repeated(keys: Numbers) -> Numbers:
    """In order: those that stand more than once."""
    ordered = np.sort(keys)
    repeated: Numbers = ordered[1:][ordered[1:] == ordered[:-1]]
    return repeated
