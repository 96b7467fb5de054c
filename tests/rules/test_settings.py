"""The presets, and settings that change on a date, in a ledger."""

import tomllib
from dataclasses import asdict, fields

import pytest

from ledger.errors import Refused
from ledger.rules.settings import PRESETS, Rules
from ledger.rules.settings_file import rules_from_toml, rules_to_toml
from tests.prepared import prepared_file

PAIR = "id,name,birth_year,rating\nA,Ann Alder,1990,1800\nB,Bo Birch,1961,1800"


@prepared_file
def pair(bare):
    bare("init")
    bare.players(PAIR)


def set_rules(desk, text, flags=""):
    return desk(f"rules set {flags}", desk.file(text, "rules.toml"))


def setting(desk, name, month):
    return tomllib.loads(desk(f"rules show {month}"))[name]


class TestPresets:
    def test_the_club_starts_each_player_from_the_best_that_is_known(self, bare):
        bare("init --rules club")
        bare.players(
            "id,name,birth_year,rating\nA,Ann Alder,2016,1250\nC,Cy Cedar,2016,\nD,Di Dogwood,2010,", "--starting"
        )
        bare.games("""
            date,white,black,result,white_rating,black_rating
            2026-01-31,A,Bo Birch,1/2-1/2,1900,1250
            2026-01-31,C,Ed Elm,1/2-1/2,,800
            2026-01-31,D,Flo Fir,1/2-1/2,,1100
            2026-01-31,Gil Gorse,Hal Holly,1/2-1/2,,
        """)
        bare("publish 2026-02")
        found = {row["name"].split()[0]: int(row["rating"]) for row in bare.rows().values()}
        assert found == {
            "Ann": 1250,
            "Bo": 1250,
            "Cy": 800,
            "Ed": 800,
            "Di": 1100,
            "Flo": 1100,
            "Gil": 1500,
            "Hal": 1500,
        }

    @pytest.mark.parametrize(("career", "flag"), [(8, "yes"), (9, "")])
    def test_the_club_s_ratings_are_provisional_under_ten_games(self, bare, career, flag):
        bare("init --rules club")
        bare.players(f"id,name,rating,career_games\nA,Ann Alder,1500,{career}")
        bare("game add A Bo 1-0 --date 2025-12-10")
        bare("publish 2026-01")
        assert bare.rows()["A"]["provisional"] == flag

    @pytest.mark.parametrize(
        ("rules", "control", "games"), [("fide", "60+0", 0), ("club", "60+0", 1), ("club", "2+1", 0)]
    )
    def test_the_club_has_no_minimum_time_but_rates_no_bullet(self, bare, rules, control, games):
        bare(f"init --rules {rules}")
        bare.players(PAIR)
        bare(f"game add A B 1-0 --date 2025-12-10 --time-control {control}")
        assert bare.json("publish 2026-01")["lists"][0]["games"] == games

    def test_classic_gives_everyone_1500_and_k_32_at_each_speed(self, bare):
        bare("init --rules classic")
        bare.players("id,name,birth_year,rating\nA,Ann Alder,2018,\nB,Bo Birch,1961,2500")
        bare("game add A B 1-0 --date 2025-12-10")
        bare("game add A B 1-0 --date 2025-12-11 --speed blitz")
        bare("publish 2026-01")
        assert (bare.ratings(), bare.ratings("--speed blitz")) == ({"A": 1532, "B": 2468}, {"A": 1516, "B": 1484})
        assert {row["k"] for row in bare.rows().values()} == {"32"}


class TestStartingRatings:
    def test_one_below_the_floor_is_refused(self, pair):
        assert "below the floor of 1400" in pair.refusal("player add Cy --rating 1399")
        pair("player add Cy --rating 1400")

    def test_it_leaves_published_lists_alone_and_follows_pool_games(self, pair):
        pair("player add Cy --id C")
        pair("game add C A 1-0 --date 2025-12-10")
        pair("publish 2026-01")
        pair("player edit C --rating 1800")
        pair("game add C B 1-0 --date 2026-01-10")
        pair("publish 2026-02")
        assert (pair.ratings("2026-01"), pair.ratings()) == ({"A": 1800, "B": 1800}, {"A": 1800, "B": 1790, "C": 1820})
        assert "no differences" in pair("verify")

    def test_it_is_for_one_speed(self, pair):
        pair("player add Cy --id C --rating 1800")
        pair("game add C A 1-0 --date 2025-12-10 --speed rapid")
        pair("publish 2026-01")
        assert pair.ratings("--speed rapid") == {}

    def test_an_unlisted_player_is_still_rated(self, pair):
        pair("player edit B --unlisted")
        pair("game add A B 1-0 --date 2025-12-10")
        pair("publish 2026-01")
        assert pair.ratings() == {"A": 1810}
        pair("player edit B --listed")
        assert pair.ratings() == {"A": 1810, "B": 1790}


class TestDates:
    def test_a_setting_about_games_goes_by_their_basis_list(self, pair):
        set_rules(pair, "k_other = 30", "--from 2026-02")
        pair("game add A B 1-0 --date 2026-01-30")  # Begun under list 2026-01, and rated on 2026-03.
        pair("game add A B 1-0 --date 2026-02-02")
        pair("publish 2026-03")
        assert [pair.rows(month)["A"]["k"] for month in ("2026-01", "2026-02")] == ["20", "30"]
        assert pair.ratings()["A"] == 1800 + 10 + 15

    def test_a_setting_about_lists_goes_by_the_list(self, pair):
        set_rules(pair, "floor = 1795\nfloor_holds = true", "--from 2026-02")
        pair("game add A B 1-0 --date 2025-12-10")
        pair("publish 2026-02")
        assert [pair.ratings(month)["B"] for month in ("2026-01", "2026-02")] == [1790, 1795]

    def test_each_game_is_explained_by_its_own_formula(self, pair):
        set_rules(pair, 'expectation = "logistic"', "--from 2026-02")
        pair("game add A B 1-0 --date 2026-01-10")
        pair("game add A B 1-0 --date 2026-02-10")
        assert "the table" in pair("player explain A 2026-02")
        assert "10^" in pair("player explain A 2026-03")

    def test_a_change_keeps_what_is_already_set_for_later(self, pair):
        set_rules(pair, "cap = 350", "--from 2026-06")
        set_rules(pair, "k_other = 24")
        found = [[setting(pair, name, month) for name in ("cap", "k_other")] for month in ("2026-05", "2026-06")]
        assert found == [[400, 24], [350, 24]]

    def test_unless_it_names_the_same_setting(self, pair):
        set_rules(pair, "cap = 350", "--from 2026-06")
        assert "replaces the change to cap from 2026-06" in set_rules(pair, "cap = 400")
        assert "They change" not in pair("rules show")

    def test_a_published_list_changes_only_with_a_reason(self, pair):
        pair("publish 2026-02")
        assert "--reason" in pair.refusal("rules set --from 2026-02", pair.file("k_other = 30", "k.toml"))
        pair("rules set k.toml --from 2026-02 --reason agreed")
        assert [pair.rows(f"2026-02 {flag}")["A"]["k"] for flag in ("", "--original")] == ["30", "20"]

    def test_a_mistyped_year(self, pair):
        assert "check the year" in pair.refusal("rules set club --from 2126-01")


class TestAdjustment:
    LIFT = 'adjust_list = "2026-02"\nadjust_percent = 40'

    def test_it_comes_once_after_the_list_s_games_and_shows_its_working(self, pair):
        set_rules(pair, self.LIFT)
        pair("game add A B 1-0 --date 2026-01-10")
        pair("publish 2026-03")
        assert [pair.ratings(month)["A"] for month in ("2026-01", "2026-02", "2026-03")] == [1800, 1886, 1886]
        assert "40% × (2000 - 1810), or +76" in pair("player explain A 2026-02")

    def test_one_that_would_never_happen_is_refused(self, pair):
        pair("publish 2026-02")
        assert "--from 2026-02" in pair.refusal("rules set", pair.file(self.LIFT, "lift.toml"))


class TestTrial:
    def moves(self, desk, text):
        trial = desk.json("preview --rules", desk.file(text, "trial.toml"))
        return [{move["id"]: move["after"] for move in trial[key]["players"]} for key in ("at_once", "in_full")]

    def test_a_new_k_is_shown_before_and_after_it_reaches_the_games(self, pair):
        pair("game add A B 1-0 --date 2025-12-10")
        assert self.moves(pair, "k_other = 30") == [{"A": 1810, "B": 1790}, {"A": 1815, "B": 1785}]

    def test_only_the_file_s_own_effect_is_shown(self, pair):
        set_rules(pair, "k_other = 30")
        pair("game add A B 1-0 --date 2025-12-10")
        assert self.moves(pair, "floor = 1801") == [{"B": None}, {"B": None}]

    def test_a_new_floor_reaches_those_without_a_game(self, pair):
        assert self.moves(pair, "floor = 1801") == [{"A": None, "B": None}] * 2


class TestFile:
    @pytest.mark.parametrize("preset", PRESETS)
    def test_what_is_written_reads_back_over_any_base(self, preset):
        text = rules_to_toml(PRESETS[preset], "A title")
        assert list(tomllib.loads(text)) == [each.name for each in fields(Rules)]
        assert {rules_from_toml(text, "f", base) for base in PRESETS.values()} == {PRESETS[preset]}

    def test_a_file_may_build_on_a_preset(self):
        rules = rules_from_toml('preset = "club"\nfloor = 500', "f", PRESETS["classic"])
        assert asdict(rules) == asdict(PRESETS["club"]) | {"floor": 500}

    def test_every_fault_is_named_with_its_line(self):
        lines = ["flor = 5", "k_other = 0", "cap = 1.5", "floor = true", 'speeds = ["bullet"]', "gap_from = 2024-12-01"]
        lines += ["table_a = [3, 10]", "adjust_percent = 40", "[k]"]
        with pytest.raises(Refused) as refusal:
            rules_from_toml("\n".join(lines), "f", PRESETS["fide"])
        found = [(each.line, each.message.split()[0]) for each in refusal.value.problems]
        named = ["flor", "k_other", "cap", "floor", "speeds", "gap_from", "table_a"]
        assert found == [(0, "adjust_list"), *enumerate(named, 1), (9, "k")]

    def test_as_notepad_saves_it(self, pair):
        (pair.folder / "rules.toml").write_bytes("# 規則\r\nk_other = 24\r\n".encode("utf-8-sig"))
        assert "k_other 20 to 24" in pair("rules set rules.toml")
