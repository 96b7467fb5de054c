"""The ratings that best explain a set of results, with no earlier rating to go by."""

from dataclasses import dataclass

import numpy as np

from ledger.analysis import bradley_terry, groups
from ledger.analysis.bradley_terry import Likelihood, design_of
from ledger.array_types import Floats, Mask, Numbers, Positions, Ratings

FEWEST_GAMES = 3
_PRIOR = 500.0  # Wide enough for a club of beginners and masters, yet it keeps a perfect score finite.
_FIXED = 0.001  # An anchor's prior.


@dataclass(frozen=True)
class FittedRatings:
    """By player."""

    rating: Ratings
    deviation: Numbers
    is_rated: Mask
    games: Numbers
    points: Floats
    group: Numbers  # 0 is the largest of the groups that never meet.

    def best_first(self) -> Positions:
        """Those with no rating come last."""
        return np.lexsort((np.where(self.is_rated, -self.rating, 0), ~self.is_rated))


def likelihood_of(slots: Positions, score: Floats, start: Floats, prior: Floats) -> Likelihood:
    white, black = slots
    return Likelihood(design_of([white, black], [1, -1], len(start)), start[white] - start[black], score, prior)


def fit_ratings(slots: Positions, score: Floats, mean: int, anchor: Floats, is_erased: Mask) -> FittedRatings:
    """`slots` is [colour, game]. `anchor` is by player, 0 for none; a group without one averages `mean`."""
    games = np.bincount(slots.ravel())
    is_rated = ((games >= FEWEST_GAMES) | (anchor > 0)) & ~is_erased
    labels = groups.connected(slots, len(anchor))
    largest_first = np.argsort(-np.bincount(labels), kind="stable")
    group = np.argsort(largest_first)[labels]
    rating, information = _ratings(slots, score, group, mean, anchor, is_rated)
    deviation = (np.bincount(slots.ravel(), np.tile(information, 2)) + _PRIOR**-2) ** -0.5
    return FittedRatings(
        rating=np.rint(rating).astype(int),
        deviation=np.rint(deviation).astype(int),
        is_rated=is_rated,
        games=games,
        points=np.bincount(slots.ravel(), np.concatenate([score, 1 - score])).astype(float),
        group=group,
    )


def _ratings(
    slots: Positions, score: Floats, group: Numbers, mean: int, anchor: Floats, is_rated: Mask
) -> tuple[Floats, Floats]:
    """The ratings, and each game's information."""
    prior = np.full(len(group), _PRIOR)
    strength, information = bradley_terry.solve(likelihood_of(slots, score, np.zeros(len(group)), prior))

    # Games fix only differences, so each group is shifted to its anchor, or to the mean.
    is_anchor = anchor > 0
    anchors_in_group = np.bincount(group, is_anchor)
    sets_level = np.where(anchors_in_group[group] > 0, is_anchor, is_rated)
    level = groups.means(group, np.where(is_anchor, anchor, mean) - strength, sets_level)
    if anchors_in_group.max() <= 1:
        return strength + level, information

    # No shift can put two players where they are wanted.
    start = np.where(is_anchor, anchor, level)
    moves, information = bradley_terry.solve(likelihood_of(slots, score, start, np.where(is_anchor, _FIXED, prior)))
    return start + moves, information
