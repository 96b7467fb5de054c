"""The order of a list, and its text, whatever the names are."""

import random

import pytest


def load(desk, people):
    rows = "".join(f'{who},"{name}",{rating}\n' for who, name, rating in people)
    (desk.folder / "players.csv").write_text(f"id,name,rating\n{rows}", encoding="utf-8")
    desk("player import players.csv --list 2025-12")


@pytest.mark.parametrize("top", [None, 7, 60])
def test_best_first_then_by_name_then_by_id(desk, top):
    chance = random.Random(5)
    names = ["Andersen, Bo", "andersen, Al", "Anders", "Andersson, Cy", "Ånders", "高橋 一", "高橋 二", "Zed", "Al"]
    people = [(f"P{number}", chance.choice(names), chance.choice([1500, 1501, 2000])) for number in range(100)]
    load(desk, people)
    due = sorted(people, key=lambda person: (-person[2], person[1].casefold(), person[0]))[:top]
    rows = desk.rows(f"--top {top}" if top else "")
    assert [(who, row["name"], int(row["rating"])) for who, row in rows.items()] == due
    assert [row["rank"] for row in rows.values()] == [str(rank + 1) for rank in range(len(due))]


def test_a_control_character_in_one_name_shifts_no_other(club):
    club.sql("UPDATE players SET name = 'Al\x1fder' WHERE id = 'A'")
    assert {row["id"]: row["name"] for row in club.json("list")} == {
        "A": "Al\x1fder",
        "B": "Birch, Bo",
        "C": "Cedar, Cy",
        "D": "Dogwood, Di",
    }


def test_a_misplaced_url_does_not_show_its_password(bare):
    for command in ("copy x postgresql://ann:sesame@localhost/club", "postgresql://ann:sesame@localhost/club status"):
        done = bare.attempt(command)
        assert done.code == 2 and "postgresql://ann:***@" in done.err and "sesame" not in done.err


def test_a_filtered_list_says_so(club):
    assert "Standard list 2025-12\n" in club("list")
    assert "<h1>Standard list 2025-12, over 50, active players</h1>" in club("list --over 50 --active --format html")


def test_the_table_follows_the_language_and_the_files_do_not(club):
    heading, _, columns, *_, footer = club("--language ja list --over 50").splitlines()
    assert ("スタンダード" in heading, heading.endswith("50歳以上")) == (True, True)
    assert columns.split()[:3] == ["#", "ID", "氏名"]
    assert footer.startswith("2人　照合コード")
    for name in ("csv", "json", "html", "fide-txt", "fide-xml", "vega"):
        assert club(f"--language ja list --over 50 --format {name}") == club(f"list --over 50 --format {name}")
