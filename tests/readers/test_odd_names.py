"""A mark beside a name makes no second player, and a word for a bye makes no player at all."""

import pytest

from tests.imports.sheets import asks
from tests.readers.pages import chess_results, results
from tests.readers.reading import NAMED, games
from tests.readers.test_club_questions import HEADER, answered, asked

ROUND = f"{HEADER}Ann Alder,Bo Birch,1-0\nCy Cedar,Di Dale,0-1\n"


@pytest.mark.parametrize(
    "cell",
    [
        "Ed Elm (sub)",
        "Ed Elm ¹",
        "Ed Elm U12",
        "Ed Elm - late",
        "Ed Elm ?",
        "Ed Elm+",
        "Ed Elm 🏆",
        "3 Ed Elm",
        "Ed Elm w/d",
    ],
)
def test_a_mark_beside_one_name_is_a_question(cell):
    text = f"{ROUND}{cell},Ann Alder,½-½\n"
    assert games(text, answers=answered(text, "name-only", **NAMED), **NAMED)[2] == "Ed Elm 1/2-1/2 Ann Alder"
    assert games(text, answers=answered(text, "whole", **NAMED), **NAMED)[2].startswith(cell[:6])


def test_a_word_beside_names_is_taught_once():
    first, second = (f"{ROUND}{name} (sub),Ann Alder,1-0\n" for name in ("Ed Elm", "Fi Fir"))
    assert asked(first, **NAMED)[0].id == asked(second, **NAMED)[0].id


def test_marks_that_tell_namesakes_apart_are_kept_unasked():
    text = f"{ROUND}Ed Elm (1),Ed Elm (2),1-0\n"
    assert games(text, **NAMED)[2] == "Ed Elm (1) 1-0 Ed Elm (2)"


@pytest.mark.parametrize(
    "name", ["Ed O'Elm", "Ed Elm-Fir", "E. J. Elm", "Ed Elm Jr.", "Ed Elm III", '"Berg, Piet van"']
)
def test_real_names_are_no_question(name):
    assert len(games(f"{ROUND}Ann Alder,{name},1-0\n", **NAMED)) == 3


@pytest.mark.parametrize("name", ["=Ed Elm", "=SUM(A1)", "@SUM(A1)", "<script>alert(1)</script>"])
def test_a_formula_or_markup_is_kept_as_typed(name):
    assert games(f"{ROUND}{name},Ann Alder,1-0\n", **NAMED)[2] == f"{name} 1-0 Ann Alder"


@pytest.mark.parametrize(
    "text",
    [
        f"{ROUND}Ed Elm,Pauza,1-0\n",
        f"{ROUND}Pauza,Ed Elm,0-1\n",
        "No,Name,R1\n1,Ann Alder,2w1\n2,Bo Birch,1b0\n3,Ed Elm,4w1\n4,Pauza,3b0\n",
        chess_results(
            results(
                [
                    ["Bo.", "White", "Result", "Black"],
                    [1, "Ann Alder", "1 - 0", "Bo Birch"],
                    [2, "Ed Elm", "1 - 0", "Pauza"],
                ]
            )
        ).decode(),
    ],
    ids=["black", "white", "crosstable", "pairings"],
)
def test_one_word_among_whole_names_may_be_a_bye(text):
    assert games(text, answers=answered(text, "bye", **NAMED), **NAMED)[-1] == "Ed Elm bye"
    assert "Pauza" in games(text, answers=answered(text, "player", **NAMED), **NAMED)[-1]


def test_a_name_that_always_loses_with_black_may_be_a_bye():
    text = f"{ROUND}Bo Birch,Cy Cedar,1-0\n"
    text += "".join(f"{name},Wolny Los,1-0\n" for name in ("Ann Alder", "Bo Birch", "Di Dale"))
    assert games(text, answers=answered(text, "bye", **NAMED), **NAMED)[-1] == "Di Dale bye"


@pytest.mark.parametrize(
    ("name", "kind"), [("Ed Elm", "bye-or-player"), ("Surya", "bye-or-player"), ("Ed Elm (U12)", "mark-in-name")]
)
def test_a_player_whom_the_ledger_knows_is_no_question(desk, name, kind):
    text = f"{ROUND}Bo Birch,Cy Cedar,1-0\n"
    text += "".join(f"{winner},{name},1-0\n" for winner in ("Ann Alder", "Bo Birch", "Di Dale"))
    assert asks(desk, text, "--date 2026-01-08")[0] == kind
    desk("player add", name)
    assert asks(desk, text, "--date 2026-01-08") == []
    assert desk.json("player versus 'Di Dale'", name)["wins"] == 1


def test_a_rated_loser_with_one_name_is_a_player():
    text = "White,Black,Black Elo,Result\nAnn Alder,Bo Birch,1700,1-0\nCy Cedar,Surya,1650,1-0\n"
    assert games(text, **NAMED)[-1] == "Cy Cedar 1-0 Surya"
