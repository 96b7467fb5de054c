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


def all_adjustments(state: LedgerState) -> list[Adjustment]:
    """The earliest list's first."""
    stored = state.adjustments()
    lines = log.lines(state.connection, stored["line"])
    adjustments = []
    for month, card, rating, line in stored[["list", "card", "rating", "line"]].tolist():
        player, speed = divmod(card, SPEEDS)
        adjustments.append(Adjustment(month, player, Speed(speed), rating, lines[line].reason))
    return adjustments


def adjustment_of(state: LedgerState, player: int, speed: Speed, month: Month) -> Adjustment | None:
    for adjustment in all_adjustments(state):
        if (adjustment.player, adjustment.speed, adjustment.month) == (player, speed, month):
            return adjustment
    return None
