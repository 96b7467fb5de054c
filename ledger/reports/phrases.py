"""Sentences kept as a template and its values, so that they can be translated."""

from ledger.rules.arithmetic import POINT


class Phrase:
    def __init__(self, template: str, **values: object) -> None:
        self.template, self.values = template, values

    def __str__(self) -> str:
        return self.template.format(**self.values)

    def __repr__(self) -> str:
        return f"Phrase({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrase) and str(self) == str(other)


def points(millionths: int) -> float:
    """For display and JSON only: no rating is computed from a float."""
    return int(millionths) / POINT


def decimal(value: float, signed: bool = False, places: int = 2) -> str:
    """With at least that many decimals, and as many more as it has, so that the sums can be checked by hand."""
    whole, fraction = f"{value:{'+' if signed else ''}.6f}".split(".")
    return f"{whole}.{fraction.rstrip('0').ljust(places, '0')}".rstrip(".")


def score_text(score: float) -> str:
    return f"{score:g}"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def short_change(change: float | None) -> str:
    return "" if change is None else decimal(round(change, 2), signed=True, places=1)
