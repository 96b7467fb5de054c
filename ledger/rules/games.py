"""A game as the ledger holds it, and the reasons why it may not count."""

from enum import IntEnum

import numpy as np

from ledger.records import Array, Speed
from ledger.results import LAST_PLAYED
from ledger.rules.settings import Rules

GAME = np.dtype(
    [
        ("event", "i4"),
        ("number", "i4"),  # Within the event.
        ("white", "i4"),
        ("black", "i4"),  # 0 for a bye.
        ("day", "i4"),  # The game's own date, or 0.
        ("start", "i4"),  # The basis list is the one in force on this day.
        ("seconds", "i4"),
        ("list", "i2"),
        ("round", "i2"),
        ("first_moves", "i2"),
        ("marks", "i2"),
        ("result", "i1"),
        ("speed", "i1"),
    ],
    align=True,
)


class Mark:
    """Bits of a game's `marks`. They are stored in ledgers, so they never change."""

    NO_COLOURS = 1
    UNEQUAL_CLOCKS = 2
    LIST_NAMED = 4
    TIME_WAIVED = 8
    IN_MATCH = 16
    MATCH_DECIDED = 32
    LATE = 64
    EXCLUDED = 128
    WITHDRAWN = 256


def has(games: Array, mark: int) -> Array:
    marked: Array = games["marks"] & mark != 0
    return marked


def set_mark(games: Array, mark: int, where: Array | bool) -> None:
    games["marks"] = games["marks"] & ~mark | np.multiply(where, mark, dtype=np.int16)


def is_played(games: Array) -> Array:
    played: Array = games["result"] <= int(LAST_PLAYED)
    return played


class Verdict(IntEnum):
    """What a game did for one of its players. Where several reasons hold, the highest is given."""

    COUNTED = 0
    POOLED = 1
    OPPONENT_UNRATED = 2
    GUEST = 3
    RATING_GAP = 4
    SHORT_FIRST_PERIOD = 5
    SHORT_TIME = 6
    MATCH_UNRATED = 7
    UNEQUAL_CLOCKS = 8
    TOO_FAST = 9
    SPEED_NOT_RATED = 10
    MATCH_DECIDED = 11
    LATE = 12
    BEFORE_OPENING = 13
    EXCLUDED = 14
    UNPLAYED = 15
    WITHDRAWN = 16


def speeds_of(seconds: Array, rules: Rules) -> Array:
    """RB 1.1."""
    faster = np.where(seconds > rules.rapid_over_minutes * 60, Speed.RAPID, Speed.BLITZ)
    return np.where(seconds >= rules.standard_from_minutes * 60, Speed.STANDARD, faster)


def minutes_needed(top_rating: Array, rules: Rules) -> Array:
    """Clause 1."""
    needed = np.zeros_like(top_rating)
    for rating, minutes in rules.minimum_minutes:
        needed = np.maximum(needed, (top_rating >= rating) * needed.dtype.type(minutes))
    return needed


def objections(games: Array, seen: Array, rules: Rules) -> Array:
    """Why each game counts for neither player, or 0. `seen` is both players' ratings as opponents."""
    marks, speed, seconds, first_moves = (games[key].copy() for key in ("marks", "speed", "seconds", "first_moves"))
    top, bottom = np.maximum(*seen), np.minimum(*seen)
    standard = speed == int(Speed.STANDARD)
    enforced = marks & Mark.TIME_WAIVED == 0
    timed = seconds > 0
    verdict = np.zeros(len(games), np.int8)

    def object_to(which: Array, reason: Verdict) -> None:
        if which.any():
            verdict[which] = reason

    if rules.gap_points:  # RB 7.3.1
        apart = (top - bottom >= rules.gap_points) & (bottom > 0)
        object_to(~standard & apart & (top > rules.gap_above_rating), Verdict.RATING_GAP)
    short_period = (first_moves > 0) & (first_moves < rules.first_period_moves)
    object_to(standard & enforced & short_period, Verdict.SHORT_FIRST_PERIOD)
    object_to(standard & enforced & timed & (seconds // 60 < minutes_needed(top, rules)), Verdict.SHORT_TIME)
    object_to((marks & Mark.IN_MATCH != 0) & (bottom == 0), Verdict.MATCH_UNRATED)  # 6.1
    if rules.needs_equal_clocks:  # RB 1.2
        object_to(~standard & (marks & Mark.UNEQUAL_CLOCKS != 0), Verdict.UNEQUAL_CLOCKS)
    object_to(timed & (seconds <= rules.blitz_over_minutes * 60), Verdict.TOO_FAST)  # RB 1.1
    for unrated in (each for each in Speed if each.text not in rules.speeds):
        object_to(speed == int(unrated), Verdict.SPEED_NOT_RATED)
    object_to(marks & Mark.MATCH_DECIDED != 0, Verdict.MATCH_DECIDED)  # 6.2
    object_to(marks & Mark.LATE != 0, Verdict.LATE)  # 9.1
    object_to(marks & Mark.EXCLUDED != 0, Verdict.EXCLUDED)
    object_to(~is_played(games), Verdict.UNPLAYED)  # 5.1
    object_to(marks & Mark.WITHDRAWN != 0, Verdict.WITHDRAWN)
    return verdict
