"""The Japanese catalogue holds every sentence that a page can show, and nothing else."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest
from jinja2 import Environment, nodes

import ledger
from ledger.records import Speed
from ledger.web.pages import catalogue

SOURCE = Path(ledger.__file__).parent
# What the templates look up by a value.
BY_VALUE = {speed.text.capitalize() for speed in Speed} | {"White", "Black", "Win", "Draw", "Loss"}


def phrases():
    for path in SOURCE.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Phrase":
                assert isinstance(call.args[0], ast.Constant), f"{path}:{call.lineno}: write the template out"
                yield call.args[0].value


def labels():
    for path in (SOURCE / "web" / "templates").rglob("*.html"):
        for call in Environment().parse(path.read_text(encoding="utf-8")).find_all(nodes.Call):
            if getattr(call.node, "name", "") == "t" and isinstance(call.args[0], nodes.Const):
                yield call.args[0].value


def placeholders(template):
    return {(name, form) for _, name, form, _ in Formatter().parse(template) if name is not None}


def test_the_catalogue_is_complete_and_has_nothing_left_over():
    used, translated = {*phrases(), *labels(), *BY_VALUE}, set(catalogue("ja"))
    assert sorted(used - translated) == [], "Add these to ledger/web/translations/ja.po"
    assert sorted(translated - used) == [], "Remove these from ledger/web/translations/ja.po"


def test_each_translation_keeps_its_placeholders():
    assert [key for key, text in catalogue("ja").items() if placeholders(key) != placeholders(text)] == []


def test_the_language_follows_the_browser_until_the_reader_chooses(reader):
    assert "スタンダード" in reader.get("/", **{"Accept-Language": "ja-JP,ja;q=0.9,en;q=0.8"})
    assert "Standard list" in reader.get("/", **{"Accept-Language": "de"})
    reader.get("/?lang=ja")
    assert '<html lang="ja">' in reader.get("/events", **{"Accept-Language": "en"}).html


@pytest.mark.parametrize(
    ("url", "status"),
    [("/players/N", 200), ("/lists/coming?club=quay", 200), ("/calculator?rating=1800&opponent=1300&score=1", 200),
     ("/calculator?rating=1800&opponent=1700&k=0", 400), ("/events/99", 404), ("/lists/2020-01", 404),
     ("/desk/login", 200)],
)  # fmt: skip
def test_no_english_sentence_is_left_on_a_japanese_page(reader, url, status):
    text = reader.get(url, status, **{"Accept-Language": "ja"}).text
    assert not re.findall(r"\b[a-z]{2,} [a-z]{2,}\b", text)
