"""One list from its games and the lists before it.

Publishing, previewing, explaining, verifying and the calculator all call `rate_list`.
"""

from dataclasses import dataclass

import numpy as np

from ledger.array_types import Adjustments, Entries, Games, PoolGroups, Positions, Ratings
from ledger.dates import Month
from ledger.results import HALF_POINTS
from ledger.rules import pools
from ledger.rules.arrays import joined
from ledger.rules.history import History
from ledger.rules.ladder import rate_day_by_day
from ledger.rules.new_entries import entries_of_those_who_played, with_the_adjusted, with_the_idle
from ledger.rules.rated_games import RatedGames, rate_games
from ledger.rules.seats import Facts, RatingOrigin
from ledger.rules.settings import Rules


@dataclass(frozen=True)
class RatedList(RatedGames):
    entries: Entries  # By card: those whose standing changed.
    groups: PoolGroups  # What this list adds to the pools.
    days: list[RatedGames]  # On a ladder, each day's step.
    adjustments: Adjustments  # The ratings that the officer set on this list.


def rate_list(month: Month, games: Games, history: History, earlier_groups: PoolGroups, facts: Facts) -> RatedList:
    rules = facts.rulebook.on(month)
    days: list[RatedGames] = []
    if rules.daily and len(games):
        rated, entries, ratings, days = rate_day_by_day(month, games, history, facts)
    else:
        rated, entries, ratings = rate_games(month, games, history, facts)

    # First ratings, for the unrated.
    groups, pooling_slots = _pool_games(rated)
    examined = pooling_slots[entries["games"][pooling_slots] == 0]
    _give_first_ratings(entries, ratings, examined, joined([earlier_groups, groups], pools.GROUP), month, rules)  # 8.2

    entries = entries_of_those_who_played(entries, ratings, rated.seats.previous, month, facts)
    entries = with_the_adjusted(entries, history, month, facts)
    entries = with_the_idle(entries, history, month, facts)
    return RatedList(**vars(rated), entries=entries, groups=groups, days=days, adjustments=facts.adjustments_on(month))


def _pool_games(rated: RatedGames) -> tuple[PoolGroups, Positions]:
    """What the unrated add to their pools, and the slots of those who add something."""
    seats = rated.seats
    is_unrated = seats.own_origin == int(RatingOrigin.NONE)
    sides = np.flatnonzero(rated.counts & is_unrated.take(seats.of_side))
    colour, position = np.divmod(sides, max(len(rated.games), 1))
    slots = seats.slot.take(seats.of_side.take(sides))
    half_points = HALF_POINTS[colour, rated.games["result"][position]]
    opponents = seats.seen.take(seats.of_side[1 - colour, position])
    starts = rated.games["start"][position]
    groups = pools.group(rated.month, seats.cards.take(slots), starts, half_points, opponents)
    adds_a_game = np.bincount(slots, minlength=len(seats.cards)) > 0
    return groups, np.flatnonzero(adds_a_game)


def _give_first_ratings(
    entries: Entries, ratings: Ratings, slots: Positions, groups: PoolGroups, month: Month, rules: Rules
) -> None:
    """Examines these slots' pools, and fills in the rating and the games of those who have earned one."""
    scores = pools.gather(groups, entries["card"][slots], entries["last_rated"][slots], month, rules).scores
    first = pools.first_ratings(scores, rules)
    earners = slots[first.is_earned]
    ratings[earners] = first.ratings[first.is_earned]
    entries["games"][earners] = scores.games[first.is_earned]
    entries["career"][earners] = scores.games[first.is_earned]
