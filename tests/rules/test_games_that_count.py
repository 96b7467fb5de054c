"""Which games count (1, 5, 6; RB 1, 7.3.1), and on which lists (7.1.3, 9.1)."""

import numpy as np
import pytest

from ledger.dates import day_name, month_name, parse_month
from ledger.records import Speed
from ledger.results import Result
from ledger.rules.games import GAME, Mark, Verdict, has, speeds_of
from ledger.rules.schedule import SPAN, after_the_decision, schedule
from ledger.rules.settings import PRESETS, Rulebook
from tests.rules.pool import BLITZ, RAPID, Pool, day


@pytest.mark.parametrize("result", [each for each in Result if not each.is_played])
def test_unplayed_games_never_count(result):
    pool = Pool().rate(1800).play(1800, result)
    assert (pool.verdict(), pool.on()["games"]) == (Verdict.UNPLAYED, 0)


@pytest.mark.parametrize(("seconds", "speed"), [(600, "blitz"), (601, "rapid"), (3599, "rapid"), (3600, "standard")])
def test_speeds(seconds, speed):
    assert Speed(speeds_of(np.array([seconds]), PRESETS["fide"])[0]).text == speed


@pytest.mark.parametrize(
    ("opponent", "details", "verdict"),
    [
        (1799, {"seconds": 3600}, Verdict.COUNTED),
        (1800, {"seconds": 5399}, Verdict.SHORT_TIME),
        (1800, {"seconds": 5400}, Verdict.COUNTED),
        (2399, {"seconds": 5400}, Verdict.COUNTED),
        (2400, {"seconds": 7199}, Verdict.SHORT_TIME),
        (2400, {"seconds": 7200}, Verdict.COUNTED),
        (2400, {"seconds": 0}, Verdict.COUNTED),
        (2400, {"seconds": 4500, "marks": Mark.TIME_WAIVED}, Verdict.COUNTED),
        (1500, {"seconds": 7200, "first_moves": 29}, Verdict.SHORT_FIRST_PERIOD),
        (1500, {"seconds": 7200, "first_moves": 30}, Verdict.COUNTED),
        (1500, {"seconds": 180, "speed": BLITZ}, Verdict.TOO_FAST),
        (1500, {"seconds": 181, "speed": BLITZ}, Verdict.COUNTED),
        (1500, {"marks": Mark.UNEQUAL_CLOCKS, "speed": RAPID}, Verdict.UNEQUAL_CLOCKS),
        (1500, {"marks": Mark.UNEQUAL_CLOCKS}, Verdict.COUNTED),
        (1500, {"marks": Mark.EXCLUDED}, Verdict.EXCLUDED),
        (1500, {"marks": Mark.IN_MATCH}, Verdict.COUNTED),
        (0, {"marks": Mark.IN_MATCH}, Verdict.MATCH_UNRATED),
        (0, {}, Verdict.OPPONENT_UNRATED),
    ],
)
def test_verdicts(opponent, details, verdict):
    pool = Pool().rate(1500).play(opponent, 1, **details)
    assert pool.verdict() == verdict
    assert pool.on(speed=details.get("speed", 0))["games"] == (verdict == Verdict.COUNTED)


@pytest.mark.parametrize(
    ("opening", "high", "low", "speed", "counts"),
    [
        ("2024-12", 2601, 2001, RAPID, False),
        ("2024-12", 2601, 2001, BLITZ, False),
        ("2024-12", 2601, 2002, RAPID, True),
        ("2024-12", 2600, 1900, RAPID, True),
        ("2024-11", 2601, 2001, RAPID, True),
        ("2024-12", 2601, 2001, 0, True),
    ],
)
def test_the_600_point_rule(opening, high, low, speed, counts):
    pool = Pool(opening).rate(high, speed=speed).play(low, 0, speed=speed)
    assert [pool.on(speed=speed, player=each)["games"] for each in (1, 2)] == [counts, counts]


@pytest.mark.parametrize(
    ("scores", "decided"), [("1 1 0 0", "0 0 0 0"), ("1 1 = 0", "0 0 0 1"), ("0 0 0 1", "0 0 0 1")]
)
def test_a_match_is_decided_by_more_than_half_its_points(scores, decided):
    games = np.zeros(4, GAME)
    games["white"], games["black"], games["round"] = [1, 2, 1, 2], [2, 1, 2, 1], [1, 2, 3, 4]
    games["result"] = [("1=0", "0=1")[at % 2].index(score) for at, score in enumerate(scores.split())]
    assert after_the_decision(games, 4).tolist() == [each == "1" for each in decided.split()]


@pytest.mark.parametrize(
    ("first", "last", "own", "published", "start", "month", "late"),
    [
        ("2026-03-20", "2026-03-29", "2026-03-21", "2026-03", "2026-03-20", "2026-04", False),
        ("2026-03-20", "2026-03-30", "2026-03-21", "2026-03", "2026-03-20", "2026-05", False),
        ("2026-02-20", "2026-02-26", "", "2026-02", "2026-02-20", "2026-03", False),
        ("2026-02-20", "2026-02-27", "", "2026-02", "2026-02-20", "2026-04", False),
        ("2026-03-12", "2026-04-10", "2026-03-19", "2026-03", "2026-03-12", "2026-05", False),  # 30 days.
        ("2026-03-12", "2026-04-11", "2026-03-19", "2026-03", "2026-03-01", "2026-04", False),  # 31 days.
        ("2026-03-12", "2026-04-11", "", "2026-03", "2026-03-12", "2026-05", False),
        ("2026-03-01", "2026-03-01", "", "2026-05", "2026-03-01", "2026-06", False),  # The third list.
        ("2026-03-01", "2026-03-01", "", "2026-06", "2026-03-01", "2026-07", True),
        ("2026-03-01", "2026-06-20", "2026-03-05", "2026-06", "2026-03-01", "2026-07", False),
        ("2025-11-28", "2025-11-28", "", "2026-01", "2025-11-28", "2025-12", False),  # The opening list holds it.
    ],
)
def test_basis_and_rating_lists(first, last, own, published, start, month, late):
    games = np.zeros(1, GAME)
    games["day"] = day(own) if own else 0
    spans = np.array([(day(first), day(last), False, False)], SPAN)
    schedule(games, spans, Rulebook(((0, PRESETS["fide"]),)), parse_month("2025-12"), parse_month(published))
    assert (day_name(games["start"][0]), month_name(games["list"][0]), has(games, Mark.LATE)[0]) == (start, month, late)


def test_the_club_takes_the_whole_month_and_has_no_late_limit():
    games, spans = (
        np.zeros(2, GAME),
        np.array([(day(each), day(each), False, False) for each in ("2026-03-31", "2020-01-01")], SPAN),
    )
    schedule(games, spans, Rulebook(((0, PRESETS["club"]),)), 0, parse_month("2026-03"))
    assert (list(map(month_name, games["list"])), games["marks"].tolist()) == (["2026-04", "2026-04"], [0, 0])
