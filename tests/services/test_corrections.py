"""Revisions, merges, erasure and proof."""

import shutil

import pytest

HEAD = "event,date,round,white,black,result\n"
SEASON = HEAD + "Cup,2026-01-10,1,A,B,1-0\nShield,2026-02-10,1,B,C,1/2-1/2\nPlate,2026-03-10,1,C,D,1-0\n"
BEFORE = {"A": 1810, "B": 1788, "C": 1709, "D": 1593}


@pytest.fixture
def season(club):
    club.games(SEASON)
    club("publish 2026-04")
    assert club.ratings() == BEFORE
    return club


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
    assert "withdrawn" in season.refusal("import", season.file(SEASON))
    season.games(SEASON, "--replace --reason cleared")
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


class TestErasing:
    SHEET = "event,date,white,black,result\nQuillfeather Trophy,2026-04-10,Zenobia Quillfeather,A,1-0\n"

    @pytest.fixture
    def erased(self, season):
        season(
            "player add 'Quillfeather, Zenobia' --id ZQ-77 --native-name '羽根田 禅' --fide-id 9955443 --birth-year 2011 --club Secretville --rating 1800"
        )
        season("player edit ZQ-77 --alias 'Zeno Qfeather' --club Hiddenton")
        season.games(self.SHEET)
        season("publish 2026-05")
        season("game correct 4.1 --result 0-1 --reason 'Zenobia (ZQ-77, 羽根田さん) said so'")
        season.ratings_before = sorted(season.ratings().values())
        season("player erase ZQ-77 --reason 'asked by Ms Quillfeather'")
        return season

    def test_nothing_of_the_person_is_left_and_every_rating_stays(self, erased):
        assert sorted(erased.ratings().values()) == erased.ratings_before
        assert "2011" not in erased("list --birth-years --format csv")
        erased("verify")
        if "://" in erased.db:
            erased("backup copy.db")
        else:
            shutil.copy(erased.db, "copy.db")
        stored = (erased.folder / "copy.db").read_bytes().lower()
        for text in ("quillfeather", "zenobia", "zq-77", "羽根田", "secretville", "hiddenton", "qfeather", "9955443"):
            assert text.encode() not in stored
        assert (9955443).to_bytes(4, "big") not in stored

    def test_the_same_files_do_not_bring_them_back(self, erased):
        assert [erased.games(self.SHEET.replace("1-0", "0-1"))[key] for key in ("games", "players_added")] == [0, 0]
        assert erased.players("id,name\nZQ-77,Zenobia Quillfeather", "")["players_added"] == 0
        assert erased.json("player find Quillfeather") == []
        erased("publish 2026-06")
        assert set(erased.ratings()) == set("ABCD")


@pytest.mark.parametrize(
    ("edit", "named"),
    [
        (
            "UPDATE games SET result = 2 WHERE event = 1",
            "List 2026-02, standard, Alder, Ann (A): rating is stored as 1810, but the games give 1790",
        ),
        ("UPDATE games SET round = 5 WHERE event = 2", "Shield"),
        ("UPDATE games SET result = 0 WHERE event = 4", "Waiting"),
        ("UPDATE games SET result = 77 WHERE event = 2", "impossible result"),
        ("DELETE FROM games WHERE event = 3", "Plate"),
        ("UPDATE entries SET rating = 1999 WHERE player = 3 AND games > 0", "Cedar, Cy (C): rating is stored as 1999"),
        ("UPDATE openings SET rating = 1801 WHERE player = 1", "List 2025-12"),
        ("UPDATE players SET birth_year = 2015 WHERE number = 1", "k is stored as 20"),
        ("DELETE FROM appearances WHERE player = 4", "index"),
        ("DELETE FROM packs WHERE list = 24314", "packed"),
        ("UPDATE lists SET digest = 'x'", "digest"),
        ("UPDATE superseded SET rating = 1", "superseded"),
        ("DELETE FROM players WHERE number = 2", "deleted"),
    ],
)
def test_verify_finds_an_edit_by_hand(season, edit, named):
    season.games(HEAD + "Waiting,2026-04-10,1,A,D,0-1")
    season("game correct 3.1 --result 0-1 --reason why")
    assert "no differences" in season("verify")
    season.sql(edit)
    done = season.attempt("verify")
    assert (done.code, named in done.err) == (1, True), done.err


@pytest.mark.parametrize("edit", ["DELETE FROM log", "UPDATE log SET who = 'x'"])
def test_the_log_is_append_only(club, edit):
    with pytest.raises(Exception, match="append-only"):
        club.sql(edit)
