"""Lists computed one after another from the stored facts."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ledger.dates import Month, months_of
from ledger.records import Array
from ledger.rules.arrays import distinct, joined
from ledger.rules.engine import RatedList, rate_list
from ledger.rules.games import GAME
from ledger.rules.given import opening_entries
from ledger.rules.pools import GROUP
from ledger.services.state import LedgerState
from ledger.store import games, lists
from ledger.store.checksums import list_digest


@dataclass(frozen=True)
class Computed:
    month: Month
    entries: Array
    groups: Array
    working: RatedList | None  # None for the opening list.


class Replay:
    """Starts from the stored lists before `first`, and stores nothing."""

    def __init__(
        self,
        state: LedgerState,
        first: Month,
        last: Month,
        fields: Iterable[str] | None = games.RATED_FIELDS,
        speeds: Iterable[int] | None = None,
        at_hand: Array | None = None,
    ) -> None:
        """`at_hand` is all the games of some events. They are not read again, and come last in each list's games."""
        self._at_hand = joined([], GAME) if at_hand is None else at_hand
        self.state, self.months, self._fields, self._speeds = state, range(first, last + 1), fields, speeds
        connection = state.connection
        self._first_games = self._games(first)
        self.earliest = self._earliest_basis()
        self.history = lists.load_history(connection, self.earliest, first - 1)
        self._window = max(rules.first_lists for _, rules in state.rulebook.rule_sets)
        self._groups = lists.load_pools(connection, first - self._window, first - 1)
        self.facts = state.facts(earliest=self.earliest)

    def _earliest_basis(self) -> Month:
        first, published = self.months.start, self.state.published
        if len(self.months) > 1 and first <= published.start + 1:
            return 0  # Everything is loaded anyway, so the games need not be searched.
        starts = np.append(self._first_games["start"], games.earliest_start(self.state.connection, self.months[1:]))
        return min(first - 1, int(months_of(starts[starts > 0]).min(initial=first)))

    def _games(self, month: Month) -> Array:
        held = self._at_hand.compress(self._at_hand["list"] == month)
        found = games.games_on(
            self.state.connection, month, self._fields, self._speeds, distinct(held["event"]).tolist()
        )
        return joined([found, held], GAME) if len(held) else found

    def stored_games(self, month: Month) -> Array:
        return self._first_games if month == self.months.start else self._games(month)

    def advance(self, month: Month, stored_games: Array | None = None) -> Computed:
        """Computes the next list and adds it to the history."""
        state = self.state
        if month == state.opening:
            entries = opening_entries(state.openings(), self.facts.born, month, state.rulebook.on(month))
            computed = Computed(month, entries, joined([], GROUP), None)
        else:
            found = state.merged(self.stored_games(month) if stored_games is None else stored_games)
            working = rate_list(month, found, self.history, self._groups, self.facts)
            computed = Computed(month, working.entries, working.groups, working)
        self.history.add(computed.entries)
        self._groups = joined(
            [self._groups.compress(self._groups["list"] > month - self._window), computed.groups], GROUP
        )
        return computed


def digest(state: LedgerState, month: Month, whole: Array) -> str:
    return list_digest(month, whole, state.rulebook.on(month))


def store_list(state: LedgerState, computed: Computed, whole: Array, log_line: int) -> lists.Published:
    """Publishes a list for the first time."""
    connection, month, rules = state.connection, computed.month, state.rulebook.on(computed.month)
    mark = digest(state, month, whole)
    published = lists.Published(month, log_line, mark, mark, rules.inactive_lists, rules.provisional_games)
    lists.save_list(connection, published)
    lists.write_entries(connection, month, computed.entries)
    lists.write_pack(connection, lists.POOLS, month, computed.groups)
    if lists.is_checkpoint_due(connection, month, len(whole)):
        lists.write_pack(connection, lists.CHECKPOINT, month, whole)
    return published
