"""The ladder preset. Each figure is worked by hand from the table of expected scores."""

from ledger.records import Speed
from ledger.services.explain.standings import imagine, side_of
from ledger.store.database import Database
from tests.prepared import prepared, prepared_file

WEEKLY_WINS = """
    Date,White,Black,Result
    2026-09-03,Ann Alder,Bo Birch,1-0
    2026-09-10,Ann Alder,Cy Cedar,1-0
    2026-09-17,Ann Alder,Di Dogwood,1-0
"""


@prepared
def ladder(blank):
    blank("init --rules ladder")


@prepared_file
def small_ladder(bare):
    bare("init --rules ladder")


def ratings(desk, arguments=""):
    return {row["name"].split()[0]: int(row["rating"]) for row in desk.rows(arguments).values()}


def working(desk, who, month="2026-10"):
    return desk.json(f"player explain {who} {month}")["workings"][0]


def test_ratings_move_after_each_day(ladder):
    ladder.games(WEEKLY_WINS)
    ladder("publish 2026-10")
    assert ratings(ladder) == {"Ann": 1557, "Di": 1482, "Cy": 1481, "Bo": 1480}
    assert [game["own_rating"] for game in working(ladder, "Ann")["games"]] == [1500, 1520, 1539]
    assert "2026-09-10: +18.80 rounds to +19, and 1520 + 19 = 1539" in working(ladder, "Ann")["steps"]
    ladder("verify")


def test_an_opponents_other_games_are_in_the_working(small_ladder):
    small_ladder.games(WEEKLY_WINS)
    (game,) = working(small_ladder, "Di")["games"]
    assert (game["opponent_rating"], game["change"]) == (1539, -18.0)


def test_one_days_games_use_the_same_ratings(small_ladder):
    small_ladder.games(WEEKLY_WINS.replace("-10", "-03").replace("-17", "-03"))
    small_ladder("publish 2026-10")
    assert ratings(small_ladder)["Ann"] == 1560


def test_k_falls_on_the_day_after_the_thirtieth_game_and_the_peak_waits_for_the_list(small_ladder):
    small_ladder.players("id,name,rating,career_games\nA,Ann Alder,1500,29", "--list 2026-09")
    small_ladder.games(WEEKLY_WINS.replace("Cedar,1-0", "Cedar,0-1").replace("Dogwood,1-0", "Dogwood,0-1"))
    small_ladder("publish 2026-10")
    # +20, then 20 × -0.53 and 20 × -0.51.
    assert [game["k"] for game in working(small_ladder, "A")["games"]] == [40, 20, 20]
    row = small_ladder.rows()["A"]
    assert (row["rating"], row["peak"], row["games"], row["k"]) == ("1499", "1500", "3", "20")


def test_the_floor_holds_each_day(small_ladder):
    small_ladder.players("id,name,rating\nA,Ann Alder,105\nB,Bo Birch,105\nC,Cy Cedar,100", "--starting")
    small_ladder.games("Date,White,Black,Result\n2026-09-03,A,B,0-1\n2026-09-10,A,C,1-0")
    small_ladder("publish 2026-10")
    assert ratings(small_ladder)["Ann"] == 120


def test_a_late_game_comes_first(small_ladder):
    small_ladder.games("Date,White,Black,Result\n2026-08-03,Eve Elm,Flo Fir,1-0", name="august.csv")
    small_ladder("publish 2026-09")
    small_ladder.games(WEEKLY_WINS)
    small_ladder("game add 'Eve Elm' 'Ann Alder' 0-1 --date 2026-08-20")
    small_ladder("publish 2026-10")
    first, second, *_ = working(small_ladder, "Ann")["games"]
    assert (first["opponent_rating"], first["change"], second["own_rating"]) == (1520, 21.2, 1521)


def test_correcting_a_date_within_the_month_revises_the_list(small_ladder):
    small_ladder.games(WEEKLY_WINS)
    small_ladder("publish 2026-10")
    small_ladder("game correct 1.1 --date 2026-09-24 --reason misdated")
    assert ratings(small_ladder) == {"Ann": 1557, "Bo": 1482, "Di": 1481, "Cy": 1480}
    small_ladder("verify")


def test_an_undated_game_is_on_its_events_last_day(small_ladder):
    small_ladder.games(WEEKLY_WINS)
    cup = small_ladder.file("No,Name,R1\n1,Eve Elm,2w½\n2,Ann Alder,1b½", "cup.csv")
    small_ladder("import --event Cup --date 2026-09-01", cup)
    small_ladder("event correct 2 --end 2026-09-12")
    small_ladder("publish 2026-10")
    assert working(small_ladder, "Eve")["games"][0]["opponent_rating"] == 1539

    small_ladder("event correct 2 --end 2026-09-20 --reason 'ran on'")
    assert ratings(small_ladder)["Eve"] == 1503  # 40 × 0.08 against 1557.
    small_ladder("verify")


def test_a_club_can_become_a_ladder(bare):
    bare("init --rules club")
    bare.games(WEEKLY_WINS)
    bare("publish 2026-10")
    assert ratings(bare)["Ann"] == 1560
    bare("rules set ladder --from 2026-10 --reason voted")
    assert ratings(bare)["Ann"] == 1557
    bare("verify")


def test_it_needs_everyone_to_have_a_starting_rating(bare):
    refusal = bare.attempt("init --rules", bare.file("daily = true", "rules.toml"))
    assert refusal.code == 1
    assert "start_rating" in refusal.err


def test_a_receipt_starts_from_the_night_before(small_ladder):
    small_ladder.games(WEEKLY_WINS)
    night = "Date,White,Black,Result\n2026-09-25,Ann Alder,Flo Fir,0-1\n2026-09-24,Eve Elm,Ann Alder,0-1"
    ann = next(line for line in small_ladder.games(night, name="night.csv")["expected"] if line["name"] == "Ann Alder")
    assert (ann["rating"], ann["after"]) == (1557, 1550)  # 40 × 0.42, then 40 × -0.60.


def test_a_published_game_that_is_redated_past_its_list_comes_last_on_it(small_ladder):
    small_ladder.games(WEEKLY_WINS)
    small_ladder("publish 2026-10")
    small_ladder("game correct 1.1 --date 2026-12-03 --reason misdated")
    assert ratings(small_ladder)["Bo"] == 1482
    small_ladder("verify")


def test_the_calculator_plays_on_todays_rating(small_ladder):
    small_ladder.games(WEEKLY_WINS)
    database = Database(small_ladder.db)
    assert side_of(database, imagine(database), "EB1", Speed.STANDARD).rating == 1557
