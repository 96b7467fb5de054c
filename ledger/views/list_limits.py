"""The least and the most that a list's numeric filters take."""

from typing import NamedTuple


class Limits(NamedTuple):
    least: int
    most: int


TOP = Limits(1, 10**9)
AGE = Limits(0, 150)
FILTER_LIMITS = {"top": TOP, "under": AGE, "over": AGE}
