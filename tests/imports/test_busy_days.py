"""Games that are hardly standard are asked about, however they arrive."""

import pytest

from tests.imports.sheets import CASUAL, DATED, ROUNDS, answering, asks, sheet

CLOCKS = ["", '"40/120, 60"']


def rounds(first, last, cell="", column="time_control"):
    rows = [f"{number},A,B,1-0,{cell}" for number in range(first, last + 1)]
    return sheet(f"{ROUNDS},{column}", "Cup,2026-01-10,", rows)


def speeds(desk):
    return [game["speed"] for game in desk.json("player games A")]


@pytest.mark.parametrize("clock", CLOCKS)
@pytest.mark.parametrize("first", [1, 4])
@pytest.mark.parametrize(("last", "kinds"), [(4, []), (5, ["speed"])])
def test_the_stored_games_of_the_day_count(four, clock, first, last, kinds):
    four.games(rounds(1, 3, clock))
    assert asks(four, rounds(first, last, clock)) == kinds


@pytest.mark.parametrize("clock", CLOCKS)
def test_the_answer_holds_for_them_too(four, clock):
    four.games(rounds(1, 3, clock))
    receipt = answering(four, rounds(1, 6, clock), speed="blitz")
    assert (speeds(four), receipt["rows"]["changed"], receipt["rows"]["already_stored"]) == (["blitz"] * 6, 3, 0)
    four("undo")
    assert speeds(four) == ["standard"] * 3


@pytest.mark.parametrize("clock", CLOCKS)
def test_a_file_for_each_round_sent_together(four, clock):
    files = [four.file(rounds(number, number, clock), f"{number}.csv") for number in range(1, 8)]
    four.answering("import", *files, speed="blitz")
    assert speeds(four) == ["blitz"] * 7


def test_a_day_is_asked_about_once(four):
    answering(four, rounds(1, 5), speed="standard")
    assert asks(four, rounds(1, 6)) == []


def test_a_time_control_that_was_overruled_is_not_believed_for_the_next_round(four):
    answering(four, rounds(1, 5, CLOCKS[1]), speed="blitz")
    assert asks(four, rounds(1, 6, CLOCKS[1])) == ["speed"]


def test_rows_that_say_standard_are_taken_at_their_word(four):
    assert asks(four, rounds(1, 4, "standard", "speed")) == []
    assert asks(four, rounds(1, 6, "standard", "speed")) == []


def test_casual_games_in_two_files(four):
    four.games(sheet(CASUAL, "2026-01-10,", ["A,B,1-0", "B,A,1-0", "A,C,1-0", "C,A,1-0"]))
    four.answering("import", four.file(f"{CASUAL}\n2026-01-10,A,D,1-0"), speed="rapid")
    assert speeds(four) == ["rapid"] * 5


def test_a_crosstable_that_is_given_one_date_may_have_taken_weeks(four):
    count = 5
    heading = ",".join(f"{number}.Rd" for number in range(1, count + 1))
    text = f"No,Name,{heading}\n1,Ann Alder{',2w1' * count}\n2,Bo Birch{',1b0' * count}"
    assert asks(four, text, "--event Cup --date 2026-01-10") == []


@pytest.mark.parametrize(
    "name",
    [
        "Xmas Lightning",
        "Bullet night",
        "5-minute Cup",
        "Rapid and Blitz",
        "Cup 3+2",
        "10分大会",
        "Szachy szybkie",
        "Julblixt",
        "Быстрые шахматы",
    ],
)
def test_a_name_that_sounds_fast(four, name):
    assert asks(four, f"{DATED}\n{name},2026-01-10,A,B,1-0") == ["speed"]


@pytest.mark.parametrize("name", ["Bulletin Cup", "90-minute Cup", "Under 10 Minor", "Divisions 1+2", "Open 90+30"])
def test_a_name_that_does_not(four, name):
    assert asks(four, f"{DATED}\n{name},2026-01-10,A,B,1-0") == []
