"""Second opinions and estimates."""

import numpy as np
import pytest

from ledger.analysis.estimate import estimate
from ledger.analysis.opinions import OVERRATED, TOO_FEW, UNDERRATED, opinions
from ledger.records import Speed
from ledger.rules.settings import PRESETS
from tests.analysis.pools import OPENING, event, ledger_of, member, simulated


def truth(pool, players):
    return pool.strength[[int(each.id[1:]) for each in players]]


def test_second_opinions_are_nearer_the_truth_and_on_the_ledgers_scale(improving):
    pool, database = improving
    players = opinions(database, Speed.STANDARD).players
    published, second, deviation = np.array([(p.rating, p.second_opinion, p.deviation) for p in players]).T
    error = second - truth(pool, players)
    assert error.std() < (published - truth(pool, players)).std()
    assert second.mean() == pytest.approx(published.mean(), abs=0.5)
    assert np.mean(np.abs(error - error.mean()) < 2 * deviation) > 0.9


def test_those_called_underrated_are_the_improving_juniors(improving):
    found = [int(p.id[1:]) for p in opinions(improving[1], Speed.STANDARD).players if p.verdict == UNDERRATED]
    assert len(found) >= 10
    assert np.mean(np.array(found) < 30) >= 0.9


def test_few_in_a_healthy_pool_get_a_verdict(healthy):
    assert np.mean([p.verdict in (UNDERRATED, OVERRATED) for p in opinions(healthy[1], Speed.STANDARD).players]) < 0.1


def test_a_player_with_few_games_gets_no_number(tmp_path):
    games = event(OPENING, [0] * 31, [1] * 30 + [2], [0.5] * 31)
    database = ledger_of(tmp_path / "a.db", [member(n, 1800) for n in range(3)], [games], last=OPENING + 1)
    last = opinions(database, Speed.STANDARD).players[-1]
    assert (last.id, last.second_opinion, last.deviation, last.verdict) == ("P2", None, None, TOO_FEW)


def test_estimates_recover_known_strengths(tmp_path):
    pool = simulated(players=30, months=5, games=300, unrated=30)
    players = estimate(ledger_of(tmp_path / "a.db", pool.members, pool.events), Speed.STANDARD, 1900).players
    ratings = np.array([each.rating for each in players])
    assert ratings.mean() == pytest.approx(1900, abs=0.5)
    assert np.corrcoef(ratings, truth(pool, players))[0, 1] > 0.95


@pytest.fixture
def two_clubs(tmp_path):
    """P0 scores 75% against P1, who loses all to P2 and meets P5 once. P3 and P4 meet only each other."""
    white, black = [0] * 400 + [2] * 5 + [3] * 4 + [5], [1] * 405 + [4] * 4 + [1]
    games = event(OPENING, white, black, [1, 0.5] * 200 + [1] * 5 + [0.5] * 5)
    return ledger_of(tmp_path / "a.db", [member(n) for n in range(6)], [games], PRESETS["club"])


def test_perfect_scores_and_separate_groups_get_a_rating_and_a_warning(two_clubs):
    found = estimate(two_clubs, Speed.STANDARD, anchors=[("P1", 1600)])
    players = {each.id: each for each in found.players}
    assert [players[who].rating for who in ("P1", "P3", "P4", "P5")] == [1600, 1500, 1500, None]
    assert players["P0"].rating == pytest.approx(1600 + 191, abs=1)
    assert 1800 < players["P2"].rating < 2400
    assert (players["P2"].note, players["P3"].group) == ("won every game", 2)
    assert "1 player (Player 2) won every game" in str(found.warnings[1])
    assert "2 groups that no game links" in str(found.warnings[2])


def test_every_anchor_gets_exactly_its_rating(two_clubs):
    found = estimate(two_clubs, Speed.STANDARD, anchors=[("P0", 2000), ("Player 1", 1500), ("P3", 1200)])
    ratings = {each.id: each.rating for each in found.players}
    assert [ratings[who] for who in ("P0", "P1", "P3", "P4")] == [2000, 1500, 1200, 1200]
