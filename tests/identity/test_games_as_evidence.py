"""The games of an event show that one name is two people, or that two names are one."""

import pytest

from tests.identity.files import answer, count
from tests.imports.sheets import ROUNDS, answering, asks, sheet
from tests.prepared import prepared_file

LATIN = ["Ann Alder", "Bob Birch", "Cyd Cedar", "Dee Dogwood", "Eva Elm", "Flo Fir", "Gus Gum", "Hal Hazel"]
KANJI = ["山田太郎", "佐藤花子", "鈴木一", "高橋健", "田中実", "伊藤舞", "渡辺翔", "中村光"]
# Round, White, Black and result.
SWISS = [
    "1,{0},{1},1-0", "1,{2},{3},1-0", "1,{4},{5},0-1", "1,{6},{7},1/2-1/2",
    "2,{5},{0},1-0", "2,{7},{2},1/2-1/2", "2,{1},{6},0-1", "2,{3},{4},1-0",
    "3,{2},{5},0-1", "3,{6},{3},1-0", "3,{0},{7},1-0", "3,{4},{1},1/2-1/2",
]  # fmt: skip


@prepared_file
def empty(bare):
    bare("init")


def cup(rows, names=LATIN, event="Cup", day="2026-01-08"):
    return sheet(ROUNDS, f"{event},{day},", [row.format(*names) for row in rows])


class TestOneNameOnTwoBoards:
    ROWS = ("1,Jo Smith,{0},1-0", "1,Jo Smith,{1},1-0")

    def test_is_a_question_that_shows_the_rows(self, empty):
        message = empty.refusal("import", empty.file(cup(self.ROWS)))
        assert "line 2: Jo Smith - Ann Alder" in message
        assert "line 3: Jo Smith - Bob Birch" in message

    def test_also_when_the_second_row_comes_later(self, empty):
        assert asks(empty, cup(self.ROWS[:1])) == []
        assert asks(empty, cup(self.ROWS)) == ["busy-round"]

    @pytest.mark.parametrize(("choice", "later"), [("one", ["busy-round"]), ("usual", [])])
    def test_its_answers(self, empty, choice, later):
        answering(empty, cup(self.ROWS), busy_round=choice)
        assert count(empty, "Jo Smith") == 2
        assert asks(empty, cup([*self.ROWS, "2,{0},{1},1-0"])) == []
        assert asks(empty, cup([*self.ROWS, "2,{0},{1},1-0", "2,{0},{2},0-1"])) == later

    @pytest.mark.parametrize(
        "rows",
        [
            ["1,{0},{1},1-0", "1,{1},{0},1-0", "1,{2},{3},1-0"],
            ["1,{0},{1},+/-", "1,{0},{2},1-0"],
            [",{0},{1},1-0", ",{0},{2},1-0"],
        ],
        ids=["a double round", "paired again after a forfeit", "no rounds"],
    )
    def test_ordinary_rounds(self, empty, rows):
        assert asks(empty, cup(rows)) == []

    def test_a_number_may_be_a_footnote_or_tell_two_people_apart(self, empty):
        rows = cup(["1,Jo Smith,{0},1-0", "1,Jo Smith 2,{1},1-0"])
        answering(empty, rows, mark_in_name="whole")
        assert (count(empty, "Jo Smith"), count(empty, "Jo Smith 2")) == (1, 1)
        assert asks(empty, rows) == []

    def test_two_speeds(self, empty):
        rows = ["Jo Smith,Ann Alder,1-0,rapid", "Jo Smith,Bob Birch,1-0,blitz"]
        assert asks(empty, sheet(f"{ROUNDS},speed", "Cup,2026-01-08,1,", rows)) == []

    @pytest.mark.parametrize(("last", "kinds"), [("1,{2},{3},1-0", []), ("1,{3},{4},1-0", ["busy-round"])])
    def test_it_is_the_custom_where_half_have_two_opponents(self, empty, last, kinds):
        assert asks(empty, cup(["1,{0},{1},1-0", "1,{1},{2},1-0", last, *SWISS[4:8]])) == kinds

    @pytest.mark.parametrize(("more", "kinds"), [([], []), (["3,{0},{1},0-1"], ["busy-round"])])
    def test_or_half_of_the_whole_sheet(self, empty, more, kinds):
        rows = ["1,{0},{1},1-0", "1,{1},{2},1-0", "1,{2},{0},1-0", "2,{3},{4},1-0", "2,{3},{5},1-0", "2,{6},{7},1-0"]
        assert asks(empty, cup(rows + more)) == kinds


class TestTwoSpellingsInTwoFiles:
    FIRST = cup(["1,José Pérez,{0},1-0"])
    SECOND = cup(["1,Jose Perez,{1},1-0"])

    def test_can_be_two_people(self, empty):
        empty.games(self.FIRST, name="a.csv")
        assert answering(empty, self.SECOND, who="new")["players_added"] == 2
        assert asks(empty, self.SECOND) == []

    def test_in_one_import(self, empty):
        files = empty.file(self.FIRST, "a.csv"), empty.file(self.SECOND, "b.csv")
        flag = answer(empty.refusal("import", *files), "It is a new player")
        assert empty.json(f"import {flag}", *files)["players_added"] == 4

    @pytest.mark.parametrize("row", ["1,Jose Perez,{0},1-0", "2,Jose Perez,{1},1-0"])
    def test_the_same_game_or_another_round_asks_nothing(self, empty, row):
        empty.games(self.FIRST, name="a.csv")
        assert asks(empty, cup([row])) == []


class TestAnEventUnderOtherNames:
    @pytest.fixture
    def stored(self, empty):
        empty.games(cup(SWISS), name="a.csv")
        return empty

    def test_is_one_question_and_its_answer_is_remembered(self, stored):
        receipt = answering(stored, cup(SWISS, KANJI), who_many="same")
        assert (receipt["games"], receipt["players_added"]) == (0, 0)
        assert stored.games(cup(["1,{0},{7},1-0"], KANJI, "Shield", "2026-01-20"), name="c.csv")["players_added"] == 0
        assert [count(stored, name) for name in LATIN] == [4, 3, 3, 3, 3, 3, 3, 4]

    def test_may_be_other_people(self, stored):
        receipt = answering(stored, cup(SWISS, KANJI), who_many="new")
        assert (receipt["games"], receipt["players_added"]) == (12, 8)

    def test_with_a_further_round(self, stored):
        receipt = answering(stored, cup([*SWISS, "4,{0},{2},1-0"], KANJI), who_many="same")
        assert (receipt["games"], receipt["players_added"]) == (1, 0)

    def test_in_one_import(self, empty):
        files = empty.file(cup(SWISS), "a.csv"), empty.file(cup(SWISS, KANJI), "b.csv")
        receipt = empty.answering("import", *files, who_many="same")
        assert (receipt["games"], receipt["players_added"]) == (12, 8)

    @pytest.mark.parametrize(
        ("last", "kinds"),
        [(["3,{0},{7},1-0", "3,{4},{1},0-1"], ["who-many"]), (["3,{0},{7},0-1", "3,{4},{1},0-1"], [])],
    )
    def test_three_quarters_of_the_players_must_have_the_same_results(self, stored, last, kinds):
        assert asks(stored, cup(SWISS[:10] + last, KANJI)) == kinds

    @pytest.mark.parametrize("other", [{"event": "Shield"}, {"day": "2026-01-15"}])
    def test_another_event_is_no_evidence(self, stored, other):
        assert asks(stored, cup(SWISS, KANJI, **other)) == []

    @pytest.mark.parametrize(("rows", "kinds"), [(SWISS[:1], []), ([SWISS[0], SWISS[2]], ["who"] * 4)])
    def test_nor_is_a_single_game(self, empty, rows, kinds):
        empty.games(cup(rows), name="a.csv")
        assert asks(empty, cup(rows, KANJI)) == kinds

    def test_one_name_among_known_ones(self, stored):
        her_games = [row for row in SWISS if "{0}" in row]
        receipt = answering(stored, cup(her_games, ["Zoe Whit", *LATIN[1:]]), who="p1")
        assert (receipt["games"], receipt["players_added"]) == (0, 0)

    def test_a_new_name_in_the_same_sheet_is_asked_about_as_an_edit(self, stored):
        assert asks(stored, cup(SWISS, ["Zoe Whit", *LATIN[1:]])) == ["new-name"]

    def test_a_part_of_it_under_another_event_name(self, stored):
        receipt = answering(stored, cup(SWISS[:2], ["Zoe Whit", *LATIN[1:]], "Cup live"), who="p1", copied="keep")
        assert (receipt["games"], receipt["players_added"]) == (0, 0)

    def test_a_newcomer_in_another_event_of_the_day(self, stored):
        assert asks(stored, cup(SWISS[:1], ["Zoe Whit", *LATIN[1:]], "Shield")) == []
