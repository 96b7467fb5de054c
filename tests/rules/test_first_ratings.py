"""First ratings (7.1.4, 8.2)."""

import pytest

from tests.rules.pool import Pool


def test_fide_s_own_figure():
    entry = Pool().plays((1902, 0.5), (1877, 0.5), (1884, 1), (2012, 0), (1832, 1)).on()
    assert [entry[key] for key in ("rating", "games", "career", "k", "peak")] == [1922, 5, 5, 40, 1922]


@pytest.mark.parametrize(("games", "rating"), [(4, 0), (5, 1800)])
def test_five_games(games, rating):
    assert Pool().plays(*[(1800, 0.5)] * games).play(0, 1).rating() == rating


@pytest.mark.parametrize(("opponent", "rating"), [(2359, 2199), (2360, 2200), (2362, 2200)])
def test_the_ceiling(opponent, rating):
    assert Pool().plays(*[(opponent, 0.5)] * 5).rating() == rating


@pytest.mark.parametrize(("opponent", "rating"), [(1568, 1400), (1564, 0)])
def test_the_floor(opponent, rating):
    # 1.5 / 7 is 0.21, so dp is -230; (4 × 1561 + 1568 + 3600) / 7 is 1630.3, and with 1564 - 2 it is 1629.4.
    first = (opponent - 2 * (not rating), 0.5)
    assert Pool().plays(first, *[(1561, 0)] * 4).rating() == rating


def test_halves_go_up():
    # 3 / 8 = 0.375 becomes 0.38 (dp -87), and (5 × 1800 + 1804 + 3600) / 8 = 1800.5.
    assert Pool().plays((1804, 1), (1800, 1), *[(1800, 0)] * 4).rating() == 1714


def test_a_failed_attempt_carries_on():
    pool = Pool().plays((1400, 0.5), *[(1400, 0)] * 4).plays((1800, 1), (1800, 1), on=2)
    assert (pool.rating(1), pool.rating(2), pool.on(2)["games"]) == (0, 1498, 7)  # 14200 / 9 = 1577.8; 0.39: -80.


def test_events_before_the_first_score_are_disregarded():
    pool = Pool().play(1400, 0, day=1).play(1400, 0, day=8).plays(*[(1800, 0.5)] * 5, day=15)
    assert (pool.rating(), pool.on()["games"]) == (1800, 5)


def test_losses_in_the_event_of_the_first_score_and_later_count():
    pool = Pool().plays((1800, 0), (1800, 1), (1800, 1)).plays((1800, 0), (1800, 0), day=9)
    assert (pool.rating(), pool.on()["games"]) == (1750, 5)  # 3 / 7 = 0.43.


@pytest.mark.parametrize(("last", "rating"), [(26, 1800), (27, 0)])
def test_26_lists(last, rating):
    assert Pool().play(1800, 0.5).plays(*[(1800, 0.5)] * 4, on=last).rating(last) == rating


def test_a_rating_empties_the_pool():
    pool = Pool().plays((1568, 0.5), *[(1561, 0)] * 4).play(1400, 0, on=2).play(1800, 1, on=3)
    assert [pool.rating(each) for each in (1, 2, 3)] == [1400, 0, 0]
