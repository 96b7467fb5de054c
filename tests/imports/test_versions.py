"""A sheet or a report that comes again: grown, sorted, trimmed or mended."""

import pytest

from tests.imports.sheets import CASUAL, DATED, NIGHT, PAIRS, ROUNDS, answering, asks, events, games, sheet, trf

WEEKS = ["08,A,B,1-0", "08,C,D,1-0", "15,A,C,1-0", "15,B,D,1-0", "22,D,A,1-0", "22,B,C,0-1"]


def league(rows):
    return sheet(DATED, "League,2026-01-", rows)


class TestOrdinaryWork:
    def test_the_same_rows_in_any_order_add_nothing_and_log_nothing(self, club):
        club.games(league(WEEKS))
        log = club("log")
        assert club.games(league(WEEKS[::-1]), name="renamed.csv")["rows"]["already_stored"] == 6
        assert club("log") == log

    def test_a_sheet_of_the_last_two_weeks_with_a_rematch(self, club):
        club.games(league(WEEKS[:4]))
        assert club.games(league([*WEEKS[2:4], "22,A,B,1-0"]), "--replace --remove-missing")["games"] == 1
        assert club.games(league([*WEEKS[:4], "22,A,B,1-0"]))["games"] == 0
        assert events(club) == [("2026-01-08", 5)]

    def test_weekly_files_and_then_the_whole_season(self, four):
        for week in (WEEKS[:2], WEEKS[2:4]):
            four.games(sheet(CASUAL, "2026-01-", week))
        assert four.games(sheet(CASUAL, "2026-01-", WEEKS))["games"] == 2

    def test_a_sheet_that_is_split_into_two_files_has_lost_nothing(self, four):
        four.games(league(WEEKS))
        four(
            "import --remove-missing",
            four.file(league(WEEKS[:4]), "early.csv"),
            four.file(league(WEEKS[4:]), "late.csv"),
        )
        assert events(four) == [("2026-01-08", 6)]

    def test_a_sheet_that_only_joins_two_files_is_followed_from_then_on(self, four):
        four.games(league(WEEKS[:4]))
        four.games(league(WEEKS[4:]))
        assert four.games(league(WEEKS))["games"] == 0
        assert asks(four, league(WEEKS[:5])) == ["missing"]
        assert asks(four, league([*WEEKS[:5], "22,B,C,1-0"])) == ["changed"]

    def test_a_mended_sheet_that_comes_with_its_old_version_is_asked_about(self, four):
        four.games(league(WEEKS))
        mended = four.file(league([*WEEKS[:2], "16,A,C,1-0", *WEEKS[3:]]), "mended.csv")
        assert [question["kind"] for question in four.questions("import", mended, "games.csv")] == ["changed"]

    def test_every_name_respelt(self, four):
        four.games(league(WEEKS))
        names = {"A": "ann alder", "B": "BIRCH Bo", "C": "Cy Cedar", "D": "Di Dogwood"}
        respelt = [",".join(names.get(cell, cell) for cell in row.split(",")) for row in WEEKS]
        assert four.games(league(respelt))["games"] == 0

    @pytest.mark.parametrize(
        "correction",
        ["game correct 1.1 --result 0-1", "game correct 1.1 --black D", "game exclude 1.1 --reason phone",
         "event correct 1 --speed rapid", "event correct 1 --name Ladder", "event correct 1 --start 2026-01-09"],
    )  # fmt: skip
    def test_an_unchanged_row_never_undoes_a_correction(self, four, correction):
        four.games(league(WEEKS[:4]))
        four(correction)
        corrected = four.json("player games A")
        assert four.games(league(WEEKS), "--replace --remove-missing")["games"] == 2
        kept = [(game["result"], game["opponent"], game["speed"], game["date"], game["verdict"]) for game in corrected]
        now = four.json("player games A")[:2]
        assert [
            (game["result"], game["opponent"], game["speed"], game["date"], game["verdict"]) for game in now
        ] == kept
        assert len(events(four)) == 1

    def test_a_nights_file_finds_an_event_that_the_officer_renamed(self, club):
        club.games(league(WEEKS[:2]))
        club("event correct 1 --name 'League 2026'")
        club.games(league(WEEKS[2:4]))
        assert events(club) == [("2026-01-08", 4)]

    def test_a_result_filled_in_later_is_added(self, four):
        assert four.games(league([*WEEKS[:2], "15,D,A,"]))["games"] == 2
        assert four.games(league([*WEEKS[:2], "22,D,A,0-1"]))["games"] == 1
        assert games(four, "A") == [("2026-01-08", "B", 1), ("2026-01-22", "D", 1)]

    def test_pairings_and_then_their_results_in_another_file(self, four):
        four.games(sheet(ROUNDS, "Cup,2026-01-08,", ["1,A,B,", "1,C,D,"]))
        assert four.games(sheet(ROUNDS, "Cup,2026-01-08,", NIGHT[:2]))["games"] == 2
        assert (events(four), len(games(four, "A"))) == ([("2026-01-08", 2)], 1)

    def test_a_report_gains_a_round_and_ends_later(self, four):
        four.games(trf(end="2026-01-08", rounds=1))
        assert four.games(trf(end="2026-01-15"))["games"] == 1
        assert [event["end"] for event in four.json("event list")] == ["2026-01-15"]

    def test_a_report_and_then_its_games_as_a_sheet(self, four):
        four.games(trf())
        assert four.games(sheet(ROUNDS, "Open,2026-01-08,", ["1,A,B,1-0"]))["games"] == 0


class TestEdits:
    @pytest.mark.parametrize(
        ("row", "then"),
        [("15,A,C,0-1", ("2026-01-15", "C", 0)), ("15,C,A,1-0", ("2026-01-15", "C", 0)),
         ("15,A,D,1-0", ("2026-01-15", "D", 1)), ("16,A,C,1-0", ("2026-01-16", "C", 1)),
         ("16,A,C,0-1", ("2026-01-16", "C", 0))],
    )  # fmt: skip
    @pytest.mark.parametrize("choice", ["replace", "keep", "add"])
    def test_each_choice_touches_one_game_and_is_not_asked_again(self, four, row, then, choice):
        four.games(league(WEEKS))
        mended = league([*WEEKS[:2], row, *WEEKS[3:]])
        answering(four, mended, changed=choice)
        was = ("2026-01-15", "C", 1)
        middle = {"replace": [then], "keep": [was], "add": [was, then]}[choice]
        assert games(four, "A") == [("2026-01-08", "B", 1), *middle, ("2026-01-22", "D", 0)]
        assert four.games(mended)["outcome"]["status"] == "unchanged"

    def test_the_question_shows_both_sides_and_the_log_names_the_game(self, club):
        club.games(league(WEEKS))
        mended = club.file(league(["08,A,B,0-1", *WEEKS[1:]]))
        message = club.refusal("import", mended)
        assert "file.csv, line 2: Alder, Ann - Birch, Bo 0-1" in message
        assert "stored as game 1.1: Alder, Ann - Birch, Bo 1-0" in message
        assert "--replace" not in message
        assert club.json("import --replace", mended)["rows"]["changed"] == 1
        assert "game 1.1: Alder, Ann (A) - Birch, Bo (B) 1-0, 2026-01-08 becomes" in club("log")

    @pytest.mark.parametrize(("edits", "questions"), [(3, 3), (4, 1)])
    def test_many_causes_are_asked_about_together(self, four, edits, questions):
        rows = [*WEEKS, "29,B,A,1-0", "29,D,C,1-0", "30,C,A,1-0"]
        four.games(league(rows))
        mended = [row[:-3] + "0.5" for row in rows[2 : 2 + edits]]
        assert asks(four, league([*rows[:2], *mended, *rows[2 + edits :]])) == ["changed"] * questions

    def test_a_nights_date_is_one_question_unless_the_user_wants_each(self, four):
        four.games(league(WEEKS))
        mended = four.file(league([row.replace("15,", "16,") for row in WEEKS]))
        (both,) = four.questions("import", mended)
        each = f"--answer={both['id']}=each"
        first, second = four.questions("import", mended, each)
        four("import", mended, each, f"--answer={first['id']}=replace", f"--answer={second['id']}=keep")
        assert (games(four, "C")[1][0], games(four, "D")[1][0]) == ("2026-01-16", "2026-01-15")

    def test_an_answer_that_is_no_choice_is_refused(self, four):
        four.games(league(WEEKS))
        mended = four.file(league(["08,A,B,0-1", *WEEKS[1:]]))
        (question,) = four.questions("import", mended)
        assert "replace, keep, add" in four.refusal("import", mended, f"--answer={question['id']}=yes")

    def test_an_event_name_mended_in_one_row_leaves_no_empty_event(self, four):
        four.games(league(WEEKS).replace("League", "Leage", 1))
        answering(four, league(WEEKS), changed="replace")
        assert (events(four), four.json("verify")["ok"]) == ([("2026-01-08", 6)], True)

    def test_an_event_renamed_in_the_sheet_keeps_what_the_officer_said(self, four):
        four.games(league(WEEKS), "--season")
        four("game exclude 1.1 --reason 'a phone rang'")
        answering(four, league(WEEKS).replace("League", "Ladder"), copied="replace")
        assert [event["name"] for event in four.json("event list")] == ["Ladder"]
        assert "a phone rang" in four("player games B")

    def test_a_newcomer_who_is_not_kept_is_not_added(self, four):
        four.games(league(WEEKS))
        receipt = answering(four, league([*WEEKS[:5], "22,B,Eva Elm,0-1"]), changed="keep")
        assert (receipt["players_added"], four.json("player find Elm")) == (0, [])

    @pytest.mark.parametrize(
        ("choice", "names"), [("renamed", ["Di Whitfield"]), ("replace", ["Di Whitfield", "Dogwood, Di"])]
    )
    def test_a_new_name_on_all_of_somebodys_rows(self, four, choice, names):
        rows = [*WEEKS, "29,B,A,1-0"]
        four.games(league(rows))
        answering(four, league([*rows, "30,A,D,1-0"]).replace(",D,", ",Di Whitfield,"), new_name=choice)
        assert sorted(player["name"] for player in four.json("player find Di")) == names
        assert len(games(four, "Di Whitfield")) == 4

    @pytest.mark.parametrize(
        ("day", "choice", "month"),
        [("2026-02-20", "replace", "2026-03"), ("2026-01-20", "replace", "2026-03"),
         ("2026-01-20", "relist", "2026-02"), ("2026-03-20", "replace", "2026-04")],
    )  # fmt: skip
    def test_a_published_game_leaves_its_list_if_asked_to_or_played_after_it(self, four, day, choice, month):
        rows = ["2026-02-05,A,B,1-0", "2026-02-05,C,D,1-0", "2026-02-12,B,D,1-0"]
        four.games(sheet(CASUAL, "", [*rows, "2026-02-12,A,C,1-0"]))
        four("publish 2026-03")
        answering(four, sheet(CASUAL, "", [*rows, f"{day},A,C,1-0"]), "--reason slip", changed=choice)
        assert [game["list"] for game in four.json("player versus A C")["games"]] == [month]

    def test_a_reports_dates_mended(self, four):
        four.games(trf("2026-01-08", "2026-01-10"))
        answering(four, trf("2026-01-09", "2026-01-10"), event_dates="replace")
        assert events(four) == [("2026-01-09", 2)]


class TestRowsThatHaveGone:
    @pytest.mark.parametrize(("choice", "left"), [("remove", 5), ("keep", 6)])
    def test_from_the_middle(self, club, choice, left):
        club.games(league(WEEKS))
        shorter = league(WEEKS[:2] + WEEKS[3:])
        answering(club, shorter, missing=choice)
        assert (events(club), asks(club, shorter)) == ([("2026-01-08", left)], [])
        assert ("Removed: game 1.3" in club("log")) == (choice == "remove")

    @pytest.mark.parametrize(("trimmed", "kinds"), [(1, ["missing"]), (2, [])])
    def test_one_row_alone_is_no_trim(self, four, trimmed, kinds):
        rows = ["06,B,A,1-0", "07,D,C,1-0", *WEEKS]
        four.games(league(rows))
        assert asks(four, league(rows[trimmed:])) == kinds

    def test_a_trim_in_the_middle_of_a_night(self, four):
        four.games(league(WEEKS))
        assert (asks(four, league(WEEKS[3:])), events(four)) == ([], [("2026-01-08", 6)])

    def test_a_row_deleted_from_behind_a_kept_one_was_not_trimmed(self, four):
        four.games(league(WEEKS))
        assert asks(four, league([WEEKS[2], *WEEKS[4:]])) == ["missing"]

    @pytest.mark.parametrize("mended", [["09,A,B,0-1", "09,C,D,0-1"], ["29,A,B,0-1", "29,C,D,1-0"]])
    def test_a_first_night_with_its_date_and_results_mended_was_not_trimmed(self, four, mended):
        four.games(league(WEEKS))
        answering(four, league(mended + WEEKS[2:]), changed="replace")
        assert [count for _, count in events(four)] == [6]

    def test_a_first_night_paired_anew_was_not_trimmed(self, four):
        four.games(league(WEEKS))
        assert asks(four, league(["08,Eva Elm,Flo Fir,1-0", *WEEKS[2:]])) == ["missing"]

    def test_a_first_night_marked_as_not_rated_was_not_trimmed(self, four):
        four.games(league(WEEKS))
        rows = [row + (",no" if row.startswith("08") else ",yes") for row in WEEKS]
        assert asks(four, sheet(f"{DATED},rated", "League,2026-01-", rows)) == ["missing"]

    def test_a_late_entry_is_no_edit_of_a_game_trimmed_off_earlier(self, four):
        four.games(league(WEEKS))
        four.games(league(WEEKS[2:]))
        assert asks(four, league([*WEEKS[2:], "20,A,B,1-0"])) == []

    def test_a_first_night_that_has_moved_was_not_trimmed(self, four):
        four.games(league(WEEKS))
        answering(four, league([row.replace("08,", "29,") for row in WEEKS]), changed="replace")
        assert events(four) == [("2026-01-15", 6)]

    def test_a_row_that_was_removed_and_comes_back_is_added(self, four):
        four.games(league(WEEKS))
        four.games(league(WEEKS[:5]), "--remove-missing")
        assert four.games(league(WEEKS))["games"] == 1

    def test_one_nights_file_removes_nothing_from_the_other_nights(self, four):
        for week in (WEEKS[:2], [*WEEKS[2:4], "15,B,A,0-1"]):
            four.games(league(week))
        four.games(league(WEEKS[2:4]), "--remove-missing")
        assert events(four) == [("2026-01-08", 4)]

    def test_rows_with_an_event_and_a_round_are_no_rematches(self, four):
        four.games(sheet(ROUNDS, "Cup,2026-01-08,", NIGHT))
        assert asks(four, sheet(ROUNDS, "Cup,2026-01-08,", NIGHT[:1])) == ["missing"]

    @pytest.mark.parametrize(("shared", "kind"), [(3, "same-file"), (4, "missing")])
    def test_a_file_is_a_version_if_it_has_most_of_the_rows(self, four, shared, kind):
        four.games(sheet(CASUAL, "2026-01-08,", PAIRS))
        assert asks(four, sheet(CASUAL, "2026-01-08,", PAIRS[:shared])) == [kind]

    @pytest.mark.parametrize(("choices", "total"), [({"same_file": "keep"}, 7), ({"same_file": "add"}, 8),
                                                    ({"same_file": "version", "missing": "remove"}, 2)])  # fmt: skip
    def test_a_file_with_one_row_of_another(self, four, choices, total):
        four.games(sheet(CASUAL, "2026-01-08,", PAIRS))
        second = sheet(CASUAL, "2026-01-08,", [PAIRS[0], "Eva Elm,Flo Fir,1-0"])
        answering(four, second, **choices)
        assert (sum(count for _, count in events(four)), asks(four, second)) == (total, [])


class TestUndatedSheets:
    @pytest.mark.parametrize("flags", ["--event Cup", ""])
    def test_one_with_rounds_grows_under_each_weeks_date(self, four, flags):
        for day, rows in (("2026-01-08", 2), ("2026-01-15", 4), ("2026-01-22", 6)):
            text = sheet("round,white,black,result", "", NIGHT[:rows])
            assert four.games(text, f"{flags} --date {day}")["games"] == 2
        assert [day for day, _, _ in games(four, "A")] == ["2026-01-08", "2026-01-15", "2026-01-22"]

    @pytest.mark.parametrize(("rows", "kinds"), [(3, ["same-file"]), (4, [])])
    def test_a_few_rows_may_be_the_same_by_chance(self, four, rows, kinds):
        four.games(sheet("white,black,result", "", PAIRS[:rows]), "--date 2026-01-08")
        assert asks(four, sheet("white,black,result", "", PAIRS), "--date 2026-01-15") == kinds

    def test_a_nights_file_may_repeat_one_of_last_weeks_results(self, four):
        four.games(sheet("white,black,result", "", PAIRS[:2]), "--date 2026-01-08")
        assert four.games(sheet("white,black,result", "", [PAIRS[0], "D,C,0-1"]), "--date 2026-01-15")["games"] == 2

    def test_the_date_is_mended(self, four):
        four.games(sheet("white,black,result", "", PAIRS), "--date 2026-01-08")
        four.games(sheet("white,black,result", "", PAIRS), "--date 2026-01-09 --replace")
        assert events(four) == [("2026-01-09", 6)]


class TestWithdrawnEvents:
    @pytest.mark.parametrize(("others", "flags"), [("", ""), ("\nCup,2026-01-29,A,B,1-0", "--replace")])
    def test_unchanged_rows_leave_it_withdrawn(self, four, others, flags):
        four.games(league(WEEKS) + others)
        four("event withdraw League")
        assert "is withdrawn, and stays so" in four.games(league(WEEKS) + others, flags)["warnings"][0]

    def test_its_own_report_brings_it_back_when_told_to_replace(self, four):
        four.games(league(WEEKS))
        four("event withdraw 1")
        assert four.games(league(WEEKS), "--replace")["events"][0]["changed"] == ["the event is no longer withdrawn"]

    @pytest.mark.parametrize(("choice", "counting"), [("replace", 6), ("add", 2), ("keep", 0)])
    def test_new_rows_are_a_question(self, four, choice, counting):
        four.games(league(WEEKS[:4]))
        four("event withdraw 1")
        answering(four, league(WEEKS), withdrawn=choice)
        assert sum(event["games"] for event in four.json("event list") if not event["withdrawn"]) == counting
