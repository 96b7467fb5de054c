"""The figures that a list shows for each player."""

import numpy as np

from ledger.array_types import Cards, Entries, Records
from ledger.dates import Month
from ledger.records import Speed
from ledger.rules.arithmetic import is_inactive
from ledger.rules.given import look_up
from ledger.rules.history import SPEEDS, History
from ledger.rules.settings import Rules
from ledger.services.lists.diff import games_counted
from ledger.services.state import LedgerState

ROW = np.dtype(
    [
        ("player", "i4"),
        ("games", "i4"),
        ("career_games", "i4"),
        ("rating", "i2"),
        ("before", "i2"),  # The rating on the list before.
        ("k", "i2"),
        ("peak", "i2"),
        ("inactive", "?"),
        ("provisional", "?"),
    ]
)
Rows = Records


def list_rows(history: History, month: Month, speed: Speed, inactive_lists: int, provisional_games: int) -> Rows:
    """One for each rated player."""
    return _rows_of(history.whole(month, speed), history, month, inactive_lists, provisional_games)


def _rows_of(entries: Entries, history: History, month: Month, inactive_lists: int, provisional_games: int) -> Rows:
    entries = entries.compress(entries["rating"] > 0)
    rows = np.zeros(len(entries), ROW)
    for field in ("rating", "k", "peak"):
        rows[field] = entries[field]
    rows["player"] = entries["card"] // SPEEDS
    rows["career_games"] = entries["career"]
    rows["games"] = games_counted(entries, month)
    rows["before"] = history.on(month - 1, entries["card"])["rating"]
    rows["inactive"] = is_inactive(entries["last_counted"], month, inactive_lists)
    rows["provisional"] = entries["career"] < provisional_games
    return rows


def shows_otherwise(month: Month, cards: Cards, was: History, now: History, rules: Rules) -> bool:
    """Whether a list reads differently for any of these cards in two versions of history."""
    old = was.on(month, cards)
    new = now.on(month, cards)
    if not np.array_equal(old["rating"], new["rating"]):
        return True
    old_rows = _rows_of(old, was, month, rules.inactive_lists, rules.provisional_games)
    new_rows = _rows_of(new, now, month, rules.inactive_lists, rules.provisional_games)
    return not np.array_equal(old_rows, new_rows)


def past_rows(state: LedgerState, month: Month, speed: Speed) -> Rows:
    """A past list, as its file gave it. A figure that the file lacked is 0."""
    before = list_before(state, month, speed)
    ratings = state.past_ratings([before, month])
    ratings = ratings.compress(ratings["card"] % SPEEDS == speed)
    earlier = ratings.compress(ratings["since"] == before)
    ratings = ratings.compress(ratings["since"] == month)
    rows = np.zeros(len(ratings), ROW)
    for field in ("rating", "k", "peak", "games", "inactive"):
        rows[field] = ratings[field]
    rows["player"] = ratings["card"] // SPEEDS
    rows["career_games"] = np.maximum(ratings["career"], 0)
    rows["before"] = look_up(earlier, ratings["card"])["rating"]
    return rows


def list_before(state: LedgerState, month: Month, speed: Speed) -> Month:
    """The latest earlier past list that has this speed, or 0. A change is counted from it, however long ago it was."""
    earlier = [past for past, speeds in state.past_lists.items() if past < month and speed in speeds]
    return max(earlier, default=0)
