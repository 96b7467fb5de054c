"""Scores and rating changes, written for people."""

from ledger.rules.arithmetic import POINT


def points(millionths: int) -> float:
    """For display and JSON only: no rating is computed from a float."""
    return int(millionths) / POINT


def decimal(value: float, signed: bool = False, places: int = 2) -> str:
    """With at least that many decimals, and as many more as it has, so that the sums can be checked by hand."""
    whole, fraction = f"{value:{'+' if signed else ''}.6f}".split(".")
    return f"{whole}.{fraction.rstrip('0').ljust(places, '0')}".rstrip(".")


def term(number: int) -> str:
    """As it stands in a sum: "+ 8" or "- 8"."""
    sign = "-" if number < 0 else "+"
    return f"{sign} {abs(number)}"


def score_text(score: float) -> str:
    return f"{score:g}"


def short_change(change: float | None) -> str:
    return "" if change is None else decimal(round(change, 2), signed=True, places=1)
