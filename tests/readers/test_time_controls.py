import pytest

from ledger.readers import parse_time_control
from ledger.records import Speed


@pytest.mark.parametrize(
    ("text", "minutes", "first_moves"),
    [
        ("90 min + 30 sec / move", 120, 0),
        ("90 mins + 30sec increment", 120, 0),
        ("90 minutes + 10 sec from move 1", 100, 0),
        ("All moves in 90 minutes, plus 10 seconds per move", 100, 0),
        ("Standard: 90 minutes with 30 second increment from move 1", 120, 0),
        ("90 minutes plus 30 sec plus 30 min after 40 moves", 150, 40),
        ("120 minutes per player per game", 120, 0),
        ("1:30+30sec", 120, 0),
        ("1:30 plus 15 per move", 105, 0),
        ("120", 120, 0),
        ("40/120, 60", 180, 40),
        ("60+0", 60, 0),
        ("90+30", 120, 0),
        ("Standard 40+20", 60, 0),
        ("90'+30''", 120, 0),
        ("3|2", 5, 0),
        ("G/60 d5", 65, 0),
        ("40/90, SD/30;+30", 150, 40),
        ("2 Std. 40 Züge, 30 Min. Rest", 150, 40),
        ("10 minutos + 5 segundos por jugada", 15, 0),
        ("60 мин + 30 сек на ход", 90, 0),
        ("９０分＋３０秒", 120, 0),
        ("5400+30", 120, 0),
    ],
)
def test_prose(text, minutes, first_moves):
    clock = parse_time_control(text)
    assert (clock.seconds, clock.first_moves) == (minutes * 60, first_moves)


@pytest.mark.parametrize(
    ("text", "seconds"), [("60+0", 60), ("180+2", 300), ("40/7200:1800+30", 9600), ("40/5400+30:1800+30", 9000)]
)
def test_coded_controls_are_in_seconds(text, seconds):
    assert parse_time_control(text, in_seconds=True).seconds == seconds


def test_a_later_period_counts_only_if_the_moves_reach_it():
    assert parse_time_control("40/5400+30:1800+30", 40, in_seconds=True).seconds == 6600


def test_unequal_clocks_count_as_the_shorter():
    clock = parse_time_control("W300-B240", in_seconds=True)
    assert (clock.seconds, clock.unequal) == (240, True)


@pytest.mark.parametrize(("text", "speed"), [("Standard", Speed.STANDARD), ("Rapid, group 2", Speed.RAPID)])
def test_a_speed_without_minutes(text, speed):
    assert parse_time_control(text)[:2] == (speed, 0)


@pytest.mark.parametrize("text", ["moves/time, increment", "see the rules", "Group 2"])
def test_what_is_not_clear(text):
    assert parse_time_control(text) is None
