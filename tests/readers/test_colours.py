"""Colours that a file gives in a sentence, or in the corner of a grid."""

from datetime import date

import pytest

from tests.readers.reading import NAMED, games, report
from tests.readers.test_club_questions import answered

CARD = "Bd,Mill A,Result,Quay B\n1,Ann Alder,1-0,Bo Birch\n2,Cy Cedar,0-1,Di Dale\n"


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Home team had Black on odd boards", ["Bo Birch 0-1 Ann Alder", "Cy Cedar 0-1 Di Dale"]),
        ("Quay B white on odd", ["Bo Birch 0-1 Ann Alder", "Cy Cedar 0-1 Di Dale"]),
        ("Visitors play White on the even boards.", ["Ann Alder 1-0 Bo Birch", "Di Dale 1-0 Cy Cedar"]),
    ],
)
@pytest.mark.parametrize("layout", ["{sentence}\n{card}", "{card}{sentence}\n"])
def test_colours_in_a_sentence(layout, sentence, expected):
    text = layout.format(sentence=sentence, card=CARD)
    assert games(text, **NAMED) == expected
    assert report(text, **NAMED).pairings["colours"].all()


@pytest.mark.parametrize("sentence", ["We had White on odd boards", "Home had White on odd boards except board 1"])
def test_an_unclear_sentence_gives_no_colours(sentence):
    assert not report(f"{sentence}\n{CARD}", **NAMED).pairings["colours"].any()


def test_a_grid_of_white_against_black_has_a_game_in_each_cell():
    text = "Winter League\nThe score is that of White.\nWhite \\ Black,Ann,Bo,Cy\nAnn,-,1,0.5\nBo,0,-,\nCy,,1,-\n"
    options = {"date": date(2026, 3, 7)}
    assert sorted(games(text, **options)) == ["Ann 1-0 Bo", "Ann 1/2-1/2 Cy", "Bo 0-1 Ann", "Cy 1-0 Bo"]
    assert report(text, **options).pairings["colours"].all()
    assert report(text, **options).name == "Winter League"


@pytest.mark.parametrize(("choice", "count"), [("mirrored", 3), ("each-cell", 6)])
def test_a_grid_of_white_against_black_whose_halves_agree(choice, count):
    text = "White \\ Black,Ann,Bo,Cy\nAnn,x,1,½\nBo,0,x,1\nCy,½,0,x\n"
    assert len(games(text, answers=answered(text, choice, **NAMED), **NAMED)) == count


@pytest.mark.parametrize(
    ("title", "has_colours"), [("Results (White first)", True), ("※左が白", True), ("Results", False)]
)
def test_a_line_above_the_games_may_give_their_colours(title, has_colours):
    assert report(f"{title}\nAnn 1-0 Bo\n", **NAMED).pairings["colours"].tolist() == [has_colours]
