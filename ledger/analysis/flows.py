"""The points that entered and left the active pool on one list."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ledger.analysis.periods import is_rated_game
from ledger.dates import Month, month_name
from ledger.records import Array, Speed
from ledger.rules.arithmetic import adjustments, is_inactive, rounded
from ledger.rules.engine import RatedList
from ledger.rules.history import SPEEDS, History
from ledger.rules.settings import Rules


@dataclass(frozen=True)
class Standing:
    """One list, by player."""

    rating: Array
    is_active: Array
    career: Array

    @classmethod
    def on(cls, history: History, month: Month, speed: Speed, rules: Rules) -> "Standing":
        entries, size = history.whole(month, speed), history.cards // SPEEDS
        found = cls(np.zeros(size, np.int32), np.zeros(size, bool), np.zeros(size, np.int32))
        player = entries["card"] // SPEEDS
        found.rating[player], found.career[player] = entries["rating"], entries["career"]
        is_idle = is_inactive(entries["last_counted"], month, rules.inactive_lists)
        found.is_active[player] = (entries["rating"] > 0) & ~is_idle
        return found


class Outcome(NamedTuple):
    """What a list's games did."""

    working: RatedList
    is_mutual: Array  # By game: it counted for both players.
    changes: Array  # [colour, game]

    @classmethod
    def of(cls, working: RatedList) -> "Outcome":
        return cls(working, is_rated_game(working), working.changes())


@dataclass(frozen=True)
class Flows:
    """They add up to the change in the pool's total."""

    newcomers: int = 0  # First and starting ratings, and the opening list.
    returned: int = 0
    went_inactive: int = 0
    dropped_out: int = 0  # Below the floor.
    unequal_k: int = 0  # What one player gained and the other did not lose.
    one_sided: int = 0  # Games that counted for one player only, as against a guest.
    adjustment: int = 0
    floor: int = 0  # Ratings held at the floor.
    rounding: int = 0


@dataclass(frozen=True)
class PoolMonth:
    list: str
    players: int
    total: int
    change: int
    mean: int | None
    tenth: int | None  # A tenth of the pool is rated below this,
    median: int | None
    ninetieth: int | None  # and a tenth above this.
    flows: Flows


def _flows(before: Standing, after: Standing, outcome: Outcome, speed: Speed, rules: Rules) -> Flows:
    working, is_mutual, changes = outcome
    cards = working.seats.cards
    slots = np.flatnonzero((cards % SPEEDS == int(speed)) & (working.base > 0))
    base, gain = before.rating.copy(), np.zeros_like(before.rating)
    base[cards[slots] // SPEEDS], gain[cards[slots] // SPEEDS] = working.base[slots], rounded(working.total[slots])

    who = np.flatnonzero(before.is_active | after.is_active | (gain != 0))
    base, gain, final, stays = base[who], gain[who], after.rating[who], after.is_active[who]
    is_new, is_first = before.rating[who] == 0, base == 0
    base = np.where(is_first, final, base)
    moved = base + gain
    adjustment = adjustments(moved, working.month, rules) * ~is_first

    net, in_speed = changes.sum(axis=0), working.games["speed"] == int(speed)
    unequal_k, one_sided = (int(rounded(net[in_speed & which].sum())) for which in (is_mutual, ~is_mutual))
    return Flows(
        newcomers=int(base[is_new].sum()),
        returned=int(base[~is_new & ~before.is_active[who]].sum()),
        went_inactive=-int(moved[~stays & (final > 0)].sum()),
        dropped_out=-int(moved[final == 0].sum()),
        unequal_k=unequal_k,
        one_sided=one_sided,
        adjustment=int(adjustment[stays].sum()),
        floor=int((final - moved - adjustment)[stays].sum()),
        rounding=int(gain.sum()) - unequal_k - one_sided,
    )


def pool_month(
    month: Month, before: Standing, after: Standing, outcome: Outcome | None, speed: Speed, rules: Rules
) -> PoolMonth:
    ratings = after.rating[after.is_active]
    total = int(ratings.sum())
    flows = _flows(before, after, outcome, speed, rules) if outcome else Flows(newcomers=total)
    change = total - int(before.rating[before.is_active].sum())
    if not len(ratings):
        return PoolMonth(month_name(month), 0, 0, change, None, None, None, None, flows)
    low, median, high = (round(each) for each in np.percentile(ratings, [10, 50, 90]).tolist())
    return PoolMonth(
        month_name(month), len(ratings), total, change, round(total / len(ratings)), low, median, high, flows
    )
