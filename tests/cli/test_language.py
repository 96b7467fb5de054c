"""--language and $ELOBOOK_LANGUAGE."""

import json
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from ledger.language import speaking
from ledger.messages import Phrase
from ledger.progress import track
from ledger_cli.main import run
from ledger_cli.output import progress_line

JAPANESE = re.compile("[ぁ-んァ-ン一-龥]")


def keys_and_numbers(document):
    if isinstance(document, dict):
        return {key: keys_and_numbers(value) for key, value in document.items()}
    if isinstance(document, list):
        return [keys_and_numbers(item) for item in document]
    return "text" if isinstance(document, str) else document


@pytest.mark.parametrize(
    "options",
    [
        "--language ja --db elobook.db",
        "--db elobook.db --language ja",
        "--db=elobook.db --language=ja",
        "--language=JA --db elobook.db",
    ],
)
def test_the_options_come_in_any_order_and_one_command_module_is_loaded(demo, options):
    program = (
        "import atexit, sys; from ledger_cli.main import main;"
        "atexit.register(lambda: print([name for name in sys.modules if 'ledger_cli.commands.' in name])); main()"
    )
    command = [sys.executable, "-c", program, *options.split(), "status"]
    printed = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    assert "最新リスト：2026-12" in printed
    assert printed.splitlines()[-1] == "['ledger_cli.commands.lists']"


def test_a_ledger_may_be_named_like_a_command(bare):
    bare.at("list")("init")
    assert "No events." in bare.at("list")("event list")


def test_the_flag_overrides_the_environment_and_ends_with_the_run(demo, monkeypatch):
    monkeypatch.setenv("ELOBOOK_LANGUAGE", "ja")
    assert "最新リスト" in demo("status")
    assert str(Phrase("Ledger")) == "Ledger"
    assert "Last list" in demo("--language en status")
    assert demo.attempt("--language fr status").code == 2


@pytest.mark.parametrize(
    ("command", "english"),
    [
        ("status", "Last Next standard waiting players"),
        ("player show L06", "Standard unrated peak career List Games"),
        ("player explain L15 2025-06", "Own Ratings Opponent Expected Other"),
        ("player games L21", "bye counted standard Note"),
        ("player versus L03 L11", "against won"),
        ("player find Takamizawa", "Name Standard"),
        ("event list", "Speed End rapid"),
        ("event show 3", "event Points White Result"),
        ("event withdraw 3 --dry-run", "List differs Rating dry reason"),
        ("log", "When publish import"),
        ("verify", "Verified Digest"),
        ("settings", "birth"),
    ],
)
def test_what_a_command_prints_follows_the_language(demo, command, english):
    words = set(english.split())
    assert words <= set(re.findall(r"\w+", demo(command)))
    japanese = demo(f"--language ja {command}").replace("--reason", "")
    assert words & set(re.findall("[A-Za-z]+", japanese)) == set()


def test_a_working_has_the_same_lines_in_both_languages(demo):
    """The one rating that is not from the list in force gets a line, and no other does."""
    english = demo("player explain L15 2025-06")
    japanese = demo("--language ja player explain L15 2025-06")
    assert (english.count("Own rating"), japanese.count("本人のレーティング")) == (1, 1)
    assert len(japanese.splitlines()) == len(english.splitlines())


def test_json_keeps_its_keys_and_codes(demo):
    english = demo.json("player games L21")
    japanese = demo.json("--language ja player games L21")
    assert keys_and_numbers(japanese) == keys_and_numbers(english)
    for code in ("speed", "colour", "verdict", "result", "event"):
        assert [game[code] for game in japanese] == [game[code] for game in english]
    assert any(JAPANESE.search(game["reason"] or "") for game in japanese)


def test_casual_games_are_named_in_the_language_but_not_in_an_export(demo):
    for command in ("event list", "event show 2"):
        japanese = demo(f"--language ja {command}")
        assert "大会外の対局" in japanese
        assert "Casual games" not in japanese
    for name in ("Casual", "大会外の対局"):
        assert "2（大会外の対局、2025-01-07）" in demo.attempt(f"--language ja event show {name}").err
    row = demo.json("event show 2")["players"][0]
    player = row["player"]["id"]
    for command in (
        f"games {player}",
        f"explain {player} {row['games'][0]['list']}",
    ):
        assert "Casual games" in demo(f"player {command}")
        assert "Casual games" not in demo(f"--language ja player {command}")
    assert demo.json("event show 2")["name"] == "Casual games"
    assert "012 Casual games" in demo("--language ja event show 2 --format trf")


def test_verify_names_a_figure_in_the_language(demo):
    with closing(sqlite3.connect(demo.db)) as connection, connection:
        connection.execute("UPDATE entries SET rating = 2999 WHERE player = 1 AND games > 0")
    assert "レーティングは 2999" in demo.attempt("--language ja verify").err


def test_the_language_leaves_no_trace_in_the_ledger(demo):
    with pytest.raises(SystemExit, match="0"):
        run(["--language", "ja", "demo", "japanese"])
    made_in_japanese = demo.at("japanese/elobook.db")
    for command in ("list", "event list", "verify"):
        assert made_in_japanese(command) == demo(command)
    details = [[line["detail"] for line in ledger.json("log")] for ledger in (made_in_japanese, demo)]
    assert details[0] == details[1]


@pytest.mark.parametrize(
    "command",
    ["list --format pdf", "import a.csv --answer yes", "player import a.csv --list 2026-01 --starting"],
)
def test_our_own_usage_errors_follow_it(demo, command):
    done = demo.attempt(f"--language ja {command}")
    assert (done.code, bool(JAPANESE.search(done.err))) == (2, True)


def test_a_refusal_follows_it_and_keeps_its_code(demo):
    done = demo.attempt("--language ja publish --output elobook.db --json")
    (problem,) = json.loads(done.out)["problems"]
    assert (problem["code"], problem["message"]) == ("system-error", "同じ名前のファイルがすでにあります")


def test_the_progress_line_follows_it_and_is_wiped_whole(capsys, monkeypatch):
    monkeypatch.setattr(progress_line, "_PATIENCE_SECONDS", 0)
    drawn = ""
    with speaking("ja"), progress_line.show_progress():
        next(track(range(3), Phrase("Drawing charts")))
        deadline = time.monotonic() + 30
        while "1 / 3" not in drawn and time.monotonic() < deadline:
            time.sleep(0.05)
            drawn += capsys.readouterr().err
    *_, last, _, blanks, _ = (drawn + capsys.readouterr().err).split("\r")
    assert re.fullmatch(r"グラフを作成中 1 / 3 \.\.\. \d+秒", last)
    assert blanks == " " * (len(last) + len(JAPANESE.findall(last)))
