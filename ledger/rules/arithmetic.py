"""The formulas, in whole numbers: floats and Python's `round` get the halves wrong."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ledger.array_types import Entries, Mask, Months, Numbers, Ratings
from ledger.dates import Month, parse_month
from ledger.rules.settings import Rules

POINT = 1_000_000  # Scores and unrounded changes are in millionths.
HIGHEST = 9999  # No rating or difference goes beyond this, so a table can hold them all.


def capped(differences: Numbers, cap: Numbers | int) -> Numbers:
    """The rating differences as they count (8.3.1). A cap of 0 is no cap."""
    limit = np.where(cap, cap, HIGHEST)
    return differences.clip(-limit, limit)


@lru_cache(maxsize=64)
def expected_scores(rules: Rules, cap: int) -> Numbers:
    """The expected score for each rating difference, at index difference + HIGHEST (8.1.2)."""
    lead = capped(np.arange(HIGHEST + 1), cap)
    if rules.expectation == "table":
        of_higher = (50 + np.searchsorted(rules.table_a, lead)) * (POINT // 100)
    else:
        of_higher = np.floor(POINT / (1 + 10 ** (-lead / rules.logistic_scale)) + 0.5)
    of_lower = POINT - of_higher[:0:-1]
    return np.concatenate([of_lower, of_higher]).astype(np.int32)


def caps(own: Ratings, is_standard: Mask, rules: Rules) -> Numbers:
    """The cap on each player's rating differences, or 0 for none (8.3.1)."""
    exempt_from = rules.cap_exempt_rating or HIGHEST + 1
    is_exempt = is_standard & (own >= exempt_from)
    return np.where(is_exempt, 0, rules.cap)


def surplus(half_points: Numbers, expected: Numbers) -> Numbers:
    """The score minus the expected score (8.3.2)."""
    scores: Numbers = half_points * np.int32(POINT // 2)
    return scores - expected


def limited_k(k: Numbers, games: Numbers, rules: Rules) -> Numbers:
    """K after the 700 rule (8.3.3)."""
    if not rules.k_games_limit:
        return k
    limited: Numbers = np.minimum(k, rules.k_games_limit // np.maximum(games, 1))
    return limited


def rounded(millionths: Numbers) -> Numbers:
    """Whole points, with halves going away from zero (8.3.4)."""
    points: Numbers = np.sign(millionths) * ((np.abs(millionths) + POINT // 2) // POINT)
    return points


def is_junior(born: Numbers, year: Numbers | int, rules: Rules) -> Mask:
    return (born > 0) & (year - born <= rules.k_junior_age)


class KLine(IntEnum):
    """The lines of the K table, in the order in which they are tried."""

    TOP = 0
    JUNIOR = 1
    NEW = 2
    OTHER = 3


def k_lines(entries: Entries, born: Numbers, year: Numbers | int, rules: Rules) -> Numbers:
    """The KLine that holds for each entry (8.3.3)."""
    peak = np.maximum(entries["peak"], entries["reached"])
    conditions = {
        KLine.TOP: peak >= rules.k_top_peak,
        KLine.JUNIOR: is_junior(born, year, rules) & (peak < rules.k_junior_peak),
        KLine.NEW: entries["career"] < rules.k_new_games,
    }
    return np.select(list(conditions.values()), list(conditions), KLine.OTHER)


def k_factors(entries: Entries, born: Numbers, year: Numbers | int, rules: Rules) -> Numbers:
    by_line = np.array([rules.k_top, rules.k_junior, rules.k_new, rules.k_other], np.int16)
    return by_line.take(k_lines(entries, born, year, rules))


class Performance(NamedTuple):
    percent: Numbers
    dp: Numbers
    rating: Ratings  # The opponents' average plus dp.


def performance(games: Numbers, half_points: Numbers, opposition: Numbers, rules: Rules) -> Performance:
    """The performance against ratings that add up to `opposition` (8.1.1). Halves go up."""
    percent = (100 * half_points + games) // (2 * games)
    dp = np.sign(percent - 50) * np.array(rules.table_b).take(np.abs(percent - 50))
    average = (2 * opposition + games) // (2 * games)
    return Performance(percent, dp, average + dp)


def adjustments(ratings: Ratings, month: Month, rules: Rules) -> Numbers:
    """What the one-off adjustment adds to each rating on this list."""
    if not is_adjusted(month, rules):
        return np.zeros(len(ratings), np.int64)
    shortfall = rules.adjust_below - ratings.astype(np.int64)
    share = rounded(shortfall * rules.adjust_percent * (POINT // 100))
    return np.where((shortfall > 0) & (ratings > 0), share + rules.adjust_points, 0)


def is_adjusted(month: Month, rules: Rules) -> bool:
    return bool(rules.adjust_list) and parse_month(rules.adjust_list) == month


def floored(ratings: Ratings, rules: Rules) -> Ratings:
    """The ratings as they are published; 0 is unrated (7.2.1)."""
    below_the_floor = rules.floor if rules.floor_holds else 0
    return np.where(ratings < rules.floor, below_the_floor, np.minimum(ratings, HIGHEST))


def is_inactive(last_counted: Months, month: Month, inactive_lists: int) -> Mask:
    """Whether each player is flagged on this list (7.2.2). One imported as inactive has no last list."""
    has_lapsed = (inactive_lists > 0) & (month - last_counted >= inactive_lists)
    inactive: Mask = (last_counted == 0) | has_lapsed
    return inactive
