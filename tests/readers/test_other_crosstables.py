import re

import pytest

from ledger.records import Speed
from tests.readers.reading import NAMED, games, refusal, report, reports
from tests.readers.test_club_questions import answered
from tests.readers.test_crosstables import GRID, GRID_GAMES, with_cells

US_CHESS = """\
-----------------------------------------------------------
 Pair | Player Name                     |Total|Round|Round|
 Num  | USCF ID / Rtg (Pre->Post)       | Pts |  1  |  2  |
-----------------------------------------------------------
    1 | ANN ALDER                       |2.0  |W   2|X   3|
   MI | 90000011 / R: 1794   ->1801     |N:2  |B    |     |
-----------------------------------------------------------
    2 | BO BIRCH                        |1.0  |L   1|B    |
      | 90000012 / R: 1384P12->1390P14  |     |W    |     |
-----------------------------------------------------------
    3 | CY CEDAR                        |0.5  |H   0|F   1|
   ON | 90000013 / R: Unrated-> 940P1   |     |     |     |
-----------------------------------------------------------
"""
CHESS_COM = """\
Number,Rk,Fed,Title,Username,Name,Rating,RND1,RND2,Score
3,1,ENG,,alder7,Ann Alder,1900,W1B,BYE,2
1,2,ENG,,bo_b,,1700,L3W,D2B,0.5
2,3,ENG,,cy2009,Cy,1100,U--,D1W,0.5
"""


def test_us_chess():
    expected = ["BO BIRCH 0-1 ANN ALDER", "CY CEDAR half bye", "ANN ALDER +/- CY CEDAR", "BO BIRCH bye"]
    assert games(US_CHESS, **NAMED) == expected
    assert [(player.rating, player.id) for player in report(US_CHESS, **NAMED).entrants] == [
        (1794, ""),
        (1384, ""),
        (0, ""),
    ]
    assert report(US_CHESS, ids="own", **NAMED).entrants[0].id == "90000011"


def test_us_chess_sections_on_a_page_have_their_own_speeds():
    page = f"<pre>Open\n{US_CHESS}Juniors\n{US_CHESS.replace('R:', 'Q:')}</pre>"
    first, second = reports(page, date=NAMED["date"])
    assert (first.name, first.time_control) == ("Open", "")
    assert (second.name, second.pairings["speed"][0]) == ("Juniors", Speed.RAPID)


def test_a_dual_rated_section_may_be_of_either_speed():
    text = US_CHESS.replace("|N:2  |B    |     |\n", "|N:2  |B    |     |\n      |  Q: 1700 ->1710 |  |  |  |\n")
    assert "--speed" in refusal(text, **NAMED)


def test_on_chess_com_the_username_is_the_player():
    expected = ["bo_b 0-1 alder7", "alder7 bye", "cy2009 1/2-1/2 bo_b"]
    assert games(CHESS_COM, speed=Speed.BLITZ, **NAMED) == expected


def test_online_games_with_no_clock_are_not_taken_for_standard():
    online = report(CHESS_COM, answers=answered(CHESS_COM, "blitz", **NAMED), **NAMED)
    assert set(online.pairings["speed"].tolist()) == {Speed.BLITZ}


@pytest.mark.parametrize(
    "headings", [",AA,BB,CC", "Name,A.A.,B.B.,C.C.", ",Ann,Bo,Cy", ",Ald,Bir,Ced", ",Ann A,Bobby,C Cedar"]
)
def test_grids_headed_by_short_names(headings):
    assert games(GRID.replace("Name,1,2,3", headings), **NAMED) == GRID_GAMES


def test_a_grid_whose_columns_are_in_another_order_than_its_rows():
    text = ",CC,AA,BB\nAlder Ann,½,x,1\nBirch Bo,+,0,x\nCedar Cy,x,½,-\n"
    assert games(text, **NAMED) == GRID_GAMES


def test_a_title_is_no_part_of_a_name():
    player = report(GRID.replace("Alder Ann", "CM Alder Ann"), **NAMED).entrants[0]
    assert (player.title, player.name) == ("CM", "Alder Ann")


def test_a_row_that_loses_to_half_a_point_is_asked_about():
    text = with_cells("2w1;3b1|1b0;4w½|4w½;1w0|3b0;2b0")
    (question,) = set(re.findall(r"(q\w{7})=bye", refusal(text, **NAMED)))
    assert "Cedar Cy half bye" in games(text, answers={question: "bye"}, **NAMED)
    assert "Cedar Cy 1/2-0 Dogwood Di" in games(text, answers={question: "player"}, **NAMED)


@pytest.mark.parametrize("text", [GRID, with_cells("2w1;|1b0;|;|;")], ids=["grid", "swiss"])
def test_bye_is_also_a_surname(text):
    text = text.replace("Alder Ann", "Bye")
    (question,) = set(re.findall(r"(q\w{7})=player", refusal(text, **NAMED)))
    assert "Bye 1-0 Birch Bo" in games(text, answers={question: "player"}, **NAMED)


def test_byes_between_dashes():
    assert games(with_cells("W2;-H-|L1;-B-|-U-;U---|;"), **NAMED)[1:] == ["Alder Ann half bye", "Birch Bo bye"]
