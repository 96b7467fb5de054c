"""Lists computed one after another from the stored facts."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ledger.array_types import Entries, Games, PoolGroups
from ledger.dates import Month, months_of
from ledger.rules.arrays import distinct, joined
from ledger.rules.engine import RatedList, rate_list
from ledger.rules.games import GAME
from ledger.rules.given import opening_entries
from ledger.rules.pools import GROUP
from ledger.rules.settings import Rulebook
from ledger.services.lists.load import accept_rebuilt, digest, load_history
from ledger.services.state import LedgerState
from ledger.store.connection import Connection
from ledger.store.people import guests
from ledger.store.ratings import lists, packs
from ledger.store.ratings.packs import Pack
from ledger.store.results import games


@dataclass(frozen=True)
class Computed:
    month: Month
    entries: Entries
    groups: PoolGroups
    working: RatedList | None  # None for the opening list.


class Replay:
    """Starts from the stored lists before `first`, and stores no list.

    Those lists must follow from the facts as they now stand, as a damaged pack of theirs is rebuilt from the facts.
    """

    def __init__(
        self,
        state: LedgerState,
        first: Month,
        last: Month,
        fields: Iterable[str] | None = games.RATED_FIELDS,
        speeds: Iterable[int] | None = None,
        at_hand: Games | None = None,
    ) -> None:
        """`at_hand` is all the games of some events. They are not read again, and come last in each list's games."""
        self.state = state
        self.months = range(first, last + 1)
        self._fields = fields
        if fields is not None and state.rulebook.has_ladder:
            self._fields = {*fields, *games.LADDER_FIELDS}
        if self._fields is not None and guests.has_event_ratings(state.connection):
            self._fields = {*self._fields, *guests.GAME_FIELDS}
        self._speeds = speeds
        self._at_hand = joined([], GAME) if at_hand is None else at_hand
        self._first_games = self._games(first)
        self.earliest = self._earliest_basis()
        self.history = load_history(state.connection, self.earliest, first - 1)
        self._window = _pool_window(state.rulebook)
        self._groups = load_pools(state.connection, first, state.rulebook)
        self.facts = state.facts(earliest=self.earliest)

    def _earliest_basis(self) -> Month:
        """The earliest list whose ratings a game of these months can be rated on."""
        first = self.months.start
        if len(self.months) > 1 and first <= self.state.published.start + 1:
            return 0  # Everything is loaded anyway, so the games need not be searched.
        on_later_lists = games.earliest_start(self.state.connection, self.months[1:])
        starts = np.append(self._first_games["start"], np.int32(on_later_lists))
        return min(first - 1, int(months_of(starts[starts > 0]).min(initial=first)))

    def _games(self, month: Month) -> Games:
        at_hand = self._at_hand.compress(self._at_hand["list"] == month)
        events_at_hand = distinct(at_hand["event"]).tolist()
        others = games.games_on(self.state.connection, month, self._fields, self._speeds, events_at_hand)
        return joined([others, at_hand], GAME) if len(at_hand) else others

    def stored_games(self, month: Month) -> Games:
        return self._first_games if month == self.months.start else self._games(month)

    def advance(self, month: Month, stored_games: Games | None = None) -> Computed:
        """Computes the next list and adds it to the history."""
        state = self.state
        if month == state.opening:
            rules = state.rulebook.on(month)
            entries = opening_entries(state.openings(), self.facts.born, month, rules, self.facts.past_peaks)
            computed = Computed(month, entries, joined([], GROUP), None)
        else:
            if stored_games is None:
                stored_games = self.stored_games(month)
            working = rate_list(month, state.merged(stored_games), self.history, self._groups, self.facts)
            computed = Computed(month, working.entries, working.groups, working)
        self.history.add(computed.entries)
        still_in_time = self._groups.compress(self._groups["list"] > month - self._window)
        self._groups = joined([still_in_time, computed.groups], GROUP)
        return computed


def _pool_window(rulebook: Rulebook) -> int:
    """The most lists for which a game can wait towards a first rating (7.1.4)."""
    return max(rules.first_lists for _, rules in rulebook.rule_sets)


def load_pools(connection: Connection, month: Month, rulebook: Rulebook) -> PoolGroups:
    """What the published lists before this one add towards its first ratings, as far back as these rules look."""
    state = LedgerState(connection)  # With the stored rules, whichever rules the caller is trying out.
    first = max(month - _pool_window(rulebook), state.published.start, state.opening + 1)
    months = range(first, min(month, state.published.stop))
    pools = {}
    for earlier in months:
        groups = packs.read_pack(connection, Pack.POOLS, earlier)
        if groups is not None:
            pools[earlier] = groups
    damaged = [earlier for earlier in months if earlier not in pools]
    if damaged:
        pools |= _rebuilt_pools(state, damaged)
    return joined([pools[earlier] for earlier in months], GROUP)


def _rebuilt_pools(state: LedgerState, damaged: list[Month]) -> dict[Month, PoolGroups]:
    """No table holds the pools, so these lists are rated again."""
    replay = Replay(state, damaged[0], damaged[-1])
    pools = {}
    for month in replay.months:
        computed = replay.advance(month)
        if month in damaged:
            accept_rebuilt(state, Pack.POOLS, month, computed.groups, replay.history)
            pools[month] = computed.groups
    return pools


def store_pools(connection: Connection, computed: Computed) -> None:
    is_opening_list = computed.working is None
    if not is_opening_list and not packs.holds(connection, Pack.POOLS, computed.month, computed.groups):
        packs.write_pack(connection, Pack.POOLS, computed.month, computed.groups)


def store_checkpoint(connection: Connection, month: Month, whole: Entries) -> None:
    """If this list is to have one."""
    if packs.needs_checkpoint(connection, month, len(whole)):
        packs.write_pack(connection, Pack.CHECKPOINT, month, whole)


def store_list(state: LedgerState, computed: Computed, whole: Entries, log_line: int) -> lists.Published:
    """Publishes a list for the first time."""
    connection = state.connection
    month = computed.month
    rules = state.rulebook.on(month)
    its_digest = digest(state, month, whole)
    published = lists.Published(month, log_line, its_digest, its_digest, rules.inactive_lists, rules.provisional_games)
    lists.save_list(connection, published)
    lists.write_entries(connection, month, computed.entries)
    store_pools(connection, computed)
    store_checkpoint(connection, month, whole)
    return published
