from dataclasses import replace

import numpy as np
import pytest

from ledger.analysis.compare import MODELS, OWN, compare, predictions
from ledger.records import Speed
from ledger.rules.settings import PRESETS
from tests.analysis.pools import OPENING, event, ledger_of, member, simulated


def test_no_prediction_sees_its_own_month_or_a_later_one(tmp_path):
    pool = simulated(players=30, months=6, games=40, juniors=10)
    before = predictions(pool.ledger(tmp_path / "a.db"), Speed.STANDARD)
    for report in pool.events[3:]:
        report.pairings["result"] = 2 - report.pairings["result"]
    after = predictions(pool.ledger(tmp_path / "b.db"), Speed.STANDARD)
    assert len(before.expected) == 6
    for name, expected in before.expected.items():
        assert np.array_equal(expected[: 4 * 40], after.expected[name][: 4 * 40]), name
        assert not np.allclose(expected[4 * 40 : 5 * 40], after.expected[name][4 * 40 : 5 * 40]), name


def test_a_game_rated_after_later_games_is_not_scored(tmp_path):
    pool = simulated(players=30, months=4, games=40)
    pool.events[0].pairings["list"] = OPENING + 3
    found = compare(pool.ledger(tmp_path / "a.db"), Speed.STANDARD, without=MODELS)
    assert (found.games, found.games_scored) == (160, 120)


def test_errors_follow_from_the_rules(tmp_path):
    """A lead of 100 expects 0.64 by FIDE's table, and 1 / (1 + 10^-0.25) in classic Elo."""
    games = event(OPENING, [0] * 40, [1] * 40, [1] * 40)
    database = ledger_of(tmp_path / "a.db", [member(0, 1700), member(1, 1600)], [games], last=OPENING + 1)
    errors = {each.name: each.error for each in compare(database, Speed.STANDARD).methods}
    assert errors[OWN] == pytest.approx(0.36**2)
    assert errors["Classic Elo"] == pytest.approx((1 - 1 / (1 + 10**-0.25)) ** 2, abs=1e-6)


def test_a_wild_k_loses_to_every_other_method(tmp_path):
    wild = replace(PRESETS["club"], k_other=200, k_junior=200, k_games_limit=0)
    found = compare(
        simulated(players=40, months=8, games=120).ledger(tmp_path / "a.db", wild), Speed.STANDARD, rules=["fide"]
    )
    assert [each.verdict for each in found.methods] == ["better"] * 6 + [""]


def test_the_same_rules_make_no_difference(healthy):
    found = compare(healthy[1], Speed.STANDARD, OPENING + 13, ["fide"], MODELS)
    same = next(each for each in found.methods if each.name == "Rules: fide")
    assert (same.difference, same.margin, same.verdict) == (0, 0, "no clear difference")
    assert found.games == 12 * 240
