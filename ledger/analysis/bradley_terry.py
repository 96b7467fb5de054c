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
from ledger.dates import Month
from ledger.records import Array

# Priors, in points a year: one adult's trend, one junior's, and the trend that all juniors share.
_ADULT_TREND, _JUNIOR_TREND, _SHARED_TREND = 30.0, 70.0, 150.0


@dataclass(frozen=True)
class Problem:
    """White leads each game by `lead + design @ x` points, and each x is 0 ± `prior` before the games."""

    design: csr_array
    lead: Array
    score: Array
    prior: Array


def solve(problem: Problem) -> tuple[Array, Array]:
    """The likeliest x, and each game's information about its lead."""
    design, score, precision = problem.design, problem.score, problem.prior**-2.0
    # In these units every unknown is about equally well known, so the search is short.
    unit = (precision + design.power(2).sum(axis=0) * 0.2 / SCALE**2) ** -0.5

    def cost(steps: Array) -> tuple[float, Array]:
        x = steps * unit
        odds = (problem.lead + design @ x) / SCALE
        tail = np.log1p(np.exp(-np.abs(odds)))
        loss = tail.sum() + np.maximum(odds, 0).sum() - score @ odds + precision @ x**2 / 2
        return float(loss), ((expit(odds) - score) @ design / SCALE + precision * x) * unit

    options = {"gtol": 1e-3, "ftol": 1e-11, "maxcor": 5, "maxiter": 2000}
    x = minimize(cost, np.zeros(len(unit)), jac=True, method="L-BFGS-B", options=options).x * unit
    expected = expit((problem.lead + design @ x) / SCALE)
    return x, expected * (1 - expected) / SCALE**2


def design_of(columns: Sequence[Array], values: Sequence[Array | float], unknowns: int) -> csr_array:
    """A row a game, holding each of `values` in the matching column."""
    games, width = len(columns[0]), len(columns)
    data = np.stack([np.broadcast_to(each, games) for each in values], axis=1, dtype=float).ravel()
    indices = np.stack(columns, axis=1, dtype=np.int32).ravel()
    return csr_array((data, indices, np.arange(0, games * width + 1, width, dtype=np.int32)), (games, unknowns))


@dataclass(frozen=True)
class Strengths:
    players: Array  # Sorted.
    rating: Array
    variance: Array
    games: Array


class Trends:
    """Each strength is a straight line through these lists, or an improving player would be rated on their past."""

    def __init__(self, periods: Sequence[Period], born: Array) -> None:
        sides = np.concatenate([each.players.T for each in periods])
        months = np.repeat([each.month for each in periods], [len(each.score) for each in periods])
        self._players, first, slot = participants(sides)
        self._slot, self._since = np.ascontiguousarray(slot.T), months.take(first // 2)
        self._start = np.concatenate([each.rating.T for each in periods]).take(first).astype(float)
        age = ages(born.take(self._players), self._since)
        self._is_junior = (age >= 0) & (age <= JUNIOR_AGE)
        self._years = years = (months - self._since.take(self._slot)) / 12

        count, (white, black) = len(self._players), self._slot
        as_junior = years * self._is_junior.take(self._slot)
        design = design_of(
            [white, black, count + white, count + black, np.full(len(months), 2 * count)],
            [1, -1, years[0], -years[1], as_junior[0] - as_junior[1]],
            2 * count + 1,
        )
        deviation = np.concatenate([each.deviation.T for each in periods]).take(first)
        prior = np.concatenate([deviation, np.where(self._is_junior, _JUNIOR_TREND, _ADULT_TREND), [_SHARED_TREND]])
        score = np.concatenate([each.score for each in periods])
        self.problem = Problem(design, self._start[white] - self._start[black], score, prior)

    def on(self, month: Month) -> Strengths:
        x, information = solve(self.problem)
        count, slot = len(self._players), self._slot.ravel().astype(np.intp)
        years = (month - self._since) / 12
        rating = self._start + x[:count] + years * (x[count:-1] + self._is_junior * x[-1])
        # Each player's own two-by-two information, inverted: the opponents' strengths are taken as known.
        weighted = information * self._years
        level, both, trend = (
            np.bincount(slot, each.ravel()) for each in (np.tile(information, 2), weighted, weighted * self._years)
        )
        level, trend = level + self.problem.prior[:count] ** -2, trend + self.problem.prior[count:-1] ** -2
        variance = (trend - 2 * years * both + years**2 * level) / (level * trend - both**2)
        return Strengths(self._players, rating, variance, np.bincount(slot))


class BradleyTerry:
    """Fitted afresh for each list, to the recent lists before it."""

    def __init__(self, born: Array) -> None:
        self._born = born
        self._periods: list[Period] = []

    def predict(self, period: Period) -> Array:
        rating, variance = period.rating.astype(float), period.deviation.astype(float) ** 2
        if recent := [each for each in self._periods if each.month >= period.month - RECENT_LISTS]:
            found = Trends(recent, self._born).on(period.month)
            at = np.searchsorted(found.players, period.players).clip(max=len(found.players) - 1)
            is_known = found.players[at] == period.players
            rating, variance = (
                np.where(is_known, found.rating[at], rating),
                np.where(is_known, found.variance[at], variance),
            )
        return expected_score(rating[0] - rating[1], variance.sum(axis=0))

    def learn(self, period: Period) -> None:
        self._periods.append(period)
