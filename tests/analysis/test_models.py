"""The models against published and closed-form figures."""

import math

import numpy as np
import pytest

from ledger.analysis.bradley_terry import solve
from ledger.analysis.estimate_fit import likelihood_of
from ledger.analysis.glicko import Glicko, Glicko2
from ledger.analysis.periods import Period
from ledger.analysis.trueskill import TrueSkill, new_model
from ledger.analysis.uncertainty import standard_error

GLICKMAN = Period(
    24000,
    np.array([[0, 0, 0], [1, 2, 3]]),
    np.array([1.0, 0, 0]),
    np.array([[1500.0] * 3, [1400, 1550, 1700]]),
    np.array([[200.0] * 3, [30, 100, 300]]),
)


def one_game(month, score, ratings=(1500.0, 1500.0), deviations=(100.0, 100.0)):
    return Period(month, np.array([[0], [1]]), np.array([score]), np.array([ratings]).T, np.array([deviations]).T)


def test_glickmans_example_in_glicko():
    model = Glicko(4)
    model.learn(GLICKMAN)
    assert (round(model.rating[0], 1), round(model.variance[0] ** 0.5, 1)) == (1464.1, 151.4)


def test_glickmans_example_in_glicko_2():
    model = Glicko2(4)
    model.learn(GLICKMAN)
    assert (round(model.rating[0], 2), round(model.variance[0] ** 0.5, 2)) == (1464.05, 151.52)
    assert 0.05999 <= model.volatility[0] < 0.06


def test_glickmans_expected_score():
    assert Glicko(2).predict(one_game(24000, 1, (1400.0, 1500.0), (80.0, 150.0))) == pytest.approx([0.376], abs=5e-4)


@pytest.mark.parametrize(("model", "widening"), [(Glicko, 12 * 15**2), (Glicko2, 11 * (0.06 * 173.7178) ** 2)])
def test_a_year_away_widens_the_deviation(model, widening):
    model = model(2)
    model.learn(one_game(24000, 0.5))
    before = model.variance[0]
    model.predict(one_game(24012, 0.5))
    assert model.variance[0] - before == pytest.approx(widening, rel=1e-3)


def test_trueskill_predicts_as_its_library_does():
    library, game = new_model(), one_game(24000, 1, (1700.0, 1500.0), (100.0, 300.0))
    model, teams = TrueSkill(), [[library.rating(1700, 100)], [library.rating(1500, 300)]]
    assert model.predict(game) == pytest.approx(library.predict_win(teams)[:1])
    model.learn(game)
    assert model.predict(game) == pytest.approx(library.predict_win(library.rate(teams, ranks=[1, 2]))[:1])


@pytest.mark.parametrize(("score", "direction"), [(1, 1), (0.5, -1), (0, -1)])
def test_a_trueskill_favourite_gains_only_by_winning(score, direction):
    model, game = TrueSkill(), one_game(24000, score, (1700.0, 1500.0))
    before = model.predict(game)[0]
    model.learn(game)
    assert np.sign(model.predict(game)[0] - before) == direction


def test_bradley_terry_turns_three_to_one_into_191_points():
    slots, score = np.array([[0] * 4, [1] * 4]), np.array([1, 1, 0.5, 0.5])
    (first, second), _ = solve(likelihood_of(slots, score, np.zeros(2), np.full(2, 1e6)))
    assert first - second == pytest.approx(400 * math.log10(3), abs=0.3)


def test_games_that_share_a_player_count_for_less():
    values = np.repeat([1.0, -1.0], 50)
    assert standard_error(values, np.arange(200).reshape(2, 100)) == pytest.approx(1 / math.sqrt(100))
    two_players = np.stack([np.repeat([0, 1], 50), np.arange(2, 102)])
    assert standard_error(values, two_players) == pytest.approx(1 / math.sqrt(2))
