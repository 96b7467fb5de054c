"""TrueSkill-style ratings: openskill's Thurstone-Mosteller model, on the Elo scale."""

import math

import numpy as np
from openskill.models import ThurstoneMostellerFull, ThurstoneMostellerFullRating
from scipy.special import ndtr

from ledger.analysis.glicko import DRIFT
from ledger.analysis.periods import UNKNOWN, Period, participants
from ledger.records import Array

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

    def _meet(self, period: Period) -> tuple[list[ThurstoneMostellerFullRating], Array]:
        players, first, slot = participants(period.players)
        starts = players.tolist(), period.rating.take(first).tolist(), period.deviation.take(first).tolist()
        for player, rating, deviation in zip(*starts, strict=True):
            if player not in self._ratings:
                self._ratings[player] = self._model.rating(rating, deviation)
            elif months := period.month - self._as_of[player]:
                known = self._ratings[player]
                known.sigma = min(math.sqrt(known.sigma**2 + months * DRIFT**2), UNKNOWN)
            self._as_of[player] = period.month
        return [self._ratings[player] for player in starts[0]], slot

    def predict(self, period: Period) -> Array:
        """The model's `predict_win`, for all the games at once."""
        ratings, (white, black) = self._meet(period)
        mu, sigma = np.array([each.mu for each in ratings]), np.array([each.sigma for each in ratings])
        expected: Array = ndtr((mu[white] - mu[black]) / np.sqrt(2 * BETA**2 + sigma[white] ** 2 + sigma[black] ** 2))
        return expected

    def learn(self, period: Period) -> None:
        self._meet(period)
        ratings, rate = self._ratings, self._model.rate
        for white, black, score in zip(*period.players.tolist(), period.score.tolist(), strict=True):
            [ratings[white]], [ratings[black]] = rate([[ratings[white]], [ratings[black]]], ranks=[1 - score, score])
