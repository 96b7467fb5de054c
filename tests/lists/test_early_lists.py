"""Publishing before the closing date, twice or with reports waiting, and taking a list back."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

from ledger import clock
from ledger.dates import parse_month
from ledger.services.lists.publish import publish
from ledger.store.database import Database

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
    desk("player adjust D --rating 1700 --reason stronger")
    desk.players("id,name,club,rating\nA,Ann Alder,Nara,\nE,Eve Elm,,1500", "--starting")


def test_the_cost_is_said_first(january):
    for text in (january.refusal("publish 2026-02"), january("publish 2026-02 --early --dry-run")):
        assert "it has 2 games, and every game reported from now on must wait for list 2026-03" in text
    assert "elobook unpublish 2026-02" in january("publish 2026-02 --early")


def test_of_two_who_publish_at_once_one_is_told_who_did(club):
    with ThreadPoolExecutor() as pool:
        runs = {who: pool.submit(publish, Database(club.db, who), parse_month("2026-01")) for who in ("olga", "oskar")}
    (winner,) = [who for who, run in runs.items() if run.result().lists]
    (loser,) = [run.result() for run in runs.values() if not run.result().lists]
    assert loser.already_published.who == winner
    assert f"already published by {winner}" in str(loser.notes[0])


def test_a_report_that_waits_on_the_desk_is_named(club):
    club.sql(
        "INSERT INTO submissions (number, sender, sent, state, title, note, options, response, corrects)"
        " VALUES (1, 'arno', '2026-01-11T10:00:00Z', 'waiting', 'Cup', '', '{}', '', 0)"
    )
    assert "No games are waiting" not in club("status")
    for command in ("status", "publish 2026-01 --dry-run", "publish 2026-01"):
        assert 'Report 1, "Cup", sent by arno on 2026-01-11' in club(command)
        assert [report["title"] for report in club.json(command)["waiting_reports"]] == ["Cup"]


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
            query = f"SELECT {'list, player, rating' if table == 'adjustments' else '*'} FROM {table}"
            assert sorted(map(tuple, january.sql(query))) == sorted(map(tuple, other.sql(query))), table


def test_a_list_whose_date_has_come_stays(january):
    assert "can no longer be taken back" in january.refusal("unpublish")
