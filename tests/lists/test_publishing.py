"""The monthly job, lists, and rules that change."""

from datetime import date

import pytest

from ledger.dates import month_name, month_of

HEAD = "event,date,white,black,result\n"
NOW = month_of(date.today())


def published(desk, arguments=""):
    return [summary["list"] for summary in desk.json(f"publish {arguments}")["lists"]]


def test_it_catches_up_and_does_nothing_twice(desk):
    desk.players("id,name,rating\nA,Ann,1800", f"--list {month_name(NOW - 3)}")
    assert published(desk, "--dry-run") == published(desk) == [month_name(NOW - ago) for ago in (2, 1, 0)]
    assert published(desk) == published(desk, month_name(NOW)) == []


def test_it_stops_before_more_than_three_empty_lists(desk):
    desk.players("id,name,rating\nA,Ann,1800\nB,Bob,1800", f"--list {month_name(NOW - 6)}")
    desk.games(f"{HEAD}Cup,{month_name(NOW - 5)}-10,A,B,1-0")
    done = desk.json("publish")
    assert done["lists"][-1]["list"] == month_name(NOW - 4)
    assert f"elobook publish {month_name(NOW)}" in done["notes"][0]


def test_a_list_that_is_still_open_needs_early(club):
    assert "--early" in club.refusal("publish", month_name(NOW + 2))
    assert published(club, f"{month_name(NOW + 2)} --early")[-1] == month_name(NOW + 2)


def test_what_it_reports(desk):
    desk.players(
        "id,name,birth_year,rating,last_played\nA,Ann,2007,1800,\nB,Bob,,1400,\nC,Cy,,1800,2024-12-01\nD,Di,,1800,"
    )
    desk.games(
        HEAD + "Cup,2025-12-10,A,B,1-0\n" + "Cup,2025-12-11,Eva,D,1/2-1/2\n" * 5, "--speed standard --not-duplicate"
    )
    (summary,) = desk.json("publish 2026-01")["lists"]
    names = {
        key: [move["name"] for move in moves["players"]] for key, moves in summary.items() if isinstance(moves, dict)
    }
    assert names == {
        "new_ratings": ["Eva"],
        "drop_outs": ["Bob"],
        "k_changes": ["Ann"],
        "newly_inactive": ["Cy"],
        "movers": ["Ann"],
    }


def test_when_nobody_is_rated_the_way_out_is_named_and_works(desk):
    desk.games(HEAD + "Cup,2026-01-10,Ann,Bob,1-0")
    way = "elobook rules set club --from 2026-02"
    assert way in desk("status")
    assert way in desk("publish 2026-02")
    desk(way.removeprefix("elobook "), "--reason", "new club")
    assert sorted(desk.ratings().values()) == [1480, 1520]


def test_a_preview_is_the_list_to_come_and_stores_nothing(club):
    club.games(HEAD + "Cup,2026-01-10,A,B,1-0")
    log = club("log")
    preview = club.json("preview 2026-02")
    assert (club("log"), club.json("player explain A")["workings"][0]["after"]) == (log, 1810)
    club("publish 2026-02")
    assert preview["players"] == club.json("list")
    assert preview["summary"]["digest"] in club("list")


def test_progress_to_a_first_rating(club):
    club.games(
        HEAD
        + "Cup,2026-01-10,Eva,A,1-0\nCup,2026-01-10,Eva,B,0-1\nCup,2026-01-10,Eva,C,0-1\nCup,2026-01-10,Eva,Flo,1-0"
    )
    club("publish 2026-03")
    assert "3 of 5 games against rated opponents; 1 point\n" in club("player show Eva")


@pytest.mark.parametrize(
    ("flags", "ids"),
    [
        ("", "4 3 2 1"),
        ("--top 2", "4 3"),
        ("--active", "4 3 1"),
        ("--club 'north end'", "3 1"),
        ("--federation jpn", "4 2"),
        ("--women", "4 1"),
        ("--under 18", "3"),
        ("--under 17", ""),
        ("--over 50", "2"),
        ("--over 51", ""),
        ("--women --federation JPN", "4"),
    ],
)
def test_order_and_filters(desk, flags, ids):
    desk.players("""
        id,name,sex,birth_year,club,federation,rating,inactive
        1,Cy,F,,North End,NOR,1800,
        2,bo,M,1975,,JPN,1800,yes
        3,Al,M,2007,NORTH END,NOR,1800,
        4,Di,F,1990,,JPN,1801,
    """)
    assert " ".join(desk.rows(flags)) == ids


class TestRules:
    def test_what_is_shown_can_be_set(self, club):
        assert "already" in club("rules set", club.file(club("rules show"), "rules.toml"))

    def test_a_change_holds_from_its_list_and_earlier_ones_still_verify(self, club):
        club.games(HEAD + "Cup,2026-01-10,A,B,1-0\nShield,2026-03-10,C,D,1-0")
        club("publish 2026-02")
        club("rules set --from 2026-03", club.file("k_other = 50", "rules.toml"))
        club("publish 2026-04")
        assert (club.rows("2026-02")["A"]["k"], club.rows("2026-03")["A"]["k"], club.ratings()["C"]) == (
            "20",
            "50",
            1718,
        )
        assert (club.json("rules show 2026-02")["k_other"], club.json("verify")["ok"]) == (20, True)

    def test_a_trial_shows_the_effect_first(self, club):
        club("publish 2026-01")
        club.games(HEAD + "Cup,2026-01-10,A,B,1-0")
        trial = club.json("preview --rules", club.file("k_other = 50", "rules.toml"))
        ann = [next(move for move in trial[key]["players"] if move["id"] == "A") for key in ("at_once", "in_full")]
        assert [(move["after"], move["k_after"]) for move in ann] == [(1810, 50), (1825, 50)]
        assert club.json("rules show")["k_other"] == 20

    def test_a_new_closing_day_moves_the_waiting_games(self, club):
        club.games(HEAD + "Cup,2026-01-31,A,B,1-0")
        club("rules set --from 2026-02", club.file("closing_days = 1", "rules.toml"))
        assert club.json("status")["waiting"] == [{"list": "2026-02", "games": 1, "events": 1}]

    def test_a_speed_that_does_not_exist(self, club):
        club("rules set", club.file('speeds = ["standard"]', "rules.toml"))
        assert (
            "no ratings at this speed"
            in club.games(HEAD + "Cup,2026-01-10,A,B,1-0", "--speed blitz")["not_rated"][0]["reason"]
        )

    @pytest.mark.parametrize(
        ("line", "named"),
        [
            ("flor = 100", "did you mean floor"),
            ("k_other = 0", "k_other = 0"),
            ("k_other = 20.5", "k_other = 20.5"),
            ("cap = true", "cap = true"),
            ('expectation = "guess"', "expectation"),
            ('speeds = ["bullet"]', "speeds"),
            ("floor = 3000", "first_ceiling"),
            ("start_rating = 1000", "below the floor"),
            ("table_a = [3, 2]", "50 rising"),
            ('gap_from = "soon"', "YYYY-MM"),
            ("adjust_percent = 40", "adjust_list"),
            ("floor = ", "not valid TOML"),
        ],
    )
    def test_a_bad_setting_is_refused_by_name(self, bare, line, named):
        bare("init")
        assert named in bare.refusal("rules set", bare.file(line, "rules.toml"))


def test_the_waiver_does_not_rate_bullet(club):
    club.games("event,date,white,black,result,time_control\nCup,2026-01-05,A,B,1-0,1+0", "--waive-time")
    club("publish 2026-02")
    assert club.ratings("--speed blitz") == {}


def test_an_earned_rating_cannot_be_replaced_by_a_starting_one(club):
    club.games("\n".join(["date,white,black,result", *(f"2026-01-0{day},Eva Elm,A,1/2-1/2" for day in range(1, 6))]))
    club("publish 2026-02")
    assert "earned a standard rating" in club.refusal("player edit 'Eva Elm' --rating 1900 --reason stronger")


def test_the_demo_can_be_run_again(bare):
    assert "cd elobook-demo\n" in bare("demo")
    assert "cd elobook-demo-2\n" in bare("demo")
