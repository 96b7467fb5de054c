"""Lists, players, events and search, as a player sees them."""

import csv
import io

import pytest

from ledger.services.public import Public
from ledger.writers.list_formats import FORMATS
from tests.web.reading import Visitor, crawl


def names(page):
    return [row.split()[1].rstrip(",") for row in page.rows if row[0].isdigit()]


def link_to(page, text):
    return page.html.split(f">{text}</a>")[0].rsplit('href="', 1)[1].split('"')[0].replace("&amp;", "&")


class TestLists:
    def test_the_front_page_is_the_current_list_with_its_movers(self, reader):
        page = reader.get("/")
        assert "Standard list 2026-02" in page
        assert page.row("Alder") == "1 WFM Alder, Ann Quay ENG 1827 +27 4 20 1827"
        assert "Biggest gains Alder, Ann +27 Maple, Mo +6 Cédar, Cy +3 Biggest losses Birch, Bo −10" in page

    def test_any_month_and_speed(self, reader):
        assert "1800" in reader.get("/lists/2025-12").row("Alder")
        assert "1760 +10" in reader.get("/lists/2026-02?speed=rapid").row("Cédar")

    def test_a_revised_list_leads_to_its_first_edition(self, reader):
        first = reader.get(link_to(reader.get("/"), "See it as first published"))
        assert "1817 +17" in first.row("Alder")

    def test_the_coming_list_is_marked_unofficial_even_as_a_file(self, reader):
        page = reader.get(link_to(reader.get("/"), "The coming list →"))
        assert "Standard list 2026-03 unofficial" in page
        assert "1715 +12" in page.row("Cédar")
        assert "unofficial" in reader.client.get(link_to(page, "CSV")).headers["Content-Disposition"]

    @pytest.mark.parametrize(
        ("typed", "expected"),
        [
            ({"club": "mill"}, ["Cédar", "Kirishiro"]),
            ({"federation": "fra"}, ["Cédar"]),
            ({"age": "junior"}, ["Kirishiro"]),
            ({"women": "1", "club": "Mill"}, ["Kirishiro"]),
        ],
    )
    def test_filters(self, reader, typed, expected):
        assert names(reader.submit(reader.get("/"), "/lists", month="2026-01", **typed)) == expected

    def test_filters_stay_when_the_month_is_turned(self, reader):
        assert names(reader.get(link_to(reader.get("/?federation=FRA"), "← 2026-01"))) == ["Cédar"]

    def test_every_format_can_be_downloaded(self, reader):
        page = reader.get("/?club=Mill")
        files = {url.rpartition("=")[2]: reader.client.get(url) for url in page.addresses if "format=" in url}
        assert set(files) == set(FORMATS) - {"table"}
        assert all(each.headers["Content-Disposition"].startswith("attachment") for each in files.values())
        rows = csv.DictReader(io.StringIO(files["csv"].data.decode("utf-8-sig")))
        assert [(row["id"], row["rating"]) for row in rows] == [("K 9", "1703"), ("棋士1", "1600")]

    def test_paging_shows_everybody_once_and_in_order_even_among_ties(self, desk, serve):
        rows = [(1500 + at % 2, f"Name{at * 37 % 120:03}") for at in range(120)]
        desk.players("id,name,rating\n" + "\n".join(f"{name[4:]},{name},{rating}" for rating, name in rows))
        reader = Visitor(serve(desk))
        pages = [reader.get("/")]
        while "Next →" in pages[-1]:
            pages.append(reader.get(link_to(pages[-1], "Next →")))
        assert "Page 3 of 3" in pages[-1]
        assert [name for page in pages for name in names(page)] == [n for _, n in sorted((-r, n) for r, n in rows)]
        reader.get("/?page=4", 404)

    def test_a_change_from_the_command_line_shows_at_once(self, tangled, reader):
        assert "Birch" in reader.get("/")
        tangled("player edit a/b --unlisted")
        assert "Birch" not in reader.get("/")

    def test_a_list_may_be_published_in_the_middle_of_a_request(self, tangled, reader, monkeypatch):
        def overtaken(*asked, read=Public.rating_list):
            tangled("publish 2026-03")
            return read(*asked)

        monkeypatch.setattr(Public, "rating_list", overtaken)
        assert "Standard list 2026-03" in reader.get("/")


class TestPlayers:
    def test_the_working_can_be_redone_by_hand(self, reader):
        page = reader.get("/players/007")
        assert "Standard: 1800 → 1827" in page
        assert page.row("Birch").endswith("1800 1800 0 1 0.50 20 +10.00")
        assert page.row("Cédar").endswith("1800 1700 +100 0.5 0.64 20 −2.80")
        assert "1800 + 27 = 1827" in page
        assert "K 20: 30 or more career games" in page

    def test_each_speed_has_a_chart_with_its_peak_marked(self, reader):
        charts = reader.get("/players/007").html.split("<svg")[1:]
        assert [chart.split("</text>")[-2].rpartition(">")[2] for chart in charts] == ["Peak 1827", "Peak 1750"]

    def test_what_a_revision_changed_and_why(self, reader):
        page = reader.get("/players/007")
        assert "The <i>sheet</i> was misread" in page
        assert page.row("2026-02 Standard") == "2026-02 Standard 1817 → 1827 20 4"

    def test_progress_to_a_first_rating(self, reader):
        assert "Unrated 1 of 5 games against rated opponents; 1 point" in reader.get("/players/N")

    def test_waiting_games_lead_to_the_unofficial_working(self, reader):
        page = reader.get(link_to(reader.get("/players/K 9"), "Games waiting for a coming list: 1"))
        assert "these figures are unofficial" in page
        assert "1703 + 12 = 1715" in page

    @pytest.mark.parametrize("typed", ["K 9", "cy cedar", "ced"])
    def test_head_to_head(self, reader, typed):
        page = reader.submit(reader.get("/players/007"), "/players/007", versus=typed)
        assert "Against Cédar, Cy: won 0, drew 1, lost 1" in page

    def test_head_to_head_offers_near_misses_and_survives_oneself(self, reader):
        page = reader.submit(reader.get("/players/?id=.."), "/players/?id=..", versus="Kirishero")
        assert "Against Kirishiro, Aoi: won 0" in reader.get(link_to(page, "Kirishiro, Aoi").partition("#")[0])
        assert "Nobody found." in reader.get("/players/007?versus=007")

    @pytest.mark.parametrize("name", ["Alder, Ann", "Birch, Bo", "Cédar, Cy", "Kirishiro, Aoi", "Dogwood, Di"])
    def test_any_id_has_a_page(self, reader, name):
        assert reader.get(link_to(reader.get("/"), name)).text.startswith(name)

    def test_a_merged_id_leads_to_the_kept_player(self, reader):
        page = reader.get("/players/M2")
        assert page.text.startswith("Maple, Mo")
        assert "1650 + 6 = 1656" in page


def test_an_event_has_its_crosstable_performances_and_changes(reader):
    page = reader.get(link_to(reader.get("/events"), "&lt;b&gt;Winter&lt;/b&gt; Open"))
    # 3.5 of 4 against an average of 1775: the table gives +336 for 0.88.
    assert page.row("Alder").startswith("1 Alder, Ann 1800 3.5 +27.2 2111 ")
    assert page.row("Alder").endswith("b½")
    assert "Unofficial" not in page
    assert "Unofficial" in reader.get(link_to(reader.get("/events"), "February Cup"))


@pytest.mark.parametrize(
    ("query", "found"),
    [("ann alder", "Alder"), ("CEDAR", "Cédar"), ("霧城", "Kirishiro"), ("007", "Alder"), ("Dogwod", "Dogwood")],
)
def test_search(reader, query, found):
    assert found in reader.submit(reader.get("/"), "/search", q=query).rows[1]


def test_a_long_event_has_pages_and_a_merged_one_leads_to_it(tangled, reader, monkeypatch):
    monkeypatch.setattr("ledger.views.crosstable._GAMES_ON_A_PAGE", 5)
    tangled.games("event,date,round,white,black,result,speed\nWintr,2026-01-12,5,007,bye,1-0,standard")
    tangled("event merge 1 4")
    first = reader.get("/events/4")
    assert "bye 1" in first
    assert "list=2026-02" in link_to(first, "Birch, Bo")
    assert "Bye" not in first
    assert "Bye" in reader.get("/events/1?page=2")
    reader.get("/events/1?page=3", 404)


def test_a_search_finds_other_forms_of_a_kanji(tangled, reader):
    tangled("player add '髙橋 渉'")
    assert "髙橋 渉" in reader.get("/search?q=高橋")


class TestCalculator:
    def test_several_games_with_a_typed_k(self, reader):
        page = reader.get("/calculator?rating=1800&k=40&opponent=1700&score=1&opponent=1800&score=0&opponent=1900")
        assert "1800 - 6 = 1794" in page  # 40 × (0.36 − 0.5); the third game is not played yet.
        assert page.html.count('class="top"') == 3

    def test_players_of_the_ledger_bring_their_rating_and_k(self, reader):
        page = reader.get("/calculator?rating=棋士1&opponent=cedar")
        assert page.rows[-3] == "Win +25.6 1626 −12.8 1690"  # K 40 and K 20, at 0.36.

    def test_an_id_of_digits_is_not_taken_for_a_rating(self, tangled, reader):
        assert "Alder, Ann · 1827" in reader.get("/calculator?rating=007&opponent=1800")
        tangled("player edit 007 --id 1234")
        page = reader.get(link_to(reader.get("/players/1234?versus=a/b"), "What would a game be worth?"))
        assert "Alder, Ann · 1827" in page
        assert "Birch, Bo 1790" in page

    def test_logistic_without_the_cap(self, reader):
        found = reader.json("/api/calculator?rating=2300&k=10&opponent=1500&score=0&formula=logistic&cap=no")
        assert found["change"] == pytest.approx(-10 * 100 / 101, abs=1e-4)

    def test_rows_can_be_added(self, reader):
        page = reader.get("/calculator?more=1&opponent=1700" + "&opponent=" * 4)
        assert page.html.count('name="opponent"') == 10

    def test_a_standard_rating_that_stands_in_is_dated_by_its_list(self, reader):
        assert "(standard list 2026-02)" in reader.get("/calculator?rating=a/b&speed=rapid&opponent=1700&score=1")

    def test_a_first_rating(self, reader):
        assert "New rating 1657" in reader.get("/calculator?" + "opponent=1600&score=0.5&" * 5)  # 11600 / 7

    @pytest.mark.parametrize(
        ("query", "message"),
        [
            ("rating=1800&opponent=N", "Newcomer, Nia has no rating at this speed"),
            ("rating=1800&opponent=Nobody", "“Nobody” is not the id or the name"),
            ("rating=1800&opponent=1700&k=many", "“many” is not a whole number"),
            ("opponent=1700", "Give your rating"),
            ("rating=18110&opponent=1700", '"18110" is not a rating'),
            ("rating=abc&opponent=", "“abc” is not the id or the name"),
            ("rating=1800&opponent=1700&score=1&opponent=&score=0", "Row 2 has a result but no opponent"),
        ],
    )
    def test_a_mistake_is_named_and_the_form_is_kept(self, reader, query, message):
        page = reader.get(f"/calculator?{query}", 400)
        assert message in page
        assert page.forms[1][2]["opponent"][0] in query


@pytest.mark.parametrize(
    ("url", "status"),
    [
        ("/lists/2031-01", 404), ("/lists/soon", 404), ("/players/nobody", 404), ("/players/", 404),
        ("/players/007?list=2019-01", 404), ("/players/007?list=2030-01", 404), ("/events/77", 404),
        (f"/events/{10**30}", 404), ("/nowhere", 404), ("/?speed=bullet", 400), ("/?page=0", 400),
        ("/?page=²", 400), ("/?format=exe", 400), ("/search?q=%00", 400), ("/calculator?formula=x", 400),
    ],
)  # fmt: skip
def test_a_bad_address_gets_a_plain_page(reader, url, status):
    assert "elobook" not in reader.get(url, status)  # No advice meant for the command line.


def test_an_empty_ledger(desk, serve):
    reader = Visitor(serve(desk))
    assert "No list is published yet." in crawl(reader, "/", "/search?q=a")["/"]
    reader.get("/lists/coming", 404)
    assert reader.json("/api/lists")["lists"] == []


def test_a_club_ledger_before_and_after_its_first_list(blank, serve):
    blank("init --rules club")
    blank.games("date,white,black,result\n2026-01-10,Ann Alder,Bo Birch,1-0")
    reader = Visitor(serve(blank))
    pages = crawl(reader, "/")
    assert names(pages["/"]) == ["Ann", "Bo"]
    blank("publish 2026-02")
    assert "new" in crawl(reader, "/")["/lists/2026-02"].row("Ann Alder")


def test_every_page_of_the_sample_club_opens(demo, serve):
    reader = Visitor(serve(demo))
    urls = [f"/players/{who}" for who in demo.rows()] + [f"/events/{each['id']}" for each in demo.json("event list")]
    assert all("None" not in reader.get(url) for url in urls)


def test_a_missing_ledger_is_reported_without_its_path(tangled, app, reader):
    (tangled.folder / "elobook.db").write_bytes(b"spoilt" * 1000)
    for url in ("/", "/nowhere", "/players/007", "/calculator?rating=007&opponent=1800"):
        page = reader.get(url, 503)
        assert "The ledger cannot be read just now" in page
        assert "elobook.db" not in page.html


def test_month_by_month_has_the_months_in_which_no_game_counted(reader):
    assert "2026-01 1800 0 0 20" in reader.get("/players/007").rows
    assert "2026-02 – 0" in reader.get("/players/N").rows
