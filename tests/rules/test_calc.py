"""Worked examples, by hand or from FIDE's published figures, through `calc`, which needs no ledger."""

import pytest

CLASSIC = "--formula logistic"


@pytest.mark.parametrize(
    ("arguments", "change", "rating"),
    [
        ("1600 1700:1", 12.8, 1613),
        ("1600 1700:0.5", 2.8, 1603),
        ("1600 1700:0", -7.2, 1593),
        ("1500 2000:1", 18.4, 1518),
        ("1500 2000:0", -1.6, 1498),
        ("1500 2000:1 --no-cap", 19.2, 1519),
        ("1500 1400:1 1600:½ 1550:0", 1.4, 1501),
        ("2813 1787:1 2025:1 2310:1 2400:1 2505:1/2", -2.5, 2810),
        ("2650 2100:1 --speed rapid", 0.8, 2651),  # The cap is lifted only in standard.
        ("1409 1409:0", -10, None),
        ("1200 1200:0", -10, 1190),  # No FIDE rating is so low, so FIDE's floor is not meant.
        (f"1400 1400:0 {CLASSIC}", -10, 1390),
        ("2399 2399:1", 10, 2409),
        ("2400 2400:1", 5, 2405),
        ("１６００ １７００：１", 12.8, 1613),
    ],
)
def test_fide_s_table(bare, arguments, change, rating):
    found = bare.json(f"calc {arguments}")
    assert (found["change"], found["rating"]) == (change, rating)
    assert not list(bare.folder.iterdir())


@pytest.mark.parametrize(
    ("arguments", "change"),
    [
        ("1500 1000:1", 1.82),
        ("1500 1000:1 --no-cap", 1.06),
        ("1500 1000:0", -18.18),
        ("1500 1000:0 --no-cap", -18.94),
        ("1600 1400:0 --k 32 --no-cap", 1575.69 - 1600),
        ("1400 1600:1 --k 32 --no-cap", 1424.31 - 1400),
        ("1500 1500:1 --k 32", 16),
        ("1500 1500:0 --k 32", -16),
    ],
)
def test_classic_elo(bare, arguments, change):
    assert bare.json(f"calc {arguments} {CLASSIC}")["change"] == pytest.approx(change, abs=0.005)


@pytest.mark.parametrize(("k", "games", "used"), [(40, 17, 40), (40, 20, 35), (20, 40, 17)])
def test_the_700_rule_holds_for_a_given_k(bare, k, games, used):
    found = bare.json(f"calc 1800 --k {k}", *["1800:1"] * games)
    assert (found["k"], found["change"]) == (used, used * games / 2)


@pytest.mark.parametrize(
    ("games", "rating"),
    [
        ("1902:0.5 1877:0.5 1884:1 2012:0 1832:1", 1922),
        ("1902:0.5 1877:0.5 1884:1 2012:0", None),
        ("2700:0 2700:0 2700:0 2700:0 2700:0", None),
        ("2400:1 2400:1 2400:1 2400:1 2400:1", 2200),
        ("1400:0.5 1400:0 1400:0 1400:0 1400:0", None),
    ],
)
def test_first_ratings(bare, games, rating):
    assert bare.json(f"calc unrated {games}")["rating"] == rating


def test_with_no_score_each_player_has_their_own_k_and_cap(bare):
    found = bare.json("calc 2700 1900")["prospects"]
    assert [(each["result"], each["change"], each["opponent_change"]) for each in found] == [
        ("win", 0, -1.6),
        ("draw", -5, 8.4),
        ("loss", -10, 18.4),
    ]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("1500 2000:1", "more than 400 counts as 400"),
        ("2650 2000:1", "cap does not apply to a player rated 2650"),
        ("1409 1409:0", "below 1400"),
        (f"1500 1600:1 {CLASSIC}", "1 / (1 + 10^(-difference / 400))"),
        ("unrated 1902:0.5 1877:0.5 1884:1 2012:0 1832:1", "1872.43 + 50 rounds to 1922"),
    ],
)
def test_the_working_names_the_rule_that_bit(bare, arguments, said):
    assert said in bare(f"calc {arguments}")
    assert said not in bare("calc 1410 1410:0")


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("abc 1700:2 99999:1", ['"abc"', '"1700:2"', '"99999"']),
        ("1600 1700:1 1800", ["a score for every game"]),
        ("unrated 1700", ["a score for every game"]),
        ("1600 1700:1 --k 0", ["0 is not a K"]),
    ],
)
def test_every_bad_argument_is_named(bare, arguments, named):
    done = bare.attempt(f"calc {arguments}")
    assert (done.code, done.out) == (1, "")
    assert all(each in done.err for each in named)
