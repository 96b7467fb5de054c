"""The installer under Wine, from a first run to uninstalling. `make windows-test` runs it."""

import json
import shutil
import time

from playwright.sync_api import expect, sync_playwright

GAMES = "日付,白,黒,結果\r\n2026-09-03,髙木 葵,霧城 蓮,1-0\r\n"


def test_a_clubs_first_year(windows):
    assert windows.install() == 0
    assert "Permission is hereby granted" in (windows.program / "LICENCES.txt").read_text("utf-8-sig")

    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        tab.set_default_timeout(120_000)
        first_run(windows, tab)
        import_and_publish(windows)
        tab.goto(tab.url.partition("/desk/")[0] + "/")
        expect(tab.get_by_role("row").filter(has_text="髙木 葵")).to_contain_text("1520")
    code_pages(windows)
    other_commands(windows)

    assert windows.install() != 0, "An upgrade must wait until elobook is closed"
    windows.log_off()
    kept = contents(windows.ledgers)
    upgrade(windows)
    assert contents(windows.ledgers) == kept
    assert "髙木 葵" in windows.elobook("list")

    windows.run(windows.program / "uninstall.exe", "/S")
    windows.wait()
    assert not windows.program.exists()
    assert not windows.menu.exists()
    assert contents(windows.ledgers) == kept


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def first_run(windows, tab):
    windows.start(windows.menu / "elobook.lnk")
    deadline = time.monotonic() + 90
    while not (pages := list(windows.home.glob("AppData/Local/elobook/*/open.html"))):
        assert time.monotonic() < deadline, "The Start menu's entry did not open the browser"
        time.sleep(1)
    tab.goto(pages[0].as_uri())
    tab.get_by_label("The name of your club").fill("霧城チェスクラブ")
    tab.get_by_role("button", name="Start").click()
    tab.get_by_text("What needs doing").wait_for()
    assert (windows.ledgers / "elobook.db").is_file()


def import_and_publish(windows):
    (windows.ledgers / "対局.csv").write_bytes(GAMES.encode("cp932"))
    assert "1 game added" in windows.elobook("import", "対局.csv")
    assert "Published list 2026-10" in windows.elobook("publish", "2026-10")


def code_pages(windows):
    windows.elobook("player", "add", "Jörg Müller")
    for name, code_page in (("ja_JP", "cp932"), ("de_DE", "cp1252")):
        locale = windows.with_locale(name)
        asked = "import locale; print(locale.getencoding())"
        assert code_page in windows.run(windows.program / "python/python.exe", "-c", asked, **locale).stdout.decode()
        assert "髙木 葵" in windows.elobook("player", "show", "髙木", **locale)
        assert "Jörg Müller" in windows.elobook("player", "show", "Müller", **locale)


def other_commands(windows):
    """Those that lean on the system: a second process, folders and the compiled libraries."""
    windows.elobook("list", "--output", "list.xlsx")
    windows.elobook("--db", "other.db", "init")
    receipt = windows.elobook("--db", "other.db", "player", "import", "list.xlsx", "--list", "2026-10", "--json")
    assert json.loads(receipt)["players_added"] == 2
    windows.elobook("backup", "saved.db")
    windows.elobook("site", "site")
    assert "髙木 葵" in (windows.ledgers / "site/index.html").read_text("utf-8")
    windows.elobook("demo", "sample")
    windows.elobook("--db", "sample/elobook.db", "analyse", "health", "--output", "health.html")


def upgrade(windows):
    outdated = windows.program / "python/Lib/site-packages/ledger/outdated.py"
    outdated.touch()
    assert windows.install() == 0
    assert not outdated.exists()
