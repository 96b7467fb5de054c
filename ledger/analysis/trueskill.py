"""TrueSkill-style ratings: openskill's Thurstone-Mosteller model, on the Elo scale."""

import math

import numpy as np
from openskill.models import ThurstoneMostellerFull, ThurstoneMostellerFullRating
from scipy.special import ndtr

from ledger.analysis.glicko import DRIFT
from ledger.analysis.periods import UNKNOWN, Period, participants
from ledger.array_types import Floats, Positions

BETA = 200.0  # Elo's spread of one player's performances.
_DRAW_MARGIN = 100.0  # Equals draw about one game in four.


def new_model() -> ThurstoneMostellerFull:
    # gamma 1 is TrueSkill's own update for two players. Drift goes by the month here, so none is added by the game.
    return ThurstoneMostellerFull(beta=BETA, epsilon=_DRAW_MARGIN, tau=0.0, gamma=lambda *_: 1.0)


class TrueSkill:
    def __init__(self) -> None:
        self._model = new_model()
        self._ratings: dict[int, ThurstoneMostellerFullRating] = {}
        self._as_of: dict[int, int] = {}

    def _meet(self, period: Period) -> tuple[list[ThurstoneMostellerFullRating], Positions]:
        """Admits new players, and widens the others' deviations. Gives their ratings, and each side's place there."""
        numbers, first, slot = participants(period.players)
        players = numbers.tolist()
        ratings = period.rating.take(first).tolist()
        deviations = period.deviation.take(first).tolist()
        for player, rating, deviation in zip(players, ratings, deviations, strict=True):
            if player not in self._ratings:
                self._ratings[player] = self._model.rating(rating, deviation)
            elif months := period.month - self._as_of[player]:
                known = self._ratings[player]
                known.sigma = min(math.sqrt(known.sigma**2 + months * DRIFT**2), UNKNOWN)
            self._as_of[player] = period.month
        return [self._ratings[player] for player in players], slot

    def predict(self, period: Period) -> Floats:
        """The model's `predict_win`, for all the games at once."""
        ratings, (white, black) = self._meet(period)
        mu = np.array([rating.mu for rating in ratings])
        sigma = np.array([rating.sigma for rating in ratings])
        spread = np.sqrt(2 * BETA**2 + sigma[white] ** 2 + sigma[black] ** 2)
        expected: Floats = ndtr((mu[white] - mu[black]) / spread)
        return expected

    def learn(self, period: Period) -> None:
        self._meet(period)
        ratings = self._ratings
        whites, blacks = period.players.tolist()
        for white, black, score in zip(whites, blacks, period.score.tolist(), strict=True):
            teams = self._model.rate([[ratings[white]], [ratings[black]]], ranks=[1 - score, score])
            ratings[white] = teams[0][0]
            ratings[black] = teams[1][0]
