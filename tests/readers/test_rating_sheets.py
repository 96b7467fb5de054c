"""Ratings on a sheet of their own may be from before the games or after them, so the user says which."""

import pytest

from tests.readers.reading import NAMED, remarks, report, xlsx
from tests.readers.test_club_questions import answered
from tests.readers.test_questions import asked

GAMES = [["White", "Black", "Result"], ["Ann Alder", "Bo Birch", "1-0"], ["Cy Cedar", "Ann Alder", "0-1"]]
PLAYERS = [["Name", "Rating"], ["Ann Alder", 1850], ["Bo Birch", 1620], ["Cy Cedar", 2105]]


def ratings(book, choice):
    found = report(book, answers=answered(book, choice, **NAMED), **NAMED)
    return {player.name: player.rating for player in found.entrants}


@pytest.mark.parametrize("book", [xlsx(Games=GAMES, Players=PLAYERS), xlsx(Players=PLAYERS, Games=GAMES)], ids="ab")
def test_the_ratings_are_taken_only_if_the_user_agrees(book):
    assert [question.kind for question in asked(book, **NAMED)] == ["ratings-on-sheet"]
    assert ratings(book, "column-b") == {"Ann Alder": 1850, "Bo Birch": 1620, "Cy Cedar": 2105}
    assert ratings(book, "ignore") == {"Ann Alder": 0, "Bo Birch": 0, "Cy Cedar": 0}


def test_the_user_picks_among_several_columns():
    players = [
        ["Surname", "First name", "Standard", "Rapid"],
        ["Alder", "Ann", 1850, 1790],
        ["Birch", "Bo", 1620, 1500],
    ]
    book = xlsx(Games=GAMES, Players=players)
    assert ratings(book, "column-d") == {"Ann Alder": 1790, "Bo Birch": 1500, "Cy Cedar": 0}


def test_namesakes_get_neither_rating():
    book = xlsx(Games=GAMES, Players=[*PLAYERS, ["Bo Birch", 1990]])
    assert ratings(book, "column-b") == {"Ann Alder": 1850, "Bo Birch": 0, "Cy Cedar": 2105}


def test_a_rating_beside_a_game_stands():
    rated = [["White", "White Elo", "Black", "Black Elo", "Result"], ["Ann Alder", 1801, "Bo Birch", None, "1-0"]]
    book = xlsx(Games=rated, Players=PLAYERS)
    assert ratings(book, "column-b") == {"Ann Alder": 1801, "Bo Birch": 1620}


@pytest.mark.parametrize("heading", ["New rating", "Performance", "Member no", "Birth year"])
def test_other_numbers_are_not_asked_about(heading):
    book = xlsx(Games=GAMES, Players=[["Name", heading], *PLAYERS[1:]])
    assert asked(book, **NAMED) == []
    assert "skipped" in remarks(book, **NAMED)
