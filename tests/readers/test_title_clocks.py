"""A clock above the games counts whatever the table's layout, and a mere hint of one is asked about."""

from datetime import date

import pytest

from ledger.records import Speed
from tests.readers.reading import dates, games, report, reports, xlsx
from tests.readers.test_questions import asked

DAY = date(2026, 12, 12)
TABLES = {
    "swiss": "No,Name,Rd 1\n1,Ann Alder,W2\n2,Bo Birch,L1\n",
    "grid": "No,Name,1,2\n1,Ann Alder,x,1\n2,Bo Birch,0,x\n",
    "a game a row": "White,Black,Result\nAnn Alder,Bo Birch,1-0\n",
}
each_layout = pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)


@each_layout
@pytest.mark.parametrize(
    ("row", "minutes_for_60_moves"),
    [
        ('"December 12, 2026",,G/25 d5', 30),
        ("Section 1 G/30", 30),
        ('"Dubbelrond, 3 min + 2 sek"', 5),
        ("5 rounds,,15+10", 25),
        ("2026/27,,10 + 5", 15),
        ('"40/90, G/30"', 120),
        ("35 moves in 75 min then 15 min + 10 sec", 100),
    ],
)
def test_a_clock_with_no_label(table, row, minutes_for_60_moves):
    found = report(f"Winter Swiss\n{row}\n{table}", date=DAY)
    assert found.pairings["seconds"].tolist() == [60 * minutes_for_60_moves]
    assert found.name == "Winter Swiss"


@each_layout
@pytest.mark.parametrize("row", ["Seniors 50+ 5 rounds", "Rounds 3+4", "Play-off at 3+2", "Rapid City"])
def test_what_only_looks_like_a_clock(table, row):
    found = report(f"Winter Swiss\n{row}\n{table}", event="Winter Swiss", date=DAY)
    assert found.pairings["seconds"].tolist() == [0]


@each_layout
@pytest.mark.parametrize(
    "row",
    [
        "25 minutes each",
        "Lunch break 30 min",
        "Lightning night",
        "This year we played all of the games at 15+10 as the hall had to close early",
    ],
)
def test_a_hint_of_fast_games_is_a_question(table, row):
    (question,) = asked(f"Winter Swiss\n{row}\n{table}", event="Winter Swiss", date=DAY)
    assert question.kind == "which-speed"


@pytest.mark.parametrize(
    ("title", "name"),
    [("Event  WINTER OPEN", "WINTER OPEN"), ("みなとチェスクラブ 12月例会 星取表", "みなとチェスクラブ 12月例会")],
)
def test_the_name_within_a_title(title, name):
    assert report(f"{title}\n{TABLES['grid']}", date=DAY).name == name


def test_a_date_in_a_title_above_its_caption():
    title = '"Open du Téléthon - 12 décembre 2026\nGrille américaine après la ronde 1"\n'
    assert dates(title + TABLES["swiss"]) == ("2026-12-12", "2026-12-12")


def test_a_letter_with_a_default_and_a_bye():
    letter = (
        "Hi Di,\nRound 1 on 2026-12-12\nAnn Alder 0-1 Bo Birch (default)\nCy Cedar 1-0 Ed Elm\nFay Fir had the bye\n"
    )
    assert games(letter) == ["Ann Alder -/+ Bo Birch", "Cy Cedar 1-0 Ed Elm", "Fay Fir bye"]
    assert report(letter).name == ""


@pytest.mark.parametrize(("title", "speed"), [("Torneo semilampo", Speed.RAPID), ("Torneo lampo", Speed.BLITZ)])
def test_italian_speeds(title, speed):
    assert report(f"{title}\n{TABLES['swiss']}", date=DAY).pairings["speed"].tolist() == [speed]


@pytest.mark.parametrize("row", ['"Saturday 12 December 2026, town hall"', "Updated by Di on Sunday"])
def test_a_line_of_when_and_where_is_not_the_name(row):
    assert report(f"Harbour Chess Club\n{row}\n{TABLES['swiss']}", date=DAY).name == "Harbour Chess Club"


def test_a_sheet_for_each_round_is_one_event():
    header = ["White", "Black", "Result"]
    book = xlsx(
        R1=[["Winter Cup - Round 1"], header, ["Ann Alder", "Bo Birch", "1-0"]],
        R2=[["Winter Cup - Round 2"], header, ["Cy Cedar", "Ann Alder", "0-1"]],
    )
    assert {each.name for each in reports(book, date=DAY)} == {"Winter Cup"}
