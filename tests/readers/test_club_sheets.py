"""Sheets of a club's own design are read where they are clear."""

import pytest

from ledger.dates import day_name
from ledger.records import NO_SPEED, Speed
from tests.readers.reading import NAMED, attempt, dates, games, members, refusal, remarks, report, xlsx
from tests.readers.test_pgn import game

HEADER = "White,Black,Result\n"
THREE_GAMES = ["Ann 1-0 Bo", "Cy 1/2-1/2 Di", "Ed 0-1 Fi"]
LAYOUTS = {
    "home and away": "Board,Home,Result,Away\n1,Ann,1-0,Bo\n2,Cy,½-½,Di\n3,Ed,0-1,Fi\n",
    "teams beside players": "Home,Away,Home player,Home score,Away score,Away player\n"
    "Quay,Hill,Ann,1,0,Bo\nQuay,Hill,Cy,0.5,0.5,Di\nQuay,Hill,Ed,0,1,Fi\n",
    "colour column": "Player,Opponent,Colour,Result\nBo,Ann,Black,Loss\nCy,Di,White,D\nFi,Ed,B,W\n",
    "colours in names": "Home,Result,Away\nBo (B),0-1,Ann\nCy (W),½-½,Di\nFi (B),1-0,Ed\n",
    "winner beside how": "White,Black,Result,Winner\nAnn,Bo,Checkmate,Ann\nCy,Di,Draw,\nEd,Fi,Win,Fi\n",
    "winner by letter": "Player A,Player B,Winner\nAnn,Bo,A\nCy,Di,Tie\nEd,Fi,B\n",
    "winner by id": "White,White ID,Black,Black ID,Winner\nAnn,007,Bo,2,7\nCy,3,Di,4,draw\nEd,5,Fi,1,1\n",
    "winner in words": HEADER + "Ann,Bo,Ann won\nCy,Di,Stalemate\nEd,Fi,0-1 (time)\n",
    "a letter each": "White,W/L,Black,W/L\nAnn,W,Bo,L\nCy,D,Di,D\nEd,L,Fi,W\n",
    "a mark each": "氏名,勝敗,氏名,勝敗\nAnn,○,Bo,●\nCy,△,Di,△\nEd,×,Fi,○\n",
    "ticks": "White,Black,White win,Draw,Black win\nAnn,Bo,x,,\nCy,Di,,x,\nEd,Fi,,,x\n",
    "unheaded result": "White,,Black\nAnn,1-0,Bo\nCy,½-½,Di\nEd,0-1,Fi\n",
    "unheaded scores": "White,,,,Black\nAnn,1,-,0,Bo\nCy,½,-,½,Di\nEd,0,-,1,Fi\n",
    "no header": "Ann\t1-0\tBo\nCy\t½-½\tDi\nEd\t0-1\tFi\n",
    "header of two rows": "White,,Black,,Result\nName,Club,Name,Club,\nAnn,,Bo,,1-0\nCy,,Di,,=\nEd,,Fi,,0-1\n",
    "players in one cell": "Game,Result\nAnn - Bo,1-0\nCy v Di,½-½\nEd vs. Fi,0-1\n",
    "standings below": HEADER + "Ann,Bo,1-0\nCy,Di,½-½\nEd,Fi,0-1\n\nRank,Name,Points\n1,Ann,1\n2,Fi,1\n",
    "lines": "1. Ann - Bo 1 - 0\n2. Cy vs Di: remis\n3. Ed 0:1 Fi\n",
    "sentences": "Ann beat Bo.\nCy drew with Di.\nEd lost to Fi.\n",
    "a score after each name": "Ann 1 Bo 0\nCy ½, Di ½\nEd 0 - Fi 1\n",
    "lines with gaps": "Ann   Bo   1-0\nCy    Di   ½-½\nEd    Fi   0-1\n",
    "markdown": "## Round 1\n\n| White | Black | Result |\n|:--|--|:-:|\n| **Ann** | [Bo](bo) | 1-0 |\n\n"
    "## Round 2\n\nWhite | Black | Result\n-|-|-\nCy | Di | ½-½\nEd | Fi | 0-1\n\n"
    "## Standings\n\n| Name | Points |\n|-|-|\n| Ann | 1 |\n",
}


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_layouts(text):
    assert games(text, **NAMED) == THREE_GAMES


def test_winner_and_loser():
    text = "Winner,Loser,Draw,Notes\nAnn,Bo,,\nCy,Di,yes,\nEd,Fi,,draw\nGus,Hal,no,forfeit\n"
    assert games(text, **NAMED) == ["Ann 1-0 Bo", "Cy 1/2-1/2 Di", "Ed 1/2-1/2 Fi", "Gus +/- Hal"]
    assert not report(text, **NAMED).pairings["colours"].any()
    assert games("Winner,Loser,Result\nAnn,Bo,0-1\nCy,Di,Resigned\n", **NAMED) == ["Ann 1-0 Bo", "Cy 1-0 Di"]


def test_a_winner_is_a_member_s_number_before_it_is_a_score():
    assert games("White,Black,Winner\n2,1,1\n1,3,1\n", **NAMED) == ["2 0-1 1", "1 1-0 3"]
    assert 'file:3: "9" under Winner is neither' in refusal("White,Black,Winner\n2,1,1\n4,3,9\n", **NAMED)


def test_a_winner_by_surname_and_one_that_contradicts_the_result():
    assert games("White,Black,Winner\nAnn Alder,Bo Birch,Birch\n", **NAMED) == ["Ann Alder 0-1 Bo Birch"]
    assert "does not fit the winner" in refusal("White,Black,Result,Winner\nAnn,Bo,1-0,Bo\n", **NAMED)


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("Ann,Bo,def-w/o", ["Ann -/+ Bo"]),
        ("Ann,Bo,1-def", ["Ann +/- Bo"]),
        ("Ann,Bo,def-def", ["Ann -/- Bo"]),
        ("Ann,Bo (default),1-0", ["Ann +/- Bo"]),
        ("Ann,Bo,tbc", ["Ann * Bo"]),
        ("Ann,bye,1-bye", ["Ann bye"]),
        ("Ann,bye,½-bye", ["Ann half bye"]),
        ("Ann,bye,bye-0", []),
        ("Ann,,1", ["Ann bye"]),
        ("Ann,No player2,1-0", ["Ann bye"]),
        ("Vakant,Ann,0-1", ["Ann bye"]),
        ("Ann,draw 1,½-½", ["Ann half bye"]),
        ('Ann,"Bye, Bo",1-0', ["Ann 1-0 Bye, Bo"]),
    ],
)
def test_games_that_were_not_played(row, expected):
    assert games(f"{HEADER}Cy,Di,1-0\n{row}\n", **NAMED) == ["Cy 1-0 Di", *expected]


def test_two_games_a_row():
    text = HEADER + "Ann,Bo,2 - 0\nCy,Di,½-1½\n"
    assert games(text, **NAMED) == ["Ann 1-0 Bo", "Ann 1-0 Bo", "Cy 1/2-1/2 Di", "Cy 0-1 Di"]
    assert not report(text, **NAMED).pairings["colours"].any()
    assert '"2-0" is not a result' in refusal(HEADER + "Ann,Bo,1-0\nCy,Di,2-0\n", **NAMED)


def test_what_stands_beside_a_name():
    text = HEADER + "CM Ann Alder (1850),FM Birch (1700),1-0\nAnn Alder (1862),Cy Cedar (WIM),1-0\n"
    entrants = report(text, **NAMED).entrants
    assert [(player.name, player.title, player.rating) for player in entrants] == [
        ("Ann Alder", "CM", 1850),
        ("FM Birch", "", 1700),
        ("Cy Cedar", "WIM", 0),
    ]
    assert games(HEADER + "Ann (1985),Ann (2011),1-0\n", **NAMED) == ["Ann (1985) 1-0 Ann (2011)"]


def test_columns_that_stand_once_for_each_player():
    text = "Event,Name,Surname,Elo,Result,Name,Surname,Elo\nCup,Ann,Alder,1800,1-0,Bo,Birch,1700\n"
    entrants = report(text, **NAMED).entrants
    assert [(player.name, player.rating) for player in entrants] == [("Alder, Ann", 1800), ("Birch, Bo", 1700)]


def test_minus_one_is_no_fide_id():
    assert remarks(game(WhiteFideId="-1")) == ""
    assert report(game(WhiteFideId="-1")).entrants[0].fide_id == 0


@pytest.mark.parametrize(
    ("heading", "cells", "minutes"),
    [
        ("Time", ["15+10", "19:30", "90 min"], [25, 0, 90]),
        ("Time", ["7pm", "19.30", "19時30分"], [0, 0, 0]),
        ("Minutes,Increment", ["5,3", "15,10"], [8, 25]),
        ("Cadans", ["3|2", "G/60"], [5, 60]),
        ("Speed", ["10+5", "blitz"], [15, 0]),
    ],
)
def test_time_controls_by_row(heading, cells, minutes):
    text = f"White,Black,Result,{heading}\n" + "".join(f"Ann,Bo,1-0,{cell}\n" for cell in cells)
    assert (report(text, **NAMED).pairings["seconds"] // 60).tolist() == minutes


def test_titles_above_the_games():
    text = f"Harbour Open\nDate: 7 March 2026\nTime control: 15+10\nLast updated 2026-04-01\n{HEADER}Ann,Bo,1-0\n"
    event = report(text)
    assert (event.name, day_name(event.end), event.pairings["seconds"][0]) == ("Harbour Open", "2026-03-07", 25 * 60)
    assert dates(f"Spring Cup\n2026-03-07 to 2026-03-08\n{HEADER}Ann,Bo,1-0\n") == ("2026-03-07", "2026-03-08")


def test_a_running_log_is_no_event_and_its_title_no_clock():
    event = report(f"Club games, groups 1+2\nDate,{HEADER}2026-03-07,Ann,Bo,1-0\n")
    assert (event.name, event.pairings[["speed", "seconds"]].tolist()) == ("", [(NO_SPEED, 0)])


def test_a_sheet_s_name_may_give_its_speed():
    rows = [["White", "Black", "Result"], ["Ann", "Bo", "1-0"]]
    assert report(xlsx(Sheet1=rows, Blitz=rows), **NAMED).pairings["speed"].tolist() == [NO_SPEED, Speed.BLITZ]


@pytest.mark.parametrize(
    "text",
    [
        f"{HEADER}Monday 2 March 2026,,\nAnn,Bo,1-0\nCy,Di,1-0\nMonday 9 March 2026,,\nBo,Cy,1-0\nDi,Ann,1-0\n",
        f"Date,{HEADER}2026-03-02,Ann,Bo,1-0\n,Cy,Di,1-0\n2026-03-09,Bo,Cy,1-0\n,Di,Ann,1-0\n",
        "1. Runde 02.03.2026\nAnn - Bo 1:0\nCy - Di 1:0\n2. Runde 09.03.2026\nBo - Cy 1:0\nDi - Ann 1:0\n",
    ],
)
def test_a_date_that_is_written_once_for_an_evening(text):
    assert list(map(day_name, report(text).pairings["day"])) == ["2026-03-02"] * 2 + ["2026-03-09"] * 2


def test_a_round_with_an_exponent():
    text = f"Round,{HEADER}1.00E+01,Ann,Bo,1-0\n2e0,Ann,Bo,1-0\n"
    assert report(text, **NAMED).pairings["round"].tolist() == [10, 2]
    assert '"1e9" is not a round' in refusal(text.replace("2e0", "1e9"), **NAMED)


@pytest.mark.parametrize(
    "line", ["Cy - Di 1-0, Ed - Fi 0-1", "Cy beat Di on time", "Ann - Cy adj", "Cup 2 Cy - Di 1-0"]
)
@pytest.mark.parametrize("form", ["{}\nAnn - Bo 1-0\n", "Ann - Bo 1-0\n{}\n"])
def test_a_line_that_is_not_clear_loses_no_game(form, line):
    assert f": {line}\n    They are only talk" in refusal(form.format(line), **NAMED)


def test_names_with_only_a_space_between_them():
    assert games("2026-03-04 ann bo 1-0\n2026-03-04 bo cy 0-1\n") == ["ann 1-0 bo", "bo 0-1 cy"]


def test_a_match_card_s_colours_and_ratings():
    text = "Board,Rating,Quay,V,Hill,Rating\n1 (B),1850 (1843),Ann,1 - 0,Bo,1700\n2 (W),1600,Cy,1 - 0,Di,1500\n"
    assert games(text, **NAMED) == ["Bo 0-1 Ann", "Cy 1-0 Di"]
    assert [player.rating for player in report(text, **NAMED).entrants] == [1700, 1850, 1600, 1500]


def test_the_mark_of_a_fixed_board_is_no_part_of_a_name():
    assert games(f"{HEADER}Ann Alder *),Bo Birch,1-0\n", **NAMED) == ["Ann Alder 1-0 Bo Birch"]


def test_a_column_that_says_yes_to_every_game_asks_nothing():
    assert games("White,Black,Result,Played?\nAnn,Bo,1-0,Y\nCy,Di,,N\n", **NAMED) == ["Ann 1-0 Bo", "Cy * Di"]


def test_a_legend_is_no_table_of_games():
    reading, found = attempt("1-0,The first player won,rated as usual\n0-1,The second player won,rated too\n", **NAMED)
    assert ([problem.code for problem in reading.problems], found) == (["no-game-columns"], [])


def test_the_remedy_for_unknown_columns_is_for_the_user_to_fill_in():
    (problem,) = attempt("Alpha,Beta\nAnn,Bo\n")[0].problems
    assert [type(remedy.options["columns"]).__name__ for remedy in problem.remedies] == ["Blank"]


def test_members_in_markdown():
    assert [member.name for member in members("| Name | Club |\n|-|-|\n| Alder, Ann | Quay |\n")] == ["Alder, Ann"]


def test_a_markdown_header_that_would_shift_the_columns():
    assert "more columns than" in refusal("x | White | Black | Result |\n|-|-|-|\n| Ann | Bo | 1-0 |\n", **NAMED)


def test_white_is_a_surname_among_winners_names():
    text = "White,Black,Winner\nAnn Alder,Bo White,White\nCy Cedar,Di Dale,Cedar\n"
    assert games(text, **NAMED) == ["Ann Alder 0-1 Bo White", "Cy Cedar 1-0 Di Dale"]


def test_the_user_s_date_comes_before_one_that_a_title_only_mentions():
    assert dates(f"Quay Chess Club (founded 12 March 1990)\n{HEADER}Ann,Bo,1-0\n", **NAMED)[0] == "2026-03-07"


def test_a_title_s_clock_is_not_for_a_game_of_another_speed():
    text = "Time control: 90+30\nWhite,Black,Result,Speed\nAnn,Bo,1-0,\nAnn,Bo,1-0,blitz\n"
    assert report(text, **NAMED).pairings["seconds"].tolist() == [7200, 0]


def test_a_game_above_the_first_plain_result_is_no_header():
    assert games("Ann,Bo,draw\nCy,Di,1-0\n", **NAMED) == ["Ann 1/2-1/2 Bo", "Cy 1-0 Di"]
    assert games("2026-03-07,Ann,Bo,\n2026-03-07,Cy,Di,1-0\n") == ["Ann * Bo", "Cy 1-0 Di"]
