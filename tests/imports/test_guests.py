"""Guests, their ratings for one event, and reports that are mostly strangers."""

from importlib import import_module

import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import create_engine

from tests.imports.sheets import DATED, asks, sheet

RATED = f"{DATED},black_rating"
STRANGERS = ["Gil Gannet", "Hal Heron", "Ivy Ibis", "Jo Jackdaw", "Kim Kestrel", "Lu Lapwing", "Mo Merlin"]


def cup(*rows):
    return sheet(RATED, "Cup,", rows)


def opponents(desk, who="A"):
    return [game["opponent_rating"] for game in desk.json("player games", who)]


def trf(people, name="Open"):
    """`people` are a name, a rating and a federation. The first beats the second, the third the fourth, and so on."""
    lines = [f"012 {name}", "042 2026/01/08", "052 2026/01/09", "122 90 min + 30 sec"]
    for number, (who, rating, federation) in enumerate(people, 1):
        game = f"{number + 1:4} w 1" if number % 2 else f"{number - 1:4} b 0"
        lines.append(f"001 {number:4}      {who:33} {rating or '':4} {federation:3}".ljust(91) + game)
    return "\n".join(lines)


def open_abroad(member=("Alder, Ann", 1800, "JPN"), rating=2000, federation="ESP"):
    return trf([member, *((name, rating, federation) for name in STRANGERS)])


class TestMembersOnly:
    def test_only_members_are_rated_and_counted(self, club):
        receipt = club.games(open_abroad(), "--members-only", "open.trf")
        assert (receipt["players_added"], receipt["guests_added"]) == (0, 7)
        assert not any("birth year" in warning for warning in receipt["warnings"])
        club("publish 2026-02")
        assert club.ratings() == {"A": 1815, "B": 1800, "C": 1700, "D": 1600}  # 20 × 0.76.
        assert club.json("status")["players"] == 4
        assert "reported for this event" in club.json("player games A")[0]["opponent_source"]
        for flag in ("", "--members-only"):
            assert "Nothing new" in club(f"import open.trf {flag}")
        club("verify")

    def test_undo_takes_the_guests_away(self, four):
        four.games(open_abroad(), "--members-only", "open.trf")
        four("undo")
        assert four.json("status")["guests"] == 0
        assert asks(four, open_abroad(), name="open.trf") == ["mostly-strangers"]

    @pytest.mark.parametrize("preset", ["club", "ladder"])
    def test_a_guest_gets_no_starting_rating_in_a_club(self, bare, preset):
        bare(f"init --rules {preset}")
        bare("player add 'Alder, Ann' --id A")
        bare.games(cup("2026-01-08,A,Gil Gannet,1-0,", "2026-01-09,A,Hal Heron,1-0,1500"), "--members-only")
        bare("publish 2026-02")
        assert bare.ratings() == {"A": 1520}

    def test_a_namesake_from_another_federation_is_asked_about(self, four):
        four("player edit C --federation JPN")
        four.file(open_abroad(("Cedar, Cy", 2300, "ENG")), "open.trf")
        four.answering("import open.trf --members-only", who="new")
        assert four.json("player games C") == []
        assert asks(four, f'{DATED}\nNight,2026-01-20,"Cedar, Cy",A,1-0') == []
        assert len(four.json("player games C")) == 1

    def test_a_member_found_by_name_alone_is_pointed_out(self, four):
        receipt = four.games(open_abroad(), "--members-only", "open.trf")
        assert "no id to confirm it: Alder, Ann JPN 1800" in receipt["warnings"][0]

    def test_only_a_name_like_a_members_is_a_question(self, four):
        rows = ["2026-01-08,A,Gil Gannet,1-0,2000", "2026-01-09,B,Gill Gannet,1-0,2100"]
        assert asks(four, cup(*rows), "--members-only") == []
        assert asks(four, cup(*rows, '2026-01-10,"Dogwod, Di",Hal Heron,1-0,1900'), "--members-only") == ["who"]

    def test_a_search_finds_a_stranger_only_if_no_member_fits(self, four):
        four.games(cup("2026-01-08,B,Ann Avocet,1-0,2000"), "--members-only")
        assert [player["name"] for player in four.json("player find Ann")] == ["Alder, Ann"]
        assert [player["name"] for player in four.json("player find Avoc")] == ["Ann Avocet"]


class TestMostlyStrangers:
    @pytest.mark.parametrize(("choice", "players"), [("members", 4), ("all", 11)])
    def test_one_question(self, four, choice, players):
        four.answering("import", four.file(open_abroad(), "open.trf"), mostly_strangers=choice)
        assert four.json("status")["players"] == players
        assert "Nothing new" in four("import open.trf")

    def test_unrated_juniors_at_home_are_no_question(self, four):
        assert asks(four, open_abroad(rating=0, federation="JPN"), name="open.trf") == []

    @pytest.mark.parametrize(("federation", "kinds"), [("JPN", []), ("ESP", ["mostly-strangers"])])
    def test_in_a_young_ledger_only_the_federations_tell(self, bare, federation, kinds):
        bare("init --rules club")
        assert asks(bare, trf([("Alder, Ann", 1800, "JPN"), ("Birch, Bo", 0, "JPN")], "First"), name="first.trf") == []
        assert asks(bare, open_abroad(federation=federation), name="open.trf") == kinds

    def test_the_host_stands_in_for_a_missing_federation(self, bare):
        bare("init --rules club")
        bare("player add 'Alder, Ann' --federation JPN")
        assert asks(bare, "032 ESP\n" + open_abroad(rating=0, federation=""), name="open.trf") == ["mostly-strangers"]

    def test_a_late_entrant_is_a_guest_too(self, four):
        rows = [f"2026-01-0{day},A,{name},1-0,2000" for day, name in enumerate(STRANGERS, 1)]
        four.games(cup(*rows[:6]), "--members-only")
        assert four.games(cup(*rows))["guests_added"] == 1


class TestRatingsByEvent:
    WIN = "2026-01-08,A,Gil Gannet,1-0,"

    @pytest.mark.parametrize("flag", ["", "--members-only", "--ratings guest"])
    def test_each_event_keeps_its_own(self, four, flag):
        four.games(cup(f"{self.WIN}1500"), "--members-only")
        four.games(f"{RATED}\nOpen,2026-01-20,A,Gil Gannet,0-1,2100", flag, "later.csv")
        four.games(f"{RATED}\nMatch,2026-01-02,A,Gil Gannet,1/2-1/2,", flag, "earlier.csv")
        assert opponents(four) == [None, 1500, 2100]
        four("player edit Gannet --rating 1900")
        assert opponents(four) == [1900, 1500, 2100]

    def test_each_row_has_its_own_and_a_blank_takes_its_neighbours(self, four):
        rows = ["08,A,Gil Gannet,1-0,", "10,A,Gil Gannet,0-1,1500", "12,A,Gil Gannet,1/2-1/2,1600"]
        rows.append("24,A,Gil Gannet,1-0,")
        receipt = four.games(sheet(RATED, "Cup,2026-01-", reversed(rows)), "--members-only")
        assert opponents(four) == [1500, 1500, 1600, 1600]
        assert "Gil Gannet 1500/1600" in receipt["warnings"][-1]

    def test_a_corrected_report_is_a_correction_that_can_be_undone(self, club):
        club.games(cup(f"{self.WIN}1500"), "--members-only")
        club("publish 2026-02")
        assert asks(club, cup(f"{self.WIN}2000")) == ["guest-rating"]
        assert club.attempt("import games.csv --replace").code == 1
        club("import games.csv --replace --reason typo")
        assert club.ratings()["A"] == 1815  # 20 × 0.76.
        club("undo --reason no")
        assert club.ratings()["A"] == 1803  # 20 × 0.15.
        club("verify")

    def test_the_officers_correction_outlasts_the_report(self, four):
        four.games(cup(f"{self.WIN}1500"), "--members-only")
        four("player edit Gannet --event Cup --rating 1950")
        assert "Nothing new" in four("import games.csv")
        four.games(cup(f"{self.WIN}1500", "2026-01-09,Gil Gannet,A,1-0,1800"))
        assert opponents(four) == [1950, 1950]
        assert "as a guest" in four.refusal("player edit B --event Cup --rating 1950")

    def test_corrected_colours_do_not_give_a_guest_the_members_rating(self, four):
        four.games(f"{RATED},white_rating\nCup,{self.WIN}1500,1800", "--members-only")
        four("game correct 1.1 --white Gannet --black A")
        assert "Nothing new" in four("import games.csv")
        assert opponents(four) == [1500]

    def test_a_game_takes_its_rating_to_another_event_and_back(self, four):
        rows = [f"Cup,{self.WIN}1500", "Cup,2026-01-09,B,C,1-0,", "Open,2026-01-12,A,Gil Gannet,0-1,2100"]
        four.games(sheet(RATED, "", rows), "--members-only")
        four("player edit Gannet --event Cup --rating 1550")
        four.games(sheet(RATED, "", [rows[0].replace("Cup", "Open"), *rows[1:]]), "--replace")
        assert [game["event"] for game in four.json("player games A")] == ["Open", "Open"]
        assert sorted(opponents(four)) == [1550, 2100]
        four("undo")
        assert opponents(four) == [1550, 2100]
        four("event merge Open Cup")
        assert sorted(opponents(four)) == [1550, 2100]

    def test_merged_records_keep_theirs(self, four):
        four.games(cup(f"{self.WIN}1500", "2026-01-09,A,Hal Heron,0-1,1600"), "--members-only")
        four("player merge 'Gil Gannet' 'Hal Heron'")
        assert opponents(four) == [1500, 1600]
        four("player merge C 'Gil Gannet'")
        assert opponents(four) == [1700, 1700]


@pytest.mark.parametrize("by_list", [False, True])
def test_a_guest_joins_from_the_coming_list(bare, by_list):
    bare("init --rules club")
    bare("player add 'Alder, Ann' --id A --rating 1900")
    bare.games(cup("2026-01-08,A,Gil Gannet,1/2-1/2,1900"), "--members-only")
    bare("publish 2026-02")
    if by_list:
        assert "is a member from the coming list" in bare.players("name\nGil Gannet", "")["warnings"][0]
    else:
        bare("player edit Gannet --member")
    bare.games(cup("2026-02-08,Gil Gannet,A,1/2-1/2,"), name="later.csv")
    bare("publish 2026-03")
    assert bare.ratings("2026-02") == {"A": 1900}
    assert list(bare.ratings().values()) == [1900, 1900]
    bare("verify")


def test_a_guest_who_joins_unrated_is_offered_a_starting_rating(bare):
    bare("init")
    bare.players("id,name,rating\nA,Ann Alder,1900")
    bare.games(cup("2026-01-08,A,Gil Gannet,1/2-1/2,1900"), "--members-only")
    assert "--rating N" in bare("player edit Gannet --member")


def test_the_upgrade_keeps_games_that_a_guest_played_on_the_rating_by_age(bare):
    bare("init --rules club")
    bare("player add 'Alder, Ann' --id A")
    bare("player add 'Gil Gannet' --birth-year 2012 --guest --rating 1100")  # What 0.1.0 gave a child of 14.
    bare("player edit Gannet --rating 1900 --speed rapid")
    bare.games(f"{DATED},speed\nCup,2026-01-08,A,Gil Gannet,1-0,standard\nCup,2026-01-09,Gil Gannet,A,1-0,rapid")
    bare("publish 2026-02")
    bare.sql("DELETE FROM starts WHERE speed = 0")
    assert bare.attempt("verify").code

    engine = create_engine(f"sqlite:///{bare.db}")
    with engine.begin() as connection, Operations.context(MigrationContext.configure(connection)):
        import_module("ledger_migrations.versions.0003_history").keep_guests_ratings_by_age()
    engine.dispose()
    bare("verify")
