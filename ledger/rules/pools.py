"""First ratings: an unrated player's games against rated opponents, gathered until there are enough."""

from typing import NamedTuple

import numpy as np

from ledger.array_types import Cards, Days, Mask, Months, Numbers, PoolGroups, Positions, Ratings
from ledger.dates import Month
from ledger.rules.arithmetic import Performance, floored, performance
from ledger.rules.arrays import is_among, pair_keys, totals, unpaired
from ledger.rules.settings import Rules

# A card's pool games that share a rating list and a start date, and so stand or fall together.
# Packed copies are stored in this layout: changing it needs a migration.
GROUP = np.dtype([(name, "<i4") for name in ("card", "list", "start", "games", "half_points", "opposition")])


class Scores(NamedTuple):
    """By card, some games added up."""

    games: Numbers
    half_points: Numbers
    opposition: Numbers  # The sum of the opponents' ratings.


class Pools(NamedTuple):
    """What counts towards some cards' first ratings."""

    scores: Scores
    kept: PoolGroups


class FirstRatings(NamedTuple):
    """By card, each step from a pool to a rating."""

    has_enough_games: Mask
    with_draws: Scores
    performance: Performance
    ratings: Ratings  # Held to the ceiling, but not yet to the floor.
    is_earned: Mask


def group(month: Month, cards: Cards, starts: Days, half_points: Numbers, opponents: Ratings) -> PoolGroups:
    """One list's pool games, added up by card and start date."""
    keys, position = np.unique(pair_keys(cards, starts), return_inverse=True)
    groups = np.zeros(len(keys), GROUP)
    groups["card"], groups["start"] = unpaired(keys)
    groups["list"] = month
    groups["games"] = np.bincount(position, minlength=len(keys))
    groups["half_points"] = totals(position, half_points, len(keys))
    groups["opposition"] = totals(position, opponents, len(keys))
    return groups


def oldest_list(month: Month, rules: Rules) -> Month:
    """The first list whose games are still in a pool on this one (7.1.4)."""
    return month - rules.first_lists + 1


def gather(groups: PoolGroups, cards: Cards, last_rated: Months, month: Month, rules: Rules) -> Pools:
    """The pools of these sorted cards on this list. `groups` are in order of list, then start."""
    groups = groups.compress(is_among(groups["card"], cards))
    groups = groups.take(np.argsort(groups["card"], kind="stable"))
    owner = np.searchsorted(cards, groups["card"])
    is_recent = (groups["list"] >= oldest_list(month, rules)) & (groups["list"] <= month)
    in_time = is_recent & (groups["list"] > last_rated[owner])
    counts = in_time & _has_scored_yet(owner, groups["half_points"] * in_time)  # 8.2.1
    kept = groups.compress(counts)
    owner = owner[counts]
    scores = Scores(
        games=totals(owner, kept["games"], len(cards)),
        half_points=totals(owner, kept["half_points"], len(cards)),
        opposition=totals(owner, kept["opposition"], len(cards)),
    )
    return Pools(scores, kept)


def _has_scored_yet(owner: Positions, half_points: Numbers) -> Mask:
    """Whether each group's owner scored in it or in an earlier one. `owner` is sorted."""
    running = half_points.cumsum()
    first_of_owner = np.searchsorted(owner, owner)
    before_owner = (running - half_points)[first_of_owner]
    has_scored: Mask = running > before_owner
    return has_scored


def first_ratings(scores: Scores, rules: Rules) -> FirstRatings:
    """What each pool gives its player."""
    has_enough_games = scores.games >= rules.first_games  # 7.1.4
    with_draws = Scores(  # 8.2.2
        games=np.maximum(scores.games + rules.first_draws, 1),  # An empty pool must not divide by zero.
        half_points=scores.half_points + rules.first_draws,
        opposition=scores.opposition + rules.first_draws * rules.first_draw_rating,
    )
    achieved = performance(*with_draws, rules)
    ratings = np.minimum(achieved.rating, rules.first_ceiling)  # 8.2.3
    is_earned = has_enough_games & (floored(ratings, rules) > 0)
    return FirstRatings(has_enough_games, with_draws, achieved, ratings, is_earned)
