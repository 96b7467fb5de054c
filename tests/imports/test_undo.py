"""Undoing an import leaves the ledger as if it had never been sent."""

import pytest

from tests.imports.sheets import DATED, ROUNDS, answering, asks, events, games, sheet, trf

WEEKS = ["08,A,B,1-0", "08,C,D,1-0", "15,A,C,1-0", "15,B,D,1-0", "22,D,A,1-0", "22,B,C,0-1"]
MENDED = ["08,A,B,0-1", *WEEKS[1:5], "29,A,Eva Elm,1-0"]  # One changed, one removed, one added.


def league(rows):
    return sheet(DATED, "League,2026-01-", rows)


def held(desk):
    status = desk.json("status")
    shown = [desk.json("event show", event["id"]) for event in desk.json("event list")]
    return shown, status["players"], status["digest"], status["waiting"], desk.json("verify")["ok"]


def test_added_changed_and_removed_games_and_new_players(club):
    club.games(league(WEEKS))
    before = held(club)
    club.games(league(MENDED), "--replace --remove-missing")
    assert "1 game taken out" in club("undo")
    assert (held(club), club.json("player find Elm")) == (before, [])
    assert (asks(club, league(WEEKS)), asks(club, league(MENDED))) == ([], ["changed", "missing"])


def test_a_first_import_can_be_sent_again(club):
    before = held(club)
    club.games(league(WEEKS))
    club("undo")
    assert held(club) == before
    assert club.games(league(WEEKS))["games"] == 6


def test_a_match_can_be_undone(club):
    before = held(club)
    club.games(league(["08,A,B,1-0", "09,B,A,1/2-1/2"]), "--match-games 2")
    club("undo")
    assert held(club) == before


def test_after_publication_it_is_a_correction(club):
    club.games(league(WEEKS))
    club("publish 2026-02")
    published = club.ratings()
    club.games(league(MENDED[:5]), "--replace --remove-missing --reason mended")
    assert club.ratings() != published
    assert "--reason" in club.refusal("undo")
    club("undo --reason 'the old sheet was right'")
    assert (club.ratings(), club.json("verify")["ok"]) == (published, True)


def test_an_earlier_import_by_its_number(four):
    first = four.games(league(WEEKS[:2]))["outcome"]["id"]
    four.games(league(WEEKS))
    four("undo", first)
    assert events(four) == [("2026-01-15", 4)]
    assert "not an import that can be undone" in four.refusal("undo", first)
    assert four.games(league(WEEKS))["games"] == 2


def test_not_while_a_later_one_has_changed_its_games(four):
    first = four.games(league(WEEKS))["outcome"]["id"]
    second = four.games(league(MENDED), "--replace --remove-missing")["outcome"]["id"]
    assert f"elobook undo {second}" in four.refusal("undo", first)
    four("undo")
    four("undo")
    assert events(four) == []


def test_the_officers_later_correction_stays(four):
    four.games(league(WEEKS))
    four.games(league(["08,A,B,0-1", *WEEKS[1:]]), "--replace")
    four("game correct 1.1 --result 1/2-1/2")
    assert "1.1" in four.json("undo")["notes"][0]
    assert games(four, "A")[0] == ("2026-01-08", "B", 0.5)


@pytest.mark.parametrize(
    ("rows", "choices"),
    [([*WEEKS, "29,A,Bob Birch,1-0"], {"who": "p2"}), (WEEKS[:5], {"missing": "keep"}),
     ([*WEEKS, *WEEKS], {"repeated": "keep"})],
)  # fmt: skip
def test_every_answer_is_asked_for_again(four, rows, choices):
    four.games(league(WEEKS))
    kinds = asks(four, league(rows))
    four.answering(
        "import games.csv", **dict(zip((kind.replace("-", "_") for kind in kinds), choices.values(), strict=True))
    )
    four("undo")
    assert asks(four, league(rows)) == kinds


def test_a_renamed_member_and_a_renamed_event(four):
    rows = [*WEEKS, "29,B,A,1-0"]
    four.games(league(rows))
    before = held(four)
    answering(four, league(rows).replace(",D,", ",Di Whitfield,"), new_name="renamed")
    four("undo")
    answering(four, league(rows).replace("League", "Ladder"), copied="replace")
    four("undo")
    assert (held(four), four.json("player find Whitfield")) == (before, [])


def test_a_copy_that_relied_on_the_undone_games_adds_them(four):
    first = four.games(league(WEEKS))["outcome"]["id"]
    copy = league(WEEKS).replace("League", "Ladder")
    answering(four, copy, copied="keep")
    four("undo", first)
    assert four.games(copy)["games"] == 6


def test_a_guests_rating_goes(four):
    four.games(f"{DATED},black_rating\nCup,2026-01-08,A,Gil Gannet,1-0,2000", "--ratings guest")
    four.games(f"{DATED},black_rating\nOpen,2026-01-15,B,Gil Gannet,1-0,2200", "--ratings guest")
    four("undo")
    assert [game["opponent_rating"] for game in four.json("player games A")] == [2000]


def test_a_member_list(club):
    before = club.rows()
    club.players('id,name,club,rating\nA,"Alder, Ann",North,1950\nE,"Elm, Eva",,1500')
    club("undo")
    assert (club.rows(), club.json("player find Elm"), club.json("verify")["ok"]) == (before, [], True)


def test_an_opening_list_under_the_wrong_month(club):
    club("undo")
    assert (club.json("status")["players"], club.json("status")["last_list"]) == (0, None)
    club.players('id,name,rating\nA,"Alder, Ann",1800', "--list 2026-01")
    assert (club.ratings("2026-01"), club.json("verify")["ok"]) == ({"A": 1800}, True)


def test_an_erasure_leaves_no_name_for_undo_to_bring_back(four):
    rows = [*WEEKS, "29,B,A,1-0"]
    four.games(league(rows))
    answering(four, league(rows).replace(",D,", ",Di Whitfield,"), new_name="renamed")
    four("player erase D --yes")
    four("undo")
    stored = (four.folder / "elobook.db").read_bytes().lower()
    assert (b"dogwood" in stored, b"whitfield" in stored) == (False, False)


def test_with_nothing_to_undo(desk):
    assert "no import to undo" in desk.refusal("undo")


class TestAGameThatWasStoredAgain:
    @pytest.fixture
    def removal(self, four):
        four.games(league(WEEKS))
        return four.games(league(WEEKS[:5]), "--remove-missing")["outcome"]["id"]

    def test_when_its_row_was_put_back(self, four, removal):
        again = four.games(league(WEEKS))["outcome"]["id"]
        refusal = four.refusal("undo", removal)
        assert ("as game 1.7" in refusal, f"elobook undo {again}" in refusal) == (True, True)
        four("undo", again)
        four("undo", removal)
        assert events(four) == [("2026-01-08", 6)]

    @pytest.mark.parametrize(
        "game", ["B C 0-1 --date 2026-01-22", "C B 0-1 --date 2026-01-22", "B C 0-1 --date 2026-01-28"]
    )
    def test_when_it_was_typed(self, four, removal, game):
        four(f"game add {game}")
        assert "has since stored one like it" in four.refusal("undo", removal)

    def test_a_rematch_a_week_later_is_another_game(self, four, removal):
        four("game add B C 0-1 --date 2026-01-29")
        four("undo", removal)
        assert [day for day, opponent, _ in games(four, "B") if opponent == "C"] == ["2026-01-22", "2026-01-29"]

    def test_when_the_import_gave_it_another_opponent(self, four):
        four.games(league(WEEKS))
        change = four.games(league([*WEEKS[:5], "22,B,Eva Elm,0-1"]), "--replace")["outcome"]["id"]
        four.games(sheet(DATED, "Cup,2026-01-", ["22,B,C,0-1"]), "--not-duplicate", name="cup.csv")
        assert "has since stored one like it" in four.refusal("undo", change)

    def test_a_return_game_does_not_keep_a_result_from_being_changed_back(self, four):
        four.games(league(WEEKS))
        mended = [*WEEKS[:5], "22,B,C,1-0"]
        change = four.games(league(mended), "--replace")["outcome"]["id"]
        four.games(league([*mended, "22,C,B,1-0"]))
        four("undo", change)
        assert [score for _, opponent, score in games(four, "B") if opponent == "C"] == [0, 0]


def test_after_an_import_that_changed_nothing_it_needs_a_number(four):
    first = four.games(league(WEEKS))["outcome"]["id"]
    four.games(league(WEEKS))
    assert f"elobook undo {first} --dry-run" in four.refusal("undo")
    assert "League (event 1)" in four("undo --dry-run", first)
    assert "League (event 1)" in four("undo", first)
    assert events(four) == []


def test_nor_does_a_member_list_that_changed_nothing_stand_for_the_import_before(four):
    four.games(league(WEEKS))
    four.players('id,name\nA,"Alder, Ann"', "")
    assert "changed nothing" in four.refusal("undo")


def test_a_dry_run_is_not_the_last_import(four):
    four.games(league(WEEKS))
    four.games(league(WEEKS), "--dry-run")
    four("undo")
    assert events(four) == []


def test_a_game_between_players_who_were_merged_since(four):
    four.players("id,name\nE,Eva Elm", "")
    four.games(league([*WEEKS, "29,E,B,1-0"]))
    four.games(league([*WEEKS, "29,E,C,1-0"]), "--replace")
    four("player merge B E")
    refusal = four.refusal("undo")
    assert ("Game 1.7" in refusal, "elobook player unmerge E" in refusal) == (True, True)
    four("player unmerge E")
    four("undo")
    assert games(four, "E") == [("2026-01-29", "B", 1)]


def test_a_later_report_that_only_filled_in_its_games(four):
    first = four.games(f"{ROUNDS}\nOpen,2026-01-08,1,A,B,1-0")["outcome"]["id"]
    four.games(trf(), name="open.trf")
    assert "has filled in their details: 1.1" in four.refusal("undo", first)


def test_it_says_when_a_later_file_has_the_games_too(four):
    first = four.games(league(WEEKS))["outcome"]["id"]
    answering(four, league(WEEKS).replace("League", "Ladder"), copied="keep")
    assert "6 of these games are also in a file that was imported later" in four("undo", first)
