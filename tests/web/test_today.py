"""Today's ratings, and what a list's page offers."""

from contextlib import closing
from datetime import date

import pytest

from ledger import clock
from ledger.store.database import Database
from ledger.web.app import create_app
from ledger.web.desk.frame.access import Local
from tests.web.reading import Page, Visitor

HEAD = "date,white,black,result\n"


@pytest.fixture
def young_club(bare, monkeypatch):
    """A game in January, one in March, and one after April's list has closed. Nothing is published."""
    monkeypatch.setattr(clock, "today", lambda: date(2026, 3, 31))
    bare("init --rules club")
    bare("rules set", bare.file("closing_days = 3", "rules.toml"))
    bare.players("id,name,club\nA,Ann,North Quay\nB,Bob,North Quay\nC,Cy,South Quay\nD,Di,Mill", "")
    bare.games(HEAD + "2026-01-10,A,B,1-0\n2026-03-10,C,D,1-0\n2026-03-30,D,B,1/2-1/2")
    return bare


def test_no_waiting_game_is_missing_from_todays_ratings(young_club):
    young_club("publish 2026-02")
    rows = young_club.rows("--coming")
    # K is 40. In the draw, Bob's 1480 meets Di's starting 1500, while Di plays on her first rating, 1480.
    assert {who: (row["rating"], row["change"], row["games"]) for who, row in rows.items()} == {
        "A": ("1520", "0", "0"),
        "C": ("1520", "", "1"),
        "B": ("1481", "1", "1"),
        "D": ("1480", "", "2"),
    }
    assert "ratings on 2026-03-31 (unofficial), Mill" in young_club("list --coming --club Mill --format html")
    assert "up to 2026-05" in young_club("list --coming")
    assert young_club.attempt("list 2026-02 --coming").code == 2


def test_a_clubs_front_page_leads_with_today(young_club, serve):
    reader = Visitor(serve(young_club))
    assert reader.get("/").row("Ann").startswith("1 Ann")
    young_club("publish 2026-02")
    young_club("site www")
    front_page, player_page = (
        Page((young_club.folder / "www" / name).read_text("utf-8")) for name in ("index.html", "players/B.html")
    )
    for page in (reader.get("/"), front_page):
        assert "unofficial" in page and "1480" in page.row("Di") and "Official list 2026-02" in page
    for page in (reader.get("/players/B"), player_page):
        assert "1481 +1 today unofficial" in page
    assert reader.json("/api/players/B")["today"] == [{"speed": "standard", "rating": 1481, "change": 1, "games": 1}]


def test_a_federations_front_page_leads_with_the_list_of_members(tangled, reader):
    tangled("player edit X --member-until 2026-01-31")
    tangled("settings --members-only")
    page = reader.get("/")
    assert "unofficial" not in page and "1 player is left out" in page and "1 unlisted player" in page
    assert "/players/007?list=2026-01#working" in reader.get("/lists/2026-01").addresses
    lists = [reader.json(f"/api/lists/current{query}") for query in ("", "?everyone=1")]
    assert [listing["left_out"]["unpaid"] for listing in lists] == [1, 0]
    assert lists[1]["total"] == lists[0]["total"] + 1


def test_part_of_a_clubs_name_will_do(young_club, serve):
    reader = Visitor(serve(young_club))
    assert reader.get("/?club=south").url == "/?club=South+Quay"
    assert "Which club? North Quay South Quay" in reader.get("/?club=quay")
    young_club("player edit C --club", '"><b>')
    assert ("option", {"value": '"><b>'}) in reader.get("/").tags
    young_club("player edit D --unlisted")
    assert "Mill" not in reader.get("/").html


def test_a_member_is_in_todays_ratings_up_to_their_last_day(young_club, serve, monkeypatch):
    young_club("player edit A --member-until 2026-03-31")
    young_club("settings --members-only")
    reader = Visitor(serve(young_club))
    assert "Ann" in reader.get("/")
    monkeypatch.setattr(clock, "today", lambda: date(2026, 4, 1))
    assert "Ann" not in reader.get("/")


def test_the_desk_shows_a_players_rating_before_the_first_list(young_club):
    with closing(Database(young_club.db)) as database:
        officer = Visitor(create_app(database, local=Local("olga", "/")))
        assert "1520 today" in officer.get("/desk/player?who=A").row("Standard")


def test_the_desk_shows_the_starting_rating_that_the_rules_gave(young_club):
    young_club("player add Eve --id E")
    with closing(Database(young_club.db)) as database:
        officer = Visitor(create_app(database, local=Local("olga", "/")))
        assert "today 1500" in officer.get("/desk/player?who=B").row("Standard")
        assert "1500" not in officer.get("/desk/player?who=E").row("Standard")


def test_nobody_began_with_the_rating_of_an_excluded_game_or_of_a_visit(young_club):
    young_club("player add Eve --id E --birth-year 2014")
    young_club("player add Gus --id G --guest")
    young_club.games(HEAD + "2025-12-20,E,A,1-0", name="slip.csv")
    (slip,) = young_club.json("player games E")
    young_club(f"game exclude {slip['game']} --reason Friendly")
    young_club.games("date,white,black,result,black_rating\n2026-02-20,E,G,1-0,1750", name="visit.csv")
    with closing(Database(young_club.db)) as database:
        officer = Visitor(create_app(database, local=Local("olga", "/")))
        assert "today 1100" in officer.get("/desk/player?who=E").row("Standard")  # She turns 12 in 2026.
        assert "1750" not in officer.get("/desk/player?who=G").row("Standard")


@pytest.mark.parametrize("address", ["/report", "/calculator"])
def test_the_desks_menu_stays_on_the_public_pages_that_it_leads_to(address, officer, reader):
    assert ("a", {"href": "/desk/more", "aria-current": "page"}) in officer.get(address).tags
    assert "/desk/more" not in reader.get(address).addresses
