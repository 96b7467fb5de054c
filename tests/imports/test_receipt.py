"""The receipt tells of what happened to the games that were stored before."""

from tests.imports.sheets import CASUAL, answering, sheet

WEEKS = ["08,A,B,1-0", "08,C,D,1-0", "15,A,C,1-0", "15,B,D,1-0", "22,D,A,1-0", "22,B,C,0-1"]


def test_a_game_that_its_row_moves_to_another_list(four):
    four.games(f"{CASUAL},list\n2026-01-08,A,B,1-0,2026-02")
    receipt = four.games(f"{CASUAL},list\n2026-01-08,A,B,1-0,2026-03")
    assert (receipt["rows"]["changed"], receipt["rows"]["already_stored"]) == (1, 0)
    (change,) = receipt["events"][0]["changed"]
    assert ("on list 2026-02 becomes" in change, change.endswith("on list 2026-03")) == (True, True)
    assert "Changed: " in four("log")


def test_a_late_game_that_is_given_a_list(four):
    four("publish 2026-06")
    text = f"{CASUAL}\n2026-01-08,A,B,1-0"
    answering(four, text, late="history")
    (change,) = four.games(text, "--list 2026-07")["events"][0]["changed"]
    assert ("too late for any list becomes" in change, change.endswith("on list 2026-07")) == (True, True)


def test_the_games_of_trimmed_rows_are_said_to_be_kept_once(four):
    four.games(sheet(CASUAL, "2026-01-", WEEKS))
    trimmed = sheet(CASUAL, "2026-01-", WEEKS[2:])
    assert "2 games are no longer in games.csv, and are kept" in four("import", four.file(trimmed, "games.csv"))
    assert four.games(trimmed)["warnings"] == []


def test_removed_and_changed_games_are_not(four):
    four.games(sheet(CASUAL, "2026-01-", WEEKS))
    mended = sheet(CASUAL, "2026-01-", ["08,A,B,0-1", *WEEKS[1:5]])
    assert four.games(mended, "--replace --remove-missing")["warnings"] == []


def test_games_that_are_only_kept_on_record_are_for_no_list(four):
    (event,) = four.games(f"{CASUAL}\n2025-11-20,A,B,1-0\n2025-12-10,C,D,1-0")["events"]
    assert (event["games"], event["lists"]) == (2, ["2026-01"])
