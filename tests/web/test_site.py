"""The static site."""

import re
import shutil
from urllib.parse import unquote

import pytest

from tests.web.reading import Page
from tests.web.test_privacy import SECRETS


@pytest.fixture
def site(tangled, built_site):
    shutil.copytree(built_site, tangled.folder / "www")
    return tangled.folder / "www"


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def read(path):
    return Page(path.read_text(encoding="utf-8"))


def test_every_link_is_relative_and_leads_to_a_file_and_no_page_holds_a_secret(site):
    reached = set()
    for path in site.rglob("*.html"):
        page = read(path)
        assert not SECRETS.search(re.sub(r"\w{4}-\w{4}-\w{4}", "", page.html)), path
        assert [tag for tag, attrs in page.tags if tag in ("script", "img") and "search.js" not in str(attrs)] == []
        for address in page.addresses:
            name, _, anchor = address.partition("#")
            target = (path.parent / unquote(name)).resolve() if name else path
            assert target.is_file(), (path, address)
            assert target.is_relative_to(site)
            assert not anchor or f'id="{anchor}"' in target.read_text(encoding="utf-8"), (path, address)
            reached.add(target)
    assert reached >= set(site.rglob("*.html"))


def test_a_page_has_the_working_and_the_head_to_head_in_both_languages(site):
    page = read(site / "players" / "007.html")
    assert "1800 + 27 = 1827" in page
    assert page.rows[-2:] == ["Cédar, Cy 0 1 1", "Birch, Bo 1 0 0"]
    assert "計算内訳" in read(site / "ja" / "players" / "007.html")
    assert "1827 +27" in read(site / "index.html").row("Alder")


def test_each_language_has_only_its_own_words(site):
    japanese = "".join(read(path).text for path in (site / "ja").rglob("*.html"))
    english = "".join(read(path).text for path in site.rglob("*.html") if not path.is_relative_to(site / "ja"))
    for words in ("Unlisted player", "round 1", "rounded once", "career games", "Players:", "first rating"):
        assert words in english
        assert words not in japanese
    assert not re.search("[ぁ-ヿ]", english)


def test_ids_that_windows_would_confuse_get_files_of_their_own(tangled):
    for who in ("CON", "ab", "AB"):
        tangled(f"player add Somebody --namesake --id {who}")
    tangled("site www")
    files = {path.stem.upper() for path in (tangled.folder / "www" / "players").iterdir()}
    assert len(files) == 8 + 3
    assert "CON" not in files


def test_a_rebuild_removes_an_erased_player_and_touches_no_other_file(tangled, site):
    foreign = {"CNAME": b"example.org", "players/notes.html": b"mine", "static/logo.svg": b"<svg/>"}
    for name, data in foreign.items():
        (site / name).write_bytes(data)
    tangled("player erase 007")
    assert tangled.json("site www")["removed"] == 2
    after = contents(site)
    assert not [name for name, data in after.items() if b"Alder" in data or "007" in name]
    assert {name: after[name] for name in foreign} == foreign


def test_a_file_in_the_way_stops_the_build_before_anything_is_written(tangled):
    (tangled.folder / "www").mkdir()
    (tangled.folder / "www" / "events.html").write_bytes(b"our fixtures")
    assert "events.html was not written by elobook" in tangled.refusal("site www")
    assert [path.name for path in (tangled.folder / "www").iterdir()] == ["events.html"]
    assert contents(tangled.folder / "www") == {"events.html": b"our fixtures"}


def test_an_edited_manifest_cannot_reach_outside_the_folder(tangled):
    (tangled.folder / "www").mkdir()
    (tangled.folder / "mine.html").write_bytes(b"mine")
    (tangled.folder / "www" / ".elobook-site.json").write_text('["../mine.html"]')
    tangled("site www")
    assert (tangled.folder / "mine.html").exists()


def test_a_site_around_the_ledger_gets_a_warning(bare):
    bare("init")
    assert "Do not upload" not in bare.attempt("site www").err
    assert "Do not upload" in bare.attempt("site .").err


def test_an_empty_ledger_and_a_missing_one(bare):
    assert bare.attempt("site www").code == 1
    assert not (bare.folder / "www").exists()
    bare("init")
    bare("site www")
    assert "No list is published yet." in read(bare.folder / "www" / "index.html")


def test_a_player_has_their_waiting_games_and_the_table_that_their_working_cites(site):
    page = read(site / "players" / "M1.html")
    assert "Games waiting" not in page
    waiting = [read(path) for path in (site / "players").iterdir() if "Games waiting" in read(path)]
    assert len(waiting) == 2
    assert all("February Cup" in page and "List 2026-03 is not published" in page for page in waiting)
    assert "../tables.html" in page.addresses
    assert {"0–3 0.50 0.50", "99–106 0.64 0.36", "736– 1.00 0.00", "75% +193 25% −193"} <= set(
        read(site / "tables.html").rows
    )
