"""What users stored with a release opens, whole, in every later one. The expected values are that release's output."""

import hashlib
from contextlib import closing
from dataclasses import asdict
from importlib.resources import files

import numpy as np
import pytest
from numpy.lib.recfunctions import append_fields

from ledger.rules.games import GAME
from ledger.rules.history import ENTRY
from ledger.rules.settings import Rules
from ledger.store.checksums import entry_seals, game_seals, list_digest
from ledger.store.database import Database
from ledger.web.app import create_app
from tests.released.make import PASSWORD
from tests.web.reading import Visitor

# Of the migrations that may be in use. Add a line for each new one, and never change a line.
MIGRATIONS = {
    "0001_ledger.py": "a6444f75633999db",
    "0002_sources.py": "cbc0ad08cf9bc76c",
    "0003_history.py": "4ab1b5b1b37f4660",
}


def without_additions(now, then):
    """Today's JSON, less the keys that were added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_additions(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [without_additions(*pair) for pair in zip(now, then, strict=True)]
    return now


def test_it_verifies_and_shows_what_the_release_showed(released, expected):
    for command, then in expected["printed"].items():
        now = released.json(command)
        if command == "log":
            now = [line for line in now if line["action"] != "upgrade"]
        assert without_additions(now, then) == then, command
    assert {table: released(table).split()[-1] for table in expected["digests"]} == expected["digests"]


def test_it_publishes_the_list_that_the_release_would_have(released, expected):
    then = expected["next"]
    (published,) = released.json("publish", then["month"])["lists"]
    assert published["digest"] == then["digest"]
    assert without_additions(released.json("list", then["month"]), then["players"]) == then["players"]
    assert released.json("verify")["ok"]


def test_its_accounts_log_in_and_its_waiting_submission_can_be_accepted(first_federation):
    with closing(Database(first_federation.db)) as database:
        officer = Visitor(create_app(database))
        officer.log_in("chair", PASSWORD)
        page = officer.get("/desk/submissions/1")
        assert "Sent from the hall" in page
        officer.press(page, "Accept")
    (game,) = [each for each in first_federation.json("player games B") if each["event"] == "Desk Cup"]
    assert (game["opponent"]["id"], game["score"], game["speed"]) == ("F", 1, "rapid")
    assert "Alder, Anna" in [each["name"] for each in first_federation.json("player find 'Alder, Anna'")]


def test_its_imports_can_be_undone_and_its_upload_accepted(second_federation):
    second_federation("undo")
    with closing(Database(second_federation.db)) as database:
        officer = Visitor(create_app(database))
        officer.log_in("chair", PASSWORD)
        officer.press(officer.get("/desk/submissions/1"), "Accept")
    events = {game["event"] for game in second_federation.json("player games B")}
    assert ("Desk Cup" in events, "March Open" in events) == (True, False)


def test_its_typed_games_that_wait_open_as_a_night(first_federation):
    sheet = b"white,black,result,date,event,round,time_control\r\nB,F,1-0,2025-06-01,,2,15+10\r\n"
    data = f"'\\x{sheet.hex()}'" if "://" in first_federation.db else f"x'{sheet.hex()}'"
    first_federation.sql(f"UPDATE uploads SET name = 'typed games.csv', data = {data}")
    with closing(Database(first_federation.db)) as database:
        officer = Visitor(create_app(database))
        officer.log_in("chair", PASSWORD)
        form = officer.press(officer.get("/desk/submissions/1"), "Change the games")
    typed = {"date": ["2025-06-01"], "white-0": ["B"], "black-0": ["F"], "round-0": ["2"], "time_control": ["15+10"]}
    assert typed.items() <= form.forms[0][2].items()


def test_its_merge_can_be_undone_and_its_erasure_holds(first_federation):
    first_federation("player unmerge F --reason 'Two people after all'")
    assert len(first_federation.json("player games 'Florence Pine'")) == 1
    assert "Hazel" not in first_federation("log") + first_federation("player find Hazel")
    assert first_federation.json("verify")["ok"]


@pytest.mark.parametrize(
    "name", [each.name for each in files("ledger_migrations.versions").iterdir() if each.is_file()]
)
def test_no_migration_is_edited(name):
    text = files("ledger_migrations.versions").joinpath(name).read_text(encoding="utf-8")
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == MIGRATIONS[name]


def test_a_new_column_changes_no_digest_and_no_seal():
    entries = np.ones(3, ENTRY)
    games = np.ones(3, GAME)
    wider_entries = append_fields(entries, "new", [7, 8, 9], usemask=False)
    wider_games = append_fields(games, "new", [7, 8, 9], usemask=False)
    assert list_digest(24312, wider_entries, Rules()) == list_digest(24312, entries, Rules())
    assert entry_seals(wider_entries).tolist() == entry_seals(entries).tolist()
    assert game_seals(wider_games).tolist() == game_seals(games).tolist()


def test_no_default_fills_a_gap_in_a_stored_rule_set():
    values = asdict(Rules())
    del values["floor"]
    with pytest.raises(KeyError, match="floor"):
        Rules.stored(values)
