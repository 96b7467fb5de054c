import csv
import json
import re
from pathlib import Path

import pytest

from tests.analysis.pools import ADULT_YEAR, OPENING, ledger_of, simulated
from tests.prepared import prepared_file

COMMANDS = ("health", "compare", "players", "estimate")
MARKUP = "=<script>alert(1)</script> $x$"


@prepared_file
def small(bare):
    pool = simulated(players=12, months=3, games=80, juniors=0, islands=2)
    for number, name in enumerate((MARKUP, "Una Unlisted", "Erik Erased")):
        pool.members[number] = pool.members[number]._replace(name=name, birth_year=ADULT_YEAR)
    pool.ledger(Path(bare.db)).close()


@pytest.mark.parametrize("command", COMMANDS)
def test_a_report_stands_alone_changes_nothing_and_names_no_hidden_player(small, command):
    small("player edit P1 --unlisted")
    small("player erase P2 --reason asked")
    log = small("log")
    text, data = small(f"analyse {command} --output report.html"), small(f"analyse {command} --json")
    page = Path("report.html").read_text(encoding="utf-8")
    assert "<svg" in page and "<figcaption>" in page
    assert not re.search(r'<script|<link|<img|src=|href="[^#]|url\([^#]', page)
    assert not re.search(r"Unlisted|Erased|\bP[12]\b|birth_year|born", text + data + page)
    assert ("&lt;script&gt;" in page) == (MARKUP in data)
    assert MARKUP in data or command in ("health", "compare")
    assert small("log") == log


@pytest.mark.parametrize("command", COMMANDS)
def test_too_few_games_give_no_number(bare, command):
    bare("init")
    assert bare.refusal(f"analyse {command}").startswith("Not enough games")


@pytest.mark.parametrize("command", COMMANDS)
def test_a_speed_that_nobody_plays_gives_no_number(small, command):
    assert small.refusal(f"analyse {command} --speed blitz").startswith("Not enough games")


@pytest.mark.parametrize("command", ["players", "estimate"])
def test_a_short_table_still_counts_everyone_who_is_listed(small, command):
    small("player edit P1 --unlisted")
    text = small(f"analyse {command} --top 3")
    assert "first 3 of 11 players" in " ".join(text.split())
    assert re.findall(r"^  (P\d+) ", text, re.M) == [p["id"] for p in small.json(f"analyse {command}")["players"][:3]]
    assert text == small(f"analyse {command} --top 3 --output report.html")


@pytest.mark.parametrize("arguments", ["health --speed blitz", "compare --without elo", "estimate --mean 1200"])
def test_a_refusal_is_in_japanese_when_asked(small, arguments):
    assert not re.findall(r"\b[a-z]{2,} [a-z]{2,}\b", small.refusal(f"--language ja analyse {arguments}"))


def test_the_page_with_charts_names_no_flag(small):
    small("analyse estimate --top 3 --output report.html")
    page = Path("report.html").read_text(encoding="utf-8")
    assert "2 groups that no game links" in page
    assert "Show all the players." in page
    assert not re.search("--[a-z]", page)


def test_a_missing_extra_is_named(bare, monkeypatch):
    monkeypatch.setattr("ledger.analysis.studies.LIBRARIES", ("no_such_library",))
    done = bare.attempt("analyse health")
    assert done.code == 1 and 'pip install "elobook[analysis]"' in done.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("estimate --anchor P3", "WHO=RATING"),
        ("estimate --anchor P3=900", "from 1400, the floor"),
        ("estimate --anchor P3=1500 --anchor P3=1600", "two ratings"),
        ("estimate --mean 1200", "below the floor of 1400"),
        ("estimate --output start.csv", "--csv"),
        ("compare --without elo", "is not a model"),
        ("health --from 2019-01", "is not published"),
        ("health --output report.pdf", "report.html"),
    ],
)
def test_a_mistake_is_explained(small, arguments, message):
    done = small.attempt(f"analyse {arguments}")
    assert done.code and message in done.err


def test_a_rules_file_is_compared(small):
    found = small.json("analyse compare --rules", small.file("k_other = 10", "slow.toml"))
    assert next(each for each in found["methods"] if each["name"] == "Rules: slow.toml")["margin"] > 0


def test_estimates_become_the_opening_list(bare):
    pool = simulated(players=12, months=2, games=60, unrated=12)
    pool.members[0] = pool.members[0]._replace(name=MARKUP)
    ledger_of(Path(bare.db), pool.members, pool.events).close()
    bare("player edit P1 --unlisted")
    done = bare.attempt("analyse estimate --csv start.csv --json")
    found = json.loads(done.out)
    with Path("start.csv").open(encoding="utf-8", newline="") as stream:
        names = {row["id"]: row["name"] for row in csv.DictReader(stream)}
    assert (names["P0"], names["P1"]) == (f"'{MARKUP}", "")
    month = f"{OPENING // 12}-03"
    assert done.err.endswith(f"To start from it: elobook player import start.csv --list {month}\n")
    assert bare.json(f"player import start.csv --list {month}")["updates"] == []
    bare(f"publish {month}")
    assert bare.ratings() == {each["id"]: each["rating"] for each in found["players"]}
    assert found["warnings"] == []  # FIDE's floor is far enough below the default average.
    assert {row["k"] for row in bare.rows().values()} == {"40"}  # Nobody has 30 games.


def test_a_guest_is_not_put_on_the_opening_list(bare):
    pool = simulated(players=6, months=1, games=40, unrated=6)
    ledger_of(Path(bare.db), pool.members, pool.events).close()
    bare.players("id,guest,rating\nP2,yes,2000", "--starting")
    found = bare.json("analyse estimate --csv start.csv")
    bare(f"player import start.csv --list {found['last_list']}")
    assert sorted(bare.ratings()) == ["P0", "P1", "P3", "P4", "P5"]
