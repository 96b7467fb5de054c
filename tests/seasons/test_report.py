"""`report` and `player season`. The figures are worked by hand from the tables of rules 8.1.1 and 8.1.2."""

import pytest
from openpyxl import load_workbook

from ledger.store.database import Database
from ledger.web.app import create_app
from tests.prepared import prepared

FIGURES = ("games", "wins", "draws", "losses", "points", "performance", "before", "after", "change", "adjusted")


def figures(desk, flags):
    return {row["id"]: tuple(row[name] for name in FIGURES) for row in desk.json(f"report {flags}")}


@prepared
def winter(club):
    """A gains 10 on list 2026-02. Then 20 × (0.5 − 0.65) − 20 × 0.77 = −18.4 waits for 2026-03."""
    club.games("""
        event,date,white,black,result
        January,2026-01-10,A,B,1-0
        January,2026-01-11,C,A,-/+
        February,2026-02-10,C,A,1/2-1/2
        February,2026-02-11,A,D,0-1
    """)
    club("publish 2026-02")


def test_a_span_runs_to_the_coming_list_and_leaves_out_forfeits(winter):
    assert figures(winter, "--from 2020-01")["A"] == (3, 1, 1, 1, 1.5, 1700, 1800, 1792, -8, None)
    assert figures(winter, "--from 2026-03")["A"] == (2, 0, 1, 1, 0.5, 1650 - 193, 1810, 1792, -18, None)
    assert list(figures(winter, "--from 2026-01 --to 2026-02")) == ["A", "B"]
    assert "unofficial" in winter("report --from 2026-01")
    assert "unofficial" not in winter("report --from 2026-01 --to 2026-02")
    assert "after its last list" in winter.refusal("report --from 2026-03 --to 2026-02")
    assert "from list 2026-01 on" in winter.refusal("report --from 2025-01 --to 2025-12")


def test_sorting_shared_places_and_a_minimum_of_games(winter):
    assert list(figures(winter, "--from 2026-01")) == ["D", "C", "A", "B"]
    by_wins = winter.json("report --from 2026-01 --sort wins")
    assert [(row["rank"], row["id"]) for row in by_wins] == [(1, "A"), (1, "D"), (3, "B"), (3, "C")]
    assert list(figures(winter, "--from 2026-01 --min-games 2")) == ["A"]


def test_an_adjustment_is_not_a_gain(winter):
    winter("player adjust A --rating 2050 --reason abroad")
    assert figures(winter, "--from 2026-01")["A"][-4:] == (1800, 2050, -8, 258)
    assert winter.json("player season A --from 2026-01")["speeds"][0]["adjusted"] == 258


def test_a_first_rating_is_not_a_gain_but_play_after_it_is(club):
    """Five draws with an 1800 give 1800, and then a win with K 40 gives 20."""
    draws = "".join(f"Open,2026-0{1 + day // 14}-{day},Nia Newcomer,A,1/2-1/2\n" for day in range(11, 16))
    club.games(f"event,date,white,black,result\n{draws}", "--season")
    (nia,) = [row["id"] for row in club.json("player find Newcomer")]
    assert figures(club, "--from 2026-01 --to 2026-02")[nia][-4:] == (None, None, None, None)
    assert figures(club, "--from 2026-01")[nia][-4:] == (None, 1800, None, None)
    club("publish 2026-02")
    assert club.json(f"player season {nia}")["speeds"][0]["after"] == 1800
    club(f"game add {nia} B 1-0 --date 2026-03-05")
    assert figures(club, "--from 2026-01")[nia][-4:] == (1800, 1820, 20, None)


@pytest.mark.parametrize(("rules", "after"), [("club", 1560), ("ladder", 1557)])
def test_a_newcomer_gains_from_their_starting_rating(bare, rules, after):
    bare(f"init --rules {rules}")
    bare.games("""
        date,white,black,result
        2026-01-05,=Ann Alder,Bo Birch,1-0
        2026-01-12,Cy Cedar,=Ann Alder,0-1
        2026-01-19,=Ann Alder,Di Dogwood,1-0
    """)
    best = bare.json("report --from 2026-01")[0]
    assert (best["before"], best["after"], best["change"]) == (1500, after, after - 1500)
    bare("report --from 2026-01 --output prizes.xlsx")
    name = load_workbook("prizes.xlsx").worksheets[0]["C2"]
    assert (name.value, name.data_type) == ("=Ann Alder", "s")
    assert ",'=Ann Alder," in bare("report --from 2026-01 --format csv")


def test_a_junior_stays_one_over_new_year_and_no_earlier_year_can_be_asked_about(bare):
    bare("init")
    members = "id,name,birth_year,rating\nA,Ann Alder,2007,1800\nB,Bo Birch,2007,1800\nC,Cy Cedar,1980,1800"
    bare.players(members, "--list 2025-09")
    bare.games("date,white,black,result\n2025-10-05,A,C,1-0\n2026-02-05,A,B,1-0")
    assert list(figures(bare, "--from 2020-01 --under 18")) == ["A"]  # B is as old, but first played at 19.
    assert figures(bare, "--from 2026-01 --under 18") == {}


def test_a_players_season_has_colours_and_best_wins(winter):
    winter("game add D A 0-1 --date 2026-02-20")
    (season,) = winter.json("player season A --from 2026-01")["speeds"]
    assert tuple(season[name] for name in FIGURES) == figures(winter, "--from 2026-01")["A"]
    assert [tuple(side.values()) for side in season["colours"]] == [("white", 1, 0, 1), ("black", 1, 1, 0)]
    assert [(win["opponent"]["id"], win["opponent_rating"]) for win in season["best_wins"]] == [
        ("B", 1800),
        ("D", 1600),
    ]


def test_guests_the_unlisted_and_the_unpaid_are_left_out_as_on_lists(winter):
    winter("player add Visitor --id G --guest --rating 2000")
    winter("game add G A 1-0 --date 2026-02-20")
    winter("player edit B --unlisted")
    winter("player edit C --member-until 2026-01-31 --reason lapsed")
    assert set(figures(winter, "--from 2026-01")) == {"A", "C", "D"}
    assert set(figures(winter, "--from 2026-01 --members")) == {"A", "D"}


def test_the_public_report_follows_changes_and_gives_nobody_away(winter):
    database = Database(winter.db)
    reader = create_app(database).test_client()
    assert "Birch" in reader.get("/report?from=2026-01").text
    winter("player edit B --unlisted")
    winter("player erase D")
    for address in ("/report", "/report?format=csv", "/api/report", "/players/A", "/api/players/A"):
        page = reader.get(address)
        assert (page.status_code, "Birch" in page.text, "Dogwood" in page.text) == (200, False, False)
    winter("player edit A --club Riverside")
    assert "Alder" in reader.get("/report?club=river", follow_redirects=True).text
    assert "birth_year" not in reader.get("/api/report").text
    for query in ("under=40", "from=soon", "sort=age", "min_games=0"):
        assert reader.get(f"/report?{query}").status_code == 400
    database.close()
