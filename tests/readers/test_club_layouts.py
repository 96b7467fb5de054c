"""Home-made sheets that are laid out in more than one piece, or whose headings are sentences."""

from datetime import date

import pytest

from ledger.dates import day_name
from ledger.options import ImportOptions
from ledger.questions import Questions
from ledger.readers import read_results
from ledger.records import Speed
from tests.readers.reading import NAMED, games, refusal, remarks, reports, xlsx
from tests.readers.test_questions import asked

FOUR_GAMES = ["Ann 1-0 Bo", "Cy 1/2-1/2 Di", "Bo 0-1 Cy", "Di 1-0 Ann"]
TWO_NIGHTS = ["2026-10-13", "2026-10-13", "2026-10-20", "2026-10-20"]


def column(file, field, **options):
    return [value for report in reports(file, **options) for value in report.pairings[field].tolist()]


def days(file, **options):
    return list(map(day_name, column(file, "day", **options)))


def in_turn(text, *choices, **options):
    """Answers each question as it comes up."""
    answers = {}
    for choice in choices:
        questions = Questions(answers)
        read_results("file", text.encode(), ImportOptions(**options), questions)
        answers[questions.open[0].id] = choice
    return answers


SEVERAL_TABLES = {
    "side by side under titles": """
        Club Rapid,,,,,,
        Round 1 - 2026-10-13,,,,Round 2 - 2026-10-20,,
        White,Black,Result,,White,Black,Result
        Ann,Bo,1-0,,Bo,Cy,0-1
        Cy,Di,½-½,,Di,Ann,1-0
        """,
    "side by side with no gap": """
        Club Rapid,,,,,,,,,,,
        Date,Elo,White,Result,Black,Elo,Date,Elo,White,Result,Black,Elo
        2026-10-13,1500,Ann,1-0,Bo,1600,2026-10-20,1600,Bo,0-1,Cy,1700
        2026-10-13,1700,Cy,½-½,Di,1800,2026-10-20,1800,Di,1-0,Ann,1500
        """,
    "side by side with numbered headings": """
        Club Rapid,,,,,,,
        Date,White,Black,Result,Date.1,White.1,Black.1,Result.1
        2026-10-13,Ann,Bo,1-0,2026-10-20,Bo,Cy,0-1
        2026-10-13,Cy,Di,½-½,2026-10-20,Di,Ann,1-0
        """,
    "other headings": """
        Club Rapid,,,
        Date,White,Black,Result
        2026-10-13,Ann,Bo,1-0
        2026-10-13,Cy,Di,½-½
        Date,Player 1,Player 2,Winner
        2026-10-20,Bo,Cy,Cy
        2026-10-20,Di,Ann,Di
        """,
    "another order": """
        Club Rapid,,,
        Date,White,Black,Result
        2026-10-13,Ann,Bo,1-0
        2026-10-13,Cy,Di,½-½
        White,Result,Black,Date
        Bo,0-1,Cy,2026-10-20
        Di,1-0,Ann,2026-10-20
        """,
    "another order under a subtitle": """
        Club Rapid,,
        Round 1 - 2026-10-13,,
        White,Black,Result
        Ann,Bo,1-0
        Cy,Di,½-½
        Round 2 - 2026-10-20,,
        White,Result,Black
        Bo,0-1,Cy
        Di,1-0,Ann
        """,
}


@pytest.mark.parametrize("text", SEVERAL_TABLES.values(), ids=SEVERAL_TABLES)
def test_several_tables_in_a_sheet(text):
    assert games(text) == FOUR_GAMES
    assert days(text) == TWO_NIGHTS
    assert column(text, "speed") == [Speed.RAPID] * 4


def test_tables_side_by_side_share_the_date_on_their_left():
    text = "Date,White,Black,Result,White,Black,Result\n2026-10-13,Ann,Bo,1-0,Cy,Di,½-½\n2026-10-20,Bo,Cy,0-1,,,\n"
    assert sorted(zip(days(text), games(text), strict=True)) == list(zip(TWO_NIGHTS[:3], FOUR_GAMES[:3], strict=True))


def test_a_fault_in_the_second_table_names_its_own_cell():
    rows = [["White", "Black", "Result"] * 2, ["Ann", "Bo", "1-0", "Cy", "Di", "7-0"]]
    assert "cell F2" in refusal(xlsx(Games=rows), **NAMED)


def test_the_first_header_may_come_back_far_down():
    first = "White,Black,Result\n" + "Ann,Bo,1-0\n" * 70
    text = first + "White,Result,Black\nCy,0-1,Di\n" + first
    assert sorted(games(text, **NAMED)) == ["Ann 1-0 Bo"] * 140 + ["Cy 0-1 Di"]


def test_a_later_header_with_black_first_is_asked_about():
    (question,) = asked("White,Black,Result\nAnn,Bo,1-0\nBlack,Result,White\nCy,1-0,Di\n", **NAMED)
    assert {choice.id for choice in question.choices} == {"white", "first-player"}


@pytest.mark.parametrize("word", ["adj", "default"])
def test_a_first_game_with_an_odd_result_is_not_lost_as_headings(word):
    text = f"Ann,Bo,{word}\nCy,Di,1-0\nEd,Flo,0-1\n"
    answers = in_turn(text, "game", "draw", **NAMED)
    assert games(text, answers=answers, **NAMED) == ["Ann 1/2-1/2 Bo", "Cy 1-0 Di", "Ed 0-1 Flo"]


def test_a_row_of_unknown_words_may_be_headings():
    text = "Valkea,Musta,Tulos\nCy,Di,1-0\n"
    answers = in_turn(text, "headings", "white", "black", **NAMED)
    assert games(text, answers=answers, **NAMED) == ["Cy 1-0 Di"]


def test_with_columns_by_number_the_row_taken_as_headings_is_shown():
    said = remarks("Ann,Bo,adj\nCy,Di,1-0\n", columns="white=1,black=2,result=3", **NAMED)
    assert '"Ann, Bo, adj" taken as headings' in said


def test_match_cards_headed_by_their_teams():
    header = "Bd,Rating,Quay A,Result,Hill B,Rating\n"
    total = ",3100,Total,1½-½,,3400\n"
    text = f"{header}1,1500,Ann,1-0,Bo,1600\n2,1600,Cy,½-½,Di,1800\n{total}{header}1,1600,Bo,0-1,Cy,1600\n"
    assert games(text, **NAMED) == FOUR_GAMES[:3]


ONE_GAME = {
    "a form": "Timestamp,Who played White?,Who played Black?,What was the result?\n"
    "2026/10/13 8:10:03 PM GMT+1,Ann,Bo,White wins (1-0)",
    "a form filled in late": "Timestamp,Date of game,White,Black,Result\n2026/11/02 09:00,2026-10-13,Ann,Bo,1-0",
    "a form with a hint": "Timestamp,Date (any format),White,Black,Result\n2026/11/02 09:00,2026-10-13,Ann,Bo,1-0",
    "a player's own form": "Date,Your name,Opponent's name,Result\n2026-10-13,Ann,Bo,Win",
    "a Japanese form": "タイムスタンプ,白番の名前,黒番の名前,結果\n2026/10/13 20:10,Ann,Bo,先手勝ち",
    "a program's log": "white_username,black_username,outcome,played_at\nAnn,Bo,white_win,2026-10-13T18:30:00+01:00",
    "seconds since 1970": "time,winner,loser\n1791892800,Ann,Bo",
    "milliseconds": "created_at,last_move_at,white,black,winner\n1791892800000,1791892900000,Ann,Bo,white",
    "a date in parts": "Day,Month,Year,White,Black,Result\n13,Oct,2026,Ann,Bo,1-0",
    "a script's date": "Date,White,Black,Result\nTue Oct 13 2026 19:30:00 GMT+0100 (Central European Time),Ann,Bo,1-0",
    "a Japanese player's log": "日付,対局者,対戦相手,先後,勝敗\n2026/10/13,Bo,Ann,後手,●",
    "marks on a line": "2026年10月13日\n○Ann － Bo●\n",
}


@pytest.mark.parametrize("text", ONE_GAME.values(), ids=ONE_GAME)
def test_ways_to_write_one_game(text):
    assert asked(text) == []
    assert (games(text), days(text)) == (["Ann 1-0 Bo"], ["2026-10-13"])


def test_beside_a_timestamp_another_column_of_dates_is_asked_about():
    text = "Timestamp,Club night,White,Black,Result\n2026/11/02 09:00,2026-10-13,Ann,Bo,1-0\n"
    assert days(text, answers=in_turn(text, "date")) == ["2026-10-13"]
    assert days(text, answers=in_turn(text, "ignore")) == ["2026-11-02"]


def test_a_ladder_gives_the_ratings_from_before_the_game():
    text = "White,White Elo After,White Elo Before,Black,Black Elo Before,Result\nAnn,1512,1500,Bo,1600,1-0\n"
    assert [player.rating for player in reports(text, **NAMED)[0].entrants] == [1500, 1600]


def test_a_result_that_contradicts_its_brackets_is_asked_about():
    assert len(asked("White,Black,Result\nAnn,Bo,White wins (0-1)\n", **NAMED)) == 1


def test_a_japanese_forfeit_in_two_columns():
    assert games("白,勝敗,黒,勝敗\nAnn,不戦敗,Bo,不戦勝\n", **NAMED) == ["Ann -/+ Bo"]


def test_dates_in_numbers_with_no_year(monkeypatch):
    monkeypatch.setattr("ledger.clock.today", lambda: date(2027, 2, 1))
    text = "Date,White,Black,Result\n12/08,Ann,Bo,1-0\n1/12,Bo,Ann,1-0\n"
    assert [choice.id for choice in asked(text)[0].choices] == ["2026-dmy", "2026-mdy"]
    assert days(text, answers=in_turn(text, "2026-mdy")) == ["2026-12-08", "2027-01-12"]
    assert "--date" in refusal(text)
    last = date(2027, 1, 12)
    assert days(text, answers=in_turn(text, "2026-mdy", date=last), date=last) == ["2026-12-08", "2027-01-12"]


def test_noughts_and_ones_beside_winner_and_loser_may_mark_draws():
    text = "winner,loser,stalemate\nAnn,Bo,0\nCy,Di,1\n"
    assert games(text, answers=in_turn(text, "draw", **NAMED), **NAMED) == FOUR_GAMES[:2]


@pytest.mark.parametrize(("heading", "win", "draw"), [("Points", "1", "0.5"), ("Type", "W", "D"), ("", "", "=")])
def test_a_draw_beside_winner_and_loser_is_not_rated_as_a_win(heading, win, draw):
    text = f"Winner,Loser,{heading}\nAnn,Bo,{win}\nCy,Di,{draw}\n"
    assert games(text, answers=in_turn(text, "result", **NAMED), **NAMED) == FOUR_GAMES[:2]


def test_numbers_under_a_heading_about_minutes_may_be_the_clock():
    text = "White,Black,Result,Minutes each\nAnn,Bo,1-0,5\n"
    assert column(text, "seconds", answers=in_turn(text, "time-control", **NAMED), **NAMED) == [300]


def test_colours_under_an_unknown_heading_may_turn_the_result_round():
    text = "Player,Opponent,Played as,Result\nBo,Ann,black,1-0\n"
    assert games(text, answers=in_turn(text, "colour", "white", **NAMED), **NAMED) == ["Ann 1-0 Bo"]


WIN_DRAW_LOSS = {
    "Black's score": "White,Black,Black score\nAnn,Bo,0\nCy,Di,0.5\nBo,Cy,1",
    "yes, no and draw": "White,Black,Did White win?\nAnn,Bo,Yes\nCy,Di,Draw\nBo,Cy,No",
    "yes and no twice": "White,Black,White won?,Draw?\nAnn,Bo,Yes,No\nCy,Di,No,Yes\nBo,Cy,No,No",
    "own words": "Your name,Opponent,Result\nAnn,Bo,I won\nCy,Di,We drew\nBo,Cy,I lost",
    "Chess.com's words": "white,white_result,black,black_result,end_time\nAnn,win,Bo,checkmated,1772900000\n"
    "Cy,agreed,Di,agreed,1772900900\nBo,timeout,Cy,win,1772901800",
    "side by side with no header": "Ann,Bo,1-0,,Bo,Cy,0-1\nCy,Di,½-½,,,,",
    "standings beside": "White,Black,Result,,Name,Played,Rating\nAnn,Bo,1-0,,Cy,2,1800\nCy,Di,½-½,,Ann,1,1700\n"
    "Bo,Cy,0-1,,Di,1,1600\n,,,,Bo,2,1500",
    "standings between": "White,Black,Result\nAnn,Bo,1-0\nStandings,,\n1,Ann,1\n2,Bo,0\nCy,Di,½-½\nBo,Cy,0-1",
    "prizes below single scores": "White,Black,Result\nAnn,Bo,1\nCy,Di,0.5\nBo,Cy,0\nName,Points,\nCy,1.5,\nAnn,1,",
    "prizes with no title": "White,Black,Result\nAnn,Bo,1-0\nCy,Di,½-½\nBo,Cy,0-1\n1st,Cy,£20\n2nd,Ann,£10",
    "a title that is no table's": "White,Black,Result\nAnn,Bo,1\nRanking games,,\nCy,Di,0.5\nBo,Cy,0",
}


@pytest.mark.parametrize("text", WIN_DRAW_LOSS.values(), ids=WIN_DRAW_LOSS)
def test_three_games_that_need_no_question(text):
    assert games(text + "\n", **NAMED) == FOUR_GAMES[:3]


def test_one_date_column_to_the_right_of_two_tables():
    text = "White,Black,Result,,White,Black,Result,Date\nAnn,Bo,1-0,,Cy,Di,0-1,2026-10-13\n"
    assert days(text) == TWO_NIGHTS[:2]


def test_teams_and_their_score_beside_a_game_are_no_second_table():
    text = "Quay,Hill,1½-½,Ann,Bo,1-0\nQuay,Hill,1½-½,Cy,Di,½-½\n"
    answers = in_turn(text, "ignore", "ignore", "ignore", "white", "black", "result", **NAMED)
    assert games(text, answers=answers, **NAMED) == ["Ann 1-0 Bo", "Cy 1/2-1/2 Di"]
