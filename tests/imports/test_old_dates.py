"""Games that are a year old, or too late to be rated, are asked about."""

from datetime import date

import pytest

from ledger import clock
from tests.imports.sheets import CASUAL, DATED, answering, asks, later, sheet
from tests.prepared import prepared_file

DECEMBER = f"{CASUAL}\n2025-12-11,Ann Alder,Bo Birch,1-0"


def game_of(day):
    return f"{CASUAL}\n{day},Bo Birch,Ann Alder,1-0"


@prepared_file
def january(bare):
    """A club whose latest games are those of December 2025."""
    bare("init --rules club")
    bare.games(DECEMBER)


class TestLastYearsNumber:
    @pytest.mark.parametrize(
        ("day", "kinds"), [("2025-01-02", ["odd-date"]), ("2025-02-28", ["odd-date"]), ("2025-03-01", [])]
    )
    def test_a_file_whose_list_was_published_long_ago(self, january, day, kinds):
        january("publish 2026-01")
        assert asks(january, game_of(day), name="new.csv") == kinds

    @pytest.mark.parametrize(("days", "kinds"), [(-1, []), (0, ["odd-date"]), (60, ["odd-date"]), (61, [])])
    def test_with_no_list_published_it_would_be_recent(self, january, monkeypatch, days, kinds):
        monkeypatch.setattr(clock, "today", lambda: date.fromisoformat(later(days, "2026-01-02")))
        assert asks(january, game_of("2025-01-02"), name="new.csv") == kinds

    def test_a_new_row_in_a_sheet_of_the_whole_year(self, bare):
        bare("init --rules club")
        rows = [f"2025-{month:02}-15,Ann Alder,Bo Birch,1-0" for month in range(1, 13)]
        bare.games(sheet(CASUAL, "", rows))
        bare("publish 2026-01")
        text = sheet(CASUAL, "", [*rows, "2025-01-02,Bo Birch,Ann Alder,1-0", "2026-01-03,Bo Birch,Ann Alder,0-1"])
        (question,) = bare.questions("import", bare.file(text))
        assert "1 game of 2025-01-02" in question["message"]
        assert answering(bare, text, odd_date="right")["games"] == 2
        assert asks(bare, text) == []

    def test_a_season_that_runs_on_to_the_present_asks_nothing(self, january):
        january("publish 2026-01")
        rows = [f"2025-{month:02}-01,Bo Birch,Ann Alder,1-0" for month in range(1, 13)]
        assert asks(january, sheet(CASUAL, "", rows), name="new.csv") == []

    def test_a_named_list_shows_that_the_date_is_meant(self, january):
        january("publish 2026-01")
        assert asks(january, game_of("2025-01-02"), "--list 2026-02", "new.csv") == []


@pytest.mark.parametrize(("days", "code"), [(400, 0), (401, 1)])
def test_a_file_long_before_the_others_of_its_import(bare, days, code):
    bare("init --rules club")
    old = bare.file(game_of(later(-days, "2025-12-11")), "old.csv")
    done = bare.attempt("import", old, bare.file(DECEMBER))
    assert (done.code, "old.csv:2: 1 row is dated far" in done.err) == (code, bool(code))


def test_the_late_weeks_of_a_sheet_are_one_question(four):
    four("publish 2026-06")
    rows = ["Cup,2026-01-08,A,B,1-0", ",2026-01-15,C,D,1-0", ",2026-02-12,A,C,1-0", ",2026-06-04,B,D,1-0"]
    text = sheet(DATED, "", rows)
    (question,) = four.questions("import", four.file(text))
    assert "3 games up to 2026-02-12 are too late" in question["message"]
    answering(four, text, late="next")
    four("publish 2026-07")
    assert [game["verdict"] for game in four.json("player games A")] == ["counted", "counted"]
    assert asks(four, text) == []
