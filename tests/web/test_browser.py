"""The real server and the static site, in the system's Chromium."""

import threading
from datetime import date, timedelta
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from ledger.web.desk import keeping
from tests.web.browsing import PHONE, enter_a_game, follow, log_in, opening, press, running
from tests.web.reading import PASSWORD


def test_upload_review_publish_and_look_up_without_javascript(tangled, address, new_tab):
    report = tangled.file('event,date,white,black,result\nMill Cup,2026-02-14,"Maple, Mo","Alder, Anne",1-0')
    arbiter, officer, player = (new_tab(address, java_script_enabled=False) for _ in range(3))
    log_in(arbiter, "arno")
    follow(arbiter, "Upload a report")
    arbiter.get_by_label("The file", exact=True).set_input_files(tangled.folder / report)
    press(arbiter, "Check the report")
    press(arbiter, "It is Alder, Ann (007")
    expect(arbiter.get_by_role("row", name="1656")).to_contain_text("+14.6")  # 1656 beats 1827.
    press(arbiter, "Submit")
    expect(arbiter.get_by_role("status")).to_have_text("Sent to the rating officer.")

    log_in(officer, "olga")
    follow(officer, "Read the report")
    press(officer, "Accept")
    follow(officer, "Home")
    follow(officer, "Publish what is due")
    expect(officer.get_by_role("row", name="Maple")).to_contain_text("1656 → 1671")
    press(officer, "Publish list 2026-03")
    expect(officer.get_by_role("status")).to_have_text("List 2026-03 is published.")

    player.get_by_role("searchbox").fill("maple")
    press(player, "Search")
    follow(player, "Maple, Mo")
    expect(player.get_by_role("heading", name="The working for list 2026-03")).to_be_visible()
    expect(player.get_by_text("1656 + 15 = 1671")).to_be_visible()


def test_a_problem_and_a_question_are_settled_on_a_phone(tangled, address, new_tab):
    report = tangled.file('event,white,black,result\nMill Cup,"Maple, Mo","Alder, Anne",1-0')
    tab = new_tab(address, java_script_enabled=False, viewport=PHONE)
    log_in(tab, "arno")
    follow(tab, "Upload a report")
    tab.get_by_label("The file", exact=True).set_input_files(tangled.folder / report)
    press(tab, "Check the report")
    tab.get_by_role("alert").get_by_role("link").click()
    expect(tab.get_by_label("The date")).to_be_focused()
    tab.get_by_label("The date").fill("2026-02-14")
    tab.keyboard.press("Enter")
    tab.get_by_text("It is another player").click()
    tab.get_by_label("Name or id").fill("K 9")
    tab.keyboard.press("Enter")
    expect(tab.get_by_text("Alder, Anne → Cédar, Cy (K 9)")).to_be_visible()
    expect(tab.get_by_role("button", name="Submit")).to_be_visible()


def test_a_remedys_button_checks_the_file_again(tangled, address, new_tab):
    report = tangled.file("event,date,white,black,result\nMill Cup,02/03/2026,M1,007,1-0")
    tab = new_tab(address, java_script_enabled=False)
    log_in(tab, "arno")
    follow(tab, "Upload a report")
    tab.get_by_label("The file", exact=True).set_input_files(tangled.folder / report)
    press(tab, "Check the report")
    press(tab, "Read it as 2026-02-03")
    expect(tab.get_by_role("row", name="Mill Cup")).to_contain_text("2026-02-03")


def test_a_night_is_typed_without_javascript(address, new_tab):
    tab = new_tab(address, java_script_enabled=False)
    log_in(tab, "olga")
    follow(tab, "Enter games")
    tab.get_by_label("Date").fill("2026-02-14")
    tab.get_by_label("White", exact=True).first.fill("Mo Maple")
    press(tab, "Add more games")
    expect(tab.get_by_role("group", name="Game 8")).to_be_visible()
    tab.reload()
    tab.get_by_label("Black", exact=True).first.fill("007")
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("group", name="Game 1")).to_contain_text("Choose the result.")
    tab.get_by_label("White won", exact=True).first.check()
    press(tab, "Check the games")
    press(tab, "Save the games")
    expect(tab.get_by_role("row", name="1656")).to_contain_text("1671")  # 1656 beats 1827: 20 × 0.73.


def test_a_night_is_typed_on_a_phone_and_outlives_a_reload_and_a_lost_login(address, new_tab):
    tab = new_tab(address, viewport=PHONE)
    log_in(tab, "arno")
    follow(tab, "Enter games")
    tab.get_by_label("Date").fill("2026-02-14")
    fourth = tab.get_by_role("group", name="Game 4")
    fourth.get_by_label("White", exact=True).fill("霧城")
    tab.get_by_role("option", name="Kirishiro").click()
    tab.keyboard.type("Yew, Yan")
    tab.get_by_role("option", name="A new player").click()
    tab.keyboard.type("2015")
    tab.reload()
    expect(tab.get_by_role("group", name="Game 5")).to_be_visible()
    expect(tab.get_by_text("Kept as a draft")).to_be_visible()

    tab.route("**/keep", lambda route: route.fulfill(body="Not kept"))
    tab.context.clear_cookies()
    fourth.get_by_label("Draw").check()
    tab.reload()
    tab.unroute_all()
    tab.get_by_label("User name").fill("arno")
    tab.get_by_label("Password").fill(PASSWORD)
    press(tab, "Log in")
    press(tab, "Check the games")
    expect(tab.get_by_role("row", name="½–½")).to_have_text("1 Kirishiro, Aoi 霧城 葵 棋士1 ½–½ Yew, Yan EB12")
    expect(tab.get_by_text("born 2015")).to_be_visible()
    tab.go_back()
    expect(tab.get_by_label("Black", exact=True).first).to_have_value("Yew, Yan")


def test_a_new_club_gets_a_published_corrected_and_printed_list_with_no_command(tmp_path, servers, new_tab):
    last_month = date.today().replace(day=1) - timedelta(days=15)
    this_list = f"{date.today():%Y-%m}"
    _, link = servers.enter_context(opening(tmp_path, "--no-browser"))
    tab = new_tab(link.partition("enter/")[0], link, viewport=PHONE)
    tab.get_by_label("The name of your club").fill("Mill Club")
    press(tab, "Start the ledger")

    enter_a_game(tab, last_month, "Ann Alder", "Bo Birch")
    follow(tab, "Home")
    follow(tab, "Publish what is due")
    press(tab, f"Publish list {this_list}")
    expect(tab.get_by_role("row", name="Ann Alder")).to_contain_text("1520")  # Two newcomers on 1500: 40 × 0.5.
    tab.go_back()
    expect(tab.get_by_role("status")).to_contain_text("already published by")

    follow(tab, "Results")
    tab.get_by_label("Player").fill("birch")
    press(tab, "Find games")
    follow(tab, "Edit game 1.1")
    tab.get_by_label("Result").select_option(label="Black won")
    press(tab, "See the effect")
    tab.get_by_label("Reason").fill("Bo won")
    tab.get_by_role("button", name="Confirm").dblclick()
    expect(tab.get_by_role("status")).to_contain_text(f"List {this_list} was revised")
    tab.reload()
    tab.go_back()
    expect(tab.get_by_text("You have already confirmed this.")).to_be_visible()

    follow(tab, "Lists")
    follow(tab, this_list)
    tab.evaluate("window.print = () => { document.title = 'printed' }; undefined")
    press(tab, "Print")
    expect(tab).to_have_title("printed")
    tab.emulate_media(media="print")
    expect(tab.get_by_role("heading", level=1)).to_have_text(f"Mill Club: Standard list {this_list} (revised)")
    expect(tab.get_by_role("row").nth(1)).to_contain_text("Bo Birch 1520", use_inner_text=True)
    assert tab.get_by_role("button").count() == tab.get_by_role("navigation").count() == 0


def test_the_keyboard_alone_reaches_a_player(address, new_tab):
    tab = new_tab(address)
    tab.keyboard.press("Tab")
    expect(tab.get_by_role("link", name="Skip to the content")).to_be_in_viewport()
    tab.keyboard.press("Enter")
    for _ in range(20):
        if tab.evaluate("document.activeElement.textContent") != "Dogwood, Di":
            tab.keyboard.press("Tab")
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("heading", level=1)).to_have_text("Dogwood, Di")


def test_a_printed_list_has_the_table_and_no_controls(address, new_tab):
    tab = new_tab(address)
    tab.goto("/?club=Mill")
    tab.emulate_media(media="print")
    expect(tab.get_by_role("row", name="Cédar")).to_be_visible()
    expect(tab.get_by_role("paragraph").filter(has_text="Mill")).to_be_visible()
    assert tab.get_by_role("button").count() == tab.get_by_role("navigation").count() == 0


def test_the_static_site_and_its_search_work_in_a_sub_folder(built_site, servers, new_tab):
    handler = partial(SimpleHTTPRequestHandler, directory=built_site.parents[1])
    host = servers.enter_context(running(ThreadingHTTPServer(("127.0.0.1", 0), handler)))
    tab = new_tab(f"{host}chess/ratings/")
    box, found = tab.get_by_role("searchbox"), tab.get_by_role("table").get_by_role("link")
    box.fill("cy cedar")
    box.press("Enter")
    expect(found).to_have_text(["Cédar, Cy"])
    box.fill("nobody")
    expect(tab.get_by_text("Nobody found.")).to_be_visible()
    box.fill("霧城葵")
    found.click()
    follow(tab, "日本語")
    expect(tab.get_by_role("heading", level=1)).to_have_text("Kirishiro, Aoi 霧城 葵")
    expect(tab.get_by_role("heading", name="2026-02 リストの計算内訳")).to_be_visible()


def test_a_reload_keeps_a_form_unless_the_ledger_has_changed_it(tangled, address, new_tab):
    tab = new_tab(address)
    log_in(tab, "olga")
    tab.goto("desk/player?who=007")
    tab.get_by_label("Club", exact=True).fill("Mill")
    tab.reload()
    expect(tab.get_by_label("Club", exact=True)).to_have_value("Mill")
    tangled("player edit 007 --unlisted")
    tab.reload()
    expect(tab.get_by_label("Unlisted")).to_be_checked()


def test_the_desk_says_that_it_is_working_until_a_download_comes(address, new_tab, monkeypatch):
    is_built = threading.Event()
    monkeypatch.setattr(keeping, "_write_site", lambda _: is_built.wait(20))
    officer = new_tab(address, viewport=PHONE)
    log_in(officer, "olga")
    officer.goto("desk/site")
    # Playwright cannot look at a page that waits for the next, so the page reports on itself.
    officer.evaluate(
        """() => {
            const sign = document.getElementById("working");
            new MutationObserver(() => console.log(sign.textContent || "Nothing")).observe(sign, { childList: true });
        }"""
    )
    with officer.expect_console_message(lambda message: message.text == "Working. Please wait…"):
        officer.get_by_role("link", name="Download it as a zip file").click(no_wait_after=True)
    with officer.expect_console_message(lambda message: message.text == "Nothing"):
        is_built.set()


def test_fides_whole_list_is_not_sent_and_the_desk_says_how_to_load_it(tangled, address, new_tab):
    whole_list = tangled.folder / "players_list.zip"
    whole_list.write_bytes(bytes(45 * 2**20))  # More than the server itself would read.
    officer = new_tab(address)
    log_in(officer, "olga")
    officer.goto("desk/members")
    officer.get_by_label("One file, or several").set_input_files(whole_list)
    officer.get_by_role("button", name="Continue").click()
    expect(officer.get_by_role("alert")).to_contain_text("FIDE's whole list, is loaded with a command")

    officer.get_by_label("One file, or several").set_input_files(tangled.folder / tangled.file("name\nYan Yew"))
    press(officer, "Continue")
    expect(officer.get_by_text("over 20 MB")).to_have_count(0)
