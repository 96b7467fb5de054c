"""Twice is once, the screen says what happened, and a login's end loses nothing."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from ledger.services.changes import Consent
from ledger.services.desk.users import add_user
from ledger.store.database import Database
from tests.web.reading import PASSWORD, Visitor


@pytest.fixture
def officers(club, serve, monkeypatch):
    """Two of them on either database, and the first one's browser again. A beat B, and January's list is due."""
    monkeypatch.setattr("ledger.services.desk.users.generate_password_hash", str)  # Hashing is slow.
    monkeypatch.setattr("ledger.services.desk.users.check_password_hash", str.__eq__)
    club("game add A B 1-0 --date 2025-12-14")
    database = Database(club.db)
    for name in ("olga", "otto"):
        add_user(database, name, "officer", PASSWORD, Consent())
    database.close()
    app = serve(club)
    olga, otto, olga_again = (Visitor(app) for _ in range(3))
    olga.log_in("olga")
    otto.log_in("otto")
    olga_again.client.set_cookie("elobook", olga.client.get_cookie("elobook").value)
    return olga, otto, olga_again


@pytest.fixture
def at_once(monkeypatch):
    """Presses buttons in threads. With `meeting`, neither begins to write until both have read all that they read."""

    def pressing(*presses, meeting=False):
        barrier = threading.Barrier(len(presses), timeout=20)
        has_met = threading.local()
        writing = Database.writing

        def writing_together(database, dry_run=False):
            if not dry_run and not vars(has_met):
                has_met.yes = barrier.wait()
            return writing(database, dry_run)

        if meeting:
            monkeypatch.setattr(Database, "writing", writing_together)
        with ThreadPoolExecutor(len(presses)) as threads:
            pages = list(threads.map(lambda press: press(), presses))
        monkeypatch.setattr(Database, "writing", writing)
        return pages

    return pressing


def actions(desk, action):
    return [line for line in desk.json("log") if line["action"] == action]


def effect_of(officer, result):
    return officer.press(officer.get("/desk/games/1.1"), "See the effect", result=result)


def test_a_double_clicked_confirm_tells_what_the_first_did(club, officers, at_once):
    olga, _, again = officers
    club("publish 2026-01")
    effect = effect_of(olga, "0-1")
    pages = at_once(*(lambda tab=tab: tab.press(effect, "Confirm", reason="Misread") for tab in (olga, again)))
    assert all("Done." in page and "List 2026-01 was revised" in page for page in pages)
    assert (len(actions(club, "game correct")), club.ratings()["A"]) == (1, 1790)
    assert "already confirmed" in olga.get(effect.url)  # As by Back.


def test_of_two_corrections_at_once_one_succeeds(club, officers, at_once):
    olga, otto, _ = officers
    club("publish 2026-01")
    effects = {olga: effect_of(olga, "0-1"), otto: effect_of(otto, "1/2-1/2")}
    presses = [lambda tab=tab: tab.press(effects[tab], "Confirm", None, reason="Misread") for tab in effects]
    won, lost = sorted(at_once(*presses, meeting=True), key=lambda page: page.status)
    (line,) = actions(club, "game correct")
    assert "Done." in won
    assert f"{line['who']} has changed the ledger meanwhile" in lost
    assert 'value="Misread"' in lost.html
    assert club.ratings()["A"] == {"olga": 1790, "otto": 1800}[line["who"]]


def test_of_two_publishing_at_once_the_second_is_told_who_did(club, officers, at_once):
    olga, otto, _ = officers
    previews = {tab: tab.get("/desk/publish") for tab in (olga, otto)}
    pages = at_once(*(lambda tab=tab: tab.press(previews[tab], "Publish") for tab in previews), meeting=True)
    (line,) = actions(club, "publish")
    first, second = pages if line["who"] == "olga" else reversed(pages)
    assert "List 2026-01 is published." in first
    assert f"List 2026-01 is already published by {line['who']}" in second
    assert "2026-02" not in second
    assert club.ratings()["A"] == 1810


def test_a_double_clicked_publish_or_add_acts_once(club, officers, at_once):
    olga, _, again = officers
    preview = olga.get("/desk/publish")
    pages = at_once(*(lambda tab=tab: tab.press(preview, "Publish") for tab in (olga, again)))
    assert all("List 2026-01 is published." in page for page in pages)
    form = olga.get("/desk/players/add")
    pages = at_once(*(lambda tab=tab: tab.press(form, "Add the player", name="Elm, Eve") for tab in (olga, again)))
    assert all("Done." in page for page in pages)
    assert (len(actions(club, "publish")), club.json("status")["players"]) == (1, 5)


def test_a_cookie_copied_before_logging_out_opens_nothing(app, officer):
    copy = Visitor(app)
    copy.client.set_cookie("elobook", officer.client.get_cookie("elobook").value)
    assert copy.get("/desk/").url == "/desk/"
    officer.press(officer.get("/desk/"), "Log out")
    assert copy.get("/desk/").url == "/desk/login"


def test_an_expired_login_loses_nothing_typed(tangled, officer):
    form = officer.get("/desk/player?who=a/b")
    officer.client.delete_cookie("elobook")
    login = officer.press(form, "See the effect", native_name="樺")
    assert "What you typed is kept" in login
    login = officer.press(login, "Log in", 400, name="olga", password="a slip")
    form = officer.press(login, "Log in", 400, password=PASSWORD)
    officer.press(officer.press(form, "See the effect"), "Confirm")
    assert tangled.json("player show a/b")["native_name"] == "樺"


@pytest.mark.parametrize("then", ["//example.org", "https://example.org", "\\example.org", "a\r\nb", "?x=1&key=2"])
def test_a_login_leads_nowhere_but_the_desk(reader, then):
    response = reader.post("/desk/login", name="olga", password=PASSWORD, then=then)
    assert response.location.startswith("/desk/")


def test_another_sites_form_fills_in_none_of_ours(officer):
    form = {"from_page": "players/add", "name": "Planted"}
    response = officer.client.post("/desk/players/add", data=form, headers={"Sec-Fetch-Site": "cross-site"})
    assert (response.status_code, response.location) == (400, None)
