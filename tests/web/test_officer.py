"""Everything that an officer does, by pressing what the pages offer."""

import io
import re
import zipfile
from dataclasses import fields
from datetime import date, timedelta
from functools import partial

import pytest
import typer

from ledger.rules.settings import Rules
from ledger.views.rule_labels import LABELS
from ledger.web.desk.frame.destinations import PAGES, PUBLIC_PAGES
from ledger.web.desk.frame.paging import paged
from ledger_cli.app import build
from tests.manual.pages import all_flags
from tests.messages.test_messages import FLAG_OR_COMMAND
from tests.web.reading import Visitor
from tests.web.test_desk import send

# They start the desk, or would replace the ledger under it.
ONLY_COMMANDS = {"open", "serve", "init", "demo", "restore", "copy"}
OTHER_PAGES = """
more memberships player?who=007
player/first-rating?who=007 player/adjust?who=007 player/on-lists?who=007 games?player=007
games/1.1 events/1 events/1/correct events/1/merge lists/2026-02 lists/today publish/2026-02 rules/settings rules/file
accounts/password?name=arno studies?study=health
"""


def change(officer, path, button="See the effect", reason="", **typed):
    effect = officer.press(officer.get(f"/desk/{path}"), button, **typed)
    return officer.press(effect, "Confirm", reason=reason)


def test_every_command_has_its_page():
    commands = all_flags(typer.main.get_command(build([])))
    assert commands.keys() - ONLY_COMMANDS == PAGES.keys() | PUBLIC_PAGES.keys()


def test_every_page_opens_in_plain_words_in_both_languages(officer):
    for path in sorted({*PAGES.values(), *OTHER_PAGES.split()}):
        english = officer.get(f"/desk/{path}").text
        assert not FLAG_OR_COMMAND.search(english) and not re.search("[a-z]_[a-z]", english), path
        japanese = officer.get(f"/desk/{path}", **{"Accept-Language": "ja"}).text
        typed_by_users = "The <i>sheet</i> was misread|img src"
        assert not re.findall(r"\b[a-z]{2,} [a-z]{2,}\b", re.sub(typed_by_users, "", japanese)), path


class TestPlayers:
    def test_adding_one_twice_takes_a_tick(self, tangled, officer):
        form = officer.get("/desk/players/add")
        assert "Fill this in." in officer.press(form, "Add the player", 400, name=" ")
        form = officer.press(form, "Add the player", 400, name="Birch, Bo", rating="1950")
        assert "starting rating 1950" in officer.press(form, "Add the player", namesake="1")
        (_, added) = tangled.json("player find Birch")
        assert officer.get(f"/desk/player?who={added['id']}").row("Standard") == "Standard – 1950 Edit"

    def test_a_problem_stands_beside_its_field_and_nothing_typed_is_lost(self, tangled, officer):
        before = tangled.rows()["a/b"]
        form = officer.get("/desk/player?who=a/b")
        form = officer.press(form, "See the effect", 400, native_name="樺", birth_year="61")
        assert 'aria-describedby="birth_year-hint birth_year-problem" aria-invalid="true" value="61"' in form.html
        effect = officer.press(form, "See the effect", birth_year="1961")
        assert tangled.rows()["a/b"] == before
        officer.press(effect, "Confirm")
        assert tangled.rows()["a/b"] == before | {"native_name": "樺"}

    def test_an_empty_name_is_refused(self, officer):
        assert "Fill this in." in officer.press(officer.get("/desk/player?who=007"), "See the effect", 400, name="")

    def test_a_form_left_open_undoes_nobodys_edit(self, tangled, officer):
        form = officer.get("/desk/player?who=007")
        tangled("player edit 007 --unlisted --club Mill")
        form = officer.press(form, "See the effect", 400, birth_year="x")
        officer.press(officer.press(form, "See the effect", birth_year="1987", native_name="安"), "Confirm")
        profile = tangled.json("player show 007")
        assert (profile["is_public"], profile["club"], profile["native_name"]) == (False, "Mill", "安")

    def test_a_remedy_leads_to_its_form_filled_in(self, tangled, officer):
        done = change(officer, "player?who=007", club="Mill")
        assert tangled.rows()["007"]["club"] == "Quay"
        form = officer.get(next(address for address in done.addresses if "since=" in address))
        officer.press(officer.press(form, "See the effect"), "Confirm")
        assert tangled.rows()["007"]["club"] == "Mill"
        change(officer, "clubs", old="Mill", new="Old Mill")
        assert tangled.rows()["007"]["club"] == "Old Mill"

    def test_the_first_rating_and_an_adjustment(self, tangled, officer):
        change(officer, "player/first-rating?who=K 9&speed=rapid", rating="1850", reason="Misread")
        assert tangled.ratings("2025-12 --speed rapid")["K 9"] == 1850
        page = change(officer, "player/adjust?who=007", rating="2050", reason="Back from abroad")
        assert (tangled.ratings()["007"], tangled.ratings("--coming")["007"]) == (1827, 2050)
        officer.press(officer.press(page, "Take an adjustment back"), "Confirm")
        assert tangled.ratings("--coming")["007"] == 1827

    def test_a_guests_rating_in_one_event(self, tangled, officer):
        tangled("player add 'Visitor, Vi' --id V --guest --rating 2200")
        tangled("game add 007 V 1-0 --date 2026-02-14 --event Abroad")
        change(officer, "player/first-rating?who=V", "Use this rating there", event="4", event_rating="1827")
        assert tangled.ratings("--coming")["007"] == 1837  # A win over an equal: 20 × 0.5.

    def test_merging_and_undoing_it(self, tangled, officer):
        tangled("player add 'Birch, Bo' --id B2 --namesake")
        assert "have met" in officer.press(officer.get("/desk/merge"), "See the effect", 400, keep="007", drop="a/b")
        assert "Id a/b Club Quay Born 1961 Rating 1790 Games 2" in officer.get("/desk/duplicates")
        change(officer, "duplicates", "Keep this one")
        assert tangled.json("player show B2")["id"] == "a/b"
        change(officer, "player?who=a/b", "Undo the merge")
        assert tangled.json("player show B2")["id"] == "B2"

    def test_memberships_are_renewed_together(self, tangled, officer):
        tangled("player edit 007 --member-until 2026-01-31")
        done = change(officer, "memberships", who=["007", "K 9"], until="2027-08-31")
        assert "2 players are paid up until 2027-08-31" in done
        assert [row.split(",")[0] for row in done.rows if "2027-08-31" in row] == ["Alder", "Cédar"]

    def test_a_file_of_members_asks_and_is_loaded_once(self, tangled, officer):
        sheet = io.BytesIO(b'name,rating\n"Alder, Anne",\n"Poplar, Pat",1750\n'), "joiners.csv"
        page = officer.press(officer.get("/desk/members"), "Continue", files=sheet)
        page = officer.press(page, "Take them as starting ratings")
        page = officer.press(page, "Alder, Ann")
        assert "1 rating stored The ratings are starting ratings" in page
        assert "options have changed" in officer.press(page, "Confirm", date_order="dmy")
        page = officer.get(page.url)
        assert "Done." in officer.press(page, "Confirm")
        assert "Done." in officer.press(page, "Confirm")
        assert [player["name"] for player in tangled.json("player find Poplar")] == ["Poplar, Pat"]
        assert tangled.json("player show 'Alder, Anne'")["id"] == "007"


class TestGames:
    def test_a_correction_is_shown_before_it_is_made(self, tangled, officer):
        effect = officer.press(officer.get("/desk/games/1.1"), "See the effect", result="0-1")
        assert effect.row("Result") == "Result White won Black won"
        assert "1827 → 1807 −20" in effect.row("Alder")
        effect = officer.press(effect, "Confirm", 400)
        assert ("Give a reason." in effect, tangled.ratings()["007"]) == (True, 1827)
        assert "List 2026-02 was revised" in officer.press(effect, "Confirm", reason="Birch won")
        assert tangled.ratings()["007"] == 1807

    def test_any_part_of_a_game_or_an_event(self, officer):
        change(officer, "games/3.1", black="maple", round="2", date="2026-02-08", speed="rapid", list="2026-03")
        change(officer, "games/3.1", "They had the other colours")
        page = change(officer, "events/3/correct", name="Spring Cup", start="2026-02-15")
        assert "Spring Cup" in page
        assert page.row("Birch") == "Maple, Mo – Birch, Bo 2026-02-15 · round 2 · game 3.1 1-0 Edit"

    def test_excluding_and_withdrawing_can_be_undone(self, tangled, officer):
        for path, button, rating in [
            ("games/1.1", "Leave the game out", 1817),
            ("games/1.1", "count again", 1827),
            ("events/1", "Withdraw", 1800),
            ("events/1", "Bring the event back", 1827),
        ]:
            change(officer, path, button, "Appeal")
            assert tangled.ratings()["007"] == rating

    def test_undoing_an_import_and_merging_events(self, tangled, officer):
        tangled("game add M1 X 1-0 --date 2026-02-07 --event 'Chess Day'")
        tangled("game add M1 007 1-0 --date 2026-02-20")
        change(officer, "imports", "Undo")
        change(officer, "events/3/merge", drop="4")
        assert [(event["name"], event["games"]) for event in tangled.json("event list")][2:] == [("February Cup", 2)]

    @pytest.mark.parametrize(
        ("query", "games"),
        [("player=cedar", "3.1 2.1 1.7"), ("day=2026-01-11", "1.7 1.6 1.5"), ("player=M2&day=2026-01-11", "1.6")],
    )
    def test_games_are_found_by_player_or_date(self, officer, query, games):
        assert re.findall(r"game (\d\.\d)", officer.get(f"/desk/games?{query}").text) == games.split()


class TestLists:
    def test_the_preview_names_waiting_reports(self, tangled, arbiter, officer):
        send(arbiter)
        preview = officer.get("/desk/publish")
        assert "arno has sent a report: Mill Cup" in preview
        assert "1703 → 1715" in preview.row("Cédar")
        assert "List 2026-03 is published." in officer.press(preview, "Publish")
        assert "already published by olga" in officer.get(preview.url)

    def test_an_early_list_takes_a_tick_and_can_be_taken_back(self, tangled, officer):
        tangled(f"publish {date.today() + timedelta(10):%Y-%m} --early")
        last = tangled.json("status")["last_list"]
        preview = officer.get("/desk/publish")
        assert "every game reported from now on must wait" in preview
        officer.press(preview, "Publish", 400)
        officer.press(preview, "Publish", early="1")
        assert tangled.json("status")["last_list"] > last
        change(officer, "lists", "Take the list back")
        assert tangled.json("status")["last_list"] <= last

    def test_a_download_has_the_officers_filters(self, officer):
        sheet = officer.client.get("/desk/lists/2026-02?format=csv&under=14&birth_years=1").text
        (_, row) = sheet.splitlines()
        assert "Kirishiro" in row and "2013" in row


class TestTheLedger:
    def test_every_setting_of_the_rules_has_a_label(self):
        assert LABELS.keys() == {setting.name for setting in fields(Rules)}

    def test_the_rules(self, tangled, officer):
        change(officer, "rules", preset="club")
        before = tangled.json("rules show")
        form = officer.press(officer.get("/desk/rules/settings"), "See the effect", 400, k_other="0")
        assert 'id="k_other-problem"' in form.html
        effect = officer.press(form, "See the effect", k_other="24", start_by_age="９：７００", daily="1")
        assert "K for most players: 20 → 24" in effect
        officer.press(effect, "Confirm")
        assert tangled.json("rules show") == before | {"k_other": 24, "start_by_age": [[9, 700]], "daily": True}
        change(officer, "rules/file", file=(io.BytesIO(b"k_other = 16"), "ours.toml"))
        assert "k_other = 16" in officer.client.get("/desk/rules/download").text

    def test_settings_and_accounts(self, tangled, app, officer):
        officer.press(officer.get("/desk/settings"), "Save", members_only="1")
        assert tangled.json("settings") == {"name": "Quay & Mill", "show_birth_years": False, "members_only": True}
        form = officer.press(officer.get("/desk/accounts"), "Add the account", 400, name="ada", password="too short")
        assert "too short" not in form.html
        officer.press(form, "Add the account", password="one long phrase")
        officer.press(officer.get("/desk/accounts/password?name=ada"), "Save", password="another long phrase")
        Visitor(app).log_in("ada", "another long phrase")
        change(officer, "accounts", "Remove")
        assert [user["name"] for user in tangled.json("user list")] == ["arno", "bea", "olga"]

    def test_the_backup_and_the_website_to_download(self, tangled, officer):
        (tangled.folder / "copy.db").write_bytes(officer.client.get("/desk/backups/download").data)
        assert tangled.at("copy.db").ratings() == tangled.ratings()
        with zipfile.ZipFile(io.BytesIO(officer.client.get("/desk/site/download").data)) as site:
            assert b"Alder, Ann" in site.read("index.html")
        assert officer.post("/desk/site", folder=str(tangled.folder / "site")).status_code == 404

    def test_the_check_finds_an_edit_behind_the_ledgers_back(self, tangled, officer):
        assert "All is well." in officer.get("/desk/verify")
        tangled.sql("UPDATE games SET result = 1 WHERE event = 1")
        assert "changed by another program" in officer.get("/desk/verify")

    def test_the_log_has_pages_and_is_searched_as_it_is_worded(self, officer, monkeypatch):
        monkeypatch.setattr("ledger.web.desk.log.paged", partial(paged, size=5))
        monkeypatch.setattr("ledger.services.log.read._LINES_AT_ONCE", 4)
        rows = [row for page in (1, 2, 3) for row in officer.get(f"/desk/log?page={page}").rows]
        assert [int(re.search(r"line (\d+) of", row)[1]) for row in rows] == list(range(12, 0, -1))
        (row,) = officer.get("/desk/log?q=CÉDAR misread").rows
        assert row.startswith("Game corrected")


def test_a_first_list_asks_for_birth_years_before_it_is_published(bare, serve):
    bare("init --rules club")
    bare("game add 'Ann Alder' 'Kit Kestrel' 1-0 --date 2026-01-10")
    password = bare("user add olga --role officer").split()[-1]
    officer = Visitor(serve(bare))
    officer.log_in("olga", password)
    assert "2 players without a birth year" in officer.get("/desk/publish")
