"""Files that come a second time, mended or grown, as arbiters send them."""

import pytest

CASUAL, DATED, ROUNDS = (
    "date,white,black,result",
    "event,date,white,black,result",
    "event,date,round,white,black,result",
)
NIGHT = ["1,A,B,1-0", "1,C,D,0-1", "2,A,C,1-0", "2,B,D,1-0", "3,D,A,1-0", "3,B,C,1-0"]


def sheet(heading, prefix, rows):
    return "\n".join([heading, *(prefix + row for row in rows)])


def casual(day, rows=NIGHT):
    return sheet(CASUAL, f"{day},", [row[2:] for row in rows])


def stored(desk):
    return [(event["start"], event["games"]) for event in sorted(desk.json("event list"), key=lambda each: each["id"])]


def test_a_date_and_a_result_mended_at_once(club):
    club.games(sheet(ROUNDS, "Cup,2026-01-08,", NIGHT))
    mended = sheet(ROUNDS, "Cup,2026-01-09,", ["1,A,B,0-1", *NIGHT[1:]])
    assert "--replace" in club.refusal("import", club.file(mended))
    club.games(mended, "--replace")
    assert stored(club) == [("2026-01-09", 6)]


def test_next_weeks_night_with_like_results_is_new_and_pointed_out(club):
    club.games(sheet(ROUNDS, "Cup,2026-01-08,", NIGHT))
    receipt = club.games(sheet(ROUNDS, "Cup,2026-01-15,", ["1,A,B,0-1", *NIGHT[1:]]), "--replace")
    assert stored(club) == [("2026-01-08", 6), ("2026-01-15", 6)]
    assert "the same players and results in 5 games" in receipt["warnings"][0]


def test_the_same_games_a_year_later_are_new_and_pointed_out(club):
    club.games(sheet(ROUNDS, "Cup,2025-12-08,", NIGHT))
    assert "event withdraw" in club.games(sheet(ROUNDS, "Cup,2026-12-08,", NIGHT))["warnings"][0]
    assert stored(club) == [("2025-12-08", 6), ("2026-12-08", 6)]


def test_the_top_boards_under_the_day_they_were_typed_in(club):
    club.games(sheet(ROUNDS, "Cup,2026-01-08,", NIGHT))
    assert "is stored as" in club.refusal("import", club.file(sheet(ROUNDS, "Cup,2026-01-11,", NIGHT[::2])))


@pytest.mark.parametrize("day", ["2026-01-09", "2026-02-08"])
def test_a_casual_sheet_with_its_date_mended(club, day):
    club.games(casual("2026-01-08"))
    assert "--replace" in club.refusal("import", club.file(casual(day)))
    club.games(casual(day), "--replace")
    assert stored(club) == [(day, 6)]


def test_two_friends_may_have_the_same_results_every_day(club):
    for day in ("2026-01-08", "2026-01-09"):
        assert club.games(sheet(CASUAL, f"{day},", ["A,B,1-0", "B,A,0-1"] * 2))["games"] == 4


@pytest.mark.parametrize("flags", ["--event Cup", ""])
def test_a_growing_sheet_that_is_dated_by_the_flag(club, flags):
    for day, rows in (("2026-01-08", 2), ("2026-01-15", 4), ("2026-01-22", 6)):
        assert club.games(sheet("round,white,black,result", "", NIGHT[:rows]), f"{flags} --date {day}")["games"] == 2
    assert stored(club) == [("2026-01-08", 6)]


def test_a_growing_report_that_is_dated_by_its_latest_round(club):
    club.games(sheet(ROUNDS, "Cup,2026-01-08,", NIGHT[:2]))
    assert "--replace" in club.refusal("import", club.file(sheet(ROUNDS, "Cup,2026-01-15,", NIGHT[:4])))


def test_a_rematch_in_a_sheet_of_the_last_two_weeks(club):
    weeks = [["08,A,B,1-0", "08,C,D,1-0"], ["15,A,C,1-0", "15,B,D,1-0"], ["22,A,B,1-0"]]
    club.games(sheet(DATED, "League,2026-01-", weeks[0] + weeks[1]))
    assert club.games(sheet(DATED, "League,2026-01-", weeks[1] + weeks[2]), "--replace")["games"] == 1
    assert stored(club) == [("2026-01-08", 5)]


def test_one_nights_file_removes_nothing_from_the_other_nights(club):
    for day in ("2026-01-08", "2026-02-05", "2026-03-05"):
        club.games(sheet(DATED, f"Night,{day},", ["A,B,1-0", "C,D,1-0", "A,C,1-0"]))
    receipt = club.games(sheet(DATED, "Night,2026-03-05,", ["A,B,1-0", "C,D,1-0"]), "--remove-missing")
    assert stored(club) == [("2026-01-08", 8)] and "kept 6 stored games" in receipt["warnings"][0]


@pytest.mark.parametrize("later", ["2026-01-09", "2026-01-15"])
def test_a_second_file_that_is_larger_speaks_only_for_itself(club, later):
    club.games(sheet(DATED, "Night,2026-01-08,", ["A,B,1-0", "C,D,1-0"]))
    rows = ["A,C,1-0", "B,D,1-0", "D,A,1-0", "C,B,0-1"]
    for _ in range(2):
        assert club.games(sheet(DATED, f"Night,{later},", rows))["warnings"] == []
    club.games(sheet(DATED, f"Night,{later},", rows[:3]), "--remove-missing")
    assert stored(club) == [("2026-01-08", 5)]


def test_a_sections_file_leaves_the_other_section_alone(club):
    sections = [sheet(ROUNDS, "Open,2026-01-08,", [row]) for row in NIGHT[:2]]
    for text in sections:
        club.games(text)
    club.games(sections[0], "--remove-missing")
    assert stored(club) == [("2026-01-08", 2)]


def test_most_of_one_sheet_can_be_deleted(club):
    rows = ["08,A,B,1-0", "15,A,C,1-0", "22,A,D,1-0"]
    club.games(sheet(DATED, "League,2026-01-", rows))
    club.games(sheet(DATED, "League,2026-01-", rows[:1]), "--remove-missing")
    assert stored(club) == [("2026-01-08", 1)]


def test_a_first_night_with_one_game_moved_and_one_deleted(club):
    rest = ["15,A,C,1-0", "15,B,D,1-0", "22,D,A,1-0"]
    club.games(sheet(DATED, "League,2026-01-", ["08,A,B,1-0", "08,C,D,1-0", *rest]))
    receipt = club.games(sheet(DATED, "League,2026-01-", ["16,A,B,1-0", *rest]), "--replace")
    assert receipt["games"] == 0 and "kept 1 stored game" in receipt["warnings"][0]


def test_games_carried_to_a_later_list_are_pointed_out(club):
    club.games(f"{DATED}\nNight,2026-01-08,A,B,1-0")
    later = f"{DATED}\nNight,2026-02-05,A,B,0-1"
    assert "1 stored game will be rated on list 2026-03" in club.games(later)["warnings"][0]
    club.games(later, "--season")
    assert [each["list"] for each in club.json("status")["waiting"]] == ["2026-02", "2026-03"]


def test_round_one_after_the_summer_is_a_new_season(club):
    club.games(f"{ROUNDS}\nLeague,2026-01-08,1,A,B,1-0\nLeague,2026-05-10,2,A,C,1-0")
    club.games(f"{ROUNDS}\nLeague,2026-09-03,1,C,D,1-0")
    assert stored(club) == [("2026-01-08", 2), ("2026-09-03", 1)]


def test_rapid_and_blitz_on_one_night(club):
    club.games(casual("2026-01-08", NIGHT[:2]), "--speed rapid")
    blitz = casual("2026-01-08", [NIGHT[0], *NIGHT[4:]])
    assert club.games(blitz, "--speed blitz --not-duplicate")["games"] == 3
    assert club.games(blitz, "--speed blitz")["games"] == 0
    assert stored(club) == [("2026-01-08", 2), ("2026-01-08", 3)]


def test_a_late_game_is_rated_once_its_list_is_named(club):
    club("publish 2026-08")
    games = f"{CASUAL}\n2026-01-08,A,B,1-0\n2026-08-03,C,D,1-0"
    assert "--list" in club.games(games)["warnings"][0]
    club.games(games, "--list 2026-09")
    club("publish 2026-09")
    assert club.ratings()["A"] == 1810


class TestGuests:
    VISITS = ("Cup,2026-01-08,A,Gil Gannet,1-0,2000", "Open,2026-03-08,B,Gil Gannet,1-0,2200")

    @pytest.mark.parametrize("files", [[(0,), (1,)], [(1,), (0,)], [(0, 1)]])
    def test_each_visit_is_rated_on_the_rating_that_it_reported(self, club, files):
        for rows in files:
            club.games(sheet(f"{DATED},black_rating", "", [self.VISITS[at] for at in rows]), "--ratings guest")
        club("publish 2026-04")
        assert club.ratings() == {"A": 1815, "B": 1818, "C": 1700, "D": 1600}  # 20 × 0.76 and 20 × 0.92.

    def test_a_second_rating_for_one_list_is_pointed_out(self, club):
        for row in (self.VISITS[0], self.VISITS[1].replace("-03-", "-01-")):
            receipt = club.games(f"{DATED},black_rating\n{row}", "--ratings guest")
        assert "from list 2026-02: Gil Gannet 2000 to 2200" in receipt["warnings"][0]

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
