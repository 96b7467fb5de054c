"""An erased person leaves no trace and does not come back, and nothing else is lost."""

from pathlib import Path

import pytest

from ledger.services.desk import submissions
from ledger.store.database import Database
from ledger.store.desk import User
from tests.prepared import prepared
from tests.released.conftest import install

SHEET = """event,date,white,black,result
Quillfeather Trophy,2026-01-10,Zenobia Quillfeather,A,1-0
Quillfeather Trophy,2026-01-11,B,Zenobia Quillfeather,1-0
"""
FIRST_FEDERATION = Path(__file__).parents[1] / "released" / "0.1.0" / "federation"
TRACES = "quillfeather zenobia zq-77 zq-old 羽根田 secretville hiddenton qfeather 9955443 zenovia dup-88"


@prepared
def known(club):
    details = "--native-name '羽根田 禅' --fide-id 9955443 --birth-year 2012 --club Secretville --rating 1800"
    club(f"player add 'Quillfeather, Zenobia' --id ZQ-OLD {details}")
    club("player edit ZQ-OLD --id ZQ-77 --alias 'Zeno Qfeather' --club Hiddenton --reason 'moved to Hiddenton'")
    club("player add 'Zenovia Quill' --id DUP-88 --namesake")
    club("player merge ZQ-77 DUP-88 --reason 'DUP-88 is Zenovia'")
    club.games(SHEET)
    club("publish 2026-02")
    club("player edit ZQ-77 --birth-year 2011 --reason 'born in 2011'")
    club("game exclude 1.2 --reason 'Zenobia (ZQ-77, 羽根田さん) had her phone on'")


def stored_bytes(desk):
    if "://" not in desk.db:
        return Path(desk.db).read_bytes().lower()
    desk("backup rows.db")
    return Path("rows.db").read_bytes().lower()


def test_nothing_of_the_person_is_left_and_every_rating_stays(known):
    ledger, arbiter = Database(known.db), User("ida", "arbiter", "", "")
    upload = "zenobia.csv", SHEET.replace("2026-01", "2026-02").encode()
    submissions.start(ledger, arbiter, submissions.FILES, [upload], {})
    ledger.close()
    ratings, digest = sorted(known.ratings().values()), known.json("verify")["digest"]
    known("player erase ZQ-77 --reason 'asked by Ms Quillfeather'")
    assert (sorted(known.ratings().values()), known.json("verify")["digest"]) == (ratings, digest)
    stored = stored_bytes(known)
    assert [text for text in TRACES.split() if text.encode() in stored] == []
    assert (9955443).to_bytes(4, "big") not in stored
    pages = "log", "changes", "list --birth-years --format csv", "event show 1 --format trf --birth-years"
    shown = [known(each) for each in (*pages, "player show erased-5 --json", "player explain erased-5 2026-02")]
    assert "2011" not in "".join(shown)
    assert "(erased) ((erased), (erased)さん) had her phone on" in known("player explain B 2026-02")


def test_the_same_files_do_not_bring_them_back(known):
    known("player erase ZQ-77")
    assert [known.games(SHEET)[key] for key in ("games", "players_added")] == [0, 0]
    grown = known.games(SHEET + "Quillfeather Trophy,2026-02-08,C,D,1-0")
    assert (grown["games"], grown["players_added"]) == (1, 0)
    assert known.players("id,name\nZQ-77,Zenobia Quillfeather", "")["players_added"] == 0
    assert b"quillfeather" not in stored_bytes(known)
    known("publish 2026-03")
    assert set(known.ratings()) == set("ABCD")


def test_nor_does_a_backup_unless_asked(known):
    known("backup before.db")
    known("player erase ZQ-77")
    assert "staying erased: 2 records" in known("restore before.db")
    assert b"quillfeather" not in stored_bytes(known)
    known("verify")
    known("restore before.db --unerase")
    assert "ZQ-77" in known.ratings()


@pytest.mark.parametrize("short_id", ["A", "2026"])
def test_a_short_id_or_a_shared_name_is_taken_only_from_what_is_about_them(desk, short_id):
    desk.players(f"id,name,rating\n{short_id},Ann Alder,1800\nM2,Ann Birch,1800\nM3,Cy Cedar,1700")
    desk.games("event,date,white,black,result\nGroup A 2026,2026-01-10,Ann Alder,M3,1-0")
    desk(f"game correct 1.1 --result 0-1 --reason 'Ann ({short_id}) resigned'")
    desk("player edit M2 --club North --reason 'Ann is a member from 2026'")
    desk("publish 2026-02")
    desk("player erase", short_id)
    assert desk.json("event list")[0]["name"] == "Group A 2026"
    reasons = [line["reason"] for line in desk.json("log") if line["reason"]]
    assert reasons == ["(erased) ((erased)) resigned", "Ann is a member from 2026"]


def test_an_id_from_another_ledger_does_not_stand_in_the_way(club):
    club("player edit D --id erased-1")
    assert club.json("player erase A")["id"] == "erased-1-2"


def details(desk, language="en"):
    return [line["detail"] for line in desk.json(f"--language {language} log")]


def test_their_own_log_lines_keep_only_that_they_were_there(known):
    known("player erase ZQ-77")
    edits = [line for line in known.json("log") if line["action"] == "player edit"]
    assert [line["detail"] for line in edits] == ["Erased player (erased-5): (erased)"] * 2
    assert [line["reason"] for line in edits] == ["(erased)"] * 2
    assert details(known, "ja").count("Erased player (erased-5)：（削除済み）") == 2


@pytest.mark.parametrize("name", ['Zed "Zorro" Quill', "Zed\\Quill", "Code Values", "Name Change", "Event Player"])
def test_a_name_cannot_hide_in_json_or_break_it(club, name):
    club("player add --id Z --namesake", name)
    club.games("event,date,white,black,result\nCup,2026-01-10,Z,A,1-0")
    club("event correct 1 --name", f"{name} Cup")
    club("event withdraw 1")
    club("player erase Z")
    for language in ("en", "ja"):
        renamed, withdrawn, _ = details(club, language)[-3:]
        for line in (renamed, withdrawn):
            assert "(erased)" in line
            assert name[:3] not in line
            assert name[-5:] not in line
    assert b"quill" not in stored_bytes(club)
    club("verify")


@pytest.mark.parametrize("odd_id", ["2026-01", "2026-02", "01-10", "1-0", "5"])
def test_an_id_that_looks_like_a_date_or_a_result_spoils_no_line(club, odd_id):
    club("player add 'Zed Quill' --id", odd_id)
    club.games("event,date,white,black,result\nCup,2026-01-10,Zed Quill,A,1-0\nCup,2026-01-10,B,C,1-0")
    club("publish 2026-02")
    club("game correct 1.2 --result 0-1 --list 2026-02 --reason 'sheet of 2026-01-10'")
    before = club.json("log")[-3:]
    club("player erase 'Zed Quill'")
    assert club.json("log")[-4:-1] == before


def test_a_digest_stays_even_if_it_spells_their_id(club):
    club.games("event,date,white,black,result\nCup,2026-01-10,A,B,1-0")
    digest = club.json("publish 2026-02")["lists"][-1]["digest"]
    club("player edit A --id", digest[:9])
    club("player erase 'Ann Alder'")
    assert digest in club("log")


def test_lines_of_the_first_format_are_cleaned_beside_coded_ones(blank):
    """The ledger has an edit of D. B's alias is made of words from an event's name and from a reason."""
    ledger = install(FIRST_FEDERATION, blank)
    ledger("player edit B --alias 'Winter Rang'")
    ledger("event correct 1 --name 'Birch and Dogwood Open'")
    published = [line for line in ledger.json("log") if line["action"] == "publish"]
    ledger("player erase B")
    ledger("player erase D")

    for language, blanked in (("en", ": (erased)"), ("ja", "：（削除済み）")):
        lines = details(ledger, language)
        assert lines[2] == "16 games added, 0 new players: (erased) Open (event 1)"
        assert lines[32] == f"Erased player (erased-4){blanked}"
        assert sum("(erased) and (erased) Open" in line for line in lines) == 1
    log = ledger.json("log")
    assert log[16]["reason"] == "Both phones (erased)"
    assert log[16]["detail"].endswith("Elm, Ed (E) 0-0, round 1, 2025-01-11")
    assert [line for line in log if line["action"] == "publish"] == published
    stored = stored_bytes(ledger)
    assert [word for word in (b"winter", b"birch", b"dogwood") if word in stored] == []
    assert ledger.json("verify")["ok"]
