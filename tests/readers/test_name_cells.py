"""Nothing that shares a cell with a name becomes part of it unasked."""

import pytest

from tests.readers.pages import chess_results, results, table
from tests.readers.reading import NAMED, attempt, attempt_members, games, members, report, xlsx

HEADER = ["White", "Result", "Black"]
ANN = "Ann<br><small>Quay</small>"
WITH_CLUBS = {
    "csv": 'White,Black,Result\n"Ann\r\nQuay",Bo,1-0\n',
    "workbook": xlsx(Games=[HEADER, ["Ann\nQuay", "1-0", "Bo"]]),
    "page": table([HEADER, [ANN, "1-0", "Bo"]]),
    "label after a link": table([HEADER, ['<a href="#">Ann</a><span>Quay</span>', "1-0", "Bo"]]),
    "table in a cell": table([HEADER, [table([["Ann"], ["Quay"]]), "1-0", "Bo"]]),
    "winner": 'White,Black,Winner\n"Ann\nQuay",Bo,"Ann\nQuay"\n',
    "grid": table([["Name", 1, 2], [ANN, "x", 1], ["Bo", 0, "x"]]),
    "pairings": chess_results(results([["Bo.", *HEADER], [1, ANN, "1 - 0", "Bo"]])),
}


def with_white(cell):
    return f'White,Black,Result\n"{cell}",Bo,1-0\n'


@pytest.mark.parametrize("file", WITH_CLUBS.values(), ids=WITH_CLUBS)
def test_a_second_line_is_one_question(file):
    (question,) = attempt(file, **NAMED)[0].problems
    for choice, name in {"first": "Ann", "whole": "Ann Quay", "last": "Quay"}.items():
        assert games(file, answers={question.id: choice}, **NAMED) == [f"{name} 1-0 Bo"]


@pytest.mark.parametrize("second_line", ["Quay", "1850"])
def test_a_second_line_in_a_member_list(second_line):
    page = table([["Name", "Rating"], [f"Ann<br>{second_line}", 1800]])
    (question,) = attempt_members(page)[0].problems
    assert [member.name for member in members(page, answers={question.id: "first"})] == ["Ann"]


def test_lines_that_need_no_question():
    ann = report(with_white("FM\nAlder,\nAnn\n2250"), **NAMED).entrants[0]
    assert (ann.name, ann.title, ann.rating) == ("Alder, Ann", "FM", 2250)
    wrapped = with_white("Ann\nAlder") + "Cy,Ann Alder,0-1\n"
    assert games(wrapped, **NAMED) == ["Ann Alder 1-0 Bo", "Cy 0-1 Ann Alder"]


def test_a_comma_after_a_whole_name_does_not_make_the_next_line_part_of_it():
    (question,) = attempt(with_white("Ann Alder,\nQuay"), **NAMED)[0].problems
    assert question.kind == "more-than-name"


def test_a_line_that_is_left_out_may_still_mark_a_forfeit():
    text = with_white("Ann\nby default")
    (question,) = attempt(text, **NAMED)[0].problems
    assert games(text, answers={question.id: "first"}, **NAMED) == ["Ann +/- Bo"]


def test_a_rating_beside_a_name_in_a_grid():
    ann = report("Name,1,2\nAnn (1850),x,1\nBo (1700),0,x\n", **NAMED).entrants[0]
    assert (ann.name, ann.rating) == ("Ann", 1850)


@pytest.mark.parametrize(("white", "black"), [("♔", "♚"), ('<img alt="White">', '<img alt="Black">')])
def test_signs_beside_names_give_the_colours(white, black):
    page = table([["Home", "Result", "Away"], [f"{black} Ann", "1-0", f"Bo {white}"]])
    assert games(page, **NAMED) == ["Bo 0-1 Ann"]


@pytest.mark.parametrize(("ann", "bo"), [("Ann (1.5)", "Bo (2)"), ("Ann [Quay]", "Bo [Hill]"), ("Ann 1850", "Bo 1720")])
def test_what_follows_most_names_is_a_question(ann, bo):
    text = f"White,Black,Result\n{ann},{bo},1-0\n"
    (question,) = attempt(text, **NAMED)[0].problems
    assert games(text, answers={question.id: "first"}, **NAMED) == ["Ann 1-0 Bo"]
    assert games(text, answers={question.id: "whole"}, **NAMED) == [f"{ann} 1-0 {bo}"]


@pytest.mark.parametrize(
    ("players", "expected"),
    [
        ("1. Ann (1850 1.0),2. Bo (unr. 0.5)", "Ann 1-0 Bo"),
        ("Ann (Jr),Ann", "Ann (Jr) 1-0 Ann"),
        ("Player 1001,Player 1002", "Player 1001 1-0 Player 1002"),
    ],
)
def test_numbers_and_brackets_that_leave_no_doubt(players, expected):
    assert games(f"White,Black,Result\n{players},1-0\n", **NAMED) == [expected]


def test_a_rating_beside_a_game_may_have_decimals_or_an_index():
    text = "White,White Elo,Black,Black Elo,Result\nAnn,1849.62,Bo,1700-45,1-0\n"
    assert [player.rating for player in report(text, **NAMED).entrants] == [1850, 1700]


def test_marks_beside_a_name_or_a_rating_are_taken_out():
    text = "White,Black,Result\nAnn Alder* (1850P),Bo Birch (c),1-0\nCy Cedar (0),Di Dogwood†,0-1\n"
    players = [(player.name, player.rating) for player in report(text, **NAMED).entrants]
    assert players == [("Ann Alder", 1850), ("Bo Birch", 0), ("Cy Cedar", 0), ("Di Dogwood", 0)]
