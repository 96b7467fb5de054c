"""What must not get out: the unlisted, the erased and birth years. And users' text stays text."""

import re

import pytest

from ledger import clock
from tests.web.reading import Visitor, crawl
from tests.web.test_night import enter

SECRETS = re.compile(r"Ursula|Hidden,|HID4|Edgar|Vanished|VAN5|\b(1987|1961|1983|2013|1979|1993)\b")
API = ["lists/2025-12", "lists/current", "lists/coming", "lists/2026-02?original=1", "players/007", "events/1"]


def test_a_reader_who_follows_every_link_meets_no_secret_no_markup_and_no_other_host(reader):
    pages = crawl(reader, "/", "/search?q=script", "/search?q=hidd", "/players/007?versus=ursul")
    assert len(pages) > 30
    for url, page in pages.items():
        assert not SECRETS.search(re.sub(r"Digest \S+", "", page.html)), url
        assert not {"script", "img", "i"} & {tag for tag, _ in page.tags}, url
        assert all(re.match("#|/(?!/)", address) for address in page.addresses), url
    assert pages["/players/X"].text.startswith("<script>alert(1)</script>")
    assert 'X · "><img src=x>' in pages["/players/X"]
    assert not re.search(r"url\(|@import", reader.client.get("/static/style.css", buffered=True).text)


def test_the_desk_shows_users_text_as_text(arbiter, officer):
    page = enter(arbiter, [("X", "<img src=y>", "1-0")], event="<i>Cup</i>")
    sent = arbiter.press(page, "Submit", note="<script>note</script>")
    form = arbiter.press(sent, "Change the games")
    assert "<script>note</script>" in sent
    urls = ["/desk/", "/desk/log", "/desk/player?who=X", "/desk/players?q=script", "/desk/events/1"]
    urls += ["/desk/games/1.2", "/desk/events/1/correct", "/desk/lists/today", "/desk/imports", "/desk/revisions"]
    for each in [page, sent, form, *map(officer.get, [*urls, "/desk/events", "/desk/publish"])]:
        tags = {tag for tag, attrs in each.tags if not attrs.get("src", "").startswith("/static/")}
        assert not {"script", "img", "i"} & tags, each.url


def test_the_api_and_the_downloads_keep_the_secrets(reader):
    texts = [f"/api/{each}" for each in API] + [f"/lists/2025-12?format={each}" for each in ("csv", "fide-xml", "vega")]
    for url in texts:
        response = reader.client.get(url)
        assert response.status_code == 200
        assert not SECRETS.search(re.sub(r"\w{4}-\w{4}-\w{4}", "", response.text)), url


@pytest.mark.parametrize("who", ["HID4", "Hidden, Ursula", "VAN5", "erased-8", "Erased player"])
def test_the_unlisted_and_the_erased_cannot_be_looked_up(reader, who):
    reader.get(f"/players/{who}", 404)
    reader.json(f"/api/players/{who}", 404)
    reader.json(f"/api/players/007?versus={who}", 404)
    reader.json(f"/api/calculator?rating={who}&opponent=1800", 404)
    assert reader.json(f"/api/search?q={who}") == {"players": []}


def test_their_games_stay_in_the_working_of_others(reader):
    masked = [row for row in reader.get("/players/007").rows if row.startswith("Unlisted player")]
    assert [row[-6:] for row in masked] == ["+10.00", "+10.00"]


def test_an_erased_player_is_a_nameless_row_of_the_lists_before(tangled, reader):
    assert "1790" in reader.get("/").row("Erased player")
    tangled("publish 2026-03")
    assert "Erased player" not in reader.get("/")


def test_birth_years_and_fine_age_filters_need_the_setting(tangled, reader):
    for query in ("under=13", "over=60", "under=13&format=csv", "age=senior"):
        assert "this filter would give them away" in reader.get(f"/?{query}", 400)
    reader.json("/api/lists/current?under=13", 400)
    tangled("settings --show-birth-years")
    assert [row["name"] for row in reader.json("/api/lists/current?age=senior&club=Quay")["players"]] == ["Birch, Bo"]
    assert "Born 1987" in reader.get("/players/007")
    assert "2013" in reader.get("/").row("Kirishiro")
    assert "1974" not in reader.get("/").row("Erased player")
    assert [row["birth_year"] for row in reader.json("/api/lists/current?under=13")["players"]] == [2013]
    assert reader.json("/api/players/007")["birth_year"] == 1987


def test_a_newcomer_is_not_told_from_an_adult_with_the_same_k(bare, serve):
    bare("init")
    bare.players("id,name,birth_year,rating,career_games\nA,Ann Alder,2008,1900,10\nB,Bo Birch,2008,1900,40")
    bare.games("date,white,black,result\n2025-12-10,A,B,1-0")
    bare("publish 2026-01")
    reader = Visitor(serve(bare))
    for address in ("/api/lists/current?age=junior", "/api/report?age=junior"):
        assert [row["id"] for row in reader.json(address)["players"]] == ["B"]
    assert "a junior who" not in reader.get("/players/A")
    assert "junior" not in str(reader.json("/api/players/A"))
    assert "a junior who" in reader.get("/players/B")
    bare("site site")
    assert "a junior who" not in (bare.folder / "site/players/A.html").read_text("utf-8")
    assert "a junior who" in bare("player show A")


def test_the_calculator_does_not_give_away_a_childs_starting_rating(bare, serve):
    bare("init --rules club")
    bare(f"player add 'Kit Kestrel' --birth-year {clock.today().year - 9}")
    reader = Visitor(serve(bare))
    assert "Type a number" in reader.get("/calculator?rating=Kestrel&opponent=1000&score=1", 400)
    bare("settings --show-birth-years")
    assert "800" in reader.get("/calculator?rating=Kestrel&opponent=1000&score=1")


def test_the_junior_filter_tells_no_more_than_k(bare, serve):
    bare("init")
    bare.players("id,name,birth_year,rating\nA,Ann Alder,2008,2350\nB,Bo Birch,2008,1900\nC,Cy Cedar,1990,1900")
    juniors = Visitor(serve(bare)).json("/api/lists/current?age=junior")["players"]
    assert [row["id"] for row in juniors] == ["B"]

    classic = bare.at("classic.db")
    classic("init --rules classic")
    classic.players("id,name,birth_year,rating\nB,Bo Birch,2008,1900")
    reader = Visitor(serve(classic))
    assert "Juniors" not in reader.get("/")
    reader.json("/api/lists/current?age=junior", 400)
