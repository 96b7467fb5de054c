"""Ratings from outside the ledger: past lists, the opening list, starting ratings, guests and adjustments."""

import numpy as np

from ledger.array_types import Cards, Entries, GivenRatings, Numbers, Peaks, PlayerNumbers, Ratings
from ledger.dates import FOR_EVER, Month, months_of
from ledger.rules.arithmetic import is_junior, k_factors
from ledger.rules.arrays import joined
from ledger.rules.history import ENTRY, SPEEDS
from ledger.rules.settings import Rules

UNKNOWN = -1

GIVEN = np.dtype(
    [
        ("card", "i4"),
        ("career", "i4"),  # UNKNOWN if not given.
        ("last_played", "i4"),
        ("since", "i2"),  # The first list that a starting rating may affect, or a past rating's list.
        ("rating", "i2"),
        ("k", "i2"),
        ("peak", "i2"),
        ("inactive", "?"),
        ("guest", "?"),
        ("games", "i2"),  # On that list. Only a past list shows them.
        ("age_unknown", "?"),  # The K was given while the player had no birth year.
    ]
)

# The highest rating that a card has on the past lists. It is stored in this layout.
PEAK = np.dtype([("card", "<i4"), ("peak", "<i2")])
NO_PEAKS = np.zeros(0, PEAK)

# A rating that the officer set on one list. `line` is the log's, which has the reason.
ADJUSTMENT = np.dtype([("card", "i4"), ("line", "i4"), ("list", "i2"), ("rating", "i2")])

# A guest's rating for an event's games from `first_game` on, until their next row. Their first row also reaches back.
EVENT_RATING = np.dtype(
    [
        ("event", "i4"),
        ("player", "i4"),
        ("first_game", "i4"),
        ("rating", "i2"),  # 0 if these games have none.
        ("reported", "i2"),  # What the report gave. It differs once the officer has corrected the rating.
    ]
)


def _inferred(given: GivenRatings, born: Numbers, year: Numbers | int, rules: Rules) -> Entries:
    """Entries for these ratings. A given K shows what peak was reached, and whether the player is new."""
    entries = np.zeros(len(given), ENTRY)
    entries["card"] = given["card"]
    entries["rating"] = given["rating"]
    entries["peak"] = np.maximum(given["peak"], given["rating"])
    junior = is_junior(born, year, rules)
    is_top = (given["k"] == rules.k_top) & (rules.k_top != rules.k_other)
    has_adults_k = (given["k"] == rules.k_other) & (rules.k_other != rules.k_junior)
    outgrew_junior_k = junior & has_adults_k & ~given["age_unknown"]
    entries["reached"] = np.select([is_top, outgrew_junior_k], [rules.k_top_peak, rules.k_junior_peak])
    is_new = ~junior & (given["k"] == rules.k_new) & (rules.k_new != rules.k_other)
    assumed = np.where(is_new, rules.assumed_games_new, rules.assumed_games)
    entries["career"] = np.where(given["career"] == UNKNOWN, assumed, given["career"])
    return entries


def highest_by_card(cards: Cards, ratings: Ratings) -> Peaks:
    """By card."""
    highest = np.zeros(cards.max(initial=0) + 1, np.int16)
    np.maximum.at(highest, cards, ratings)
    rated = np.flatnonzero(highest)
    peaks = np.zeros(len(rated), PEAK)
    peaks["card"] = rated
    peaks["peak"] = highest[rated]
    return peaks


def past_peaks_of(cards: Cards, past_peaks: Peaks) -> Ratings:
    """0 for a card that is on no past list."""
    if not len(past_peaks):
        return np.zeros(len(cards), np.int16)
    return look_up(past_peaks, cards)["peak"]


def opening_entries(
    given: GivenRatings, born: Numbers, month: Month, rules: Rules, past_peaks: Peaks = NO_PEAKS
) -> Entries:
    """The opening list, with what its file lacked inferred. `born` is by player."""
    born = born.take(given["card"] // SPEEDS)
    entries = _inferred(given, born, month // 12, rules)
    entries["list"] = month
    entries["peak"] = np.maximum(entries["peak"], past_peaks_of(given["card"], past_peaks))
    entries["k"] = k_factors(entries, born, month // 12, rules)
    entries["last_counted"] = np.where(given["inactive"], 0, month)
    dated = np.flatnonzero(given["last_played"])
    following_list = months_of(given["last_played"][dated]) + 1
    entries["last_counted"][dated] = np.minimum(following_list, month)
    return entries


def in_force(starts: GivenRatings, month: Month = FOR_EVER) -> GivenRatings:
    """Each card's latest starting rating that this list may use, by card."""
    starts = starts[starts["since"] <= month]
    starts = starts[np.lexsort((-starts["since"], starts["card"]))]
    _, latest = np.unique(starts["card"], return_index=True)
    return starts[latest]


def guests_in(starts: GivenRatings) -> PlayerNumbers:
    """The players whom these rows make guests, once for each row."""
    players: PlayerNumbers = starts["card"][starts["guest"]] // SPEEDS
    return players


def look_up(given: GivenRatings, cards: Cards) -> GivenRatings:
    """Each card's row of `given`, which is sorted by card; blank if it has none."""
    with_blank = joined([given, np.zeros(1, given.dtype)], given.dtype)
    positions = np.searchsorted(given["card"], cards)
    has_row = with_blank["card"][positions] == cards
    return with_blank.take(np.where(has_row, positions, len(given)))


def starting_entries(
    given: GivenRatings, past_peak: Ratings, born: Numbers, debut: Numbers, year: Numbers, rules: Rules
) -> Entries:
    """The officer's starting rating or, where everyone has one, the one for the age at the first game."""
    entries = _inferred(given, born, year, rules)
    is_estimate = (given["k"] == 0) & (given["peak"] == 0) & (given["career"] <= 0)
    entries["career"][is_estimate] = 0
    entries["peak"][is_estimate] = 0
    entries["peak"] = np.maximum(entries["peak"], past_peak)
    if rules.start_rating:
        by_age = np.full(len(given), rules.start_rating)
        for age, rating in sorted(rules.start_by_age, reverse=True):
            by_age[(born > 0) & (debut - born <= age)] = rating
        entries["rating"] = np.where(given["rating"] > 0, given["rating"], by_age)
    entries["k"] = k_factors(entries, born, year, rules)
    return entries
