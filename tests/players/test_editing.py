"""Adding and editing a player by hand."""

import pytest


@pytest.mark.parametrize(
    ("flags", "summary"),
    [
        ("", "Elm, Ed (E) added"),
        ("--rating 1500", "Elm, Ed (E) added, with the standard starting rating 1500"),
        ("--rating 1500 --list 2025-12", "Elm, Ed (E) added, with the standard opening rating 1500"),
        ("--rating 1500 --guest --speed rapid", "Elm, Ed (E) added, with the rapid guest rating 1500"),
    ],
)
def test_adding_says_which_kind_of_rating_was_given(club, flags, summary):
    assert club.json(f"player add 'Elm, Ed' --id E {flags}")["summary"] == summary


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("add ''", "needs a name or an id"),
        ("add Elm --k 20", "--rating N"),
        ("add Elm --id A", "belongs to Alder"),
        ("add Elm --fide-id 9900021", "belongs to Birch"),
        ("add 'Anne Alder'", "--namesake"),
        ("add 'Anne Alder'", "In the ledger: Alder, Ann"),
        ("add Elm --rating 1500 --list 2025-11", "--list 2025-12"),
        ("edit A --id ''", "needs an id"),
        ("edit A --sex x", 'sex "X" must be M or F'),
        ("edit A --k 201", "must be from 0 to 200"),
        ("edit A --speed rapid --k 20", "no opening or starting rating in rapid"),
        ("edit A --speed rapid --rating 1399", "below the floor of 1400"),
        ("edit A --guest", "elobook player edit A --unlisted"),
        ("edit A --drop-alias 'Ann Alder'", "is not an alias"),
    ],
)
def test_what_cannot_be_stored_is_refused(club, command, named):
    assert named in club.refusal(f"player {command}")


@pytest.mark.parametrize(
    ("flags", "english", "japanese"),
    [
        ("--unlisted --alias Annie", 'unlisted, alias "Annie" added', "非公開"),
        ("--rating 1900 --k 10", "standard opening rating 1800 to 1900, k 10", "1800 から 1900 に変更"),
        ("--rating 1500 --speed blitz", "blitz starting rating none to 1500", "開始レーティングを 1500 に設定"),
        ("--rating 0", "standard opening rating 1800 removed", "1800 を削除"),
        ("--club North", 'club "" to "North"', "クラブ"),
        ("--birth-year 1989", "birth year", "生年"),
    ],
)
def test_an_edit_is_logged_in_each_language(club, flags, english, japanese):
    club(f"player edit A {flags}")
    assert club.json("log")[-1]["detail"] == f"Alder, Ann (A): {english}"
    assert japanese in club.json("--language ja log")[-1]["detail"]


def test_an_edit_that_changes_nothing_is_not_logged(club):
    club("player edit A --alias Annie")
    log = club("log")
    assert club.json("player edit A --alias Annie --rating 1800 --birth-year 1990")["status"] == "unchanged"
    assert club("log") == log


def test_an_old_name_and_an_alias_find_the_player_until_dropped(club):
    club("player edit A --name 'Oak, Ann' --alias Zephyr")
    assert [club.json("player show", name)["id"] for name in ("Ann Alder", "Ann Oak", "Zephyr")] == ["A", "A", "A"]
    club("player edit A --drop-alias Zephyr")
    assert "No player" in club.refusal("player show Zephyr")
