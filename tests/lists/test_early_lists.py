"""Publishing before the closing date, and taking it back."""

from datetime import date

import pytest

from ledger import clock

HEAD = "event,date,round,white,black,result\n"
STORED = ("games", "events", "starts", "adjustments", "former_details", "lists", "entries", "packs", "superseded")


@pytest.fixture
def january(club, monkeypatch):
    monkeypatch.setattr(clock, "today", lambda: date(2026, 1, 20))
    club("publish 2026-01")
    club("player edit A --club Kobe")
    club("player add 'Elm, Eve' --id E")
    club.games(HEAD + "Cup,2025-12-28,1,A,B,1-0\nCup,2026-01-02,2,B,A,1-0")
    return club


def meanwhile(desk):
    desk.games(HEAD + "Cup,2026-01-09,3,C,D,1-0", name="third.csv")
    desk("game correct 1.1 --result 0-1 --reason misread")
    desk.players("id,name,club,rating\nA,'Alder, Ann',Nara,\nE,'Elm, Eve',,1500".replace("'", '"'), "--starting")


def test_the_cost_is_said_first(january):
    for text in (january.refusal("publish 2026-02"), january("publish 2026-02 --early --dry-run")):
        assert "it has 2 games, and every game reported from now on must wait for list 2026-03" in text
    assert "elobook unpublish 2026-02" in january("publish 2026-02 --early")
    assert january.json("publish 2026-02")["already_published"]["list"] == "2026-02"


def test_a_list_that_is_taken_back_leaves_the_ledger_as_if_it_had_never_been(january):
    january("copy other.db")
    other = january.at(january.folder / "other.db")
    january("publish 2026-03 --early")
    meanwhile(january)
    meanwhile(other)
    january("unpublish 2026-02")
    january("verify")
    for step in ("status", "undo"):
        january(step)
        other(step)
        for table in STORED:
            query = f"SELECT * FROM {table}"
            assert sorted(map(tuple, january.sql(query))) == sorted(map(tuple, other.sql(query))), table


def test_a_list_whose_date_has_come_stays(january):
    assert "can no longer be taken back" in january.refusal("unpublish")
