"""Sheets whose results could be read the wrong way round, or that hold games which are not to be rated."""

import pytest

from ledger.options import ImportOptions
from ledger.questions import Questions
from ledger.readers import read_results
from tests.readers.reading import NAMED, games, xlsx
from tests.readers.test_club_questions import HEADER, answered
from tests.readers.test_questions import asked

DOUBTS = {
    "one player's log": (
        HEADER + "Ann,Bo,Win\nCy,Ann,Win\nDi,Ann,Draw\n",
        {
            "white": ["Ann 1-0 Bo", "Cy 1-0 Ann", "Di 1/2-1/2 Ann"],
            "player-1": ["Ann 1-0 Bo", "Cy 0-1 Ann", "Di 1/2-1/2 Ann"],
        },
    ),
    "one player's ticks": (
        "White,Black,W,D,L\nAnn,Bo,x,,\nCy,Ann,,,x\n",
        {"player-1": ["Ann 1-0 Bo", "Cy 1-0 Ann"]},
    ),
    "sender": (
        "Your name,White,Black,Result\nAnn,Ann,Bo,Win\nDi,Cy,Di,Loss\n",
        {"white": ["Ann 1-0 Bo", "Cy 0-1 Di"], "sender": ["Ann 1-0 Bo", "Cy 1-0 Di"]},
    ),
    "grid by columns": (
        ",Ann,Bo,Cy\nAnn,x,0,0\nBo,1,x,½\nCy,1,½,x\nTotal,2,½,0.5\n",
        {
            "column": ["Ann 1-0 Bo", "Ann 1-0 Cy", "Bo 1/2-1/2 Cy"],
            "row": ["Ann 0-1 Bo", "Ann 0-1 Cy", "Bo 1/2-1/2 Cy"],
        },
    ),
    "noughts": (
        "White,Black,White score,Black score\nAnn,Bo,0,0\n",
        {"not-played": ["Ann * Bo"], "both-lost": ["Ann 0-0 Bo"]},
    ),
    "subtitle": (
        HEADER + "Ann,Bo,1-0\nFriendlies\nRound 2\nCy,Di,1-0\nLadder\nEd,Fi,0-1\n",
        {"leave-out": ["Ann 1-0 Bo", "Ed 0-1 Fi"]},
    ),
    "event": ("White,Black,Result,Event\nAnn,Bo,1-0,Cup\nCy,Di,1-0,Chess960\n", {"leave-out": ["Ann 1-0 Bo"]}),
    "sheet": (
        xlsx(
            League=[["White", "Black", "Result"], ["Ann", "Bo", "1-0"]],
            Bughouse=[["White", "Black", "Result"], ["Cy", "Di", "1-0"]],
        ),
        {"leave-out": ["Ann 1-0 Bo"], "rate": ["Ann 1-0 Bo", "Cy 1-0 Di"]},
    ),
    "status": ("White,Black,Result,Status\nAnn,Bo,1-0,OK\nCy,Di,1-0,Rejected\n", {"leave-out": ["Ann 1-0 Bo"]}),
    "footnote": (
        HEADER + "Ann,Bo**,1-0\nCy,Di*,1-0\n* did not turn up\n** junior\n",
        {"forfeit": ["Ann 1-0 Bo", "Cy +/- Di"]},
    ),
    "colour of nobody": ("Player 1,Player 2,Result\nAnn,Bo,Ganan negras\n", {"white-won": ["Ann 1-0 Bo"]}),
}
PLAIN = {
    "nobody's log": (HEADER + "Ann,Bo,Win\nCy,Di,Loss\n", ["Ann 1-0 Bo", "Cy 0-1 Di"]),
    "colours in a log": (HEADER + "Ann,Bo,W\nCy,Ann,W\nAnn,Di,B\n", ["Ann 1-0 Bo", "Cy 1-0 Ann", "Ann 0-1 Di"]),
    "for Black": ("White,Black,Result (for Black)\nAnn,Bo,1\n", ["Ann 0-1 Bo"]),
    "1 is Black's": ("White,Black,Result (0 = White won; 1 = Black won)\nAnn,Bo,1\n", ["Ann 0-1 Bo"]),
    "1 is White's": ("White,Black,Result (0 = Black won; 1 = White won)\nAnn,Bo,1\n", ["Ann 1-0 Bo"]),
    "a key of results": ("White,Black,Result (1-0 = White; 0-1 = Black)\nAnn,Bo,1-0\n", ["Ann 1-0 Bo"]),
    "only friendlies": (f"Friendlies\n{HEADER}Ann,Bo,1-0\n", ["Ann 1-0 Bo"]),
    "points against": (",Ann,Bo,Total\nAnn,x,1,1\nBo,0,x,0\nTotal,0,1\n", ["Ann 1-0 Bo"]),
}


@pytest.mark.parametrize(("file", "outcomes"), DOUBTS.values(), ids=DOUBTS)
def test_each_doubt_is_one_question(file, outcomes):
    (question,) = asked(file, **NAMED)
    for choice, expected in outcomes.items():
        assert games(file, answers={question.id: choice}, **NAMED) == expected


@pytest.mark.parametrize(("text", "expected"), PLAIN.values(), ids=PLAIN)
def test_look_alikes_ask_nothing(text, expected):
    assert games(text, **NAMED) == expected


@pytest.mark.parametrize(("first", "second"), ["BN", "DV"])
def test_initials_in_another_language_are_not_read_as_english(first, second):
    text = f"{HEADER}Ann,Bo,{first}\nCy,Di,{second}\n"
    answers = answered(text, "white-won", "black-won", **NAMED)
    assert games(text, answers=answers, **NAMED) == ["Ann 1-0 Bo", "Cy 0-1 Di"]


@pytest.mark.parametrize(("name", "count"), [("blitz_night.csv", 1), ("blitz/ladder.csv", 0)])
def test_a_file_named_for_fast_games_is_not_rated_as_standard_unasked(name, count):
    questions = Questions()
    read_results(name, f"{HEADER}Ann,Bo,1-0\n".encode(), ImportOptions(**NAMED), questions)
    assert [question.kind for question in questions.open] == ["which-speed"] * count
