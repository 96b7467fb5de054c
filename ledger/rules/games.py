"""A game as the ledger holds it, and the reasons why it may not count."""

from collections.abc import Iterator
from enum import IntEnum

import numpy as np

from ledger.array_types import Games, Mask, Numbers, Ratings
from ledger.records import Speed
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


def players_in(games: Games) -> list[int]:
    """In order of number. A bye's opponent, 0, is nobody."""
    return sorted({*games["white"].tolist(), *games["black"].tolist()} - {0})


def has(games: Games, mark: int) -> Mask:
    marked: Mask = (games["marks"] & mark) != 0
    return marked


def set_mark(games: Games, mark: int, where: Mask | bool) -> None:
    """Sets the mark on some games, and clears it on the others."""
    cleared = games["marks"] & ~mark
    games["marks"] = cleared | np.multiply(where, mark, dtype=np.int16)


def is_played(games: Games) -> Mask:
    played: Mask = games["result"] <= int(LAST_PLAYED)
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


def speeds_of(seconds: Numbers, rules: Rules) -> Numbers:
    """The Speed that each thinking time gives (RB 1.1)."""
    faster = np.where(seconds > rules.rapid_over_minutes * 60, Speed.RAPID, Speed.BLITZ)
    return np.where(seconds >= rules.standard_from_minutes * 60, Speed.STANDARD, faster)


def minutes_needed(top_rating: Ratings, rules: Rules) -> Numbers:
    """The thinking time that a standard game needs, by its higher-rated player (1)."""
    needed = np.zeros_like(top_rating)
    for rating, minutes in rules.minimum_minutes:
        needed = np.maximum(needed, (top_rating >= rating) * needed.dtype.type(minutes))
    return needed


def objections(games: Games, seen: Ratings, rules: Rules) -> Numbers:
    """Why each game counts for neither player, or 0. `seen` is both players' ratings as opponents."""
    verdicts = np.zeros(len(games), np.int8)
    for verdict, applies in _grounds(games, seen, rules):
        if applies.any():
            verdicts[applies] = verdict
    return verdicts


def _grounds(games: Games, seen: Ratings, rules: Rules) -> Iterator[tuple[Verdict, Mask]]:
    """Each reason for not rating a game, the lowest first, with the games to which it applies."""
    # A column is quicker to read again once it is copied out of its records.
    marks = games["marks"].copy()
    speed = games["speed"].copy()
    seconds = games["seconds"].copy()
    first_moves = games["first_moves"].copy()

    def marked(mark: int) -> Mask:
        is_marked: Mask = (marks & mark) != 0
        return is_marked

    top = np.maximum(*seen)
    bottom = np.minimum(*seen)
    is_standard = speed == int(Speed.STANDARD)
    is_timed = seconds > 0
    needs_time = is_standard & ~marked(Mark.TIME_WAIVED)

    if rules.gap_points:
        far_apart = (top - bottom >= rules.gap_points) & (bottom > 0)
        yield Verdict.RATING_GAP, ~is_standard & far_apart & (top > rules.gap_above_rating)  # RB 7.3.1
    yield Verdict.SHORT_FIRST_PERIOD, needs_time & (first_moves > 0) & (first_moves < rules.first_period_moves)  # 1
    yield Verdict.SHORT_TIME, needs_time & is_timed & (seconds // 60 < minutes_needed(top, rules))  # 1
    yield Verdict.MATCH_UNRATED, marked(Mark.IN_MATCH) & (bottom == 0)  # 6.1
    if rules.needs_equal_clocks:
        yield Verdict.UNEQUAL_CLOCKS, ~is_standard & marked(Mark.UNEQUAL_CLOCKS)  # RB 1.2
    yield Verdict.TOO_FAST, is_timed & (seconds <= rules.blitz_over_minutes * 60)  # RB 1.1
    for candidate in Speed:
        if candidate.text not in rules.speeds:
            yield Verdict.SPEED_NOT_RATED, speed == int(candidate)
    yield Verdict.MATCH_DECIDED, marked(Mark.MATCH_DECIDED)  # 6.2
    yield Verdict.LATE, marked(Mark.LATE)  # 9.1
    yield Verdict.EXCLUDED, marked(Mark.EXCLUDED)
    yield Verdict.UNPLAYED, ~is_played(games)  # 5.1
    yield Verdict.WITHDRAWN, marked(Mark.WITHDRAWN)
