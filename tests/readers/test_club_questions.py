"""What a club's sheet leaves in doubt is asked, and a word's meaning serves every later file."""

import pytest

from ledger.options import ImportOptions
from ledger.questions import Questions
from ledger.readers import read_results
from ledger.records import NO_SPEED, Speed
from tests.readers.reading import NAMED, attempt, dates, games, report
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
        {"first-player": ["Ann 1-0 Bo", "Cy 1/2-1/2 Di"], "second-player": ["Ann 0-1 Bo", "Cy 1/2-1/2 Di"]},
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
    answers = answered(text, "date", "black", "white", "result")
    assert games(text, answers=answers) == ["Ann 1-0 Bo"]
    assert games("VALKEA,Tulos,Musta,Päivä\nCy,0-1,Di,2026-03-14\n", answers=answers) == ["Cy 0-1 Di"]


def test_codes_for_speeds():
    text = "White,Black,Result,Time\nAnn,Bo,1-0,RP\nAnn,Bo,1-0,ST\nAnn,Bo,1-0,19:30\n"
    event = report(text, answers=answered(text, "rapid", "standard", **NAMED), **NAMED)
    assert event.pairings["speed"].tolist() == [Speed.RAPID, Speed.STANDARD, NO_SPEED]


def test_a_number_under_time_may_be_how_long_the_game_took():
    text = "White,Black,Result,Time\nAnn,Bo,1-0,15\n"
    for choice, seconds in {"time-control": 900, "ignore": 0}.items():
        assert report(text, answers=answered(text, choice, **NAMED), **NAMED).pairings["seconds"] == [seconds]


def test_ratings_under_a_heading_that_stands_twice():
    text = "Round,White,Grade,Result,Black,Grade\n1,Ann,1850,1-0,Bo,1700\n"
    event = report(text, answers=answered(text, "white-rating", "black-rating", **NAMED), **NAMED)
    assert [player.rating for player in event.entrants] == [1850, 1700]


def test_dates_without_a_year_run_over_the_new_year():
    text = f"Season 2025/26\nDate,{HEADER}9 Dec,Ann,Bo,1-0\n6 Jan,Bo,Ann,1-0\n"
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
