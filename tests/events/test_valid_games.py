"""One check says what a valid game is, whichever way the game comes in."""

from datetime import date

import numpy as np
import pytest

from ledger.dates import OWN_LIST, parse_month
from ledger.language import speaking
from ledger.results import Result
from ledger.rules.games import GAME
from ledger.rules.schedule import SPAN
from ledger.services.events.describe import game_phrase
from ledger.services.events.save import name_list
from ledger.services.events.valid import invalid_games
from ledger.services.state import LedgerState
from ledger.store.database import Database
from tests.prepared import prepared

HEAD = "event,date,round,white,black,result\n"
CUP = HEAD + "Cup,2026-01-10,1,A,B,1-0\nCup,2026-01-10,1,C,bye,1-0\n"


@prepared
def cup(club):
    club.games(CUP)


def faults(desk, white=1, black=2, result=Result.DRAW, day="2026-01-10", month=None):
    """Of the second of two games that have no event or number yet."""
    games = np.zeros(2, GAME)
    games["white"] = [1, white]
    games["black"] = [2, black]
    games["result"] = [Result.DRAW, result]
    games["day"] = [date(2026, 1, 10).toordinal(), date.fromisoformat(day).toordinal()]
    if month:
        name_list(games, slice(1, 2), OWN_LIST if month == "own" else parse_month(month))
    spans = np.zeros(2, SPAN)
    spans["start"] = spans["end"] = games["day"]
    with Database(desk.db).reading() as connection:
        return [(position, problem.code) for position, problem in invalid_games(LedgerState(connection), games, spans)]


def test_valid_games(club):
    assert faults(club) == []
    assert faults(club, white=901, black=902) == []
    assert faults(club, black=0, result=Result.HALF_BYE) == []
    assert faults(club, result=Result.NOT_YET, day="2099-01-01") == []
    assert faults(club, month="2026-02") == []
    assert faults(club, month="own") == []
    assert faults(club, result=Result.NOT_YET, month="2026-01") == []


def test_invalid_games(club):
    assert faults(club, black=1) == [(1, "same-player")]
    assert faults(club, white=901, black=901) == [(1, "same-player")]
    assert faults(club, result=Result.FULL_BYE) == [(1, "bye-with-opponent")]
    assert faults(club, black=0) == [(1, "missing-player")]
    assert faults(club, black=0, result=Result.WHITE_BY_FORFEIT) == [(1, "missing-player")]
    assert faults(club, day="2099-01-01") == [(1, "played-in-future")]
    assert faults(club, month="2026-01") == [(1, "list-not-after-game")]
    assert faults(club, day="2025-10-10", month="2025-12") == [(1, "list-not-after-opening")]
    assert faults(club, day="2025-10-10", month="own") == [(1, "list-not-after-opening")]


def test_two_records_of_one_person_cannot_meet(club):
    club("player merge C D")
    assert faults(club, white=3, black=4) == [(1, "same-player")]


@pytest.mark.parametrize(
    "command",
    [
        "import other.csv",
        "game add A D 1-0 --date 2026-02-01",
        "game correct 1.1",
        "event correct Cup",
    ],
)
def test_a_far_off_list_is_refused_on_every_path(cup, command):
    cup.file(HEAD + "Shield,2026-02-10,1,B,C,1-0", "other.csv")
    assert "check the year" in cup.refusal(f"{command} --list 2162-03")


def test_a_correction_cannot_give_a_bye_an_opponent_or_leave_a_game_without_one(cup):
    assert "A bye has no opponent" in cup.refusal("game correct 1.1 --result bye")
    assert "A bye has no opponent" in cup.refusal("game correct 1.2 --black D")
    assert "two different players" in cup.refusal("game correct 1.2 --result 1-0")
    cup("game correct 1.2 --black D --result 1-0")
    assert cup.json("event list")[0]["games"] == 2


@pytest.mark.parametrize(
    "damage",
    [f"result = {Result.FULL_BYE:d}", f"list = {parse_month('2162-03')}, marks = 4"],
)
def test_a_bad_game_that_is_stored_blocks_neither_its_event_nor_its_repair(cup, damage):
    cup.sql(f"UPDATE games SET {damage} WHERE number = 1")
    cup("event correct Cup --name 'Winter Cup' --start 2026-01-11")
    cup("event withdraw 1")
    cup("event withdraw 1 --undo")
    cup("game exclude 1.1 --reason doubt")
    cup("game exclude 1.1 --undo")
    assert "two different players" in cup.refusal("game correct 1.1 --black A")
    cup("game correct 1.1 --result 1-0 --list own")
    cup("publish 2026-02")
    assert cup.ratings()["A"] == 1810
    cup("verify")


def test_a_game_in_words():
    day = date(2026, 1, 10).toordinal()
    assert str(game_phrase("Ann", "Bo", Result.DRAW, 3, day)) == "Ann - Bo 1/2-1/2 (round 3, 2026-01-10)"
    assert str(game_phrase("Ann", "Bo", Result.WHITE_WITHOUT_MOVE, 0, 0)) == "Ann - Bo 1-0 unplayed"
    bye = game_phrase("Ann", "", Result.FULL_BYE, 2, 0)
    assert str(bye) == "Ann bye (round 2)"
    with speaking("ja"):
        assert str(bye) == "Ann バイ（第2ラウンド）"
