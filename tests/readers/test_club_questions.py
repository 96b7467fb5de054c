"""What a club's sheet leaves in doubt is asked, and a word's meaning serves every later file."""

import pytest

from ledger.dates import day_name
from ledger.options import ImportOptions
from ledger.questions import Questions
from ledger.readers import read_results
from ledger.records import NO_SPEED, Speed
from tests.readers.reading import NAMED, attempt, dates, games, report
from tests.readers.test_club_layouts import in_turn
from tests.readers.test_questions import asked

HEADER = "White,Black,Result\n"
DOUBTS = {
    "word": (
        HEADER + "Ann,Bo,adj\n",
        {"not-played": ["Ann * Bo"], "black-by-forfeit": ["Ann -/+ Bo"], "draw": ["Ann 1/2-1/2 Bo"], "leave-out": []},
    ),
    "colour of nobody": ("Player 1,Player 2,Result\nAnn,Bo,Black\n", {"white-won": ["Ann 1-0 Bo"]}),
    "winner's number": ("White,Black,Winner\nAnn,Bo,1\n", {"black-won": ["Ann 0-1 Bo"]}),
    "no winner": ("White,Black,Winner\nAnn,Bo,\n", {"draw": ["Ann 1/2-1/2 Bo"], "not-played": ["Ann * Bo"]}),
    "winner of a draw": (
        "Winner,Loser,How\nAnn,Bo,refused a draw\n",
        {"draw": ["Ann 1/2-1/2 Bo"], "won": ["Ann 1-0 Bo"]},
    ),
    "winner of no game": ("Winner,Loser,Result\nAnn,Bo,Unfinished\n", {"not-played": ["Ann * Bo"]}),
    "two points": (
        HEADER + "Ann,Bo,2-0\nCy,Di,0-2\n",
        {"one-game": ["Ann 1-0 Bo", "Cy 0-1 Di"], "two-games": ["Ann 1-0 Bo"] * 2 + ["Cy 0-1 Di"] * 2},
    ),
    "level match": (
        HEADER + "Ann,Bo,1-1\nCy,Di,1.5-0.5\n",
        {"win-each": ["Ann 1-0 Bo", "Ann 0-1 Bo", "Cy 1-0 Di", "Cy 1/2-1/2 Di"]},
    ),
    "teams": ("Home,Result,Away\nQuay,1½-½,Hill\nAnn,1-0,Bo\n", {"teams": ["Ann 1-0 Bo"]}),
    "second game": (
        "White,Black,Result,Return\nAnn,Bo,1-0,½-½\n",
        {"second-game": ["Ann 1-0 Bo", "Ann 1/2-1/2 Bo"], "ignore": ["Ann 1-0 Bo"]},
    ),
    "black first": ("Black,Result,White\nBo,1-0,Ann\n", {"white": ["Ann 1-0 Bo"], "first-player": ["Ann 0-1 Bo"]}),
    "whose score": (
        "Player,Opponent,Colour,Result\nBo,Ann,Black,1-0\n",
        {"white": ["Ann 1-0 Bo"], "first-player": ["Ann 0-1 Bo"]},
    ),
    "listed twice": (
        "Name,Opponent,Result\nAnn,Bo,W\nBo,Ann,L\n",
        {"once": ["Ann 1-0 Bo"], "twice": ["Ann 1-0 Bo", "Bo 0-1 Ann"]},
    ),
    "surname": (HEADER + "Alder,Bye,0-1\n", {"player": ["Alder 0-1 Bye"], "bye": []}),
    "friendly": ("White,Black,Result,Kind\nAnn,Bo,1-0,Friendly\n", {"rate": ["Ann 1-0 Bo"], "leave-out": []}),
    "single scores": (
        "Ann,Bo,1\nCy,Di,0.5\n",
        {"white-points": ["Ann 1-0 Bo", "Cy 1/2-1/2 Di"], "black-points": ["Ann 0-1 Bo", "Cy 1/2-1/2 Di"]},
    ),
    "did not win": ("White,Black,White won?\nAnn,Bo,No\n", {"draw": ["Ann 1/2-1/2 Bo"], "black-won": ["Ann 0-1 Bo"]}),
    "boxes not ticked": ("White,Black,White won,Draw\nAnn,Bo,FALSE,FALSE\n", {"not-played": ["Ann * Bo"]}),
    "word for a tick": ("White,Black,White won,Black won\nAnn,Bo,adj,\n", {"draw": ["Ann 1/2-1/2 Bo"]}),
    "both scores as Black's": ("White,Black,Black's result\nAnn,Bo,1-0\n", {"black-won": ["Ann 0-1 Bo"]}),
    "nobody's own words": (HEADER + "Ann,Bo,I won\n", {"black-won": ["Ann 0-1 Bo"]}),
    "halves of a grid": (
        "Name,1,2,3\nAnn,x,1,1\nBo,1,x,\nCy,½,,x\n",
        {"each-cell": ["Ann 1-0 Bo", "Ann 1-0 Cy", "Bo 1-0 Ann", "Cy 1/2-1/2 Ann"]},
    ),
    "who resigned": (HEADER + "Ann,Bo,W resigned\n", {"black-won": ["Ann 0-1 Bo"]}),
    "setting": ("White,Black,Result,Set\nAnn,Bo,1-0,default\n", {"played": ["Ann 1-0 Bo"], "forfeit": ["Ann +/- Bo"]}),
    "yes or no": ("White,Black,Result,Counts\nAnn,Bo,1-0,no\n", {"rated": [], "ignore": ["Ann 1-0 Bo"]}),
    "not played": ("White,Black,Result,Played?\nAnn,Bo,1-0,Y\nCy,Di,1-0,N\n", {"rated": ["Ann 1-0 Bo"]}),
    "all friendly": ("White,Black,Result,Friendly?\nAnn,Bo,1-0,Y\n", {"ignore": ["Ann 1-0 Bo"]}),
    "word for a bye": (
        HEADER + "Ann Alder,Bo Birch,1-0\nCy Cedar,Pauza,+\n",
        {"bye": ["Ann Alder 1-0 Bo Birch", "Cy Cedar bye"], "player": ["Ann Alder 1-0 Bo Birch", "Cy Cedar +/- Pauza"]},
    ),
    "word in a grid": ("Name,1,2,3\nAnn,x,1,afg\nBo,0,x,\nCy,afg,,x\n", {"no-game": ["Ann 1-0 Bo", "Ann * Cy"]}),
    "word in a round": ("No,Name,R1\n1,Ann,2w1\n2,Bo,1b0\n3,Cy,fri\n", {"won": ["Ann 1-0 Bo", "Cy bye"]}),
    "only spaces": ("Ann Lee Bo Chan 1-0\n", {"games": ["Ann Lee 1-0 Bo Chan"]}),
    "talk": ("Ann - Bo 1-0\nI think Ann won 1-0 against Cy\n", {"talk": ["Ann 1-0 Bo"]}),
    "chat": ("[7/3/26, 21:05] Di: Ann 1-0 Bo\n[7/3/26, 21:06] Bo: Well played\n", {"games": ["Ann 1-0 Bo"]}),
    "empty beside yes": ("White,Black,Result,Rated\nAnn,Bo,1-0,x\nCy,Di,1-0,\n", {"leave-out": ["Ann 1-0 Bo"]}),
}


@pytest.mark.parametrize(("text", "outcomes"), DOUBTS.values(), ids=DOUBTS)
def test_each_doubt_is_one_question_whose_choices_do_what_they_say(text, outcomes):
    (question,) = asked(text, **NAMED)
    for choice, expected in outcomes.items():
        assert games(text, answers={question.id: choice}, **NAMED) == expected


def answered(text, *choices, **options):
    return {question.id: choice for question, choice in zip(asked(text, **options), choices, strict=True)}


def test_a_word_is_taught_once_for_every_later_file():
    first = Questions(answered(HEADER + "Ann,Bo,adj\n", "not-played", **NAMED))
    read_results("march", f"{HEADER}Ann,Bo,adj\n".encode(), ImportOptions(**NAMED), first)
    later = Questions(remembered=first.to_remember)
    _, reports = read_results("april", b"Home;Away;Score\nCy;Di;ADJ\n", ImportOptions(**NAMED), later)
    assert (later.open, len(reports[0].pairings)) == ([], 1)


def test_a_misspelt_winner_is_not_taught_for_other_games():
    text = "White,Black,Winner\nAnn,Bo,Anne\n"
    assert asked(text, **NAMED)[0].id != asked(text.replace("Ann,Bo", "Bo,Ann"), **NAMED)[0].id


def test_beside_a_two_even_one_and_nought_are_asked():
    text = HEADER + "Ann,Bo,2\nCy,Di,1\nEd,Fi,0\n"
    answers = answered(text, "black-won", "draw", "white-won", **NAMED)
    assert games(text, answers=answers, **NAMED) == ["Ann 1-0 Bo", "Cy 1/2-1/2 Di", "Ed 0-1 Fi"]


def test_headings_are_taught_one_by_one_and_serve_in_any_order():
    text = "Board,Päivä,Musta,Valkea,Tulos\n1,2026-03-07,Bo,Ann,1-0\n"
    answers = answered(text, "date", "black", "white")
    assert games(text, answers=answers) == ["Ann 1-0 Bo"]
    assert games("VALKEA,Tulos,Musta,Päivä\nCy,0-1,Di,2026-03-14\n", answers=answers) == ["Cy 0-1 Di"]


def test_a_table_in_which_no_word_is_known_is_taught():
    text = "Valkea,Musta,Tulos\nAnn,Bo,voitto\nBo,Cy,tasan\nCy,Ann,voitto\n"
    answers = in_turn(text, "headings", "white", "black", "result", "draw", "white-won", **NAMED)
    assert games(text, answers=answers, **NAMED) == ["Ann 1-0 Bo", "Bo 1/2-1/2 Cy", "Cy 1-0 Ann"]


def test_a_crosstable_in_an_unknown_notation_is_taught():
    text = "No,Name,R1,R2\n1,Ann,G2,T3\n2,Bo,P1,G4\n3,Cy,T4,T1\n4,Di,T3,P2\n"
    played = games(text, answers=answered(text, "won", "drew", "lost", **NAMED), **NAMED)
    assert sorted(played) == ["Ann 1-0 Bo", "Ann 1/2-1/2 Cy", "Bo 1-0 Di", "Cy 1/2-1/2 Di"]


def test_a_chat_s_dates_and_its_talk_of_speeds_are_asked_about():
    text = "17/03/2026, 21:05 - Di: Blitz?\n18/03/2026, 09:10 - Di: Ann 1-0 Bo\n"
    event = report(text, answers=answered(text, "games", "same-day", "standard"))
    assert (day_name(event.start), event.pairings["speed"].tolist()) == ("2026-03-18", [Speed.STANDARD])


def test_the_day_of_an_e_mail_is_not_taken_for_that_of_its_games():
    text = "From: Di\nDate: 18 March 2026\n\nThese are from 17 March 2026:\nAnn 1-0 Bo\n"
    assert dates(text, answers=answered(text, "games", "2026-03-17")) == ("2026-03-17", "2026-03-17")


def test_codes_for_speeds():
    text = "White,Black,Result,Time\nAnn,Bo,1-0,RP\nAnn,Bo,1-0,ST\nAnn,Bo,1-0,19:30\n"
    event = report(text, answers=answered(text, "rapid", "standard", **NAMED), **NAMED)
    assert event.pairings["speed"].tolist() == [Speed.RAPID, Speed.STANDARD, NO_SPEED]


def test_a_number_under_time_may_be_how_long_the_game_took():
    text = "White,Black,Result,Time\nAnn,Bo,1-0,15\n"
    for choice, seconds in {"time-control": 900, "ignore": 0}.items():
        assert report(text, answers=answered(text, choice, **NAMED), **NAMED).pairings["seconds"] == [seconds]


def test_ratings_under_a_heading_that_stands_twice():
    text = "Round,White,Sterkte,Result,Black,Sterkte\n1,Ann,1850,1-0,Bo,1700\n"
    event = report(text, answers=answered(text, "white-rating", "black-rating", **NAMED), **NAMED)
    assert [player.rating for player in event.entrants] == [1850, 1700]


def test_dates_without_a_year_run_over_the_new_year():
    text = f"Season 2025\nDate,{HEADER}9 Dec,Ann,Bo,1-0\n6 Jan,Bo,Ann,1-0\n"
    assert dates(text, answers=answered(text, "2025")) == ("2025-12-09", "2026-01-06")


def test_one_empty_date_may_be_forgotten():
    text = f"Date,{HEADER}2026-03-02,Ann,Bo,1-0\n2026-03-09,Cy,Di,1-0\n,Bo,Cy,1-0\n"
    days = report(text, answers=answered(text, "as-above")).pairings["day"]
    assert days[2] == days[1]


def test_harmless_columns_ask_nothing():
    text = "Board,Table,White,Black,Result,Opening,Moves,Weather\n1,1201,Ann,Bo,1-0,Classical,41,rain\n"
    assert asked(text, **NAMED) == []


@pytest.mark.parametrize("name", ["word", "friendly"])
def test_a_game_that_an_answer_rules_out_is_counted(name):
    text, _ = DOUBTS[name]
    reading, _ = attempt(text, answers=answered(text, "leave-out", **NAMED), **NAMED)
    assert reading.left_out == 1


def test_day_numbers_with_no_heading_are_a_question_even_beside_a_given_date():
    text = "46088,Ann Alder,Bo Birch,1-0\n46095,Bo Birch,Cy Cedar,0-1\n"
    (question,) = attempt(text, **NAMED)[0].problems
    assert dates(text, answers={question.id: "date"}) == ("2026-03-07", "2026-03-14")


def test_a_game_on_both_players_rows_keeps_both_ratings():
    text = "Player,Opponent,Score,Elo\nAnn,Bo,1,1800\nBo,Ann,0,1650\n"
    (column, twice) = attempt(text, **NAMED)[0].problems
    players = report(text, answers={column.id: "white-rating", twice.id: "once"}, **NAMED).entrants
    assert [player.rating for player in players] == [1800, 1650]


def test_a_date_straight_after_the_number_of_a_round():
    text = "White,Black,Result\nRound 1 2026-03-07\nAnn,Bo,1-0\nRound 2 2026-03-14\nBo,Ann,1-0\n"
    assert dates(text) == ("2026-03-07", "2026-03-14")


@pytest.mark.parametrize(("won", "lost"), [("1d", "0d"), ("1*", "0*"), ("1 w", "0 b"), ("w1", "b0")])
def test_a_marked_score_in_a_grid_is_never_two_games(won, lost):
    grid = f"No,Name,1,2,3\n1,Ann,x,{won},1\n2,Bo,{lost},x,½\n3,Cy,0,½,x\n"
    assert [question.kind for question in asked(grid, **NAMED)] == ["unknown-cell"] * 2
    answers = answered(grid, "won-by-forfeit", "lost-by-forfeit", **NAMED)
    assert games(grid, answers=answers, **NAMED) == ["Ann +/- Bo", "Ann 1-0 Cy", "Bo 1/2-1/2 Cy"]
