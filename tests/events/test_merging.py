"""One event that came in under two names."""

from tests.prepared import prepared

HEAD = "event,date,round,white,black,result\n"
FIRST = HEAD + "Winter Cup,2026-01-10,1,A,B,1-0\nWinter Cup,2026-01-10,1,C,D,1-0\n"
SECOND = HEAD + "Wintr Cup,2026-01-17,2,A,C,1-0\nWintr Cup,2026-01-17,2,B,D,0-1\n"


def events(desk):
    return [(event["id"], event["name"], event["games"]) for event in desk.json("event list")]


@prepared
def split(club):
    club.games(FIRST, name="first.csv")
    club.games(SECOND, name="second.csv")


def test_a_merge_keeps_lists_and_exclusions_and_the_old_files_change_nothing(split):
    split("game exclude 2.2 --reason 'wrong board'")
    split("publish 2026-02")
    digest = split.json("status")["digest"]
    assert split.json("event merge 1 2")["revised"] == []
    assert events(split) == [(1, "Winter Cup", 4)]
    assert split.json("status")["digest"] == digest
    assert "wrong board" in split("event show 2").split("1.4")[1]
    for file in ("first.csv", "second.csv"):
        assert split.json("import", file)["outcome"]["code"] == "nothing-new"
    assert "merged into event 1" in split.refusal("game correct 2.1 --result 0-1 --reason x")
    assert "merged into event 1" in split.refusal("undo 4")
    split("verify")


def test_new_rounds_join_it_under_either_name_and_can_be_undone(split):
    split.games(HEAD + "Wintr Cup,2025-02-01,1,A,D,1-0", name="last year.csv")
    split("event merge 1 2")
    split.games(HEAD + "Wintr Cup,2026-01-24,3,D,A,0-1", name="third.csv")
    split.games(SECOND + "Wintr Cup,2026-01-24,3,B,C,1-0", name="second.csv")
    split.games(HEAD + "Winter Cup,2026-01-25,4,B,A,0-1", name="fourth.csv")
    assert events(split) == [(3, "Wintr Cup", 1), (1, "Winter Cup", 7)]
    split("undo")
    assert events(split)[-1] == (1, "Winter Cup", 6)
    split("verify")


def test_games_that_both_hold_stop_it_until_one_is_excluded(split):
    split.games(HEAD + "Cup,2026-01-10,1,A,B,1-0\nCup,2026-01-24,3,A,D,1-0", "--not-duplicate")
    assert "game exclude 3.1" in split.refusal("event merge 1 3")
    assert split.json("event merge 1 3 --not-duplicate --dry-run")["status"] == "dry_run"
    split("game exclude 3.1 --reason twice")
    split("event merge 1 3")
    split("event merge 2 1")
    assert split.json("event show 3")["id"] == 2


def test_a_withdrawn_event_does_not_join_one_that_counts(split):
    split("event withdraw 2")
    assert "--undo" in split.refusal("event merge 1 2")
