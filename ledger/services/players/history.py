"""Ratings list by list, for one player or for all at once."""

from collections.abc import Iterable

import numpy as np

from ledger.array_types import Records
from ledger.services.state import LedgerState
from ledger.store.lists import read_entries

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


def history_rows(state: LedgerState, numbers: Iterable[int] | None = None) -> Records:
    """By card, then list: every list that rated the card, and any that counted its games without."""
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
