"""The ratings that the officer set, with their reasons."""

from typing import NamedTuple

from ledger.dates import Month
from ledger.records import Speed
from ledger.rules.history import SPEEDS
from ledger.services.state import LedgerState
from ledger.store import log


class Adjustment(NamedTuple):
    month: Month
    player: int
    speed: Speed
    rating: int
    reason: str


def adjustments_of(state: LedgerState, player: int) -> list[Adjustment]:
    """The earliest list's first."""
    stored = state.adjustments([player])
    lines = log.lines(state.connection, stored["line"])
    adjustments = []
    for month, card, rating, line in stored[["list", "card", "rating", "line"]].tolist():
        adjustments.append(Adjustment(month, player, Speed(card % SPEEDS), rating, lines[line].reason))
    return adjustments


def adjustment_of(state: LedgerState, player: int, speed: Speed, month: Month) -> Adjustment | None:
    for adjustment in adjustments_of(state, player):
        if adjustment.speed == speed and adjustment.month == month:
            return adjustment
    return None
