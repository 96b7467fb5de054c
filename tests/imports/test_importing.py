"""An import's receipt, and the event, speed and list that its games get."""

from datetime import date, timedelta

import pytest

from tests.imports.sheets import CASUAL, DATED, NIGHT, PAIRS, ROUNDS, answering, asks, events, later, sheet, trf

HEAD = f"{ROUNDS}\n"
ROUND_1 = "Cup,2026-01-10,1,A,B,1-0\nCup,2026-01-10,1,C,D,1/2-1/2\n"
ROUND_2 = "Cup,2026-01-17,2,D,A,0-1\nCup,2026-01-17,2,B,C,1-0\n"


class TestTheReceipt:
    def test_events_and_changes(self, club):
        receipt = club.games(HEAD + ROUND_1 + "Cup,2026-01-11,2,A,Eva Elm,1-0\nCup,2026-01-12,3,B,C,+/-")
        assert (receipt["games"], receipt["players_added"]) == (3, 1)
        event = [receipt["events"][0][key] for key in ("name", "speed", "start", "end", "lists")]
        assert event == ["Cup", "standard", "2026-01-10", "2026-01-12", ["2026-02"]]
        changes = {each["name"]: each["change"] for each in receipt["expected"]}
        assert changes == {"Alder, Ann": 10, "Birch, Bo": -10, "Cedar, Cy": -2.8, "Dogwood, Di": 2.8, "Eva Elm": None}
        assert any("the games are standard" in each for each in receipt["files"][0]["assumptions"])

    def test_every_row_is_accounted_for(self, four):
        first = ["08,A,B,1-0,", "08,C,D,1-0,", "15,A,C,1-0,", "15,B,D,1-0,", "15,B,A,1-0,"]
        four.games(sheet(f"{CASUAL},rated", "2026-01-", first))
        more = ["15,B,D,0-1,", "22,D,A,1-0,", "22,B,C,+/-,", "23,A,bye,1-0,", "23,C,B,,", "23,D,C,1-0,no"]
        receipt = four.games(sheet(f"{CASUAL},rated", "2026-01-", first[:3] + more), "--replace --remove-missing")
        assert receipt["rows"] == {
            "added": 1, "already_stored": 3, "changed": 1, "forfeits": 1, "byes": 1, "no_result": 1, "not_read": 1,
            "removed": 1,
        }  # fmt: skip

    @pytest.mark.parametrize(("count", "listed"), [(60, 60), (61, 0)])
    def test_a_small_import_lists_its_games(self, four, count, listed):
        receipt = four.games(sheet(CASUAL, "", [f"{later(day)},A,B,1-0" for day in range(count)]))
        assert len(receipt["added"]) == listed
        assert receipt["added"][:1] in ([], [{"game": "1.1", "text": "Alder, Ann - Birch, Bo 1-0 (2026-01-08)"}])

    def test_the_forecast_over_several_lists_is_the_preview(self, bare):
        bare("init --rules club")
        bare("game add 'Ann Alder' 'Zed Zulu' 1-0 --date 2026-02-03")
        receipt = bare.games(sheet(CASUAL, "", [f"{later(7 * week)},Ann Alder,Bo Birch,1-0" for week in range(12)]))
        preview = {row["name"]: row["rating"] for row in bare.json("preview", receipt["expected_list"])["players"]}
        forecast = {each["name"]: (each["rating"], each["after"]) for each in receipt["expected"]}
        assert receipt["expected_list"] == "2026-04"
        assert forecast == {name: (1500, preview[name]) for name in ("Ann Alder", "Bo Birch")}

    def test_a_dry_run_stores_nothing(self, club):
        assert club.games(HEAD + ROUND_1 + "Cup,2026-01-11,2,A,Eva Elm,1-0", "--dry-run")["games"] == 3
        assert (events(club), club.json("player find Elm")) == ([], [])
        assert club.games(HEAD + ROUND_1)["games"] == 2

    def test_all_files_or_none_with_every_problem(self, club):
        bad = club.file(f"{HEAD}X,2026-01-10,1,A,B,7-0\nX,2026-01-10,1,C,D,3-9", "bad.csv")
        tomorrow = date.today() + timedelta(1)
        future = club.file(f"{HEAD}Y,{tomorrow},1,A,B,1-0\nY,{date.today()},1,A,Ann Alder,1-0", "future.csv")
        message = club.refusal("import", club.file(HEAD + ROUND_1), bad, future)
        for part in ("bad.csv:2", "7-0", "bad.csv:3", "future.csv:2", "after today", "future.csv:3", "same player"):
            assert part in message


class TestEvents:
    @pytest.mark.parametrize("second", [ROUND_1 + ROUND_2, ROUND_2])
    def test_a_growing_sheet_and_a_next_round_both_extend_the_event(self, club, second):
        club.games(HEAD + ROUND_1)
        assert club.games(HEAD + second)["games"] == 2
        assert [(each["start"], each["end"], each["games"]) for each in club.json("event list")] == [
            ("2026-01-10", "2026-01-17", 4)
        ]

    def test_rounds_in_two_files_of_one_import(self, four):
        files = [
            four.file(HEAD + rows, name) for rows, name in ((ROUND_2, "2.csv"), (ROUND_1, "1.csv"), (ROUND_1, "c.csv"))
        ]
        assert four.json("import", *files)["games"] == 4
        assert events(four) == [("2026-01-10", 4)]

    @pytest.mark.parametrize(
        ("row", "days", "count"),
        [("2,A,C,1-0", 180, 1), ("2,A,C,1-0", 181, 2), ("1,C,D,1-0", 60, 1), ("1,C,D,1-0", 61, 2), ("1,A,C,1-0", 7, 2)],
    )
    def test_a_name_that_comes_again(self, four, row, days, count):
        four.games(sheet(ROUNDS, "Cup,2026-01-08,", ["1,A,B,1-0"]))
        four.games(sheet(ROUNDS, f"Cup,{later(days)},", [row]))
        assert len(events(four)) == count

    def test_names_that_differ_in_a_sign_are_two_events_and_stay_so(self, four):
        for row in ("1700+,2026-01-08,A,B,1-0", "1700-,2026-01-08,C,D,1-0", "1700-,2026-01-09,D,C,1-0"):
            four.games(sheet(DATED, "Open ", [row]))
        assert events(four) == [("2026-01-08", 1), ("2026-01-08", 2)]

    @pytest.mark.parametrize(("copied", "count"), [(3, 2), (4, 1)])
    def test_the_rest_of_a_report_joins_the_event_that_it_mostly_repeats(self, four, copied, count):
        four.games(sheet(DATED, "Cup,2026-01-08,", PAIRS))
        rows = [f"08,{row}" for row in PAIRS[:copied]] + ["09,B,A,1-0"]
        answering(four, sheet(DATED, "Winter Cup,2026-01-", rows), copied="keep")
        assert len(events(four)) == count

    def test_games_carried_to_a_later_list_are_pointed_out(self, four):
        four.games(f"{DATED}\nNight,2026-01-08,A,B,1-0")
        next_month = f"{DATED}\nNight,2026-02-05,A,B,0-1"
        assert "1 stored game will be rated on list 2026-03" in four.games(next_month)["warnings"][0]
        four.games(next_month, "--season")
        assert [each["list"] for each in four.json("status")["waiting"]] == ["2026-02", "2026-03"]

    def test_an_event_that_grows_after_publication_is_rated_by_date(self, club):
        club.games(HEAD + "Cup,2026-01-20,1,A,B,1-0")
        club("publish 2026-02")
        club.games(HEAD + "Cup,2026-01-20,1,A,B,1-0\nCup,2026-02-03,2,B,A,1/2-1/2")
        lists = [(game["basis"], game["list"]) for game in club.json("player games A")]
        assert lists == [("2026-01", "2026-02"), ("2026-02", "2026-03")]


class TestDates:
    @pytest.mark.parametrize(("days", "kinds"), [(180, []), (181, ["odd-date"])])
    def test_a_row_far_from_the_rest(self, four, days, kinds):
        rows = ["2026-01-08,A,B,1-0", f"{later(days)},C,D,1-0", f"{later(days)},B,A,1-0"]
        assert asks(four, sheet(CASUAL, "", rows)) == kinds

    def test_it_can_be_left_out_until_it_is_mended(self, club):
        text = sheet(CASUAL, "", ["2006-01-08,A,Eva Elm,1-0", "2026-01-08,C,D,1-0", "2026-01-08,B,C,1-0"])
        receipt = answering(club, text, odd_date="skip")
        assert (receipt["games"], receipt["rows"]["not_read"], receipt["players_added"]) == (2, 1, 0)
        assert asks(club, text) == []
        assert club.games(text.replace("2006", "2026"))["games"] == 1

    @pytest.mark.parametrize(("day", "kinds"), [("2025-02-01", []), ("2025-01-31", ["odd-date"])])
    def test_a_whole_file_long_before_the_ledgers_games(self, bare, day, kinds):
        bare("init --rules club")
        bare.games(f"{CASUAL}\n2026-01-08,Ann Alder,Bo Birch,1-0")
        assert asks(bare, f"{CASUAL}\n{day},Bo Birch,Ann Alder,1-0") == kinds

    @pytest.mark.parametrize(("days", "kinds"), [(364, []), (365, ["odd-span"])])
    def test_a_report_of_more_than_a_year(self, four, days, kinds):
        assert asks(four, trf("2025-12-01", later(days, "2025-12-01"))) == kinds

    @pytest.mark.parametrize(("days", "kinds"), [(180, []), (181, ["odd-span"])])
    def test_a_report_that_ends_far_ahead(self, four, days, kinds):
        assert asks(four, trf(str(date.today()), later(days, str(date.today())))) == kinds

    @pytest.mark.parametrize(
        ("choice", "month", "verdict"),
        [("history", "2026-05", "late"), ("next", "2026-05", "counted"), ("own", "2026-02", "counted")],
    )
    def test_a_report_that_is_wholly_too_late_shows_its_date(self, club, choice, month, verdict):
        club("publish 2026-04")
        assert "2026-01-10" in club.questions("import", club.file(HEAD + ROUND_1))[0]["message"]
        answering(club, HEAD + ROUND_1, "--reason found", late=choice)
        assert [(game["list"], game["verdict"]) for game in club.json("player games A")] == [(month, verdict)]

    def test_a_late_report_goes_on_the_next_list_while_it_can(self, four):
        four("publish 2026-03")
        assert four.games(HEAD + ROUND_1)["events"][0]["lists"] == ["2026-04"]

    def test_a_late_game_among_others_is_kept_and_rated_once_its_list_is_named(self, four):
        four("publish 2026-06")
        text = f"{CASUAL}\n2026-01-08,A,B,1-0\n2026-06-03,C,D,1-0"
        assert "too late" in answering(four, text, late="history")["warnings"][0]
        four.games(text, "--list 2026-07")
        four("publish 2026-07")
        assert four.ratings()["A"] == 1810

    def test_games_from_before_the_opening_list_are_history(self, club):
        old = HEAD + ROUND_1.replace("2026-01", "2025-11")
        receipt = club.games(old)
        assert (receipt["games"], "stored as history" in receipt["warnings"][0]) == (2, True)
        club("publish 2026-01")
        assert club.ratings()["A"] == 1800
        club.games(old, "--list 2026-02")
        club("publish 2026-02")
        assert club.ratings()["A"] == 1810

    @pytest.mark.parametrize(("month", "named"), [("2026-01", "2026-01-10"), ("2062-03", "years away")])
    def test_a_named_list_must_follow_the_games_and_be_near(self, four, month, named):
        assert four.refusal(f"import --list {month}", four.file(HEAD + ROUND_1)).count(named) == 1


class TestSpeed:
    @pytest.mark.parametrize(("rounds", "kinds"), [(4, []), (5, ["speed"])])
    @pytest.mark.parametrize("clock", ["", "150+30"])
    def test_five_games_in_a_day_are_hardly_standard(self, four, rounds, kinds, clock):
        rows = [f"{number},A,B,1-0,{clock}" for number in range(1, rounds + 1)]
        assert asks(four, sheet(f"{ROUNDS},time_control", "Night,2026-01-10,", rows)) == kinds

    def test_one_event_of_a_sheet_is_asked_about_alone_and_once(self, club):
        rows = ["League,2026-01-08,A,B,1-0", "Christmas Blitz,2026-01-09,A,C,1-0"]
        receipt = answering(club, sheet(DATED, "", rows), speed="blitz")
        assert [event["speed"] for event in receipt["events"]] == ["standard", "blitz"]
        receipt = club.games(sheet(DATED, "", [*rows, "Christmas Blitz,2026-01-10,A,D,1-0"]))
        assert [game["speed"] for game in club.json("player games A")] == ["standard", "blitz", "blitz"]
        assert receipt["files"][0]["assumptions"] == [
            "no speed or time control is given, so the games are blitz, as before"
        ]

    def test_a_busy_day_of_casual_games_is_asked_about_alone(self, four):
        rows = ["08,A,C,1-0", *(f"09,{row}" for row in ["A,B,1-0", "B,A,1-0", "A,B,0-1", "B,A,0-1", "A,B,0.5"])]
        answering(four, sheet(CASUAL, "2026-01-", rows), speed="blitz")
        assert [game["speed"] for game in four.json("player games A")] == ["standard", *["blitz"] * 5]

    def test_casual_games_do_not_silently_take_an_earlier_speed(self, four):
        four.games(sheet(CASUAL, "2026-01-08,", PAIRS[:2]), "--speed blitz")
        assert asks(four, sheet(CASUAL, "2026-01-08,", PAIRS[:4])) == ["speed"]

    def test_a_speed_on_an_events_first_row_alone(self, four):
        assert asks(four, sheet(f"{DATED},speed", "Cup,2026-01-08,", ["A,B,1-0,rapid", "C,D,1-0,"])) == ["speed"]

    @pytest.mark.parametrize("second", [ROUND_1 + ROUND_2, ROUND_2])
    def test_the_next_round_takes_the_events_speed(self, four, second):
        four.games(HEAD + ROUND_1, "--speed rapid")
        four.games(HEAD + second)
        assert {game["speed"] for game in four.json("player games A")} == {"rapid"}

    def test_another_speed_for_stored_games_is_one_question(self, four):
        text = sheet(ROUNDS, "Cup,2026-01-08,", NIGHT)
        four.games(text)
        assert asks(four, text, "--speed blitz") == ["changed"]
        assert four.games(text, "--speed blitz --replace")["events"][0]["speed"] == "blitz"
