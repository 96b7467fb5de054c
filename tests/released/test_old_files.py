"""A ledger of format 0001 knows no sources. Its old files adopt their games."""

import json
from contextlib import closing

import pytest

from ledger.store.database import Database
from ledger.store.results.sources import all_sources
from tests.imports.sheets import asks


def counted(desk):
    return [event["games"] for event in desk.json("event list")]


def test_the_old_files_add_nothing(released, expected):
    before = counted(released), released.json("status")["players"], released.json("verify")
    has_sources = bool(released.sql("SELECT * FROM sources"))
    for arguments in expected["imports"]:
        done = released.attempt(f"import {arguments} --json")
        # The officer corrected game 1.1, and without sources the ledger cannot tell who changed what.
        if arguments == "winter.csv" and not has_sources:
            (question,) = json.loads(done.out)["questions"]
            done = released.attempt(f"import {arguments} --json --answer {question['id']}=keep")
        assert (done.code, json.loads(done.out)["games"]) == (0, 0), arguments
    assert (counted(released), released.json("status")["players"], released.json("verify")) == before


def test_an_old_sheet_that_has_grown_and_lost_a_row(first_club):
    heading, *rows = (first_club.folder / "march.csv").read_text().splitlines()
    grown = "\n".join([heading, *rows[:3], "March Cup,2026-03-19,3,Ann Alder,Bo Birch,1-0,standard"])
    receipt = first_club.answering("import", first_club.file(grown), missing="remove")
    assert (receipt["games"], receipt["rows"]["removed"], receipt["events"][0]["is_new"]) == (1, 1, False)


@pytest.mark.parametrize(("rows", "kinds"), [(4, []), (3, ["missing"]), (2, ["copied", "copied"])])
def test_an_event_that_was_renamed_is_known_by_most_of_its_games(first_club, rows, kinds):
    first_club("event correct 'March Cup' --name 'Spring Cup'")
    first_club.sql("DELETE FROM former_names")  # As if the release had renamed it.
    lines = (first_club.folder / "march.csv").read_text().splitlines()
    assert set(asks(first_club, "\n".join(lines[: 1 + rows]))) == set(kinds)


@pytest.mark.parametrize("remedy", ["game exclude 3.5 --reason twice", "game keep 3.5"])
def test_status_points_out_a_doubled_game_until_it_is_settled(first_club, remedy):
    (note,) = [line for line in first_club.json("status")["attention"] if "twice" in line]
    assert note.startswith("Games 2.1 and 3.5 look like one game stored twice")
    first_club(remedy)
    assert "twice" not in first_club("status")


def test_a_row_keeps_the_fingerprint_that_ledgers_have_stored(first_club):
    """If it changed, every file would be new to the ledgers that have read it. The fixture fixes the salt."""
    first_club("import", first_club.file("event,date,round,white,black,result,tc\nMay Cup,2026-05-02,1,A,B,1-0,15+10"))
    with closing(Database(first_club.db)) as database, database.transaction(write=False) as connection:
        (source,) = all_sources(connection)
    assert source.rows[["fingerprint", "details"]].tolist() == [(8294253022493300250, -3826108957477222011)]
