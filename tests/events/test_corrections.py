"""Revisions and merges."""

import pytest

from tests.prepared import prepared

HEAD = "event,date,round,white,black,result\n"
SEASON = HEAD + "Cup,2026-01-10,1,A,B,1-0\nShield,2026-02-10,1,B,C,1/2-1/2\nPlate,2026-03-10,1,C,D,1-0\n"
BEFORE = {"A": 1810, "B": 1788, "C": 1709, "D": 1593}


@prepared
def season(club):
    club.games(SEASON)
    club("publish 2026-04")
    assert club.ratings() == BEFORE


def test_a_correction_is_shown_refused_and_then_stored_beside_the_original(season):
    original = season("list 2026-03 --format csv")
    assert "1810 -> 1790" in season.refusal("game correct 1.1 --result 0-1")
    dry = season.json("game correct 1.1 --result 0-1 --dry-run")
    assert [(each["list"], each["moves"]["count"]) for each in dry["revised"]] == [
        ("2026-02", 2),
        ("2026-03", 3),
        ("2026-04", 3),
    ]
    assert season.ratings() == BEFORE
    season("game correct 1.1 --result 0-1 --reason 'sheet misread'")
    assert season.ratings() == {"A": 1790, "B": 1807, "C": 1710, "D": 1593}
    assert season("list 2026-03 --original --format csv") == original
    assert all(
        "sheet misread" in season(each) for each in ("log", "changes", "changes 2026-03", "player explain C 2026-03")
    )
    season("game correct 1.1 --result 1/2-1/2 --reason again")
    assert season("list 2026-03 --original --format csv") == original
    moves = [each["move"] for each in season.json("player explain A 2026-02")["revisions"]]
    assert [(each["before"], each["after"]) for each in moves] == [(1810, 1790), (1790, 1800)]
    season("verify")


@pytest.mark.parametrize(
    ("command", "ann"),
    [
        ("game exclude 1.1", 1800),
        ("event withdraw Cup", 1800),
        ("game correct 1.1 --result +/-", 1800),
        ("game correct 1.1 --black D", 1805),
        ("event correct Cup --speed rapid", 1800),
        ("player edit A --birth-year 2012", 1820),
        ("player edit A --rating 1900", 1907),
        ("player edit A --k 10", 1805),
    ],
)
def test_every_kind_of_correction_takes_the_same_path(season, command, ann):
    originals = [season(f"list {month} --format csv") for month in ("2025-12", "2026-04")]
    assert "--reason" in season.refusal(command)
    season(f"{command} --reason why")
    assert season.ratings()["A"] == ann
    assert [season(f"list {month} --original --format csv") for month in ("2025-12", "2026-04")] == originals
    season("verify")


def test_an_exclusion_tells_its_reason_outlives_a_new_import_and_can_be_undone(season):
    season("game exclude 1.1 --reason 'phone rang'")
    season.games(SEASON)
    assert "phone rang" in season("player explain A 2026-02")
    season("game exclude 1.1 --undo --reason appeal")
    assert season.ratings() == BEFORE


def test_a_withdrawn_event_comes_back_only_when_asked(season):
    season("event withdraw 1 --reason fraud")
    assert "is withdrawn, and stays so" in season.games(SEASON)["warnings"][0]
    season.games(SEASON, "--replace --reason 'for another event'")
    assert season.ratings() != BEFORE
    season("event withdraw 1 --undo --reason cleared")
    assert season.ratings() == BEFORE


def test_a_replaced_result_keeps_its_lists(season):
    changed = season.file(SEASON.replace("A,B,1-0", "A,B,0-1"))
    assert "--reason" in season.refusal("import --replace", changed)
    season("import --replace --reason why", changed)
    assert season.ratings("2026-02")["A"] == 1790


@pytest.mark.parametrize("month", ["own", "2026-02"])
def test_a_late_report_on_its_own_list(season, month):
    season.games(HEAD + "Lost,2026-01-17,1,A,D,1-0", f"--list {month} --reason found")
    assert (season.ratings("2026-02")["A"], season.ratings("2026-02 --original")["A"]) == (1815, 1810)


def test_a_correction_can_reach_back_before_the_first_list(blank):
    blank("init --rules club")
    blank.games(HEAD + "Cup,2026-03-10,1,Ann,Bob,1-0")
    blank("publish 2026-04")
    blank.games(HEAD + "Old,2026-01-10,1,Ann,Bob,1-0", "--list own --reason found")
    assert [max(blank.ratings(each).values()) for each in ("2026-02", "2026-04", "2026-04 --original")] == [
        1520,
        1538,
        1520,
    ]
    blank("verify")


def test_details_that_move_no_rating_need_no_reason(season):
    season("player edit A --birth-year 1989 --club North")
    season("event correct Cup --name 'Winter Cup'")
    assert season.json("changes") == []
    assert "1989" not in season("log")


def test_the_unlisted_are_rated_but_on_no_list(season):
    season("player edit A --unlisted")
    assert ("A" in season.rows("2026-02"), season.json("player show A")["history"][-1]["rating"]) == (False, 1810)


class TestMerging:
    @pytest.fixture
    def split(self, season):
        season.games(HEAD + "Extra,2026-04-10,1,Anne Alder,D,1-0", "--new 'Anne Alder'")
        season("publish 2026-05")
        return season

    def test_suggested_merged_and_undone(self, split):
        (pair,) = split.json("player duplicates")
        dropped = pair["drop"]["id"]
        assert pair["keep"]["id"] == "A"
        assert "--reason" in split.refusal("player merge A", dropped)
        split("player merge A --reason same", dropped)
        assert (split.ratings()["A"], split.json("player show", dropped)["id"], split.json("player duplicates")) == (
            1814,
            "A",
            [],
        )
        assert split.games(HEAD + "Extra,2026-04-10,1,Ann Alder,D,1-0")["games"] == 0
        split("player unmerge --reason sisters", dropped)
        assert split.ratings() == BEFORE
        split("verify")

    def test_the_kept_record_takes_over_the_opening_rating_and_details(self, split):
        split("player merge 'Anne Alder' A --reason same")
        found = split.json("player show 9900012")
        assert (found["name"], found["history"][0]["rating"], found["history"][-1]["rating"]) == (
            "Anne Alder",
            1800,
            1814,
        )
        assert split.ratings("2026-04 --original") == BEFORE

    def test_players_who_have_met_are_two(self, season):
        assert "have met" in season.refusal("player merge A B --reason same")

    def test_a_game_that_came_under_both_names_is_pointed_out(self, season):
        season.games(HEAD + "The Cup,2026-01-10,1,Anne Alder,B,1-0", "--all-new --list own --reason late")
        assert "Games 1.1 and 4.1 look like one" in season("player merge A 'Anne Alder' --dry-run")

    def test_a_lent_detail_goes_back_down_a_chain_and_another_record_lends_its_own(self, season):
        season.players("id,name,club\nY,Yara,\nZ,Zoe,North\nW,Wilma,South", "")
        clubs = []
        for command in ("merge Y Z", "merge A Y", "merge A W", "unmerge Z", "unmerge W"):
            season(f"player {command}")
            clubs.append(season.rows()["A"]["club"])
        assert clubs == ["", "North", "North", "South", ""]


def test_a_rating_given_in_error_can_be_taken_back(season):
    season("player edit B --rating 0 --reason 'never rated'")
    assert season.ratings() == {"A": 1800, "C": 1707, "D": 1593}
    assert season.ratings("--original") == BEFORE


def test_a_list_is_revised_if_only_its_change_column_differs(desk):
    desk.players("id,name,rating,peak\nA,Ann,1800,1900\nB,Bob,1800,1900")
    sheet = HEAD + "Cup,2026-01-10,1,A,B,{}\nShield,2026-01-31,1,A,B,{}"  # Both use January's ratings.
    desk.games(sheet.format("1-0", "0-1"))
    desk("publish 2026-03")
    desk.games(sheet.format("1/2-1/2", "1/2-1/2"), "--replace --reason why")
    assert [desk.rows(flag)["A"]["change"] for flag in ("", "--original")] == ["0", "-10"]


def test_lists_that_only_carry_a_difference_share_a_line(season):
    season("publish 2026-07")
    said = season("game correct 3.1 --result 0-1 --dry-run")
    assert "Each list from 2026-05 to 2026-07: differs for 2 ratings, as on the list before" in said


def test_new_dates_move_a_published_event_only_when_asked(season):
    season("game correct 1.1 --result +/- --reason why")
    season("event correct Cup --start 2026-01-11")
    season("game correct 1.1 --result 1-0 --reason 'played after all'")
    assert "--list own" in season("event correct Cup --start 2026-02-11")
    assert season.ratings("2026-02")["A"] == 1810
    season("event correct Cup --list own --reason 'a month later'")
    assert (season.ratings("2026-02")["A"], season.ratings("2026-03")["A"]) == (1800, 1810)


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("game correct 1 --result 1-0", "EVENT.NUMBER"),
        ("game correct 1.9 --result 1-0", "has no game 1.9"),
        ("game correct 1.1 --result maybe", "not a result"),
        ("game correct 1.1 --black A", "two different players"),
        ("game correct 1.1 --date 2099-01-01", "after today"),
        ("game correct 1.1 --list 2026-01", "after the game's end"),
        ("game correct 1.1 --list 2099-01", "check the year"),
        ("event correct Cup --end 2026-01-09", "before it begins"),
        ("event correct Cup --name ' '", "needs a name"),
        ("player edit A --birth-year 90", "must be a year"),
        ("player edit A --id B", "belongs to Birch"),
        ("player unmerge A", "was not merged"),
    ],
)
def test_a_senseless_correction_is_refused(season, command, named):
    assert named in season.refusal(f"{command} --reason why")


def test_a_dry_run_says_so_whatever_the_event_is_called(club):
    club.games(HEAD + "Nothing But Blitz,2026-01-10,1,A,B,1-0", "--speed blitz")
    assert "This was a dry run" in club("event withdraw 1 --dry-run")
    assert club.json("event withdraw 1 --dry-run")["status"] == "dry_run"
    assert club.json("event list")[0]["withdrawn"] is False
    assert "dry run" not in club("event withdraw 1")
    assert club.json("event withdraw 1 --dry-run")["status"] == "unchanged"


def test_a_second_exclusion_keeps_the_first_reason(season):
    season("game exclude 1.1 --reason 'phone rang'")
    assert "Nothing to change" in season("game exclude 1.1 --reason other")
    assert "phone rang" in season("player explain A 2026-02")


@pytest.mark.parametrize(
    ("command", "english", "japanese"),
    [
        (
            "game correct 1.1 --result 0-1 --list own",
            "game 1.1: Alder, Ann (A) - Birch, Bo (B) 1-0, round 1, 2026-01-10 becomes "
            "Alder, Ann (A) - Birch, Bo (B) 0-1, round 1, 2026-01-10, on its own list",
            "対局 1.1：「Alder, Ann (A) - Birch, Bo (B) 1-0、第1ラウンド、2026-01-10」を"
            "「Alder, Ann (A) - Birch, Bo (B) 0-1、第1ラウンド、2026-01-10」に訂正（本来のリストで計算）",
        ),
        ("event correct Cup --speed rapid", "Cup (event 1): speed: rapid", "Cup（大会 1）：種目：ラピッド"),
        ("event correct Cup --season", "Cup (event 1): season: yes", "Cup（大会 1）：月ごとに計算：はい"),
        ("event withdraw Cup", "Cup (event 1): withdrawn", "Cup（大会 1）：取り消し"),
    ],
)
def test_a_correction_is_logged_in_each_language(season, command, english, japanese):
    season(f"{command} --reason why")
    assert season.json("log")[-1]["detail"] == english
    assert season.json("--language ja log")[-1]["detail"] == japanese
