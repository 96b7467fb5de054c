"""Ratings beside the names in a report."""

import pytest

from tests.imports.sheets import DATED, sheet


class TestGuests:
    VISITS = ("Cup,2026-01-08,A,Gil Gannet,1-0,2000", "Open,2026-03-08,B,Gil Gannet,1-0,2200")

    @pytest.mark.parametrize("files", [[(0,), (1,)], [(1,), (0,)], [(0, 1)]])
    def test_each_visit_is_rated_on_the_rating_that_it_reported(self, club, files):
        for rows in files:
            club.games(sheet(f"{DATED},black_rating", "", [self.VISITS[at] for at in rows]), "--ratings guest")
        club("publish 2026-04")
        assert club.ratings() == {"A": 1815, "B": 1818, "C": 1700, "D": 1600}  # 20 × 0.76 and 20 × 0.92.

    def test_a_club_member_still_starts_from_the_reports_rating(self, blank):
        blank("init --rules club")
        blank("player add 'Elm, Eva' --id E")
        blank.games(
            f"{DATED},white_rating,black_rating\nCup,2026-01-08,E,Gil Gannet,1/2-1/2,1900,1900", "--ratings guest"
        )
        blank("publish 2026-02")
        assert blank.ratings() == {"E": 1900}

    def test_an_unrated_member_is_not_made_one(self, club):
        club("player add 'Elm, Eva' --id E")
        receipt = club.games(f"{DATED},black_rating\nCup,2026-01-08,A,E,0-1,1650", "--ratings guest")
        assert "not made guests: Elm, Eva (E)" in receipt["warnings"][0]
        assert "1 of 5 games" in club("player show E")


@pytest.mark.parametrize("together", [False, True])
def test_only_a_newcomers_first_report_gives_a_starting_rating(blank, together):
    blank("init --rules club")
    first = blank.file(f"{DATED}\nCup,2026-01-05,Ann Alder,Zed Zulu,1/2-1/2", "first.csv")
    later = blank.file(f"{DATED},black_rating\nOpen,2026-01-15,Bo Birch,Zed Zulu,1/2-1/2,2100", "later.csv")
    for files in [(later, first)] if together else [(first,), (later,)]:
        blank("import", *files)
    blank("publish 2026-02")
    assert list(blank.ratings().values()) == [1500, 1500, 1500]


def test_a_rating_filled_in_later_beside_a_first_game_is_used(bare):
    bare("init --rules club")
    heading = f"{DATED},black_rating"
    bare.games(f"{heading}\nCup,2026-01-05,Ann Alder,Zed Zulu,1/2-1/2,")
    bare.games(f"{heading}\nCup,2026-01-05,Ann Alder,Zed Zulu,1/2-1/2,1900")
    assert bare.json("player games Zulu")[0]["own_rating"] == 1900
