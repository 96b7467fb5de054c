"""Expected against actual scores, and whether steady players' ratings drift."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ledger.analysis import periods
from ledger.analysis.flows import GameEffects, Snapshot
from ledger.analysis.periods import ENOUGH_GAMES, ESTABLISHED_GAMES, JUNIOR_AGE
from ledger.analysis.uncertainty import Z_95, standard_error
from ledger.array_types import Floats, Mask, Numbers, PlayerNumbers
from ledger.messages import Phrase
from ledger.records import Speed
from ledger.rules.arithmetic import POINT

_GAPS = {"1–49": 1, "50–99": 50, "100–199": 100, "200–299": 200, "300–399": 300, "400 or more": 400}
JUNIORS = f"Up to {JUNIOR_AGE}"
_STEADY_AGE = 26
_AGES = {"Age unknown": -1, JUNIORS: 0, "19–25": JUNIOR_AGE + 1, "26–59": _STEADY_AGE, "60 or more": 60}
_ENOUGH_PLAYERS = 5  # A smaller group's figures are those of people whom a reader can name.
# An alarm needs an effect that chance hardly gives, and that is large enough to matter.
_ALARM_ERRORS = 3
_ALARM_PERCENT = 3
_ALARM_POINTS = 5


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


class _Games(NamedTuple):
    players: PlayerNumbers  # [colour, game]
    age_band: Numbers  # [colour, game]
    lead: Numbers  # White's, as are the expected score and the score.
    expected: Floats
    score: Floats


def _scoring(group: str, games: _Games, as_white: Mask, as_black: Mask) -> Scoring:
    """The masks are the games that the group played with each colour."""
    at = np.flatnonzero(as_white | as_black)
    is_black = as_black.take(at)
    sides = games.players.take(at, axis=1)
    players = np.where(is_black, sides[::-1], sides)  # The group's side first.
    is_few = 0 < np.count_nonzero(np.bincount(players[0])) < _ENOUGH_PLAYERS
    if is_few and (group in _AGES or len(at) >= ENOUGH_GAMES):
        return Scoring(group, None)
    if len(at) < ENOUGH_GAMES:
        return Scoring(group, len(at))

    expected = _own_side(games.expected.take(at), is_black)
    actual = _own_side(games.score.take(at), is_black)
    error = 100 * standard_error(actual - expected, players)
    expected_percent = float(100 * expected.mean())
    actual_percent = float(100 * actual.mean())
    alarm = _is_alarming(actual_percent - expected_percent, error, _ALARM_PERCENT)
    return Scoring(group, len(at), round(expected_percent, 1), round(actual_percent, 1), round(Z_95 * error, 1), alarm)


def _own_side(whites_score: Floats, is_black: Mask) -> Floats:
    return np.where(is_black, 1 - whites_score, whites_score)


def _band(values: Numbers, bands: dict[str, int]) -> Numbers:
    """The place among `bands` of each value, or -1 below them all."""
    return (np.searchsorted(list(bands.values()), values, side="right") - 1).astype(np.int8)


def _by_gap(games: _Games) -> list[Scoring]:
    ahead = _band(games.lead, _GAPS)
    behind = _band(-games.lead, _GAPS)
    return [_scoring(name, games, ahead == band, behind == band) for band, name in enumerate(_GAPS)]


def _by_age(games: _Games) -> list[Scoring]:
    white, black = games.age_band
    is_mixed = white != black
    unknown, *known = [
        _scoring(name, games, is_mixed & (white == band), is_mixed & (black == band)) for band, name in enumerate(_AGES)
    ]
    scorings = [scoring for scoring in (*known, unknown) if scoring.games != 0]
    if len(scorings) == 2 and any(scoring.games is None for scoring in scorings):  # Each is the other's mirror.
        return [Scoring(scoring.group, None) for scoring in scorings]
    return scorings


class Calibration:
    """Gathers the games that counted for both players, a list at a time."""

    def __init__(self, speed: Speed, born: Numbers) -> None:
        self._speed = speed
        self._born = born
        self._lists: list[_Games] = []
        self._steady_gains: list[Floats] = [np.zeros(0)]
        self._steady_years = 0.0
        self.games = 0

    def add(self, effects: GameEffects, before: Snapshot) -> None:
        working = effects.working
        which = periods.is_usable(working, self._speed) & effects.is_mutual
        games = working.games.compress(which)
        players = periods.players_of(games)
        age = periods.ages(self._born, working.month)
        rating = working.seats.own.take(working.seats.of_side.compress(which, axis=1))
        self._lists.append(
            _Games(
                players=players,
                age_band=_band(age.take(players), _AGES),
                lead=rating[0] - rating[1],
                expected=periods.white_expects(working)[which],
                score=periods.scores(games)[0],
            )
        )
        self.games += len(games)

        is_adult = (age < 0) | (age >= _STEADY_AGE)
        is_steady = before.is_active & (before.career >= ESTABLISHED_GAMES) & is_adult
        steady_changes = np.where(is_steady.take(players), effects.changes.compress(which, axis=1), 0)
        gains = steady_changes.sum(axis=0) / POINT
        self._steady_gains.append(gains[gains != 0])  # What one of them wins from another says nothing.
        self._steady_years += int(is_steady.sum()) / 12

    def drift(self) -> Drift:
        gains = np.concatenate(self._steady_gains)
        if len(gains) < ENOUGH_GAMES:
            return Drift(len(gains))
        rate = float(gains.sum()) / self._steady_years
        error = float(np.linalg.norm(gains)) / self._steady_years
        return Drift(len(gains), round(rate, 1), round(Z_95 * error, 1), _is_alarming(rate, error, _ALARM_POINTS))

    def scorings(self) -> tuple[Scoring, list[Scoring], list[Scoring]]:
        """All favourites, favourites by rating gap, and each age group against the others."""
        columns = [np.concatenate(column, axis=-1) for column in zip(*self._lists, strict=True)]
        games = _Games._make(columns)
        favourites = _scoring("All", games, games.lead > 0, games.lead < 0)
        return favourites, _by_gap(games), _by_age(games)

    def pairs(self, lists: int) -> PlayerNumbers:
        """[colour, game]: who met on the last lists."""
        return np.concatenate([games.players for games in self._lists[-lists:]], axis=1)


def group_name(scoring: Scoring) -> str:
    """In the reader's language."""
    names = {
        "All": Phrase("All"),
        "400 or more": Phrase("{number} or more", number=400),
        "Age unknown": Phrase("Age unknown"),
        JUNIORS: Phrase("Up to {age}", age=JUNIOR_AGE),
        "60 or more": Phrase("{number} or more", number=60),
    }
    return str(names.get(scoring.group, scoring.group))
