"""Home-made sheets that are laid out in more than one piece, or whose headings are sentences."""

import pytest

from ledger.dates import day_name
from ledger.records import Speed
from tests.readers.reading import NAMED, games, refusal, reports, xlsx
from tests.readers.test_questions import asked

FOUR_GAMES = ["Ann 1-0 Bo", "Cy 1/2-1/2 Di", "Bo 0-1 Cy", "Di 1-0 Ann"]
TWO_NIGHTS = ["2026-10-13", "2026-10-13", "2026-10-20", "2026-10-20"]


def column(file, field, **options):
    return [value for report in reports(file, **options) for value in report.pairings[field].tolist()]


def days(file, **options):
    return list(map(day_name, column(file, "day", **options)))


SEVERAL_TABLES = {
    "side by side under titles": """
        Club Rapid,,,,,,
        Round 1 - 2026-10-13,,,,Round 2 - 2026-10-20,,
        White,Black,Result,,White,Black,Result
        Ann,Bo,1-0,,Bo,Cy,0-1
        Cy,Di,½-½,,Di,Ann,1-0
        """,
    "side by side with no gap": """
        Club Rapid,,,,,,,,,,,
        Date,Elo,White,Result,Black,Elo,Date,Elo,White,Result,Black,Elo
        2026-10-13,1500,Ann,1-0,Bo,1600,2026-10-20,1600,Bo,0-1,Cy,1700
        2026-10-13,1700,Cy,½-½,Di,1800,2026-10-20,1800,Di,1-0,Ann,1500
        """,
    "another order": """
        Club Rapid,,,
        Date,White,Black,Result
        2026-10-13,Ann,Bo,1-0
        2026-10-13,Cy,Di,½-½
        White,Result,Black,Date
        Bo,0-1,Cy,2026-10-20
        Di,1-0,Ann,2026-10-20
        """,
    "another order under a subtitle": """
        Club Rapid,,
        Round 1 - 2026-10-13,,
        White,Black,Result
        Ann,Bo,1-0
        Cy,Di,½-½
        Round 2 - 2026-10-20,,
        White,Result,Black
        Bo,0-1,Cy
        Di,1-0,Ann
        """,
}


@pytest.mark.parametrize("text", SEVERAL_TABLES.values(), ids=SEVERAL_TABLES)
def test_several_tables_in_a_sheet(text):
    assert games(text) == FOUR_GAMES
    assert days(text) == TWO_NIGHTS
    assert column(text, "speed") == [Speed.RAPID] * 4


def test_tables_side_by_side_share_the_date_on_their_left():
    text = "Date,White,Black,Result,White,Black,Result\n2026-10-13,Ann,Bo,1-0,Cy,Di,½-½\n2026-10-20,Bo,Cy,0-1,,,\n"
    assert sorted(zip(days(text), games(text), strict=True)) == list(zip(TWO_NIGHTS[:3], FOUR_GAMES[:3], strict=True))


def test_a_fault_in_the_second_table_names_its_own_cell():
    rows = [["White", "Black", "Result"] * 2, ["Ann", "Bo", "1-0", "Cy", "Di", "7-0"]]
    assert "cell F2" in refusal(xlsx(Games=rows), **NAMED)


def test_the_first_header_may_come_back_far_down():
    first = "White,Black,Result\n" + "Ann,Bo,1-0\n" * 70
    text = first + "White,Result,Black\nCy,0-1,Di\n" + first
    assert sorted(games(text, **NAMED)) == ["Ann 1-0 Bo"] * 140 + ["Cy 0-1 Di"]


def test_a_later_header_with_black_first_is_asked_about():
    (question,) = asked("White,Black,Result\nAnn,Bo,1-0\nBlack,Result,White\nCy,1-0,Di\n", **NAMED)
    assert {choice.id for choice in question.choices} == {"white", "first-player"}
