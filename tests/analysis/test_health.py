from dataclasses import astuple, replace

import pytest

from ledger.analysis.flows import Flows
from ledger.analysis.health import health
from ledger.analysis.reports.health_page import health_page
from ledger.records import Speed
from ledger.rules.settings import PRESETS
from ledger.services.lists.read import rating_list
from ledger.services.lists.selection import Selection
from tests.analysis.pools import ADULT_YEAR, JUNIOR_YEAR, OPENING, event, ledger_of, member, simulated

ADJUSTED = {"adjust_list": "2023-08", "adjust_percent": 40}


def alarms(database):
    return [each.kind for each in health(database, Speed.STANDARD).alarms]


def test_a_healthy_pool_raises_no_alarm(healthy):
    assert alarms(healthy[1]) == []


def test_improving_juniors_are_found_and_so_is_the_deflation_that_they_cause(improving):
    assert alarms(improving[1]) == ["deflation", "juniors underrated"]


def test_newcomers_who_start_too_low_deflate_a_pool_without_juniors(tmp_path):
    """A third of the players start at the club's 1500, and are 1850 in truth."""
    found = alarms(simulated(juniors=0, unrated=40).ledger(tmp_path / "a.db", PRESETS["club"]))
    assert "deflation" in found and "juniors underrated" not in found


def test_a_check_that_could_not_be_made_is_named(tmp_path):
    found = health(simulated(months=4, juniors=4).ledger(tmp_path / "a.db"), Speed.STANDARD)
    assert health_page(found).findings == ["No alarm.", "Not enough games or players to check: juniors."]
    assert [each.games for each in found.by_age] == [None, None]  # The adults' figures would be the four juniors'.


def test_without_birth_years_deflation_is_not_ruled_out(tmp_path):
    pool = simulated(months=4, growth=150)
    members = [each._replace(birth_year=0) for each in pool.members]
    found = health(replace(pool, members=members).ledger(tmp_path / "a.db"), Speed.STANDARD)
    assert "to check: inflation and deflation; juniors" in health_page(found).findings[-1]


def test_declining_juniors_inflate_the_pool(tmp_path):
    assert alarms(simulated(growth=-150, mean=2000).ledger(tmp_path / "a.db")) == ["inflation", "juniors overrated"]


def test_ratings_that_are_too_far_apart_are_found(tmp_path):
    pool = simulated(months=4, games=500)
    members = [member(n, max(2 * round(strength) - 1850, 1400)) for n, strength in enumerate(pool.strength)]
    assert alarms(replace(pool, members=members).ledger(tmp_path / "a.db")) == ["stretched"]


def test_groups_that_barely_meet_are_found(tmp_path):
    pool = simulated(months=6, islands=2)
    pool.events.append(replace(event(OPENING + 1, [0, 2, 4], [1, 3, 5], [1, 0, 1]), name="Derby"))
    found = health(pool.ledger(tmp_path / "a.db"), Speed.STANDARD)
    assert [(each.players, each.games_outside) for each in found.groups] == [(60, 3), (60, 3)]
    assert "separate groups" in [each.kind for each in found.alarms]


@pytest.mark.parametrize(
    ("rules", "seen"),
    [
        (replace(PRESETS["fide"], **ADJUSTED), "newcomers returned went_inactive dropped_out unequal_k adjustment"),
        (replace(PRESETS["club"], floor=1400, start_by_age=(), **ADJUSTED), "newcomers returned floor adjustment"),
    ],
)
def test_the_flows_add_up_to_the_published_lists(tmp_path, rules, seen):
    database = simulated(players=60, games=90, mean=1600, unrated=8, leavers=16).ledger(tmp_path / "a.db", rules)
    months, total = health(database, Speed.STANDARD).months, 0
    for at, month in enumerate(months):
        ratings = rating_list(database, OPENING + at, Selection(active=True)).columns["rating"]
        total += sum(astuple(month.flows))
        assert (month.players, month.total, total) == (len(ratings), sum(ratings), sum(ratings))
        assert abs(month.flows.rounding) <= month.players / 2 + 1
    assert all(any(getattr(month.flows, name) for month in months) for name in seen.split())
    assert health(database, Speed.STANDARD, OPENING + 13).months == months[13:]


@pytest.mark.parametrize("preset", ["fide", "club"])
@pytest.mark.parametrize("speed", [Speed.STANDARD, Speed.RAPID])
def test_a_speed_is_replayed_with_the_games_that_bear_on_it(tmp_path, preset, speed):
    """Standard ratings stand in for rapid ones, and a blitz game at 11 fixes a club junior's start in every speed."""
    pool = simulated(players=20, months=15, games=80, juniors=20, unrated=6)
    for at, report in enumerate(pool.events):
        report.pairings["speed"] = Speed.BLITZ if at < 12 else Speed.RAPID if at == 13 else Speed.STANDARD
    database = pool.ledger(tmp_path / "a.db", PRESETS[preset])
    published = rating_list(database, pool.last, Selection(speed=speed, active=True)).columns["rating"]
    assert health(database, speed).months[-1].total == sum(published)


def test_a_junior_who_beats_an_equal_adult_makes_ten_points(tmp_path):
    """K 40 gains 20 and K 20 loses 10. The draws between equals change nothing."""
    members = [member(0, 1800, JUNIOR_YEAR), *(member(n, 1800, ADULT_YEAR) for n in (1, 2, 3))]
    games = event(OPENING, [0] + [2] * 30, [1] + [3] * 30, [1] + [0.5] * 30)
    found = health(ledger_of(tmp_path / "a.db", members, [games], last=OPENING + 1), Speed.STANDARD)
    assert [each.flows for each in found.months] == [Flows(newcomers=7200), Flows(unequal_k=10)]
    assert [(each.games, each.actual) for each in found.by_age] == [(None, None), (None, None)]
