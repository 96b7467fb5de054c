"""The points that entered and left the active pool on one list."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ledger.analysis.periods import is_rated_game
from ledger.array_types import Mask, Numbers, Ratings
from ledger.dates import Month, month_name
from ledger.records import Speed
from ledger.rules.arithmetic import adjustments, is_inactive, rounded
from ledger.rules.engine import RatedList
from ledger.rules.history import SPEEDS, History, cards_of
from ledger.rules.settings import Rules


@dataclass(frozen=True)
class Snapshot:
    """One list, by player."""

    rating: Ratings
    is_active: Mask
    career: Numbers

    @classmethod
    def on(cls, history: History, month: Month, speed: Speed, rules: Rules) -> "Snapshot":
        size = history.cards // SPEEDS
        snapshot = cls(np.zeros(size, np.int32), np.zeros(size, bool), np.zeros(size, np.int32))
        entries = history.whole(month, speed)
        player = entries["card"] // SPEEDS
        is_idle = is_inactive(entries["last_counted"], month, rules.inactive_lists)
        snapshot.rating[player] = entries["rating"]
        snapshot.career[player] = entries["career"]
        snapshot.is_active[player] = (entries["rating"] > 0) & ~is_idle
        return snapshot


class GameEffects(NamedTuple):
    """What a list's games did."""

    working: RatedList
    is_mutual: Mask  # By game: it counted for both players.
    changes: Numbers  # [colour, game]

    @classmethod
    def of(cls, working: RatedList) -> "GameEffects":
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


def _bases_and_gains(before: Snapshot, working: RatedList, speed: Speed) -> tuple[Ratings, Numbers]:
    """By player: the rating that the list's games were added to, and what they added."""
    cards = working.seats.cards
    slots = np.flatnonzero((cards % SPEEDS == int(speed)) & (working.base > 0))
    players = cards[slots] // SPEEDS
    bases = before.rating.copy()
    bases[players] = working.base[slots]
    gains = np.zeros_like(before.rating)
    gains[players] = working.gain[slots]
    return bases, gains


def _points_made(effects: GameEffects, speed: Speed, which: Mask) -> int:
    """What these games gave their two players, less what they took."""
    in_speed = effects.working.games["speed"] == int(speed)
    return int(rounded(effects.changes.sum(axis=0)[in_speed & which].sum()))


def _flows(before: Snapshot, after: Snapshot, effects: GameEffects, speed: Speed, rules: Rules) -> Flows:
    bases, gains = _bases_and_gains(before, effects.working, speed)
    who = np.flatnonzero(before.is_active | after.is_active | (gains != 0))
    gain = gains[who]
    final = after.rating[who]
    stays = after.is_active[who]
    is_new = before.rating[who] == 0
    is_first = bases[who] == 0
    base = np.where(is_first, final, bases[who])
    moved = base + gain
    adjustment = np.where(is_first, 0, adjustments(moved, effects.working.month, rules))
    is_set = np.isin(cards_of(who, int(speed)), effects.working.adjustments["card"])
    adjustment[is_set] = (final - moved)[is_set]
    unequal_k = _points_made(effects, speed, effects.is_mutual)
    one_sided = _points_made(effects, speed, ~effects.is_mutual)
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
    month: Month, before: Snapshot, after: Snapshot, effects: GameEffects | None, speed: Speed, rules: Rules
) -> PoolMonth:
    ratings = after.rating[after.is_active]
    total = int(ratings.sum())
    flows = _flows(before, after, effects, speed, rules) if effects else Flows(newcomers=total)
    change = total - int(before.rating[before.is_active].sum())
    if not len(ratings):
        return PoolMonth(month_name(month), 0, 0, change, None, None, None, None, flows)
    low, median, high = map(round, np.percentile(ratings, [10, 50, 90]).tolist())
    mean = round(total / len(ratings))
    return PoolMonth(month_name(month), len(ratings), total, change, mean, low, median, high, flows)
