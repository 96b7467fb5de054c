"""A ledger that is open for the person at this computer."""

import os
import stat
import sys
from datetime import date
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from werkzeug.test import Client

from ledger.services.admin.kept_backups import keep_backup, kept_backups
from ledger.store.database import Database
from ledger.web.local.gate import Gate
from ledger.web.local.keys import Keys, KeyStore
from ledger.web.local.switchboard import Switchboard
from tests.web.browsing import opening
from tests.web.reading import Visitor

HOME = "http://127.0.0.1:5555"


class Browser(Client):
    def open(self, target, **how):
        if isinstance(target, str):  # A redirect knows its own host.
            how.setdefault("base_url", HOME)
        return super().open(target, **how)


class Owner(Visitor):
    def __init__(self, desk):
        self.keys = Keys(5555)
        self.gate = Gate(self.keys, Switchboard(Database(desk.db), self.keys.prefix, desk.folder / "sample.db"))
        self.client = Browser(self.gate)
        self.link = urlsplit(self.keys.new_link()).path
        self.first_page = self._open(self.link)

    def at(self, path):
        return self.get(f"{self.keys.prefix}/desk/{path}")


def test_the_link_lets_in_one_browser_once(tangled):
    owner = Owner(tangled)
    assert "What needs doing" in owner.first_page
    assert "What needs doing" in owner.get(owner.link)  # As by Back.
    stranger = Browser(owner.gate)
    forged = urlsplit(Keys(5555, owner.keys.prefix).new_link()).path
    for path in (owner.link, forged, *(owner.keys.prefix + page for page in ("/", "/api/lists", "/desk/")), "/", "/é"):
        response = stranger.get(path)
        assert (response.status_code, "Quay" in response.text) == (403, False), path


def test_other_sites_get_nothing_even_with_the_cookie(tangled):
    owner = Owner(tangled)
    cookie = owner.client.get_cookie("elobook-key", "127.0.0.1", owner.keys.prefix)
    with_cookie = {"Cookie": f"{cookie.key}={cookie.value}"}
    browser = Browser(owner.gate, use_cookies=False)
    page = f"{owner.keys.prefix}/desk/"
    assert browser.get(page, headers=with_cookie).status_code == 200
    assert browser.get(page, headers=with_cookie, base_url="http://rebound.example:5555").status_code == 403
    assert browser.post(page, headers=with_cookie | {"Origin": "http://127.0.0.1:6666"}).status_code == 403


def test_no_cookie_would_go_to_another_port_of_this_computer(tangled):
    owner = Owner(tangled)
    assert {path for _, path, _ in owner.client._cookies} == {owner.keys.prefix}


def test_the_first_run_makes_one_ledger(bare):
    owner = Owner(bare)
    form = owner.press(owner.first_page, "Start the ledger", 400, name=" ", rules="ladder")
    assert not Path(bare.db).exists()
    assert "Load players from a file" in owner.press(form, "Start the ledger", name="Quay", members="file")
    assert "Your ledger is ready" in owner.press(form, "Start the ledger", name="Other", rules="fide")
    assert (bare.json("settings")["name"], bare.json("rules show")["daily"]) == ("Quay", True)


def test_the_sample_club_leaves_room_for_ones_own(bare, demo_file):
    (bare.folder / "sample.db").write_bytes(demo_file.read_bytes())  # As from an earlier visit.
    owner = Owner(bare)
    assert "Lantern Quay" in owner.press(owner.first_page, "Try the sample club")
    home = owner.press(owner.at("start"), "Start the ledger", name="Mill")
    assert ("Mill" in home, "sample" in home, bare.json("status")["players"]) == (True, False, 0)


def test_a_few_private_backups_are_kept_and_only_of_a_ledger_that_changed(tangled, monkeypatch):
    database = Database(tangled.db)
    for day in range(1, 12):
        monkeypatch.setattr("ledger.clock.today", lambda day=day: date(2026, 3, day))
        if day < 10:
            os.utime(tangled.db, (2**32 + day, 2**32 + day))
        else:
            os.utime(tangled.db, (0, 0))
        keep_backup(database)
    kept = kept_backups(database)
    assert [path.name for path in kept] == [f"backup-2026-03-0{day}.db" for day in range(9, 2, -1)]
    assert tangled.at(kept[0]).ratings() == tangled.ratings()
    if os.name == "posix":
        assert [stat.S_IMODE(path.stat().st_mode) for path in (kept[0].parent, kept[0])] == [0o700, 0o600]


def test_an_erasure_offers_to_delete_the_backups_that_name_the_player(tangled):
    owner = Owner(tangled)
    (backup,) = kept_backups(Database(tangled.db))
    assert "still name" not in owner.at("")
    offer = owner.press(owner.press(owner.at("player?who=K 9"), "Erase this player"), "Erase for good")
    assert ("Cédar" in offer, "Cédar".encode() in backup.read_bytes()) == (False, True)
    assert "still name" in owner.at("")
    assert "still name" in tangled("player erase X")
    assert "still name" not in owner.press(offer, "Delete them")
    assert "Cédar".encode() not in backup.read_bytes()


def test_the_website_is_written_to_a_folder(tangled):
    owner = Owner(tangled)
    assert "cannot be written" in owner.press(owner.at("site"), "Write the website", 400, folder=tangled.db)
    owner.press(owner.at("site"), "Write the website")
    assert "Alder, Ann" in (tangled.folder / "elobook-site/index.html").read_text("utf-8")


def test_the_browsers_command_line_holds_no_secret(tmp_path, monkeypatch):
    monkeypatch.setattr("ledger.web.local.keys.user_state_path", lambda *_, **__: tmp_path)
    store = KeyStore(Database(tmp_path / "club.db"))
    keys = Keys(5555)
    assert keys.prefix not in store.page_leading_to(keys.new_link())
    assert os.name != "posix" or stat.S_IMODE(store.folder.stat().st_mode) == 0o700


@pytest.mark.skipif(sys.platform != "linux", reason="It moves the user's folder as Linux does")
def test_opening_it_again_gives_a_new_link_to_the_same_server(tmp_path):
    with opening(tmp_path, "--no-browser") as (_, first), opening(tmp_path, "--no-browser") as (process, second):
        assert "open already" in process.stdout.read()
        assert process.wait() == 0
    assert first != second
    assert first.rpartition("/")[0] == second.rpartition("/")[0]
    with opening(tmp_path, "--no-browser") as (_, after_a_kill):
        assert first.rpartition("/")[0] != after_a_kill.rpartition("/")[0]
