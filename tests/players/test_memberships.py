"""Who is paid up on each list, and the details that each list keeps."""

import io
from xml.etree import ElementTree

import openpyxl
import pytest

from ledger.api import Ledger

MONTHS = ("2026-01", "2026-02", "2026-03", "2026-04")


def found(desk):
    """Lists from January to March 2026."""
    desk("init")
    desk.players(
        """
        id,name,club,federation,rating,member_until
        A,"Alder, Ann",Oak,JPN,1900,2026-02-01
        B,"Birch, Bo",Oak,JPN,1800,
        C,"Cedar, Cy",,JPN,1700,2026-12-31
        """,
        "--list 2026-01",
    )
    desk("publish 2026-03")
    return desk


@pytest.fixture
def federation(bare):
    return found(bare)


def by_month(desk, who, column):
    return [desk.rows(month)[who][column] for month in MONTHS]


def members_by_month(desk):
    return ["".join(desk.rows(f"{month} --members")) for month in MONTHS]


def follow(desk, output):
    """Runs the command that the output offers."""
    desk(output.rpartition(": elobook ")[2])


def test_a_list_keeps_what_each_player_had_then(blank):
    desk = found(blank)
    desk("player edit A --club Elm --federation USA --title FM --member-until 2027-03-31")
    desk("publish 2026-04")
    assert by_month(desk, "A", "club") == ["Oak", "Oak", "Oak", "Elm"]
    assert by_month(desk, "A", "federation") == ["JPN", "JPN", "JPN", "USA"]
    assert by_month(desk, "A", "title") == ["", "", "", "FM"]
    assert ["".join(desk.rows(f"{month} --club oak")) for month in MONTHS] == ["AB", "AB", "AB", "B"]
    assert members_by_month(desk) == ["ABC", "ABC", "BC", "ABC"]
    desk("player erase A")
    assert desk.sql("SELECT * FROM former_details WHERE detail <> 'member_until'") == []
    assert [len(desk.rows(f"{month} --members")) for month in MONTHS] == [3, 3, 2, 3]
    assert not desk.json("player show erased-1")["member_until"]
    desk("verify")


def test_each_edit_offers_the_other_way(federation):
    follow(federation, federation("player edit A --club Oakwood"))
    filled_in = federation("player edit C --club Elm")
    assert federation.rows("2026-01")["C"]["club"] == "Elm"
    follow(federation, filled_in)
    federation("publish 2026-04")
    assert by_month(federation, "A", "club") == ["Oakwood"] * 4
    assert by_month(federation, "C", "club") == ["", "", "", "Elm"]


def test_a_club_is_renamed_for_those_who_have_left_it_too(federation):
    federation("player edit A --club Elm --from 2026-03")
    assert "for 2 players" in federation("player rename-club oak Oakwood")
    federation("publish 2026-04")
    assert by_month(federation, "A", "club") == ["Oakwood", "Oakwood", "Elm", "Elm"]
    assert by_month(federation, "B", "club") == ["Oakwood"] * 4
    assert "Elm, Oakwood" in federation.refusal("player rename-club Oak Ash")


def test_an_undone_import_leaves_the_lists_as_without_it(federation):
    federation("player edit A --club Elm")
    assert "rename-club" in str(federation.players("id,club\nA,Oak\nB,Ash\nC,Ash", "")["warnings"])
    federation("publish 2026-04")
    assert by_month(federation, "B", "club") == ["Oak", "Oak", "Oak", "Ash"]
    federation("undo")
    assert by_month(federation, "A", "club") == ["Oak", "Oak", "Oak", "Elm"]
    assert by_month(federation, "B", "club") == ["Oak"] * 4
    assert by_month(federation, "C", "club") == [""] * 4


def test_a_merge_into_a_newer_record_keeps_the_old_lists(federation):
    federation("player add Newcomer --id N --club Elm --title FM --member-until 2027-03-31")
    federation("player merge N A --reason same")
    federation("publish 2026-04")
    assert by_month(federation, "N", "club") == ["Oak", "Oak", "Oak", "Elm"]
    assert by_month(federation, "N", "title") == ["", "", "", "FM"]
    assert members_by_month(federation) == ["NBC", "NBC", "BC", "NBC"]


def test_a_merge_keeps_the_club_that_a_past_list_gave(federation):
    federation.players("id,name,club,rating\nOLD,Maiden Name,Yew,1500", "--list 2015-01")
    federation("player merge A OLD")
    assert [federation.rows(month)["A"]["club"] for month in ("2015-01", "2026-01")] == ["Yew", "Oak"]


def test_unmerging_takes_lent_details_off_the_lists(federation):
    federation("player add Newcomer --id N --club Elm --title FM --member-until 2027-03-31")
    assert "--member-until 2027-03-31" in federation("player merge C N")
    federation("publish 2026-04")
    assert by_month(federation, "C", "title") == ["", "", "", "FM"]
    federation("player unmerge N")
    assert by_month(federation, "C", "title") == by_month(federation, "C", "club") == [""] * 4


def test_a_list_that_leaves_people_out_says_so(federation):
    federation("settings --members-only")
    federation("player edit C --unlisted")
    notes = [
        "1 player is left out, as their membership is not paid up.",
        "1 unlisted player is left out of every list.",
    ]
    for name in ("table", "html", "fide-xml"):
        assert all(note in federation(f"list --format {name}") for note in notes)
    assert len(ElementTree.fromstring(federation("list --format fide-xml"))) == 1
    as_csv = federation.attempt("list --format csv")
    assert (len(as_csv.out.splitlines()), as_csv.err.splitlines()) == (2, notes)
    federation("publish --output files 2026-03")
    players, about = openpyxl.load_workbook(
        io.BytesIO((federation.folder / "files/2026-03-standard.xlsx").read_bytes())
    )
    assert (players.max_row, [row[0] for row in about.values][1:]) == (2, notes)
    assert list(federation.rows("--everyone")) == ["A", "B"]
    ledger = Ledger(federation.db)
    assert (list(ledger.rating_list()["id"]), ledger.rating_list().attrs["notes"]) == (["B"], notes)
    assert list(ledger.rating_list(coming=True, everyone=True)["id"]) == ["A", "B"]


def test_end_dates_as_people_type_them(bare):
    bare("init")
    typed = {
        "31/03/2027": "2027-03-31", "令和9年3月31日": "2027-03-31", "2027年3月末": "2027-03-31",
        "Feb 2028": "2028-02-29", "06/2027": "2027-06-30", "2027-06": "2027-06-30", "終身": "9999-12-31", "-": "",
        "2026": "2026-12-31", "2025/26": "2026-08-31", "2026-2027": "2027-08-31",
    }  # fmt: skip
    rows = "".join(f"P{number},{text}\n" for number, text in enumerate(typed))
    bare.answering(
        "player import", bare.file(f"会員番号,有効期限\n{rows}"), membership_year="12", membership_season="08"
    )
    assert [until for (until,) in bare.sql("SELECT member_until FROM players ORDER BY number")] == [*typed.values()]
    assert "more than one way" in bare.refusal("player import", bare.file("id,Paid until\nP0,01/04/2027"))
    assert "is not a date" in bare.refusal("player import", bare.file("id,Expiry\nP0,yes"))
    assert "is not a date" in bare.refusal("player edit P0 --member-until 2027-02-30")
    bare("player edit P0 --member-until none")
    assert bare.sql("SELECT member_until FROM players WHERE id = 'P0'") == [("",)]
