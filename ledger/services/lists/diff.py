"""Differences between two versions of some entries, with names."""

import numpy as np

from ledger.dates import Month
from ledger.records import Array, Speed
from ledger.rules.history import SPEEDS, History
from ledger.services.state import LedgerState
from ledger.views.records import Move, Moves


def _games(entries: Array, month: Month) -> Array:
    return np.where(entries["list"] == month, entries["games"], 0)


def moves(
    state: LedgerState,
    month: Month,
    old: Array,
    new: Array,
    which: Array,
    limit: int | None,
    carried: Array | None = None,
) -> Moves:
    """`old` and `new` are the same cards' entries; `which` picks those to report."""
    chosen = np.flatnonzero(which)
    carried = np.zeros(len(old), bool) if carried is None else carried
    size = np.abs(new["rating"][chosen].astype(np.int32) - old["rating"][chosen])
    weight = (size << 14) + new["rating"][chosen] - (carried[chosen].astype(np.int32) << 30)
    if limit is not None and len(chosen) > limit:  # Only the largest need sorting.
        large = weight >= np.partition(weight, -limit)[-limit]
        chosen, weight = chosen[large], weight[large]
    chosen = chosen[np.argsort(-weight, kind="stable")[:limit]]
    old, new = old.take(chosen), new.take(chosen)
    players, speeds = np.divmod(np.maximum(old["card"], new["card"]), SPEEDS)
    names = state.named(players)
    columns = players, speeds, old["rating"], new["rating"], old["k"], new["k"], _games(old, month), _games(new, month)
    found = []
    for row, is_carried in zip(np.stack(columns, axis=1).tolist(), carried[chosen].tolist(), strict=True):
        player, speed, before, after, k_before, k_after, *games = row
        ratings = before or None, after or None, k_before if before else None, k_after if after else None
        who = names[player]
        found.append(Move(who.id, who.name, Speed(speed).text, *ratings, games[0], games[1], who.is_public, is_carried))
    return Moves(int(which.sum()), found)


def revised_moves(
    state: LedgerState, month: Month, cards: Array, was: History, now: History, limit: int | None
) -> Moves:
    """Who among these cards stands differently on a list in two versions of history."""
    old, new = was.on(month, cards), now.on(month, cards)
    rated = (old["rating"] > 0) | (new["rating"] > 0)
    differs = (old["rating"] != new["rating"]) | (old["k"] != new["k"]) | (_games(old, month) != _games(new, month))
    old_before, new_before = was.on(month - 1, cards), now.on(month - 1, cards)
    carried = _games(old, month) == _games(new, month)
    for key in ("rating", "k"):
        carried &= new[key] - old[key] == new_before[key] - old_before[key]
    return moves(state, month, old, new, rated & differs, limit, carried)
