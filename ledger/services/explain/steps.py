"""The steps from a list's games to a rating, read from the engine's working."""

import numpy as np

from ledger.dates import Month
from ledger.messages import Phrase
from ledger.rules.arithmetic import adjustments, rounded
from ledger.rules.engine import RatedList
from ledger.rules.seats import RatingOrigin
from ledger.rules.settings import Rulebook, Rules
from ledger.views.figures import points
from ledger.views.reasons import added, adjusted, at_the_floor, how_expected, k_limited, origin_phrase, summed

# By basis list, each counted game's rating difference as it is and as it counts.
Differences = dict[Month, list[tuple[int, int]]]


def change_steps(rated: RatedList, slot: int, differences: Differences, rulebook: Rulebook) -> tuple[int, list[Phrase]]:
    """A card's rating after its games, before any adjustment and the floor, and the steps to it."""
    seats = rated.seats
    steps: list[Phrase] = []
    for basis, pairs in differences.items():
        steps += [step for step in how_expected(pairs, rulebook.for_games(basis)) if step not in steps]
    limited = np.flatnonzero((seats.slot == slot) & (rated.k < seats.k) & (seats.own > 0))
    if len(limited):
        games = sum(map(len, differences.values()))
        steps.append(
            k_limited(int(seats.k[limited].max()), games, int(rated.k[limited].max()), rulebook.on(rated.month))
        )
    base = int(rated.base[slot])
    change = int(rounded(rated.total[slot : slot + 1])[0])
    steps.append(summed(points(rated.total[slot]), change))
    for seat in rated.starting_seats[seats.slot[rated.starting_seats] == slot]:
        origin = origin_phrase(RatingOrigin(seats.own_origin[seat]), int(seats.basis[seat]), rated.month)
        steps.append(
            Phrase(
                "With no rating on the list before, the player starts from {base} ({source}).", base=base, source=origin
            )
        )
    steps.append(added(base, change))
    return base + change, steps


def listing_steps(rating: int, listed: int | None, month: Month, rules: Rules) -> list[Phrase]:
    """From that rating to the one that the list shows."""
    steps = []
    lift = int(adjustments(np.array([rating]), month, rules)[0])
    if lift:
        steps.append(adjusted(rating, lift, rules))
    if not listed or listed > rating + lift:
        steps.append(at_the_floor(rules))
    return steps
