"""The pages in Japanese."""

import re

import pytest

from ledger.language import speaking
from tests.web.test_desk import HEAD, send

JAPANESE = {"Accept-Language": "ja"}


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
    text = reader.get(url, status, **JAPANESE).text
    assert not re.findall(r"\b[a-z]{2,} [a-z]{2,}\b", text)


@pytest.mark.parametrize("url", ["players/N", "players/007?list=2026-02", "players/nobody", "nowhere"])
def test_the_api_is_in_english_whoever_asks(reader, url):
    english = reader.client.get(f"/api/{url}").text
    with speaking("ja"):
        assert reader.client.get(f"/api/{url}", headers=JAPANESE).text == english


def test_flashes_and_the_log_are_in_the_readers_language(arbiter, officer):
    officer.get("/desk/?lang=ja")
    assert "対局を台帳に登録しました。" in officer.press(officer.get(send(arbiter)), "承認")
    assert "承認 arno からの報告 1" in officer.get("/desk/log").rows[0]
    assert "Accepted submission 1 from arno" in officer.get("/desk/log?lang=en").rows[0]


def test_the_return_for_an_erasure_is_in_the_readers_language(tangled, arbiter):
    url = send(arbiter)
    tangled("player erase M1")
    assert "ファイルを消去しました" in arbiter.get(url, **JAPANESE)


@pytest.mark.parametrize("words", ["Problems", "\terasure", "\tline1", "{count}"])
def test_the_officers_words_are_shown_as_they_are(arbiter, officer, words):
    url = send(arbiter)
    officer.press(officer.get(url), "Return", response=words)
    assert f"<p>{words.strip()}</p>" in arbiter.get(url, **JAPANESE).html


@pytest.mark.parametrize(("event", "shown"), [("", "大会外の対局"), ("Casual games", "Casual games")])
def test_only_an_event_with_no_name_is_named_in_japanese(tangled, reader, event, shown):
    tangled.games(HEAD + f"{event},2026-02-14,1,M1,007,1-0")
    for url in ("/events", "/events/4", "/players/M1?list=2026-03"):
        assert shown in reader.get(url, **JAPANESE)
