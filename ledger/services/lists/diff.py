"""Differences between two versions of some entries, with names."""

import numpy as np

from ledger.array_types import Cards, Entries, Mask, Numbers, Positions
from ledger.dates import Month
from ledger.records import Speed
from ledger.rules.history import SPEEDS, History
from ledger.services.state import LedgerState
from ledger.views.records import Move, Moves


def games_counted(entries: Entries, month: Month) -> Numbers:
    """On that list. An entry that is still in force from an earlier list has none."""
    return np.where(entries["list"] == month, entries["games"], 0)


def _largest_first(old: Entries, new: Entries, which: Mask, carried: Mask, limit: int | None) -> Positions:
    """By the size of the change, then by the new rating. Differences that are only carried over come last."""
    chosen = np.flatnonzero(which)
    rating = new["rating"][chosen].astype(np.int32)
    size = np.abs(rating - old["rating"][chosen])
    weight = (size << 14) + rating - (carried[chosen].astype(np.int32) << 30)  # The three keys in one number.
    if limit is not None and len(chosen) > limit:  # Only the largest need sorting.
        is_large = weight >= np.partition(weight, -limit)[-limit]
        chosen = chosen[is_large]
        weight = weight[is_large]
    return chosen[np.argsort(-weight, kind="stable")[:limit]]


def moves(
    state: LedgerState,
    month: Month,
    old: Entries,
    new: Entries,
    which: Mask,
    limit: int | None,
    carried: Mask | None = None,
) -> Moves:
    """`old` and `new` are the same cards' entries; `which` picks those to report."""
    if carried is None:
        carried = np.zeros(len(old), bool)
    chosen = _largest_first(old, new, which, carried, limit)
    old = old.take(chosen)
    new = new.take(chosen)
    cards = np.maximum(old["card"], new["card"])  # A blank entry's is 0.
    names = state.named(cards // SPEEDS)
    speeds = [speed.text for speed in Speed]

    shown = []
    rows = zip(cards.tolist(), _figures(old, month), _figures(new, month), carried[chosen].tolist(), strict=True)
    for card, (before, k_before, games_before), (after, k_after, games_after), is_carried in rows:
        player = names[card // SPEEDS]
        move = Move(
            id=player.id,
            name=player.name,
            speed=speeds[card % SPEEDS],
            before=before or None,
            after=after or None,
            k_before=k_before if before else None,
            k_after=k_after if after else None,
            games_before=games_before,
            games_after=games_after,
            is_public=player.is_public,
            is_carried=is_carried,
            native_name=player.native_name,
        )
        shown.append(move)
    for row in np.flatnonzero(_has_other_peak(old, new)).tolist():
        shown[row].peak_before = int(old["peak"][row])
        shown[row].peak_after = int(new["peak"][row])
    return Moves(int(which.sum()), shown)


def _has_other_peak(old: Entries, new: Entries) -> Mask:
    """With the same rating, so that nothing else would show it."""
    is_so: Mask = (old["peak"] != new["peak"]) & (old["rating"] == new["rating"])
    return is_so


def _figures(entries: Entries, month: Month) -> list[list[int]]:
    """Each entry's rating, K and games."""
    rows: list[list[int]] = np.stack([entries["rating"], entries["k"], games_counted(entries, month)], axis=1).tolist()
    return rows


def revised_moves(
    state: LedgerState, month: Month, cards: Cards, was: History, now: History, limit: int | None
) -> Moves:
    """Who among these cards stands differently on a list in two versions of history."""
    old = was.on(month, cards)
    new = now.on(month, cards)
    is_rated = (old["rating"] > 0) | (new["rating"] > 0)
    same_games = games_counted(old, month) == games_counted(new, month)
    differs = (old["rating"] != new["rating"]) | (old["k"] != new["k"]) | (old["peak"] != new["peak"]) | ~same_games

    old_before = was.on(month - 1, cards)
    new_before = now.on(month - 1, cards)
    carried = same_games
    for field in ("rating", "k"):
        carried = carried & (new[field] - old[field] == new_before[field] - old_before[field])
    carried &= ~_has_other_peak(old, new) | (old_before["peak"] != new_before["peak"])
    return moves(state, month, old, new, is_rated & differs, limit, carried)
