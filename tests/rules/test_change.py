"""The change (8.3), K, and which ratings a game uses. Expected values are worked by hand from FIDE's tables."""

import pytest

from ledger.results import Result
from ledger.rules.arithmetic import HIGHEST, expected_scores
from ledger.rules.settings import PRESETS
from tests.rules.pool import BLITZ, RAPID, Pool, day

# FIDE's table 8.1.2, as the last difference of each row.
ROWS = """3 10 17 25 32 39 46 53 61 68 76 83 91 98 106 113 121 129 137 145 153 162 170 179 188 197 206 215 225 235 245
256 267 278 290 302 315 328 344 357 374 391 411 432 456 484 517 559 619 735"""


def test_every_row_of_the_table_on_both_sides_of_its_bound():
    table = expected_scores(PRESETS["fide"], 0)
    for percent, bound in enumerate(map(int, ROWS.split()), 50):
        found = [table[HIGHEST + each] // 10_000 for each in (bound, bound + 1, -bound, -bound - 1)]
        assert found == [percent, percent + 1, 100 - percent, 99 - percent]


@pytest.mark.parametrize(
    ("rating", "games", "after"),
    [
        (1600, [(1700, 1)], 1613),
        (1600, [(1700, 0.5)], 1603),
        (1600, [(1700, 0)], 1593),
        (1500, [(2000, 1)], 1518),
        (1500, [(2000, 0)], 1498),
        (1500, [(1400, 1), (1600, 0.5), (1550, 0)], 1501),
        (2813, [(1787, 1), (2025, 1), (2310, 1), (2400, 1), (2505, 0.5)], 2810),  # FIDE's figure, December 2025.
        (2500, [(2535, 0.5)], 2501),  # +0.5 goes up,
        (2500, [(2465, 0.5)], 2499),  # and -0.5 down.
        (2500, [(2530, 0.5)], 2500),  # +0.4 does not.
        (2500, [(2530, 0.5), (2530, 0.5)], 2501),  # Rounded once, not a game at a time.
        (2000, [(1609, 1)], 2002),  # 391: 0.91.
        (2000, [(1400, 0)], 1982),  # Capped: 0.92.
    ],
)
def test_changes(rating, games, after):
    assert Pool().rate(rating).plays(*games).rating() == after


@pytest.mark.parametrize(
    ("opening", "rating", "speed", "change"),
    [("2025-10", 2650, 0, -10), ("2025-10", 2649, 0, -9), ("2025-09", 2650, 0, -9), ("2024-10", 2650, RAPID, -9)],
)
def test_the_cap_is_lifted_from_2650_in_standard_from_october_2025(opening, rating, speed, change):
    pool = Pool(opening).rate(rating, speed=speed).play(1800, 0, speed=speed)
    assert pool.rating(speed=speed) == rating + change
    assert pool.rating(speed=speed, player=2) == 1818  # The opponent keeps the cap.


def test_a_dated_rule_goes_by_the_basis_list():
    assert Pool("2025-09").rate(2650).play(1800, 0, on=3, began=0).rating(3) == 2641


@pytest.mark.parametrize(("k", "games", "used"), [(40, 17, 40), (40, 18, 38), (40, 20, 35), (20, 35, 20), (20, 40, 17)])
def test_the_700_rule(k, games, used):
    pool = Pool().rate(1800, k=k, career=0 if k == 40 else 30).plays(*[(1800, 1)] * 2, *[(1800, 0.5)] * (games - 2))
    assert (pool.rating(), pool.on()["k"]) == (1800 + used, k)


def test_a_penalty_gives_each_side_its_own_score():
    pool = Pool().rate(1800).play(1800, Result.HALF_ZERO).play(1800, Result.BOTH_LOST)
    assert [pool.rating(player=each) for each in (1, 2, 3)] == [1790, 1790, 1790]


class TestK:
    @pytest.mark.parametrize(("rating", "k"), [(2389, 20), (2390, 10)])
    def test_2400_locks_k_for_good(self, rating, k):
        pool = Pool().rate(rating).play(rating, 1).play(1900, 0, on=2)
        assert (pool.on(1)["k"], pool.on(2)["k"], pool.on(2)["peak"]) == (k, k, rating + 10)
        assert pool.rating(2) < 2400

    @pytest.mark.parametrize(("career", "k"), [(28, 40), (29, 20)])
    def test_30_games(self, career, k):
        assert Pool().rate(1800, career=career).play(1800, 0.5).on()["k"] == k

    @pytest.mark.parametrize(("born", "k"), [(2008, 40), (2007, 20)])
    def test_a_junior_s_k_falls_in_january_without_a_game(self, born, k):
        pool = Pool("2025-12").rate(1800)
        pool.born[1] = born
        assert (pool.on(0)["k"], pool.on(1)["k"]) == (40, k)

    @pytest.mark.parametrize(("rating", "k"), [(2279, 40), (2280, 20)])
    def test_a_junior_who_reached_2300_does_not_get_40_back(self, rating, k):
        pool = Pool().rate(rating).play(rating, 1).play(1900, 0, on=2)
        pool.born[1] = 2012
        assert pool.on(2)["k"] == k

    @pytest.mark.parametrize(
        ("given", "born", "k", "career"),
        [(10, 0, 10, 30), (20, 2012, 20, 30), (40, 0, 40, 5), (40, 2012, 40, 30), (0, 0, 20, 30)],
    )
    def test_what_an_opening_k_implies(self, given, born, k, career):
        pool = Pool().rate(2100, k=given)
        pool.born[1] = born
        assert [pool.on(0)[key] for key in ("k", "career", "peak")] == [k, career, 2100]


class TestWhichRating:
    def test_a_game_rated_later_uses_its_basis_list_and_is_added_to_the_previous_one(self):
        pool = Pool().rate(1800).plays(*[(1800, 1)] * 5).play(1800, 1, on=3, began=0)
        assert (pool.rating(2), pool.rating(3)) == (1850, 1860)

    def test_rapid_starts_from_standard_with_its_k_and_games_but_not_its_peak(self):
        pool = Pool().rate(2350, k=10, career=200, peak=2450).play(2350, 1, speed=RAPID)
        assert [pool.on(speed=RAPID)[key] for key in ("rating", "k", "career", "peak")] == [2355, 20, 201, 2355]
        assert (pool.rating(), pool.rating(speed=BLITZ)) == (2350, 0)

    def test_standard_does_not_start_from_rapid(self):
        assert Pool().rate(1800, speed=RAPID).play(1800, 1).rating() == 0

    def test_a_player_rated_since_the_game_began_uses_the_new_rating_and_the_opponent_gets_nothing(self):
        pool = Pool().plays(*[(1800, 0.5)] * 5).play(1800, 1, on=2, began=0)
        assert (pool.rating(1), pool.rating(2), pool.on(2, player=7)["games"]) == (1800, 1820, 0)

    def test_an_unrated_opponent_changes_nothing(self):
        assert Pool().rate(1800).play(0, 0).on()["games"] == 0


class TestFloor:
    @pytest.mark.parametrize(("rating", "after"), [(1410, 1400), (1409, 0)])
    def test_below_1400_is_unrated_and_the_peak_stays(self, rating, after):
        entry = Pool().rate(rating, peak=1500).play(rating, 0).on()
        assert (entry["rating"], entry["peak"]) == (after, 1500)

    def test_a_game_begun_while_still_rated_joins_the_pool_after_a_drop(self):
        pool = Pool().rate(1400, peak=2400).play(1400, 0).plays(*[(1800, 0.5)] * 5, on=2, began=0)
        assert [pool.on(2)[key] for key in ("rating", "k", "career")] == [1800, 10, 5]

    def test_the_club_floor_holds_and_has_no_cap(self):
        assert Pool(rules="club").rate(105).play(105, 0).rating() == 100
        assert Pool(rules="club").rate(1900).play(1100, 1).rating() == 1900


class TestInactivity:
    def test_twelve_lists_without_a_game_and_back(self):
        pool = Pool("2025-02").rate(1800).play(1800, 0.5).play(1800, 0.5, on=14)
        assert [pool.on(each)["inactive"] for each in (12, 13, 14)] == [False, True, False]

    def test_as_imported(self):
        assert Pool().rate(1800, inactive=True).on(0)["inactive"]
        pool = Pool().rate(1800, last=day("2025-01-31"))  # Counted on 2025-02.
        assert [pool.on(each)["inactive"] for each in (1, 2)] == [False, True]


class TestStartingRatings:
    def test_an_estimate_has_k_40_and_is_listed_once_a_game_counts(self):
        pool = Pool().rate(1600, start=True).play(1600, 0, on=2)
        assert (pool.rating(1), pool.rating(2), pool.on(2)["peak"], pool.rating(2, player=2)) == (0, 1580, 1580, 1610)

    def test_an_established_player_keeps_k_and_peak(self):
        entry = Pool().rate(2250, k=10, career=400, peak=2410, start=True).play(2250, 1).on()
        assert [entry[key] for key in ("rating", "k", "career", "peak")] == [2255, 10, 401, 2410]

    def test_it_is_used_once(self):
        assert Pool().rate(1400, start=True).play(1400, 0).play(1400, 1, on=2).rating(2) == 0

    def test_a_guest_is_never_listed(self):
        pool = Pool().rate(2000, guest=True).plays(*[(2000, 0)] * 5).play(2000, 0, speed=BLITZ)
        assert (pool.rating(), pool.rating(player=2), pool.rating(player=7, speed=BLITZ)) == (0, 2010, 2010)

    @pytest.mark.parametrize(("born", "start"), [(2014, 800), (2013, 1100), (2008, 1100), (2007, 1500), (0, 1500)])
    def test_the_club_starts_by_age_in_the_year_of_the_first_game(self, born, start):
        pool = Pool("2025-12", "club").play(start, 0.5)
        pool.born[1] = born
        assert pool.rating() == start


def test_classic_elo():
    pool = Pool(rules="classic").rate(1600).play(1400, 0)
    assert (pool.rating(), pool.rating(player=2)) == (1576, 1424)
    newcomers = Pool(rules="classic").play(0, 1)
    assert (newcomers.rating(), newcomers.rating(player=2)) == (1516, 1484)


@pytest.mark.parametrize(("rating", "after"), [(1000, 1400), (1499, 1699), (1999, 1999), (2001, 2001)])
def test_fide_s_lift_of_2024(rating, after):
    pool = Pool("2024-02", adjust_list="2024-03", adjust_percent=40).rate(rating)
    assert (pool.rating(1), pool.rating(2)) == (after, after)
