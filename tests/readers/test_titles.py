"""What titles and subtitles say about the games: their event, round, day and speed."""

from datetime import date

import pytest

from ledger import clock
from ledger.dates import day_name
from ledger.records import NO_SPEED, Speed
from tests.readers.reading import NAMED, dates, report, xlsx
from tests.readers.test_club_questions import HEADER, answered, asked
from tests.readers.test_real_habits import GRID


def test_rounds_in_brackets():
    found = report("12月例会（2026年12月6日）\n【1回戦】\n佐伯 1-0 森川\n【2回戦】\n森川 1-0 佐伯\n")
    assert found.pairings["round"].tolist() == [1, 2]
    assert found.name.startswith("12月例会")


def test_rounds_on_sheets_of_their_own_are_one_event():
    rounds = {
        f"Round {number}": [
            [f"Harper Cup - Round {number}", "", day],
            ["White", "Black", "Result"],
            ["Ann", "Bo", "1-0"],
        ]
        for number, day in ((1, "2026-11-05"), (2, "2026-11-19"))
    }
    assert report(xlsx(**rounds)).name == "Harper Cup"


def test_a_subtitle_about_the_clock_is_no_name():
    text = f"Christmas Blitz\n5 minutes each all-play-all\nDate: 2026-12-15\n{GRID.format('Ann', 'Bo')}"
    assert report(text).name == "Christmas Blitz"


def test_a_pasted_page_is_named_by_the_line_above_its_last_upload():
    text = "Open de Navidad\nÚltima actualización19.12.2026 21:04:11, Propietario/Última carga: Club\n\n"
    text += "Emparejamientos/Resultados\n4. Ronda el 2026/12/19 a las 16:30\n"
    text += "M.\tNo.\t\tBlancas\tElo\tPts.\tResultado\tPts.\t\tNegras\tElo\tNo.\n"
    text += "1\t1\t\tAlder, Ann\t1900\t2\t1 - 0\t1½\t\tBirch, Bo\t1899\t2\n"
    assert report(text).name == "Open de Navidad"


@pytest.mark.parametrize(
    ("first", "second"),
    [("Round 1 - 16 Nov", "Round 2 - 7 Dec"), ("1回戦 11月16日", "2回戦 12月7日"), ("Round 1 (Nov 16)", "Dec 7th")],
)
@pytest.mark.parametrize("options", [{}, {"date": date(2026, 11, 16)}])
def test_rounds_dated_without_a_year(first, second, options, monkeypatch):
    monkeypatch.setattr(clock, "today", lambda: date(2027, 1, 5))
    text = f"Rapid Cup 2026\n{first}\n{HEADER}Ann,Bo,1-0\n{second}\nBo,Ann,1-0\n"
    assert list(map(day_name, report(text, **options).pairings["day"].tolist())) == ["2026-11-16", "2026-12-07"]


@pytest.mark.parametrize(
    ("titles", "name"),
    [
        ("Autumn Cup 2026\nRiverside Chess Club\nUpdated 16.11.2026 21:05:11", "Autumn Cup 2026"),
        ("Riverside Chess Club\nFriday 10 Minute Challenge", "Friday 10 Minute Challenge"),
        ("Riverside Chess Club\nSpring Knockout.", "Spring Knockout."),
    ],
)
def test_the_club_is_not_the_event(titles, name):
    assert report(f"{titles}\n{GRID.format('Ann', 'Bo')}", date=date(2026, 11, 16)).name == name


@pytest.mark.parametrize("note", ["Postponed game to be played 23 Nov", "Points so far: Jan 2"])
def test_a_note_that_ends_in_a_day_dates_no_game(note):
    text = f"Autumn Cup 2026\n{HEADER}Ann,Bo,1-0\n{note}\nCy,Di,0-1\n"
    assert dates(text, date=date(2026, 11, 16)) == ("2026-11-16", "2026-11-16")


def test_a_weekday_outweighs_the_year_in_the_title():
    text = f"Club Championship 2026\nDate,{HEADER}Tue 16 Dec,Ann,Bo,1-0\n"
    assert dates(text, date=date(2025, 12, 16)) == ("2025-12-16", "2025-12-16")
    assert [question.kind for question in asked(text)] == ["which-year"]


def test_a_round_dated_without_a_year_below_the_events_own_date():
    text = f"Autumn Cup\nDate: 2024-11-09\n{HEADER}Round 1\nAnn,Bo,1-0\nRound 2 - 16 Nov\nCy,Di,0-1\n"
    assert dates(text, answers=answered(text, "2024")) == ("2024-11-09", "2024-11-16")


def test_rounds_within_the_events_own_days_need_no_year():
    text = f"Congress\n8-9 November 2024\n{HEADER}Round 1 - 8 Nov\nAnn,Bo,1-0\nRound 2 - 9 Nov\nCy,Di,0-1\n"
    assert dates(text) == ("2024-11-08", "2024-11-09")


@pytest.mark.parametrize(("title", "speed"), [("Кубок по блицу", Speed.BLITZ), ("Кубок", NO_SPEED)])
def test_the_russian_for_a_table_is_no_blitz(title, speed):
    text = f"{title}\nСтартовая таблица\n{GRID.format('Ann', 'Bo')}"
    assert report(text, date=date(2026, 3, 7)).pairings["speed"].tolist() == [speed]
    assert asked(text, date=date(2026, 3, 7)) == []


@pytest.mark.parametrize("stage", ["Semi-finals", "【決勝】"])
def test_a_cups_later_stage_is_not_its_first_round(stage):
    text = f"Round 1\nAnn 1-0 Bo\nCy 1-0 Di\n{stage}\nAnn 1-0 Cy\n"
    assert report(text, **NAMED).pairings["round"].tolist() == [1, 1, 0]


def test_a_remark_below_the_title_is_not_the_events_name():
    text = f"Matchplay League (15+10)\nColours are drawn by lot\nDate,{HEADER}2026-03-07,Ann,Bo,1-0\n"
    assert report(text).name == "Matchplay League (15+10)"
