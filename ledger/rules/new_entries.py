"""From new ratings to a list's entries: the adjustments, the floor, the peak, and K last."""

import numpy as np

from ledger.array_types import Entries, Mask, Ratings
from ledger.dates import Month
from ledger.rules.arithmetic import adjustments, floored, is_adjusted, k_factors
from ledger.rules.arrays import is_among, joined
from ledger.rules.given import past_peaks_of
from ledger.rules.history import ENTRY, SPEEDS, History
from ledger.rules.seats import Facts
from ledger.rules.settings import Rulebook


def entries_of_those_who_played(
    entries: Entries, ratings: Ratings, previous: Entries, month: Month, facts: Facts
) -> Entries:
    """Keeps the entries that have a counted game, and gives them their new ratings."""
    has_games = entries["games"] > 0
    entries = entries.compress(has_games)
    entries["last_counted"] = month
    was_rated = previous["rating"][has_games] > 0
    _settle(entries, ratings[has_games], was_rated, month, facts, meets_floor=True)
    return entries


def with_the_adjusted(entries: Entries, history: History, month: Month, facts: Facts) -> Entries:
    """Adds those who had no game, but whose rating the officer set."""
    cards = facts.adjustments_on(month)["card"]
    cards = cards[~is_among(cards, entries["card"])]
    if not len(cards):
        return entries
    adjusted = history.on(month - 1, cards)
    adjusted["card"] = cards
    adjusted["games"] = 0
    old_ratings = adjusted["rating"].copy()
    _settle(adjusted, old_ratings, old_ratings > 0, month, facts, meets_floor=True)
    return _together(entries, adjusted)


def _together(entries: Entries, others: Entries) -> Entries:
    entries = joined([entries, others], ENTRY)
    return entries.take(np.argsort(entries["card"], kind="stable"))


def can_change_the_idle(month: Month, rulebook: Rulebook) -> bool:
    """Only a new year, new settings or an adjustment can change a player who had no game."""
    rules = rulebook.on(month)
    is_january = month % 12 == 0
    return is_january or rules != rulebook.on(month - 1) or is_adjusted(month, rules)


def with_the_idle(entries: Entries, history: History, month: Month, facts: Facts) -> Entries:
    """Adds those who had no game, but whose rating or K changes all the same."""
    if not can_change_the_idle(month, facts.rulebook):
        return entries
    idle = history.whole(month - 1)
    idle = idle.compress((idle["rating"] > 0) & ~is_among(idle["card"], entries["card"]))
    old_ratings = idle["rating"].copy()
    old_k = idle["k"].copy()
    idle["games"] = 0
    _settle(idle, old_ratings, old_ratings > 0, month, facts, meets_floor=_floor_reaches_the_idle(month, facts))
    has_changed = (idle["rating"] != old_ratings) | (idle["k"] != old_k)
    return _together(entries, idle.compress(has_changed))


def _floor_reaches_the_idle(month: Month, facts: Facts) -> bool:
    """An opening rating below the floor otherwise stays until a game counts."""
    rules = facts.rulebook.on(month)
    earlier = facts.rulebook.on(month - 1)
    return is_adjusted(month, rules) or rules.floor != earlier.floor or rules.floor_holds != earlier.floor_holds


def _settle(
    entries: Entries, ratings: Ratings, was_rated: Mask, month: Month, facts: Facts, *, meets_floor: bool
) -> None:
    rules = facts.rulebook.on(month)
    ratings = ratings + adjustments(ratings, month, rules)
    by_officer = facts.adjustments_on(month)
    by_officer = by_officer[is_among(by_officer["card"], entries["card"])]
    ratings[np.searchsorted(entries["card"], by_officer["card"])] = by_officer["rating"]
    entries["list"] = month
    entries["rating"] = floored(ratings, rules) if meets_floor else ratings  # 7.2.1
    entries["last_rated"][was_rated & (entries["rating"] == 0)] = month - 1
    entries["peak"] = np.maximum(entries["peak"], entries["rating"])
    entries["peak"] = np.maximum(entries["peak"], past_peaks_of(entries["card"], facts.past_peaks))
    born = facts.born.take(entries["card"] // SPEEDS)
    entries["k"] = k_factors(entries, born, month // 12, rules)  # 8.3.3
