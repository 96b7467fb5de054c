"""The same game twice: within a file, or from two sources."""

import pytest

from tests.imports.sheets import CASUAL, DATED, NIGHT, PAIRS, ROUNDS, answering, asks, events, games, later, sheet, trf
from tests.readers.reading import xlsx


def total(desk):
    return sum(count for _, count in events(desk))


class TestWithinAFile:
    @pytest.mark.parametrize(("choice", "count"), [("keep", 2), ("add", 4)])
    def test_a_night_pasted_twice_is_one_question_and_asked_once(self, club, choice, count):
        twice = sheet(CASUAL, "2026-01-08,", PAIRS[:2] * 2)
        assert asks(club, twice) == ["repeated"]
        answering(club, twice, repeated=choice)
        assert (total(club), asks(club, twice)) == (count, [])

    def test_deleting_the_copy_asks_nothing_and_a_real_rematch_stays(self, four):
        night = ["A,B,1-0", "B,A,1-0", "A,B,1-0", "C,D,1-0"]
        four.games(sheet(CASUAL, "2026-01-08,", night), "--speed blitz")
        answering(four, sheet(CASUAL, "2026-01-08,", night * 2), "--speed blitz", repeated="keep")
        assert (asks(four, sheet(CASUAL, "2026-01-08,", night), "--speed blitz"), total(four)) == ([], 4)

    def test_a_row_mended_in_one_copy_alone_is_not_a_new_game(self, four):
        answering(four, sheet(CASUAL, "2026-01-08,", PAIRS[:2] * 2), repeated="keep")
        assert asks(four, sheet(CASUAL, "2026-01-08,", ["A,B,0-1", PAIRS[1], *PAIRS[:2]])) == ["changed"]

    @pytest.mark.parametrize(
        ("rows", "kinds"),
        [(["A,B,1-0", "C,D,1-0", "A,B,1-0"], ["repeated"]), (["A,B,1-0", "A,B,0-1"], []),
         (["A,B,1-0", "B,A,1-0", "A,B,1-0"], []), (["A,B,1-0", "B,A,1-0"] * 2, []),
         (["A,B,1-0", "B,A,1-0", "A,B,0-1"] * 2, ["repeated"]),
         (["A,B,1-0", "B,A,1-0", "C,D,1-0", "D,C,1-0"] * 2, ["repeated"])],
    )  # fmt: skip
    def test_rematches_change_colours(self, four, rows, kinds):
        assert asks(four, sheet(CASUAL, "2026-01-08,", rows), "--speed blitz") == kinds

    def test_a_round_of_four_game_matches_repeats_nothing(self, four):
        drawn = ["A,B,1/2-1/2", "B,A,1/2-1/2"] * 2
        decided = ["C,D,1-0", "D,C,1/2-1/2", "C,D,0-1", "D,C,1/2-1/2"]
        assert asks(four, sheet(ROUNDS, "Cup,2026-01-08,1,", drawn + decided), "--speed rapid") == []

    def test_a_copied_tab_is_named(self, four):
        rows = [line.split(",") for line in sheet(CASUAL, "2026-01-08,", PAIRS[:2]).splitlines()]
        (four.folder / "club.xlsx").write_bytes(xlsx(Games=rows, Backup=rows))
        refusal = four.refusal("import club.xlsx")
        assert 'sheet "Backup", line 2: Alder' in refusal
        assert 'sheet "Games", line 2: Alder' in refusal

    def test_a_copy_under_another_event_name(self, four):
        rows = [f"{event},2026-01-08,{row}" for event in ("Games", "Backup") for row in PAIRS]
        answering(four, sheet(DATED, "", rows), repeated="keep")
        assert events(four) == [("2026-01-08", 6)]

    @pytest.mark.parametrize(("pasted", "kinds"), [(3, ["repeated"]), (2, [])])
    def test_most_of_a_blitz_night_pasted_again(self, four, pasted, kinds):
        night = ["A,B,1-0", "C,D,1-0", "B,A,1-0", "D,C,1-0", "A,C,1-0"]
        rows = night + night[:pasted]
        assert asks(four, sheet(CASUAL, "2026-01-08,", rows), "--speed blitz") == kinds

    @pytest.mark.parametrize(("choice", "scores"), [("replace", [0]), ("keep", [1]), ("add", [1, 0])])
    def test_a_result_mended_beside_its_backup(self, four, choice, scores):
        night = PAIRS[:4]
        four.games(sheet(CASUAL, "2026-01-08,", night))
        both = sheet(CASUAL, "2026-01-08,", ["A,B,0-1", *night[1:], *night])
        answering(four, both, repeated="keep", two_results=choice)
        assert [score for _, opponent, score in games(four, "A") if opponent == "B"] == scores
        assert (total(four), asks(four, both)) == (3 + len(scores), [])

    @pytest.mark.parametrize(
        ("second", "kinds"), [("1,A,B,0-1", ["two-results"]), ("1,B,A,0-1", []), ("2,A,B,0-1", [])]
    )
    def test_two_results_for_one_board(self, four, second, kinds):
        assert asks(four, sheet(ROUNDS, "Cup,2026-01-08,", ["1,A,B,1-0", second])) == kinds

    @pytest.mark.parametrize(("count", "kinds"), [(4, ["repeated"]), (3, [])])
    def test_a_night_pasted_under_the_next_date(self, four, count, kinds):
        rows = [f"{day},{row}" for day in ("2026-01-08", "2026-01-15") for row in PAIRS[:count]]
        four.games(sheet(CASUAL, "", rows[:count]))
        assert asks(four, sheet(CASUAL, "", rows)) == kinds

    def test_a_postponed_game_entered_again_under_its_real_date(self, four):
        first = sheet(ROUNDS, "Cup,2026-01-08,", NIGHT)
        four.games(first)
        assert asks(four, f"{first}\nCup,2026-01-20,{NIGHT[0]}") == ["repeated"]
        assert asks(four, sheet(ROUNDS, "Cup,2026-01-20,", NIGHT[:1])) == ["copied"]


class TestFromElsewhere:
    @pytest.mark.parametrize(
        ("prefix", "rows", "flags", "kinds"),
        [("Cup 2026,2026-01-08,", NIGHT[:2], "--speed rapid", ["copied"]),
         ("League,2026-01-08,", ["1,B,A,0-1", "1,D,C,1-0"], "", ["copied"]),
         ("Cup,2026-01-08,", ["2,A,B,1-0", "2,C,D,0-1"], "", ["copied"]),
         ("Cup,2026-01-08,", ["2,B,A,0-1", "2,D,C,1-0"], "", [])],
    )  # fmt: skip
    def test_a_day_with_the_same_results_whatever_else_differs(self, four, prefix, rows, flags, kinds):
        four.games(sheet(ROUNDS, "Cup,2026-01-08,", NIGHT[:2]), "--speed standard")
        assert asks(four, sheet(ROUNDS, prefix, rows), flags) == kinds

    @pytest.mark.parametrize(
        ("row", "kinds"),
        [("Open,2026-01-08,2,A,B,1-0", ["copied"]), (",2026-01-08,,B,A,0-1", ["copied"]),
         (",2026-01-08,,A,B,0-1", ["copied"]), ("Cup,2026-01-08,1,B,A,1-0", ["copied"]),
         ("Cup,2026-01-08,1,A,Eva Elm,1-0", ["copied"]), (",2026-01-08,,B,A,1-0", []),
         ("Cup,2026-01-08,2,A,B,1-0", []), ("Open,2026-01-08,1,A,B,0-1", []), (",2026-01-09,,A,B,1-0", [])],
    )  # fmt: skip
    def test_one_game(self, four, row, kinds):
        four.games(sheet(ROUNDS, "Cup,2026-01-08,", NIGHT[:2]))
        assert asks(four, sheet(ROUNDS, "", [row])) == kinds

    @pytest.mark.parametrize(
        ("copied", "of", "days", "is_asked"),
        [(3, 3, 30, True), (2, 2, 30, False), (2, 2, 6, True), (2, 2, 7, False), (1, 1, 1, True), (1, 1, 7, False),
         (3, 4, 6, True), (3, 4, 7, False), (3, 5, 6, False), (5, 6, 7, True), (4, 6, 7, False)],
    )  # fmt: skip
    def test_a_days_games_under_another_date(self, four, copied, of, days, is_asked):
        four.games(sheet(DATED, "Cup,2026-01-08,", PAIRS[:of]))
        rows = PAIRS[:copied] + [row[:-3] + "0.5" for row in PAIRS[copied:of]]
        assert asks(four, sheet(DATED, f"Cup,{later(days)},", rows)) == ["copied"] * is_asked

    @pytest.mark.parametrize(("days", "kinds"), [(372, ["copied"]), (373, [])])
    def test_as_far_as_last_years_date(self, four, days, kinds):
        four.games(sheet(DATED, "Cup,2025-12-01,", PAIRS))
        assert asks(four, sheet(DATED, f"Cup,{later(days, '2025-12-01')},", PAIRS)) == kinds

    @pytest.mark.parametrize(("end", "kinds"), [("2026-01-12", ["copied"]), ("2026-01-13", [])])
    def test_two_events_that_merely_overlap_may_share_a_result(self, four, end, kinds):
        four.games(trf(end="2026-01-12", rounds=1))
        assert asks(four, trf(end=end, rounds=1, name="Shield")) == kinds

    def test_two_friends_may_have_the_same_results_every_day(self, four):
        for day in ("2026-01-08", "2026-01-09"):
            assert four.games(sheet(CASUAL, f"{day},", ["A,B,1-0", "B,A,0-1"] * 2))["games"] == 4

    @pytest.mark.parametrize(
        ("choice", "stored"),
        [("keep", [("2026-01-08", 6)]), ("replace", [("2026-01-08", 6)]), ("replace-all", [("2026-01-09", 5)]),
         ("add", [("2026-01-08", 6), ("2026-01-09", 5)])],
    )  # fmt: skip
    def test_a_date_a_result_and_a_deletion_at_once(self, club, choice, stored):
        club.games(sheet(ROUNDS, "Cup,2026-01-08,", NIGHT))
        mended = sheet(ROUNDS, "Cup,2026-01-09,", ["1,A,B,0-1", *NIGHT[1:5]])
        answering(club, mended, copied=choice)
        assert (events(club), asks(club, mended)) == (stored, [])
        assert (("2026-01-09", "B", 0) in games(club, "A")) == (choice != "keep")

    def test_two_files_of_one_import(self, four):
        cup = four.file(sheet(ROUNDS, "Cup,2026-01-08,", NIGHT), "a.csv")
        same = four.file(sheet(ROUNDS, "Cup,2026-01-08,", NIGHT), "a (1).csv")
        other = four.file(sheet(ROUNDS, "Open,2026-01-08,", NIGHT), "b.csv")
        assert "a.csv, line 2" in four.refusal("import", cup, other)
        assert four.answering("import", cup, same, other, copied="keep")["games"] == 6
        assert four.json("import", other, same, cup)["outcome"]["status"] == "unchanged"

    def test_rapid_and_blitz_on_one_night(self, four):
        four.games(sheet(CASUAL, "2026-01-08,", PAIRS[:2]), "--speed rapid")
        blitz = sheet(CASUAL, "2026-01-08,", [PAIRS[0], *PAIRS[4:]])
        assert four.games(blitz, "--speed blitz --not-duplicate")["games"] == 3
        assert four.games(blitz, "--speed blitz")["games"] == 0
        assert events(four) == [("2026-01-08", 2), ("2026-01-08", 3)]

    def test_the_games_of_a_withdrawn_event_may_be_sent_afresh(self, four):
        four.games(sheet(DATED, "Cup,2026-01-08,", PAIRS))
        four("event withdraw 1")
        assert four.games(sheet(DATED, "Open,2026-01-08,", PAIRS))["games"] == 6


class TestTypedGames:
    def test_the_same_one_twice(self, club):
        assert club.json("game add A 'bo birch' 1-0 --date 2026-01-06")["games"] == 1
        assert [each["kind"] for each in club.questions("game add A B 1-0 --date 2026-01-06")] == ["copied"]
        assert club.json("game add A B 0-1 --date 2026-01-06")["games"] == 1
        assert club.json("game add A B 1-0 --date 2026-01-06 --not-duplicate")["games"] == 1
        assert [club.json("player versus A B")[key] for key in ("wins", "draws", "losses")] == [2, 0, 1]

    @pytest.mark.parametrize(("days", "kinds"), [(0, ["copied"]), (6, ["copied"]), (7, [])])
    def test_one_that_was_typed_some_days_later_turns_up_in_the_sheet(self, four, days, kinds):
        four("game add A B 1-0 --date", later(days))
        assert asks(four, sheet(DATED, "Cup,2026-01-08,", PAIRS)) == kinds

    def test_the_sheet_can_take_it_into_its_event(self, four):
        four("game add A B 1-0 --date 2026-01-08")
        answering(four, sheet(DATED, "Cup,2026-01-08,", PAIRS), copied="replace")
        assert [(event["name"], event["games"]) for event in four.json("event list")] == [("Cup", 6)]


def test_the_two_games_in_a_cell_of_a_double_round_robin_are_no_repeat(bare):
    bare("init --rules club")
    grid = "No,Name,1,2,3\n1,Ann Alder,X,1 1,½ ½\n2,Bo Birch,0 0,X,1 1\n3,Cy Cedar,½ ½,0 0,X"
    assert bare.games(grid, "--event Champs --date 2026-12-01")["games"] == 6
    assert bare.games(grid, "--event Champs --date 2026-12-01")["games"] == 0
