"""Lists from before the ledger began. Expected figures follow from the rules, worked by hand."""

import pytest

from tests.prepared import prepared_file

HEADER = "id,name,birth_year,club,title,rating,k"
LISTS = {
    "2015-01": [
        'A,"Ash, Ann",1990,Old,,2410,10',
        'B,"Birch, Bo",2010,Old,,2305,20',
        'V,"Vine, Vi",1970,Old,FM,2450,10',
    ],
    "2020-07": ['A,"Ash, Ann",1990,Mid,FM,2350,10', 'C,"Cedar, Cy",1980,Mid,,2390,10', 'V,"Vane, Vi",1970,,FM,2300,10'],
    "2025-12": ['A,"Alder, Ann",1990,New,IM,2200,20', 'B,"Birch, Bo",2010,,,2250,', 'C,"Cedar, Cy",1980,New,,2200,'],
}


def write(desk, month, rows=None):
    return desk.file("\n".join([HEADER, *(rows or LISTS[month])]), f"{month}.csv")


def load(desk, month, flags="", rows=None):
    return desk.json(f"player import --list {month} {flags}", write(desk, month, rows))


def shown(desk, month, *columns):
    return {who: tuple(row[column] for column in columns) for who, row in desk.rows(month).items()}


def everything(desk):
    status = desk.json("status")
    lists = [desk.rows(month) for month in (*status["past_lists"], status["last_list"])]
    return lists, [desk.json("player show", who) for who in sorted(set().union(*lists))], desk.json("verify")["ok"]


@prepared_file
def ledger(bare):
    bare("init")


def test_past_lists_give_peaks_and_locks_and_keep_their_own_details(desk):
    desk("player import", *(write(desk, month) for month in LISTS))
    assert shown(desk, "", "name", "club", "peak", "k") == {
        "A": ("Alder, Ann", "New", "2410", "10"),
        "B": ("Birch, Bo", "", "2305", "20"),  # A junior who once had 2300.
        "C": ("Cedar, Cy", "New", "2390", "20"),  # A past list's K locks nothing.
    }
    assert shown(desk, "2020-07", "club", "title", "rating", "change", "peak") == {
        "A": ("Mid", "FM", "2350", "-60", ""),
        "C": ("Mid", "", "2390", "", ""),
        "V": ("", "FM", "2300", "-150", ""),
    }
    vane = desk.json("player show V")
    assert (vane["name"], vane["standings"][0]["rating"], vane["standings"][0]["peak"]) == ("Vane, Vi", None, 2450)
    assert [(line["list"], line["rating"]) for line in vane["history"]] == [("2015-01", 2450), ("2020-07", 2300)]
    assert "past list" in desk("player explain V 2020-07")
    assert "2015-01, 2020-07" in desk.refusal("list 2016-01")
    assert desk.json("verify")["ok"]


def test_the_order_of_loading_makes_no_difference_and_each_undo_goes_one_step_back(bare):
    results = []
    oldest, middle, newest = LISTS
    for number, order in enumerate([(oldest, middle, newest), (newest, oldest, middle), (middle, newest, oldest)]):
        desk = bare.at(bare.folder / f"{number}.db")
        desk("init")
        steps = []
        for month in order:
            load(desk, month)
            steps.append(everything(desk))
        results.append(steps.pop())
        for step in reversed(steps):
            desk("undo")
            assert everything(desk) == step
    assert all(result == results[0] for result in results)


def test_games_that_a_newer_opening_list_holds_are_not_rated_again(ledger):
    load(ledger, "2020-07")
    ledger.games("date,white,black,result\n2025-11-03,A,C,1-0\n2025-12-03,A,C,0-1")
    warnings = load(ledger, "2025-12")["warnings"]
    assert any("1 stored game will not be rated" in str(warning) for warning in warnings)
    ledger("publish 2026-01")
    assert ledger.ratings() == {"A": 2190, "B": 2250, "C": 2210}


def test_a_past_list_that_alters_a_published_k_is_a_correction(desk):
    load(desk, "2025-12")
    desk.games("date,white,black,result\n2025-12-03,A,C,1-0")
    desk("publish 2026-01")
    assert load(desk, "2010-01", rows=['A,"Ash, Ann",1990,,,2100,'])["outcome"]["revised"] == []
    assert "--reason" in desk.refusal("player import --list 2015-01", write(desk, "2015-01"))
    load(desk, "2015-01", "--reason history")
    assert (desk.ratings()["A"], desk.ratings("--original")["A"]) == (2205, 2210)
    desk("undo --reason wrong")
    assert (desk.ratings()["A"], desk.json("verify")["ok"]) == (2210, True)
    assert "its own lists" in desk.refusal("player import --list 2026-01", write(desk, "2015-01"))


@pytest.mark.parametrize("rules", ["fide", "club", "ladder"])
def test_a_returning_player_starts_with_their_past_peak(bare, rules):
    bare(f"init --rules {rules}")
    bare("player import", *(write(bare, month) for month in LISTS))
    bare("player edit V --rating 2200")
    bare.games("date,white,black,result\n2025-12-03,V,C,1-0")
    bare("publish 2026-01")
    assert shown(bare, "", "rating", "k", "peak")["V"] == ("2205", "10", "2450")


def test_a_first_rating_keeps_the_past_peak(ledger):
    ledger("player import", *(write(ledger, month) for month in LISTS))
    ledger.games("date,white,black,result\n" + "\n".join(f"2025-12-0{day},V,C,1/2" for day in range(1, 6)))
    ledger("publish 2026-01")
    assert shown(ledger, "", "rating", "k", "peak")["V"] == ("2086", "10", "2450")  # (5 * 2200 + 3600) / 7


def test_loading_a_month_again_corrects_it(ledger):
    ledger("player import", *(write(ledger, month) for month in LISTS))
    before = everything(ledger)
    assert load(ledger, "2015-01")["outcome"]["code"] == "nothing-new"
    load(ledger, "2015-01", rows=['A,"Ash, Ann",1990,Older,,2140,20'])
    assert shown(ledger, "2015-01", "club", "rating")["A"] == ("Older", "2140")
    assert shown(ledger, "", "club", "peak", "k")["A"] == ("New", "2350", "20")
    ledger("undo")
    assert everything(ledger) == before


def test_an_old_list_leaves_an_unrated_members_details_alone(ledger):
    ledger.players('id,name,birth_year,club\nV,"Vale, Vi",1970,Today', "")
    load(ledger, "2025-12")
    load(ledger, "2015-01")
    load(ledger, "2020-07")
    assert [ledger.json("player show V")[field] for field in ("name", "club")] == ["Vale, Vi", "Today"]


def test_a_correction_of_a_peak_alone_names_the_player(ledger):
    load(ledger, "2025-12")
    ledger("publish 2026-02")
    revised = load(ledger, "2010-01", "--reason history", rows=['A,"Ash, Ann",1990,,,2390,'])["outcome"]["revised"]
    moves = [move for its_list in revised for move in its_list["moves"]["players"]]
    assert {(move["id"], move["peak_before"], move["peak_after"]) for move in moves} == {("A", 2200, 2390)}
    assert [move["is_carried"] for move in moves] == [False, True, True]
    assert "2200 -> 2390" in ledger("changes")


@pytest.mark.parametrize("history_first", [True, False])
def test_a_past_list_shows_no_club_or_title_that_its_file_lacks(ledger, history_first):
    history = ledger.file('id,name,2010-01,2011-01\nA,"Alder, Ann",2000,2100', "history.csv")
    files = [history, write(ledger, "2025-12")]
    for file in files if history_first else reversed(files):
        ledger("player import --list 2025-12", file)
    assert shown(ledger, "2010-01", "club", "title") == shown(ledger, "2011-01", "club", "title") == {"A": ("", "")}
    assert shown(ledger, "2025-12", "club", "title")["A"] == ("New", "IM")


def test_undone_lists_leave_no_club_on_the_lists_that_take_their_months(ledger):
    ledger.players('id,name,club\nA,"Alder, Ann",Oak', "")
    ledger.players("id,club,month,rating\nA,Elm,2025-10,2000\nA,Fir,2025-11,2010\nA,Oak,2025-12,2020", "")
    ledger("undo")
    ledger.players('id,name,rating\nA,"Alder, Ann",2000', "--list 2025-10")
    ledger("publish 2025-11")
    assert shown(ledger, "2025-10", "club") == shown(ledger, "2025-11", "club") == {"A": ("Oak",)}


def test_merging_and_erasing_reach_the_past_lists(ledger):
    ledger("player import", *(write(ledger, month) for month in LISTS))
    ledger("publish 2026-01")
    before = everything(ledger)
    ledger("player merge C V --reason one")
    assert (ledger.ratings("2015-01")["C"], ledger.ratings("2020-07")) == (2450, {"A": 2350, "C": 2390})
    assert shown(ledger, "", "k", "peak")["C"] == ("10", "2450")
    ledger("player unmerge V --reason two")
    assert everything(ledger)[0] == before[0]
    ledger("player erase V --yes")
    assert not any(name in ledger.folder.joinpath(ledger.db).read_bytes() for name in (b"Vine", b"Vane", b"vine"))
    assert (2450 in ledger.ratings("2015-01").values(), ledger.json("verify")["ok"]) == (True, True)


@pytest.mark.parametrize("edit", ["UPDATE past_ratings SET rating = rating - 1", "DELETE FROM past_lists"])
def test_verify_notices_an_edited_past_list(ledger, edit):
    ledger("player import", *(write(ledger, month) for month in LISTS))
    ledger.sql(edit)
    assert "Past list 2015-01" in ledger.refusal("verify")


def test_a_club_that_began_without_an_opening_list_keeps_its_ratings(bare):
    bare("init --rules club")
    bare.players("id,name\nA,Ann\nB,Bo", "")
    bare.games("date,white,black,result\n2025-12-03,A,B,1-0")
    bare("publish 2026-01")
    bare.players("id,name,rating\nA,Ann,1400", "--list 2019-04")
    assert (bare.ratings(), bare.ratings("2019-04")) == ({"A": 1520, "B": 1480}, {"A": 1400})


def test_what_was_given_for_the_coming_list_follows_the_opening_list(ledger):
    load(ledger, "2020-07")
    ledger.players("id,name\nS,Sapling", "")
    start = ledger.players("id,name,rating\nS,Sapling,1600", "--starting")["outcome"]["id"]
    ledger("player adjust C --rating 2000 --reason abroad")
    load(ledger, "2025-12")
    ledger("undo", start)
    ledger.games("date,white,black,result\n2025-12-03,S,A,1-0")
    ledger("publish 2026-01")
    assert ledger.ratings() == {"A": 2200, "B": 2250, "C": 2000}


def test_undoing_the_opening_list_later_goes_back_to_the_one_before(ledger):
    load(ledger, "2025-10", rows=LISTS["2020-07"])
    ledger.games("date,white,black,result\n2025-10-03,A,C,1-0")
    load(ledger, "2025-12")
    ledger("publish 2026-01")
    ledger("undo --reason wrong")
    assert ledger.ratings("2025-11") == ledger.ratings() == {"A": 2356, "C": 2384, "V": 2300}
    assert ledger.json("verify")["ok"]
