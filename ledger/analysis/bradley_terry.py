"""Bradley-Terry ratings: the strengths that best explain all the games at once.

SciPy does the fitting. evalica holds a players-by-players matrix, which a federation outgrows, and choix has no draws.
Neither takes a prior for each player, which keeps a perfect score finite and the scale the ledger's.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from ledger.analysis.glicko import SCALE, expected_score
from ledger.analysis.periods import JUNIOR_AGE, RECENT_LISTS, Period, ages, participants
from ledger.array_types import Floats, Numbers, PlayerNumbers, Positions
from ledger.dates import Month

# Priors, in points a year.
_ADULT_TREND = 30.0  # One adult's.
_JUNIOR_TREND = 70.0  # One junior's.
_SHARED_TREND = 150.0  # What all juniors share.


@dataclass(frozen=True)
class Likelihood:
    """White leads each game by `lead + design @ x` points, and each x is 0 ± `prior` before the games."""

    design: csr_array
    lead: Floats
    score: Floats
    prior: Floats


def solve(likelihood: Likelihood) -> tuple[Floats, Floats]:
    """The likeliest x, and each game's information about its lead."""
    design = likelihood.design
    score = likelihood.score
    precision = likelihood.prior**-2.0
    # In these units every unknown is about equally well known, so the search is short.
    unit = (precision + design.power(2).sum(axis=0) * 0.2 / SCALE**2) ** -0.5

    def loss_and_slope(steps: Floats) -> tuple[float, Floats]:
        x = steps * unit
        odds = (likelihood.lead + design @ x) / SCALE
        tail = np.log1p(np.exp(-np.abs(odds)))
        loss = tail.sum() + np.maximum(odds, 0).sum() - score @ odds + precision @ x**2 / 2
        slope = (expit(odds) - score) @ design / SCALE + precision * x
        return float(loss), slope * unit

    options = {"gtol": 1e-3, "ftol": 1e-11, "maxcor": 5, "maxiter": 2000}
    x = minimize(loss_and_slope, np.zeros(len(unit)), jac=True, method="L-BFGS-B", options=options).x * unit
    expected = expit((likelihood.lead + design @ x) / SCALE)
    return x, expected * (1 - expected) / SCALE**2


def design_of(columns: Sequence[Positions], values: Sequence[Floats | float], unknowns: int) -> csr_array:
    """A row a game, holding each of `values` in the matching column."""
    games = len(columns[0])
    width = len(columns)
    data = np.stack([np.broadcast_to(value, games) for value in values], axis=1, dtype=float).ravel()
    indices = np.stack(columns, axis=1, dtype=np.int32).ravel()
    row_starts = np.arange(0, games * width + 1, width, dtype=np.int32)
    return csr_array((data, indices, row_starts), (games, unknowns))


@dataclass(frozen=True)
class Strengths:
    players: PlayerNumbers  # Sorted.
    rating: Floats
    variance: Floats
    games: Numbers


class Trends:
    """Each strength is a straight line through these lists, or an improving player would be rated on their past.

    The unknowns are each player's level, then each player's trend, and last the trend that juniors share.
    """

    def __init__(self, periods: Sequence[Period], born: Numbers) -> None:
        sides = np.concatenate([period.players.T for period in periods])
        months = np.repeat([period.month for period in periods], [len(period.score) for period in periods])
        self._players, first, slot = participants(sides)
        self._slot = np.ascontiguousarray(slot.T)
        self._since = months.take(first // 2)
        self._start = np.concatenate([period.rating.T for period in periods]).take(first).astype(float)
        age = ages(born.take(self._players), self._since)
        self._is_junior = (age >= 0) & (age <= JUNIOR_AGE)
        self._years = (months - self._since.take(self._slot)) / 12  # [colour, game]: since the player's first game.

        deviation = np.concatenate([period.deviation.T for period in periods]).take(first)
        trend_prior = np.where(self._is_junior, _JUNIOR_TREND, _ADULT_TREND)
        white, black = self._slot
        self._likelihood = Likelihood(
            design=self._design(),
            lead=self._start[white] - self._start[black],
            score=np.concatenate([period.score for period in periods]),
            prior=np.concatenate([deviation, trend_prior, [_SHARED_TREND]]),
        )

    def _design(self) -> csr_array:
        count = len(self._players)
        white, black = self._slot
        shared = np.full(len(white), 2 * count)
        junior_years = self._years * self._is_junior.take(self._slot)
        return design_of(
            [white, black, count + white, count + black, shared],
            [1, -1, self._years[0], -self._years[1], junior_years[0] - junior_years[1]],
            2 * count + 1,
        )

    def on(self, month: Month) -> Strengths:
        x, information = solve(self._likelihood)
        count = len(self._players)
        level = x[:count]
        trend = x[count:-1] + self._is_junior * x[-1]
        years = (month - self._since) / 12
        rating = self._start + level + years * trend
        return Strengths(self._players, rating, self._variance(information, years), np.bincount(self._slot.ravel()))

    def _variance(self, information: Floats, years: Floats) -> Floats:
        """Each player's own two-by-two information, inverted: the opponents' strengths are taken as known."""
        count = len(self._players)
        slot = self._slot.ravel().astype(np.intp)
        prior = self._likelihood.prior
        weighted = information * self._years
        level = np.bincount(slot, np.tile(information, 2)) + prior[:count] ** -2
        both = np.bincount(slot, weighted.ravel())
        trend = np.bincount(slot, (weighted * self._years).ravel()) + prior[count:-1] ** -2
        variance: Floats = (trend - 2 * years * both + years**2 * level) / (level * trend - both**2)
        return variance


class BradleyTerry:
    """Fitted afresh for each list, to the recent lists before it."""

    def __init__(self, born: Numbers) -> None:
        self._born = born
        self._periods: list[Period] = []

    def predict(self, period: Period) -> Floats:
        rating = period.rating.astype(float)
        variance = period.deviation.astype(float) ** 2
        recent = [earlier for earlier in self._periods if earlier.month >= period.month - RECENT_LISTS]
        if recent:
            fitted = Trends(recent, self._born).on(period.month)
            at = np.searchsorted(fitted.players, period.players).clip(max=len(fitted.players) - 1)
            is_known = fitted.players[at] == period.players
            rating = np.where(is_known, fitted.rating[at], rating)
            variance = np.where(is_known, fitted.variance[at], variance)
        return expected_score(rating[0] - rating[1], variance.sum(axis=0))

    def learn(self, period: Period) -> None:
        self._periods.append(period)
