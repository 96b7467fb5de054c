"""axe-core on every kind of page, and the desk by keyboard alone."""

from urllib.parse import urlsplit

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from flask import request, request_finished
from playwright.sync_api import expect
from werkzeug.exceptions import NotFound
from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.serving import make_server

from ledger.language import speaking
from ledger.messages import Phrase
from ledger.store.database import Database
from ledger.web.local.switchboard import Switchboard
from tests.web.browsing import PHONE, log_in, running, upload
from tests.web.reading import PASSWORD

PUBLIC = """
    ?club=Mill lists/2026-02 lists/coming players/007?versus=X players/N events events/1 search?q=a report tables
    calculator?rating=007&opponent=1700&score=1 calculator?rating=abc nowhere
"""
STATIC = "index.html search.html?q=a players/007.html report.html workings/2026-02.html#007 lists.html"
DESK = """
    more log password submissions upload players players/add player?who=007 player/on-lists?who=007&detail=club
    player/first-rating?who=007 player/adjust?who=007 memberships clubs duplicates members
    events events/1/correct events/1/merge games?player=007 games/1.7 imports
    lists lists/2026-02 revisions publish/2026-02 publish/2026-03 rules rules/settings rules/file
    settings accounts accounts/password?name=arno backups verify studies site
"""
# Downloads and redirects. Any other route must be visited, so that a new page is not forgotten.
NOT_PAGES = {"events.export", "keeping.download_backup", "keeping.download_site", "rules.download_file"}
NOT_PAGES |= {"submitting.download", "lists.to_coming_list", "public.choose_list"}
# axe skips what is folded away, and cannot judge a colour on the shade of a table that scrolls.
FINDINGS = """async (rules) => {
    for (const details of document.querySelectorAll("details")) details.open = true;
    for (const table of document.querySelectorAll(".scroll")) table.style.background = "none";
    const { violations } = await axe.run({ rules, resultTypes: ["violations"], selectors: false, preload: false });
    const findings = violations.flatMap((rule) => rule.nodes.map((node) => `${rule.id}: ${node.html}`));
    if (document.documentElement.scrollWidth > innerWidth) findings.push("It is wider than the screen");
    return findings;
}"""


class Audit:
    """A tab on a phone, and what axe has found in it, however minor."""

    def __init__(self, new_tab, language):
        self._new_tab = new_tab
        self._language = language
        self.findings = []

    def open(self, address, first_page=""):
        self.tab = self._new_tab(address, first_page, refusals=[400, 403, 404], locale=self._language, viewport=PHONE)
        self.tab.add_init_script(AXE_SCRIPT)
        self.tab.reload()

    def check(self):
        self.tab.wait_for_load_state()
        rules = {"color-contrast": {"enabled": self._language == "en"}}  # It is slow, and the colours are the same.
        path = urlsplit(self.tab.url).path
        self.findings += [f"{path}: {finding}" for finding in self.tab.evaluate(FINDINGS, rules)]

    def visit(self, pages, under=""):
        for page in pages.split():
            self.tab.goto(under + page)
            self.check()

    def click(self, button):
        with self.tab.expect_event("load"):
            button.click()
        self.check()

    def press(self, english):
        with speaking(self._language):
            self.click(self.tab.get_by_role("button", name=str(Phrase(english)), exact=True).first)

    def fill(self, **typed):
        for name, value in typed.items():
            self.tab.locator(f"[name={name}]").fill(value)


def audit_the_login(audit):
    audit.tab.goto("desk/login")
    audit.fill(name="olga", password="a wrong guess")
    audit.press("Log in")
    audit.fill(password=PASSWORD)
    audit.press("Log in")


def audit_a_night(audit):
    audit.tab.goto("desk/night")
    audit.fill(**{"date": "2026-02-14", "white-1": "Yew, Yan", "black-1": "X", "white-0": "M1", "black-0": "a"})
    expect(audit.tab.get_by_role("listbox")).to_be_visible()
    audit.tab.keyboard.press("ArrowDown")
    audit.check()
    audit.fill(**{"black-0": "Alder, Anne"})
    audit.tab.keyboard.press("Escape")
    audit.tab.locator("[name=result-0]").first.check()
    audit.press("Check the games")  # Game 2 has no result.
    audit.tab.locator("[name=result-1]").first.check()
    audit.press("Check the games")  # Who is Anne?
    audit.click(audit.tab.locator(".question button").first)
    audit.press("Save the games")


def audit_files(audit, desk):
    for day, expected in (("", ".problem"), ("02/03/2026", ".question")):
        upload(audit.tab, desk.folder / desk.file(f"event,date,white,black,result\nMill Cup,{day},M1,007,1-0"))
        audit.tab.locator(expected).first.wait_for()
        audit.check()
    audit.tab.goto("desk/members")
    audit.tab.locator("[type=file]").set_input_files(desk.folder / desk.file("name,rating\nUma Upas,1500"))
    audit.press("Continue")


def audit_confirmations(audit):
    audit.tab.goto("desk/merge")
    audit.fill(keep="007", drop="nobody")
    audit.tab.keyboard.press("Escape")
    audit.press("See the effect")  # A problem beside its field.
    audit.tab.goto("desk/games/1.1")
    audit.tab.locator("[name=result]").select_option("0-1")
    audit.press("See the effect")
    audit.fill(reason="Bo won")
    audit.press("Confirm")
    audit.tab.go_back()
    audit.check()
    audit.tab.goto("desk/player?who=X")
    audit.press("Erase this player")


def audit_the_arbiters_pages(audit):
    audit.press("Log out")
    audit.fill(name="arno", password=PASSWORD)
    audit.press("Log in")
    audit.visit("desk/players")  # Refused.
    audit.tab.goto("desk/upload")
    audit.fill(pasted="date,white,black,result\n2026-02-20,X,K 9,1-0")
    audit.press("Check the report")
    audit.press("Submit")


def audit_the_first_run(audit, servers, folder):
    switchboard = Switchboard(Database(folder / "new.db"), "/open", folder / "sample.db")
    server = make_server("127.0.0.1", 0, DispatcherMiddleware(NotFound(), {"/open": switchboard}), threaded=True)
    audit.open(servers.enter_context(running(server)), "open/desk/")
    audit.check()
    audit.fill(name="Mill Club")
    audit.press("Start the ledger")


@pytest.mark.parametrize("language", ["en", "ja"])
def test_axe_finds_nothing_on_any_kind_of_page(tangled, app, address, built_site, servers, new_tab, language):
    audit = Audit(new_tab, language)
    visited = set()
    with request_finished.connected_to(lambda *_, **__: visited.add(request.endpoint), app):
        audit.open(address)
        audit.visit(PUBLIC)
        audit_the_login(audit)
        audit.visit(DESK, "desk/")
        audit_a_night(audit)
        audit_files(audit, tangled)
        audit_confirmations(audit)
        audit_the_arbiters_pages(audit)

    audit.open(f"{built_site.as_uri()}/", "index.html")
    audit.visit(STATIC, "ja/" if language == "ja" else "")

    audit_the_first_run(audit, servers, tangled.folder)

    routes = {rule.endpoint for rule in app.url_map.iter_rules() if "GET" in rule.methods}
    assert audit.findings == []
    assert {route for route in routes - visited if not route.startswith("api.")} == NOT_PAGES


def test_axe_does_find_a_fault(address, new_tab):
    audit = Audit(new_tab, "en")
    audit.open(address)
    audit.tab.evaluate("document.querySelector('h1').style.color = '#ddd'")
    audit.check()
    assert [finding.split(": ")[1] for finding in audit.findings] == ["color-contrast"]


def tab_to(tab, control):
    for _ in range(40):
        tab.keyboard.press("Tab")
        if control.evaluate("control => control === document.activeElement"):
            return
    pytest.fail("Tab does not reach it")


def enter_on(tab, control):
    tab_to(tab, control)
    with tab.expect_event("load"):
        tab.keyboard.press("Enter")


def pick(tab, letters, name):
    tab.keyboard.type(letters)
    expect(tab.get_by_role("listbox").get_by_role("option").first).to_contain_text(name)
    tab.keyboard.press("ArrowDown")
    tab.keyboard.press("Enter")


def test_a_night_and_a_confirmation_by_keyboard_alone(address, new_tab):
    tab = new_tab(address)
    log_in(tab, "olga")
    enter_on(tab, tab.get_by_role("link", name="Enter games").first)
    tab_to(tab, tab.get_by_label("Date"))
    tab.keyboard.type("02022026")  # The same, whether the day or the month comes first.
    tab_to(tab, tab.get_by_label("White", exact=True).first)
    pick(tab, "mapl", "Maple, Mo")
    pick(tab, "alde", "Alder, Ann")
    tab.keyboard.press("ArrowRight")
    enter_on(tab, tab.get_by_role("button", name="Check the games"))
    enter_on(tab, tab.get_by_role("button", name="Save the games"))
    expect(tab.get_by_role("row", name="1656")).to_contain_text("+4.6")  # 1656 draws with 1827: 20 × 0.23.

    tab.goto("desk/games/1.1")
    tab_to(tab, tab.get_by_label("Result"))
    tab.keyboard.type("Black won")
    enter_on(tab, tab.get_by_role("button", name="See the effect").first)
    tab_to(tab, tab.get_by_label("Reason"))
    tab.keyboard.type("Bo won\n")
    expect(tab.get_by_role("status")).to_contain_text("List 2026-02 was revised")
