"""Each game lands once."""

from datetime import date, timedelta

import pytest

HEAD = "event,date,round,white,black,result\n"
ROUND_1 = "Cup,2026-01-10,1,A,B,1-0\nCup,2026-01-10,1,C,D,1/2-1/2\n"
ROUND_2 = "Cup,2026-01-17,2,D,A,0-1\nCup,2026-01-17,2,B,C,1-0\n"


def events(desk):
    return [(each["name"], each["start"], each["end"], each["games"]) for each in desk.json("event list")]


def test_the_receipt(club):
    receipt = club.games(HEAD + ROUND_1 + "Cup,2026-01-11,2,A,Eva Elm,1-0\nCup,2026-01-12,3,B,C,+/-")
    assert (receipt["games"], receipt["players_added"]) == (3, 1)
    event = receipt["events"][0]
    assert [event[key] for key in ("name", "speed", "start", "end", "lists")] == [
        "Cup",
        "standard",
        "2026-01-10",
        "2026-01-12",
        ["2026-02"],
    ]
    changes = {each["name"]: each["change"] for each in receipt["expected"]}
    assert changes == {"Alder, Ann": 10, "Birch, Bo": -10, "Cedar, Cy": -2.8, "Dogwood, Di": 2.8, "Eva Elm": None}
    assert any("standard" in each for each in receipt["files"][0]["assumptions"])


def test_the_same_file_again_adds_nothing_and_logs_nothing(club):
    club.games(HEAD + ROUND_1)
    log = club("log")
    assert club.games(HEAD + ROUND_1)["games"] == 0
    assert club("log") == log


def test_a_dry_run_stores_nothing(club):
    assert club.games(HEAD + ROUND_1 + "Cup,2026-01-11,2,A,Eva Elm,1-0", "--dry-run")["games"] == 3
    assert (events(club), club.json("player find Elm")) == ([], [])


def test_all_files_or_none_with_every_problem(club):
    bad = club.file(f"{HEAD}X,2026-01-10,1,A,B,2-0\nX,2026-01-10,1,C,D,3-0", "bad.csv")
    future = club.file(f"{HEAD}Y,{date.today() + timedelta(1)},1,A,B,1-0\nY,2026-01-10,1,A,Ann Alder,1-0", "future.csv")
    message = club.refusal("import", club.file(HEAD + ROUND_1), bad, future)
    assert all(
        each in message
        for each in ("bad.csv:2", "2-0", "bad.csv:3", "future.csv:2", "after today", "future.csv:3", "same player")
    )


@pytest.mark.parametrize("second", [ROUND_1 + ROUND_2, ROUND_2])
def test_a_growing_sheet_and_a_next_round_both_extend_the_event(club, second):
    club.games(HEAD + ROUND_1)
    assert club.games(HEAD + second)["games"] == 2
    assert events(club) == [("Cup", "2026-01-10", "2026-01-17", 4)]


def test_rounds_in_two_files_of_one_import(club):
    files = (
        club.file(HEAD + ROUND_2, "2.csv"),
        club.file(HEAD + ROUND_1, "1.csv"),
        club.file(HEAD + ROUND_1, "copy.csv"),
    )
    assert club.json("import", *files)["games"] == 4
    assert events(club) == [("Cup", "2026-01-10", "2026-01-17", 4)]


def test_next_year_s_event_and_next_week_s_are_new_ones(bare):
    bare("init --rules club")
    for text in (ROUND_1.replace("2026", "2025"), ROUND_1, ROUND_1.replace("-10", "-17")):
        assert bare.games(HEAD + text)["games"] == 2
    assert len(events(bare)) == 3


def test_a_changed_result_is_shown_and_needs_replace(club):
    club.games(HEAD + ROUND_1)
    changed = HEAD + ROUND_1.replace("1-0", "0-1")
    message = club.refusal("import", club.file(changed))
    assert all(each in message for each in ("file.csv:2", "Alder, Ann - Birch, Bo 0-1", "1-0", "--replace"))
    assert club.games(changed, "--replace")["games"] == 0
    club("publish 2026-02")
    assert club.ratings()["A"] == 1790


def test_a_result_filled_in_later_is_a_new_game(club):
    assert club.games(HEAD + ROUND_1 + "Cup,2026-01-17,2,D,A,")["games"] == 2
    assert club.games(HEAD + ROUND_1 + "Cup,2026-01-24,2,D,A,0-1")["games"] == 1
    assert len(club.json("player games A")) == 2


def test_no_game_is_removed_without_the_flag(club):
    club.games(HEAD + ROUND_1 + ROUND_2)
    assert "--remove-missing" in club.games(HEAD + ROUND_1, "--replace")["warnings"][0]
    assert events(club)[0][3] == 4
    club.games(HEAD + ROUND_1, "--remove-missing")
    assert events(club) == [("Cup", "2026-01-10", "2026-01-10", 2)]


def test_a_corrected_opponent_is_not_counted_twice(club):
    sheet = "date,white,black,result\n2026-01-06,A,B,1-0\n2026-01-13,C,A,1-0\n2026-01-20,A,{},1-0"
    club.games(sheet.format("D"))
    assert "--remove-missing" in club.refusal("import", club.file(sheet.format("B")))
    club.games(sheet.format("B"), "--remove-missing")
    assert club.json("player games D") == []


def test_two_games_of_one_pair_on_one_night(club):
    sheet = "date,white,black,result\n2026-01-06,A,B,1-0\n"
    assert club.games(sheet)["games"] == 1
    assert club.games(sheet + "2026-01-06,A,B,1-0\n")["games"] == 1
    assert club.games("date,white,black,result\n2026-01-06,B,A,1-0")["games"] == 1
    assert club.games(sheet + "2026-01-06,A,B,1-0\n2026-01-06,B,A,1-0")["games"] == 0


def test_weekly_casual_files_and_then_the_whole_season(club):
    head, weeks = "date,white,black,result\n", ["2026-01-06,A,B,1-0\n", "2026-01-13,A,B,1-0\n", "2026-01-20,A,B,0-1\n"]
    assert [club.games(head + week)["games"] for week in weeks[:2]] == [1, 1]
    assert club.games(head + "".join(weeks))["games"] == 1


class TestTheSameGamesElsewhere:
    def test_under_another_name(self, club):
        club.games(HEAD + ROUND_1 + ROUND_2)
        again = HEAD + ROUND_2.replace("Cup", "Winter Cup")
        assert "--not-duplicate" in club.refusal("import", club.file(again))
        assert club.games(again, "--not-duplicate")["games"] == 2

    def test_with_no_event_and_the_colours_swapped(self, club):
        club.games(HEAD + ROUND_1)
        assert '"Cup"' in club.refusal("import", club.file("date,white,black,result\n2026-01-10,B,A,0-1"))

    def test_within_one_import(self, club):
        files = club.file(HEAD + ROUND_1, "a.csv"), club.file(HEAD + ROUND_1.replace("Cup", "Open"), "b.csv")
        assert "a.csv" in club.refusal("import", *files)

    def test_fewer_than_half_are_a_warning(self, club):
        club.games(HEAD + "Match,2026-01-10,1,A,B,1-0")
        receipt = club.games(HEAD + ROUND_1 + ROUND_2)
        assert receipt["games"] == 4
        assert "repeats 1 of its 4 games" in receipt["warnings"][0]

    def test_the_event_with_its_date_corrected(self, club):
        club.games(HEAD + (ROUND_1 + ROUND_2).replace("-01-", "-02-"))
        assert "--replace" in club.refusal("import", club.file(HEAD + ROUND_1 + ROUND_2))
        club.games(HEAD + ROUND_1 + ROUND_2, "--replace")
        assert events(club) == [("Cup", "2026-01-10", "2026-01-17", 4)]


class TestLists:
    def test_a_late_report_goes_on_the_next_list_and_then_not_at_all(self, club):
        club("publish 2026-03")
        assert club.games(HEAD + ROUND_1)["events"][0]["lists"] == ["2026-04"]
        club("publish 2026-04")
        late = HEAD + ROUND_2.replace("Cup", "Shield")
        assert "too late" in club.refusal("import", club.file(late))
        receipt = club.games(late + "Spring,2026-04-04,1,A,B,1-0")
        assert [each["games"] for each in receipt["not_rated"]] == [2]
        club("publish 2026-05")
        assert club.rows()["D"]["games"] == "0"
        assert "too late" in club("player explain D 2026-05")

    def test_games_that_the_opening_list_holds(self, club):
        old = HEAD + ROUND_1.replace("2026-01", "2025-11")
        assert "opening list" in club.refusal("import", club.file(old))
        assert club.games(old, "--list 2026-01")["events"][0]["lists"] == ["2026-01"]

    def test_a_named_list_must_follow_the_games(self, club):
        assert "2026-01-10" in club.refusal("import --list 2026-01", club.file(HEAD + ROUND_1))

    def test_an_event_that_grows_after_publication_is_rated_by_date(self, club):
        club.games(HEAD + "Cup,2026-01-20,1,A,B,1-0")
        club("publish 2026-02")
        club.games(HEAD + "Cup,2026-01-20,1,A,B,1-0\nCup,2026-02-03,2,B,A,1/2-1/2")
        assert [(each["basis"], each["list"]) for each in club.json("player games A")] == [
            ("2026-01", "2026-02"),
            ("2026-02", "2026-03"),
        ]


class TestSpeed:
    def test_five_games_in_a_day_need_a_speed(self, club):
        rows = "".join(f"Night,2026-01-10,{each},A,B,1-0\n" for each in range(1, 6))
        assert "--speed" in club.refusal("import", club.file(HEAD + rows))
        assert club.games(HEAD + rows, "--speed blitz")["events"][0]["speed"] == "blitz"

    def test_the_next_round_takes_the_event_s_speed(self, club):
        club.games(HEAD + ROUND_1, "--speed rapid")
        club.games(HEAD + ROUND_1 + ROUND_2)
        assert {each["speed"] for each in club.json("player games A")} == {"rapid"}


def test_typed_in_games(club):
    assert club.json("game add A 'bo birch' 1-0 --date 2026-01-06")["games"] == 1
    assert "--not-duplicate" in club.refusal("game add A B 1-0 --date 2026-01-06")
    assert club.json("game add A B 0-1 --date 2026-01-06")["games"] == 1
    assert club.json("game add A B 1-0 --date 2026-01-06 --not-duplicate")["games"] == 1
    assert [club.json("player versus A B")[key] for key in ("wins", "draws", "losses")] == [2, 0, 1]


def test_a_name_that_suggests_another_speed_is_pointed_out(club):
    sheet = "event,date,white,black,result\nFriday Blitz,2026-01-09,A,B,1-0"
    receipt = club.games(sheet)
    assert receipt["events"][0]["speed"] == "standard" and "--speed blitz --replace" in receipt["warnings"][0]
    receipt = club.games(sheet, "--speed blitz --replace")
    assert (receipt["games"], receipt["events"][0]["speed"], receipt["warnings"]) == (0, "blitz", [])
