"""FIDE's two tables, and how figures are rounded."""

from fractions import Fraction
from math import floor

TABLE_A = """3 10 17 25 32 39 46 53 61 68 76 83 91 98 106 113 121 129 137 145 153 162 170 179 188
    197 206 215 225 235 245 256 267 278 290 302 315 328 344 357 374 391 411 432 456 484 517 559 619 735"""
TABLE_B = """0 7 14 21 29 36 43 50 57 65 72 80 87 95 102 110 117 125 133 141 149 158 166 175 184 193
    202 211 220 230 240 251 262 273 284 296 309 322 336 351 366 383 401 422 444 470 501 538 589 677 800"""
BOUNDS = [int(bound) for bound in TABLE_A.split()]
DIFFERENCES = [int(difference) for difference in TABLE_B.split()]


def expected_percent(difference):
    steps = sum(abs(difference) > bound for bound in BOUNDS)
    return 50 + steps if difference > 0 else 50 - steps


def difference_for(percent):
    return DIFFERENCES[percent - 50] if percent >= 50 else -DIFFERENCES[50 - percent]


def half_up(number):
    return floor(number + Fraction(1, 2))


def half_away_from_zero(number):
    return half_up(number) if number > 0 else -half_up(-number)
