"""Ratings list by list, for one player or for all at once."""

from collections.abc import Collection

import numpy as np

from ledger.array_types import Records
from ledger.dates import FOR_EVER
from ledger.records import Speed
from ledger.rules.arrays import joined
from ledger.rules.history import SPEEDS
from ledger.services.state import LedgerState
from ledger.store.ratings.lists import read_entries

HISTORY_ROW = np.dtype(
    [
        ("card", "i4"),
        ("games", "i4"),
        ("list", "i2"),
        ("rating", "i2"),  # 0 if unrated.
        ("k", "i2"),
        ("before", "i2"),  # The rating on the list before.
    ]
)


def history_rows(state: LedgerState, numbers: Collection[int] | None = None) -> Records:
    """By card, then list: every list that rated the card, and any that counted its games without."""
    rows = _published_rows(state, numbers)
    if not state.past_lists:
        return rows
    rows = joined([_past_rows(state, numbers), rows], HISTORY_ROW)
    return rows.take(np.argsort(rows["card"], kind="stable"))


def _published_rows(state: LedgerState, numbers: Collection[int] | None) -> Records:
    entries = read_entries(state.connection, state.published, numbers)
    entries = entries.take(np.argsort(entries["card"], kind="stable"))

    # An entry stays in force until the card's next one.
    is_followed = entries["card"][1:] == entries["card"][:-1]
    ends = np.full(len(entries), state.last + 1)
    ends[:-1][is_followed] = entries["list"][1:][is_followed]
    lengths = np.where(entries["rating"] > 0, ends - entries["list"], 1)
    first_rows = np.cumsum(lengths) - lengths

    rows = np.zeros(lengths.sum(), HISTORY_ROW)
    rows["card"] = entries["card"].repeat(lengths)
    rows["list"] = (entries["list"] - first_rows).repeat(lengths) + np.arange(len(rows))
    rows["rating"] = entries["rating"].repeat(lengths)
    rows["k"] = (entries["k"] * (entries["rating"] > 0)).repeat(lengths)
    rows["games"][first_rows] = entries["games"]
    rows["before"][1:] = rows["rating"][:-1] * (rows["card"][1:] == rows["card"][:-1])
    return rows


def _past_rows(state: LedgerState, numbers: Collection[int] | None) -> Records:
    """A K or a number of games that the list did not give is 0."""
    ratings = state.past_ratings(state.past_lists, numbers)
    ratings = ratings.take(np.argsort(ratings["card"], kind="stable"))
    rows = np.zeros(len(ratings), HISTORY_ROW)
    for field in ("card", "games", "rating", "k"):
        rows[field] = ratings[field]
    rows["list"] = ratings["since"]

    # Each list's place among those that have its speed.
    places = np.zeros((SPEEDS, FOR_EVER), np.int16)
    for speed in Speed:
        months = [month for month, speeds in state.past_lists.items() if speed in speeds]
        places[speed, months] = range(len(months))
    follows_on = (np.diff(rows["card"]) == 0) & (np.diff(places[rows["card"] % SPEEDS, rows["list"]]) == 1)
    rows["before"][1:] = np.where(follows_on, rows["rating"][:-1], 0)
    return rows
