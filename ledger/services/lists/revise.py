"""Published lists computed again after a correction. What they held before is kept."""

from collections.abc import Iterable

import numpy as np

from ledger.dates import Month, month_name
from ledger.messages import Phrase
from ledger.progress import track
from ledger.rules.arrays import joined
from ledger.rules.history import ENTRY
from ledger.services.lists.diff import revised_moves
from ledger.services.lists.load import add_published_list, digest, load_history
from ledger.services.lists.replay import Replay, store_checkpoint, store_list, store_pools
from ledger.services.lists.rows import shows_otherwise
from ledger.services.state import LedgerState
from ledger.store.ratings import lists
from ledger.views.records import RevisedList

MOVES_SHOWN = 1000  # For each list.


def rewrite_opening_list(state: LedgerState, line: int) -> None:
    """Until a list is built on it, the opening list is still being put together, and is simply written again."""
    lists.clear_entries(state.connection, state.opening)
    computed = Replay(state, state.opening, state.opening).advance(state.opening)
    store_list(state, computed, computed.entries, line)


def revise_lists(state: LedgerState, first: Month, revision: int) -> list[RevisedList]:
    """Rates the lists from `first` on again, under this line of the log. Returns those that now read differently."""
    connection = state.connection
    replay = Replay(state, first, state.last)
    now = replay.history
    was = load_history(connection, first - 1, first - 1)
    is_affected = np.zeros(was.cards, bool)
    revised = []
    for month in track(replay.months, Phrase("Replaying lists")):
        published = lists.published_list(connection, month)
        old = add_published_list(state, was, month) if published else joined([], ENTRY)
        computed = replay.advance(month)
        whole = now.whole(month)
        cards = lists.differing_cards(old, computed.entries)
        is_affected[cards] = True
        affected = np.flatnonzero(is_affected)

        if published is None:  # The change reaches back before the first list.
            published = store_list(state, computed, whole, revision)
        elif len(cards):
            lists.replace_entries(connection, month, old, computed.entries, cards)
        store_pools(connection, computed)

        new_digest = digest(state, month, whole)
        is_seen = shows_otherwise(month, affected, was, now, state.rulebook.on(month))
        if not is_seen and new_digest != published.digest:
            # If the old entries no longer give the old digest, the rules for the list's flags have changed.
            is_seen = digest(state, month, was.whole(month)) != published.digest
        if is_seen or len(cards) or new_digest != published.digest:
            lists.save_list(connection, published._replace(digest=new_digest))
            lists.supersede(connection, revision, month, old, cards, unseen=not is_seen)
            store_checkpoint(connection, month, whole)
        if is_seen:
            moves = revised_moves(state, month, affected, was, now, MOVES_SHOWN)
            revised.append(RevisedList(month_name(month), moves))
    return revised


def first_list_of(state: LedgerState, numbers: Iterable[int]) -> Month:
    """The earliest list on which these players have an entry or a game; 0 if none."""
    numbers = state.with_dropped(map(state.holder, numbers))
    entries = lists.read_entries(state.connection, state.published, numbers)
    months: list[Month] = entries["list"][:1].tolist()
    months += [month for month in state.games_of(numbers)["list"].tolist() if month > state.opening]
    return min(months, default=0)
