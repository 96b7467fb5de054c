"""How a pairing ended."""

from enum import IntEnum

import numpy as np


class Result(IntEnum):
    """The numbers are stored in ledgers, so they never change."""

    WHITE_WON = 0
    DRAW = 1
    BLACK_WON = 2
    # Penalties over the board: each side gets its own score.
    BOTH_LOST = 3
    HALF_ZERO = 4
    ZERO_HALF = 5
    # From here on nothing was played (5.1).
    WHITE_BY_FORFEIT = 6
    BLACK_BY_FORFEIT = 7
    DOUBLE_FORFEIT = 8
    WHITE_WITHOUT_MOVE = 9
    DRAW_WITHOUT_MOVE = 10
    BLACK_WITHOUT_MOVE = 11
    NOT_YET = 12
    # A bye's player stands as White, with no opponent.
    FULL_BYE = 13
    HALF_BYE = 14

    @property
    def is_played(self) -> bool:
        return self <= LAST_PLAYED

    @property
    def text(self) -> str:
        return _ROWS[self][0]


LAST_PLAYED = Result.ZERO_HALF

# Text, White's and Black's half points, and the same result with the players swapped.
_ROWS = [
    ("1-0", 2, 0, Result.BLACK_WON),
    ("1/2-1/2", 1, 1, Result.DRAW),
    ("0-1", 0, 2, Result.WHITE_WON),
    ("0-0", 0, 0, Result.BOTH_LOST),
    ("1/2-0", 1, 0, Result.ZERO_HALF),
    ("0-1/2", 0, 1, Result.HALF_ZERO),
    ("+/-", 2, 0, Result.BLACK_BY_FORFEIT),
    ("-/+", 0, 2, Result.WHITE_BY_FORFEIT),
    ("-/-", 0, 0, Result.DOUBLE_FORFEIT),
    ("1-0 unplayed", 2, 0, Result.BLACK_WITHOUT_MOVE),
    ("1/2-1/2 unplayed", 1, 1, Result.DRAW_WITHOUT_MOVE),
    ("0-1 unplayed", 0, 2, Result.WHITE_WITHOUT_MOVE),
    ("*", 0, 0, Result.NOT_YET),
    ("bye", 2, 0, Result.FULL_BYE),
    ("half bye", 1, 0, Result.HALF_BYE),
]
HALF_POINTS = np.array([[row[1] for row in _ROWS], [row[2] for row in _ROWS]], np.int8)  # [colour, result]
SWAPPED = np.array([row[3] for row in _ROWS], np.int8)
