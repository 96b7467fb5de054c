"""The pages in Japanese."""

import re

import pytest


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
