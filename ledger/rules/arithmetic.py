"""The formulas, in whole numbers: floats and Python's `round` get the halves wrong."""

from functools import lru_cache

import numpy as np

from ledger.dates import Month, parse_month
from ledger.records import Array
from ledger.rules.settings import Rules

POINT = 1_000_000  # Scores and unrounded changes are in millionths.
HIGHEST = 9999  # No rating or difference goes beyond this, so a table can hold them all.


@lru_cache(maxsize=64)
def expected_scores(rules: Rules, cap: int) -> Array:
    """The expected score for each rating difference, at index difference + HIGHEST (8.1.2, 8.3.1)."""
    lead = np.arange(HIGHEST + 1).clip(0, cap or HIGHEST)
    if rules.expectation == "table":
        higher = (50 + np.searchsorted(rules.table_a, lead)) * (POINT // 100)
    else:
        higher = np.floor(POINT / (1 + 10 ** (-lead / rules.logistic_scale)) + 0.5)
    return np.concatenate([POINT - higher[:0:-1], higher]).astype(np.int32)


def caps(own: Array, is_standard: Array, rules: Rules) -> Array:
    """8.3.1: the cap on each player's rating differences, or 0."""
    exempt = is_standard & (own >= (rules.cap_exempt_rating or HIGHEST + 1))
    return np.where(exempt, 0, rules.cap)


def limited_k(k: Array, games: Array, rules: Rules) -> Array:
    """8.3.3: the 700 rule."""
    limited: Array = np.minimum(k, rules.k_games_limit // np.maximum(games, 1)) if rules.k_games_limit else k
    return limited


def rounded(millionths: Array) -> Array:
    """8.3.4: halves go away from zero."""
    points: Array = np.sign(millionths) * ((np.abs(millionths) + POINT // 2) // POINT)
    return points


def is_junior(born: Array, year: Array | int, rules: Rules) -> Array:
    junior: Array = (born > 0) & (year - born <= rules.k_junior_age)
    return junior


def k_lines(entries: Array, born: Array, year: Array | int, rules: Rules) -> Array:
    """8.3.3: which line of the K table holds: 0 top, 1 junior, 2 new, 3 other."""
    peak = np.maximum(entries["peak"], entries["reached"])
    junior = is_junior(born, year, rules) & (peak < rules.k_junior_peak)
    return np.select([peak >= rules.k_top_peak, junior, entries["career"] < rules.k_new_games], [0, 1, 2], 3)


def k_factors(entries: Array, born: Array, year: Array | int, rules: Rules) -> Array:
    factors = np.array([rules.k_top, rules.k_junior, rules.k_new, rules.k_other], np.int16)
    return factors.take(k_lines(entries, born, year, rules))


def performance(games: Array, half_points: Array, opposition: Array, rules: Rules) -> tuple[Array, Array, Array]:
    """8.1.1: the score in percent, its dp, and the opponents' average plus dp. Halves go up."""
    percent = (100 * half_points + games) // (2 * games)
    dp = np.sign(percent - 50) * np.array(rules.table_b).take(np.abs(percent - 50))
    return percent, dp, (2 * opposition + games) // (2 * games) + dp


def first_performance(games: Array, half_points: Array, opposition: Array, rules: Rules) -> tuple[Array, Array, Array]:
    """8.2.2: the performance with the imaginary draws added."""
    draws = rules.first_draws
    return performance(games + draws, half_points + draws, opposition + draws * rules.first_draw_rating, rules)


def adjustments(ratings: Array, month: Month, rules: Rules) -> Array:
    """What the one-off adjustment adds to each rating on this list."""
    if not is_adjusted(month, rules):
        return np.zeros(len(ratings), np.int64)
    short = rules.adjust_below - ratings.astype(np.int64)
    return np.where(short > 0, rounded(short * rules.adjust_percent * (POINT // 100)) + rules.adjust_points, 0)


def is_adjusted(month: Month, rules: Rules) -> bool:
    return bool(rules.adjust_list) and parse_month(rules.adjust_list) == month


def floored(ratings: Array, rules: Rules) -> Array:
    """7.2.1: what is published; 0 is unrated."""
    return np.where(ratings < rules.floor, rules.floor if rules.floor_holds else 0, np.minimum(ratings, HIGHEST))


def is_inactive(last_counted: Array, month: Month, inactive_lists: int) -> Array:
    """7.2.2. A player imported as inactive has no last list."""
    inactive: Array = (last_counted == 0) | ((inactive_lists > 0) & (month - last_counted >= inactive_lists))
    return inactive
