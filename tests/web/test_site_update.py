"""A site that is brought up to date equals one that is built afresh, though the closed lists are not drawn again."""

import shutil

import pytest

from ledger.web.site import build
from tests.web.test_site import contents, read

LATER_GAMES = """\
event,date,round,white,black,result,speed
Spring Cup,2026-03-07,1,M1,X,1-0,standard
Spring Cup,2026-03-07,1,N,007,0-1,standard
"""
CHANGES = [
    "game correct 1.1 --result 0-1 --reason Misread",
    "event correct 1 --name 'Frost Open' --reason Renamed",
    "player adjust 007 --rating 1900 --list 2026-02 --reason Appeal",
    "player merge X N --reason Same",
    "player unmerge M2 --reason Different",
    "player edit 007 --name 'Aspen, Ann'",
    "player edit HID4 --listed",
    "player erase 007",
    "settings --show-birth-years",
    "rules set club --from 2026-02 --reason Vote",
]


@pytest.fixture
def drawn(monkeypatch):
    """The templates that have been drawn."""
    templates = []
    render_static_page = build.render_static_page

    def noting(template, *arguments, **context):
        templates.append((template, context.get("month")))
        return render_static_page(template, *arguments, **context)

    monkeypatch.setattr(build, "render_static_page", noting)
    return templates


@pytest.fixture
def ledger(tangled):
    """List 2026-02, which has most of the games, is closed."""
    tangled("publish 2026-03")
    tangled("site www")
    return tangled


def assert_as_if_fresh(ledger):
    ledger("site www")
    ledger("site fresh")
    assert contents(ledger.folder / "www") == contents(ledger.folder / "fresh")
    shutil.rmtree(ledger.folder / "fresh")


def test_no_change_leaves_a_stale_page(ledger):
    for change in CHANGES:
        before = contents(ledger.folder / "www")
        ledger(change)
        assert_as_if_fresh(ledger)
        assert contents(ledger.folder / "www") != before, change


def test_a_new_month_leaves_the_closed_lists_alone(ledger, drawn):
    ledger("player add 'Yew, Yan'")
    ledger(f"import {ledger.file(LATER_GAMES)}")
    ledger("publish 2026-04")
    ledger("site www")
    assert ("workings.html", "2026-04") in drawn
    assert ("workings.html", "2026-02") not in drawn
    assert_as_if_fresh(ledger)


def test_a_later_namesake_changes_the_title_of_a_closed_event(ledger):
    rapid = "event,date,white,black,result,speed\n<b>Winter</b> Open,2026-01-11,N,X,1-0,rapid"
    ledger(f"import {ledger.file(rapid)} --list 2026-04")
    assert_as_if_fresh(ledger)
    assert "Open, standard" in read(ledger.folder / "www/workings/2026-02.html")


def test_another_program_draws_every_page_again(ledger, drawn, monkeypatch):
    monkeypatch.setattr(build, "_program_digest", lambda: "the next release")
    ledger("site www")
    assert ("workings.html", "2026-02") in drawn


def test_a_closed_page_that_was_edited_or_lost_is_put_back(ledger):
    (ledger.folder / "www/ja/events/1.html").write_text("Scribble")
    (ledger.folder / "www/lists/2025-12-rapid.html").unlink()
    assert_as_if_fresh(ledger)


def test_an_old_working_is_one_click_from_the_player(ledger):
    ledger("publish 2027-03 --early")
    ledger("site www")
    page = read(ledger.folder / "www/players/007.html")
    assert "1800 + 27 = 1827" not in page
    assert "../workings/2026-02.html#007" in page.addresses
    assert "1800 + 27 = 1827" in read(ledger.folder / "www/workings/2026-02.html")
