"""Published lists computed again after a correction. What they held before is kept."""

from collections.abc import Iterable

import numpy as np

from ledger.dates import Month, month_name
from ledger.progress import track
from ledger.services.lists.diff import revised_moves
from ledger.services.lists.replay import Replay, digest, store_list
from ledger.services.state import LedgerState
from ledger.store import lists
from ledger.views.records import RevisedList

MOVES_SHOWN = 1000  # For each list.


def rewrite_opening_list(state: LedgerState, line: int) -> None:
    """Until a list is built on it, the opening list is still being put together, and is simply written again."""
    lists.clear_entries(state.connection, state.opening)
    computed = Replay(state, state.opening, state.opening).advance(state.opening)
    store_list(state, computed, computed.entries, line)


def revise_lists(state: LedgerState, first: Month, revision: int) -> list[RevisedList]:
    connection = state.connection
    replay = Replay(state, first, state.last)
    was = lists.load_history(connection, first - 1, first - 1)
    checkpoints = lists.pack_sizes(connection, lists.CHECKPOINT)
    is_affected = np.zeros(was.cards, bool)
    revised, has_moved = [], False
    for month in track(replay.months, "Replaying lists"):
        computed, old = replay.advance(month), lists.read_pack(connection, lists.CHANGES, month)
        was.add(old)
        cards = lists.differing_cards(old, computed.entries)
        is_affected[cards] = True
        whole, published = replay.history.whole(month), lists.published_list(connection, month)
        if published is None:  # The change reaches back before the first list.
            published = store_list(state, computed, whole, revision)
        elif len(cards):
            lists.replace_entries(connection, month, old, computed.entries, cards)
        if lists.read_pack(connection, lists.POOLS, month).tobytes() != computed.groups.tobytes():
            lists.write_pack(connection, lists.POOLS, month, computed.groups)
        mark = digest(state, month, whole)
        affected = np.flatnonzero(is_affected)
        # A list also shows each change since the list before, so it differs if a rating on that one does.
        if len(cards) or mark != published.digest or has_moved:
            lists.save_list(connection, published._replace(digest=mark))
            lists.supersede(connection, revision, month, old, cards)
            if month in checkpoints:
                lists.write_pack(connection, lists.CHECKPOINT, month, whole)
            found = revised_moves(state, month, affected, was, replay.history, MOVES_SHOWN)
            revised.append(RevisedList(month_name(month), found))
        has_moved = bool((was.on(month, affected)["rating"] != replay.history.on(month, affected)["rating"]).any())
    return revised


def first_list_of(state: LedgerState, numbers: Iterable[int]) -> Month:
    """The earliest list on which these players have an entry or a game; 0 if none."""
    numbers = state.with_dropped(state.merges.get(number, number) for number in numbers)
    months = [*lists.read_entries(state.connection, state.published, numbers)["list"][:1].tolist()]
    months += [month for month in state.games_of(numbers)["list"].tolist() if month > state.opening]
    return min(months, default=0)
