"""Glickman's Glicko and Glicko-2, a rating period at a time.

Written here because elote rates game by game, not by period, and the glicko2 package has the rating
in place of the deviation in its volatility step.
"""

import numpy as np
from scipy.optimize.elementwise import bracket_root, find_root
from scipy.special import expit

from ledger.analysis.periods import UNKNOWN, Period, participants
from ledger.array_types import Floats, Numbers, PlayerNumbers

SCALE = 400 / np.log(10)  # Rating points in one unit of log-odds.
DRIFT = 15.0  # Glicko's c: how far a strength may wander in a month.
VOLATILITY = 0.06
TAU = 0.5


def _g(variance: Floats) -> Floats:
    damping: Floats = 1 / np.sqrt(1 + 3 * variance / (np.pi * SCALE) ** 2)
    return damping


def expected_score(lead: Floats, variance: Floats) -> Floats:
    """The less sure the lead, the nearer to a half."""
    expected: Floats = expit(_g(variance) * lead / SCALE)
    return expected


class Glicko:
    def __init__(self, players: int) -> None:
        self.rating = np.zeros(players)
        self.variance = np.zeros(players)
        self._as_of = np.zeros(players, np.int32)

    def _monthly_variance(self, players: PlayerNumbers) -> Floats:
        return np.full(len(players), DRIFT**2)

    def _widen(self, players: PlayerNumbers, months: Numbers | int) -> None:
        widened = self.variance[players] + months * self._monthly_variance(players)
        self.variance[players] = np.minimum(widened, UNKNOWN**2)

    def _meet(self, period: Period) -> None:
        """Admits new players, and widens the others' deviations for the months since they played."""
        players, first, _ = participants(period.players)
        is_new = self._as_of[players] == 0
        new = players[is_new]
        known = players[~is_new]
        self.rating[new] = period.rating.take(first[is_new])
        self.variance[new] = period.deviation.take(first[is_new]) ** 2
        self._widen(known, period.month - self._as_of[known])
        self._as_of[players] = period.month

    def predict(self, period: Period) -> Floats:
        self._meet(period)
        white, black = period.players
        return expected_score(self.rating[white] - self.rating[black], self.variance[white] + self.variance[black])

    def learn(self, period: Period) -> None:
        self._meet(period)
        own = period.players.ravel()
        opponent = period.players[::-1].ravel()
        score = np.concatenate([period.score, 1 - period.score])
        players, _, slot = participants(own)
        g = _g(self.variance[opponent])
        expected = expected_score(self.rating[own] - self.rating[opponent], self.variance[opponent])
        information = np.bincount(slot, g**2 * expected * (1 - expected)) / SCALE**2
        surprise = np.bincount(slot, g * (score - expected)) / SCALE
        self._before_update(players, information, surprise)
        self.variance[players] = 1 / (1 / self.variance[players] + information)
        self.rating[players] += self.variance[players] * surprise

    def _before_update(self, players: PlayerNumbers, information: Floats, surprise: Floats) -> None:
        """Glicko has no step here."""


def _volatility_equation(x: Floats, delta2: Floats, spread: Floats, old: Floats) -> Floats:
    """Glickman's f, of step 5. `spread` is φ² + v."""
    value: Floats = np.exp(x) * (delta2 - spread - np.exp(x)) / (2 * (spread + np.exp(x)) ** 2) - (x - old) / TAU**2
    return value


class Glicko2(Glicko):
    def __init__(self, players: int) -> None:
        super().__init__(players)
        self.volatility = np.full(players, VOLATILITY)

    def _monthly_variance(self, players: PlayerNumbers) -> Floats:
        variance: Floats = (self.volatility[players] * SCALE) ** 2
        return variance

    def _widen(self, players: PlayerNumbers, months: Numbers | int) -> None:
        # The month of play is added later, with the volatility that its results give.
        super()._widen(players, np.maximum(months - 1, 0))

    def _before_update(self, players: PlayerNumbers, information: Floats, surprise: Floats) -> None:
        v = 1 / np.maximum(information * SCALE**2, 1e-12)
        old = 2 * np.log(self.volatility[players])
        delta2 = (v * surprise * SCALE) ** 2
        spread = self.variance[players] / SCALE**2 + v
        known = (delta2, spread, old)
        bracket = bracket_root(_volatility_equation, old - TAU, old + TAU, args=known).bracket
        root = find_root(_volatility_equation, bracket, args=known, tolerances={"xatol": 1e-6})
        self.volatility[players] = np.exp(np.where(root.success, root.x, old) / 2)
        self.variance[players] += self._monthly_variance(players)
