"""Under the club presets every event is a season, so the day on which a sheet is imported changes no rating."""

import shutil
import tomllib
from datetime import date
from pathlib import Path

import pytest

from ledger import clock

HEADER = "event,date,white,black,result"
# In its first weeks the ladder looks like a short event that spans the end of January.
ROWS = [
    "Ladder,2026-01-20,A,B,1-0",
    "Ladder,2026-01-27,A,C,1-0",
    "Ladder,2026-02-03,B,A,0-1",
    "Ladder,2026-02-10,C,A,1/2-1/2",
    "Cup,2026-02-24,B,C,1-0",
    "Cup,2026-03-03,A,B,0-1",
    "Ladder,2026-03-10,C,B,1-0",
    "Ladder,2026-04-07,A,C,1-0",
]
MEMBERS = "id,name,rating\nA,Ann Alder,1500\nB,Bo Birch,1500\nC,Cy Cedar,1500"
LISTS = ("2026-02", "2026-03", "2026-04", "2026-05")


def start(desk, rules):
    desk(f"init --rules {rules}")
    desk.players(MEMBERS)
    return desk


def import_rows(desk, rows):
    desk.games("\n".join([HEADER, *rows]))


def all_lists(desk):
    desk(f"publish {LISTS[-1]}")
    return [desk.rows(month) for month in LISTS]


@pytest.mark.parametrize("preset", ["club", "classic"])
def test_a_sheet_gives_the_same_lists_weekly_and_yearly(bare, preset, monkeypatch):
    yearly = start(bare.at(bare.folder / "yearly.db"), preset)
    import_rows(yearly, ROWS)

    weekly = start(bare, preset)
    for count, row in enumerate(ROWS, 1):
        today = date.fromisoformat(row.split(",")[1])
        with monkeypatch.context() as patch:
            patch.setattr(clock, "today", lambda today=today: today)
            import_rows(weekly, ROWS[:count])
            weekly("publish")

    assert all_lists(weekly) == all_lists(yearly)


@pytest.mark.parametrize(
    ("rules", "games"), [("club", [2, 2]), ("classic", [2, 2]), ("fide", [0, 4]), ("thirty.toml", [0, 4])]
)
def test_a_short_event_over_the_end_of_a_month(bare, rules, games):
    bare.file('preset = "club"\nlong_event_days = 30', "thirty.toml")
    import_rows(start(bare, rules), ROWS[:4])
    bare("publish 2026-03")
    assert [int(bare.rows(month)["A"]["games"]) for month in LISTS[:2]] == games


def test_a_one_day_event_is_rated_on_the_next_list(bare):
    import_rows(start(bare, "club"), ["Cup,2026-01-31,A,B,1-0"])
    bare("publish 2026-02")
    assert bare.ratings() == {"A": 1510, "B": 1490, "C": 1500}


def test_a_stored_ledger_keeps_its_setting(bare):
    shutil.copy(Path(__file__).parents[1] / "released" / "0.1.0" / "club" / "ledger.sqlite", bare.db)
    assert tomllib.loads(bare("rules show"))["long_event_days"] == 30
