"""First ratings: an unrated player's games against rated opponents, gathered until there are enough."""

from typing import NamedTuple

import numpy as np

from ledger.dates import Month
from ledger.records import Array
from ledger.rules.arithmetic import first_performance
from ledger.rules.arrays import is_among, totals
from ledger.rules.settings import Rules

# A card's pool games that share a rating list and a start date, and so stand or fall together.
# Packed copies are stored in this layout: changing it needs a migration.
GROUP = np.dtype([(name, "<i4") for name in ("card", "list", "start", "games", "half_points", "opposition")])


class Pools(NamedTuple):
    """By card, what counts towards a first rating."""

    games: Array
    half_points: Array
    opposition: Array
    kept: Array  # The groups that count.


def group(month: Month, cards: Array, starts: Array, half_points: Array, opponents: Array) -> Array:
    keys, position = np.unique(cards.astype(np.int64) << 32 | starts, return_inverse=True)
    groups = np.zeros(len(keys), GROUP)
    groups["card"], groups["list"], groups["start"] = keys >> 32, month, keys & 0xFFFFFFFF
    groups["games"] = np.bincount(position, minlength=len(keys))
    groups["half_points"] = totals(position, half_points, len(keys))
    groups["opposition"] = totals(position, opponents, len(keys))
    return groups


def gather(groups: Array, cards: Array, last_rated: Array, month: Month, rules: Rules) -> Pools:
    """The pools of these sorted cards on this list. `groups` are in order of list, then start."""
    groups = groups.compress(is_among(groups["card"], cards))
    groups = groups.take(np.argsort(groups["card"], kind="stable"))
    owner = np.searchsorted(cards, groups["card"])
    in_time = groups["list"] > np.maximum(last_rated[owner], month - rules.first_lists)  # 7.1.4
    in_time &= groups["list"] <= month
    points = groups["half_points"] * in_time
    running = points.cumsum()
    has_scored = running > (running - points)[np.searchsorted(owner, owner)]  # 8.2.1
    kept, owner = groups.compress(in_time & has_scored), owner[in_time & has_scored]
    games, half_points, opposition = (totals(owner, kept[key], len(cards)) for key in Pools._fields[:3])
    return Pools(games, half_points, opposition, kept)


def first_ratings(games: Array, half_points: Array, opposition: Array, rules: Rules) -> Array:
    """8.2.2 and 8.2.3, before the floor is applied."""
    ratings: Array = np.minimum(first_performance(games, half_points, opposition, rules)[2], rules.first_ceiling)
    return ratings
