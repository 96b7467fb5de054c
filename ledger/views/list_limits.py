"""The least and the most that a list's numeric filters take."""

from typing import Any, NamedTuple


class Limits(NamedTuple):
    least: int
    most: int


TOP = Limits(1, 10**9)
AGE = Limits(0, 150)
FILTER_LIMITS = {"top": TOP, "under": AGE, "over": AGE}
# The only ones that the public may use while birth years are hidden.
AGE_GROUPS: dict[str, dict[str, Any]] = {"junior": {"under": 18}, "senior": {"over": 50}}
