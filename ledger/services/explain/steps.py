"""The steps from a list's games to a rating, read from the engine's working."""

import numpy as np

from ledger.dates import FOR_EVER, Month, day_name
from ledger.messages import Phrase
from ledger.rules.arithmetic import adjustments, floored
from ledger.rules.engine import RatedList
from ledger.rules.rated_games import RatedGames
from ledger.rules.seats import RatingOrigin
from ledger.rules.settings import Rulebook, Rules
from ledger.views.figures import points
from ledger.views.reasons import (
    added,
    adjusted,
    at_the_floor,
    day_step,
    how_expected,
    k_limited,
    origin_phrase,
    set_by_officer,
    summed,
)

# By basis list, each counted game's rating difference as it is and as it counts.
Differences = dict[Month, list[tuple[int, int]]]


def change_steps(
    rated: RatedList, slot: int, differences: Differences, rulebook: Rulebook, latest_list: Month = FOR_EVER
) -> tuple[int, list[Phrase]]:
    """A card's rating after its games, before any adjustment, and the steps to it.

    `latest_list` is for the calculator, whose ratings are of the last published list even if a later one is due.
    """
    rules = rulebook.on(rated.month)
    steps: list[Phrase] = []
    for basis, pairs in differences.items():
        steps += [step for step in how_expected(pairs, rulebook.for_games(basis)) if step not in steps]
    if rated.days:
        rating, of_the_days = _daily_steps(rated.days, int(rated.seats.cards[slot]), rules)
        return rating, steps + of_the_days

    base = int(rated.base[slot])
    change = int(rated.gain[slot])
    steps += _k_steps(rated, slot, rules)
    steps.append(summed(points(rated.total[slot]), change))
    steps += _start_steps(rated, slot, latest_list)
    steps.append(added(base, change))
    return base + change, steps


def _daily_steps(days: list[RatedGames], card: int, rules: Rules) -> tuple[int, list[Phrase]]:
    """On a ladder. The rating is 0 if it fell below the floor."""
    steps = [Phrase("Each day's games use the ratings that the day before left, and their changes are rounded once.")]
    rating = 0
    for day in days:
        slot = int(np.searchsorted(day.seats.cards, card))
        if card not in day.seats.cards[slot : slot + 1] or not _games_counted(day, slot):
            continue
        base = int(day.base[slot])
        change = int(day.gain[slot])
        steps += _start_steps(day, slot)
        steps += _k_steps(day, slot, rules)
        steps.append(day_step(day_name(int(day.games["start"][0])), points(day.total[slot]), base, change))
        rating = int(floored(np.array(base + change), rules))
        if base + change < rules.floor:
            steps.append(at_the_floor(rules))
    return rating, steps


def _games_counted(rated: RatedGames, slot: int) -> int:
    seats = rated.seats
    is_theirs = (seats.slot == slot) & (seats.own > 0)
    return int(np.count_nonzero(rated.counts & is_theirs.take(seats.of_side)))


def _k_steps(rated: RatedGames, slot: int, rules: Rules) -> list[Phrase]:
    """The 700 rule, if it lowered K."""
    seats = rated.seats
    limited = np.flatnonzero((seats.slot == slot) & (rated.k < seats.k) & (seats.own > 0))
    if not len(limited):
        return []
    return [k_limited(int(seats.k[limited].max()), _games_counted(rated, slot), int(rated.k[limited].max()), rules)]


def _start_steps(rated: RatedGames, slot: int, latest_list: Month = FOR_EVER) -> list[Phrase]:
    """What a player who had no rating starts from."""
    seats = rated.seats
    steps = []
    for seat in rated.starting_seats[seats.slot[rated.starting_seats] == slot]:
        basis = min(int(seats.basis[seat]), latest_list)
        origin = origin_phrase(RatingOrigin(seats.own_origin[seat]), basis, rated.month)
        phrase = Phrase("With no rating on the list before, the player starts from {base} ({source}).")
        steps.append(phrase.filled(base=int(rated.base[slot]), source=origin))
    return steps


def listing_steps(rating: int, listed: int | None, month: Month, rules: Rules) -> list[Phrase]:
    """From that rating to the one that the list shows."""
    steps = []
    lift = int(adjustments(np.array([rating]), month, rules)[0])
    if lift:
        steps.append(adjusted(rating, lift, rules))
    if not listed or listed > rating + lift:
        steps.append(at_the_floor(rules))
    return steps


def officers_steps(rating: int, reason: str, rules: Rules) -> list[Phrase]:
    """From a rating that the officer set to the one that the list shows."""
    steps = [set_by_officer(rating, reason)]
    if rating < rules.floor:
        steps.append(at_the_floor(rules))
    return steps
