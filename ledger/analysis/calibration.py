"""Expected against actual scores, and whether steady players' ratings drift."""

from dataclasses import dataclass

import numpy as np

from ledger.analysis import periods
from ledger.analysis.flows import Outcome, Standing
from ledger.analysis.periods import ENOUGH_GAMES, ESTABLISHED_GAMES, JUNIOR_AGE
from ledger.analysis.uncertainty import Z_95, standard_error
from ledger.records import Array, Speed
from ledger.rules.arithmetic import POINT

_GAPS = {"1–49": 1, "50–99": 50, "100–199": 100, "200–299": 200, "300–399": 300, "400 or more": 400}
JUNIORS, _STEADY_AGE = f"Up to {JUNIOR_AGE}", 26
_AGES = {"Age unknown": -1, JUNIORS: 0, "19–25": JUNIOR_AGE + 1, "26–59": _STEADY_AGE, "60 or more": 60}
_ENOUGH_PLAYERS = 5  # A smaller group's figures are those of people whom a reader can name.
# An alarm needs an effect that chance hardly gives, and that is large enough to matter.
_ALARM_ERRORS, _ALARM_PERCENT, _ALARM_POINTS = 3, 3, 5


@dataclass(frozen=True)
class Scoring:
    """Percentages, or None for too few games."""

    group: str
    games: int | None  # None for too few players: the count could show who they are.
    expected: float | None = None
    actual: float | None = None
    margin: float | None = None  # Half the 95% interval of actual less expected.
    alarm: bool = False


@dataclass(frozen=True)
class Drift:
    """What games did to the rating of an average established adult, or None for too few games."""

    games: int
    points_a_year: float | None = None
    margin: float | None = None
    alarm: bool = False


def _is_alarming(effect: float, error: float, least: float) -> bool:
    return abs(effect) >= max(_ALARM_ERRORS * error, least)


def _scoring(group: str, players: Array, expected: Array, actual: Array) -> Scoring:
    """`players` is [side, game], the group's side first."""
    is_few = 0 < np.count_nonzero(np.bincount(players[0])) < _ENOUGH_PLAYERS
    if is_few and (group in _AGES or len(actual) >= ENOUGH_GAMES):
        return Scoring(group, None)
    if len(actual) < ENOUGH_GAMES:
        return Scoring(group, len(actual))
    error, hoped, got = 100 * standard_error(actual - expected, players), 100 * expected.mean(), 100 * actual.mean()
    alarm = _is_alarming(float(got - hoped), error, _ALARM_PERCENT)
    return Scoring(group, len(actual), round(float(hoped), 1), round(float(got), 1), round(Z_95 * error, 1), alarm)


def _band(values: Array, bands: dict[str, int]) -> Array:
    return (np.searchsorted(list(bands.values()), values, side="right") - 1).astype(np.int8)


class Calibration:
    """Gathers the games that counted for both players, a list at a time."""

    def __init__(self, speed: Speed, born: Array) -> None:
        self._speed, self._born = speed, born
        self._parts: list[tuple[Array, ...]] = []
        self._steady_gains = [np.zeros(0)]
        self._steady_years = 0.0
        self.games = 0

    def add(self, outcome: Outcome, before: Standing) -> None:
        working, is_mutual, changes = outcome
        which = periods.is_usable(working, self._speed) & is_mutual
        games = working.games.compress(which)
        players, age = np.stack([games["white"], games["black"]]), periods.ages(self._born, working.month)
        rating = working.seats.own.take(working.seats.of_side.compress(which, axis=1))
        expected, score = periods.white_expects(working)[which], periods.scores(games)[0]
        self._parts.append((players, _band(age.take(players), _AGES), rating[0] - rating[1], expected, score))
        self.games += len(games)

        is_steady = before.is_active & (before.career >= ESTABLISHED_GAMES) & ((age < 0) | (age >= _STEADY_AGE))
        steady = is_steady.take(players)
        gains = (changes.compress(which, axis=1) * steady).sum(axis=0) / POINT
        self._steady_gains.append(gains[gains != 0])  # What one of them wins from another says nothing.
        self._steady_years += int(is_steady.sum()) / 12

    def drift(self) -> Drift:
        gains = np.concatenate(self._steady_gains)
        if len(gains) < ENOUGH_GAMES:
            return Drift(len(gains))
        rate, error = float(gains.sum()) / self._steady_years, float(np.linalg.norm(gains)) / self._steady_years
        return Drift(len(gains), round(rate, 1), round(Z_95 * error, 1), _is_alarming(rate, error, _ALARM_POINTS))

    def scorings(self) -> tuple[Scoring, list[Scoring], list[Scoring]]:
        """All favourites, favourites by rating gap, and each age group against the others."""
        players, age, lead, expected, score = (np.concatenate(each, axis=-1) for each in zip(*self._parts, strict=True))

        def scoring(group: str, as_white: Array, as_black: Array) -> Scoring:
            at = np.flatnonzero(as_white | as_black)
            is_black, sides = as_black.take(at), players.take(at, axis=1)
            hoped, got = (np.abs(is_black - each.take(at)) for each in (expected, score))
            return _scoring(group, np.where(is_black, sides[::-1], sides), hoped, got)

        ahead, behind, mixed = _band(lead, _GAPS), _band(-lead, _GAPS), age[0] != age[1]
        by_gap = [scoring(name, ahead == at, behind == at) for at, name in enumerate(_GAPS)]
        by_age = [scoring(name, mixed & (age[0] == at), mixed & (age[1] == at)) for at, name in enumerate(_AGES)]
        by_age = [each for each in by_age[1:] + by_age[:1] if each.games != 0]
        if len(by_age) == 2 and None in (each.games for each in by_age):  # Each is the other's mirror.
            by_age = [Scoring(each.group, None) for each in by_age]
        return scoring("All", lead > 0, lead < 0), by_gap, by_age

    def pairs(self, lists: int) -> Array:
        """[colour, game]: who met on the last lists."""
        return np.concatenate([part[0] for part in self._parts[-lists:]], axis=1)
