"""The ledgers that releases wrote: their upgraded schema, and damage done to them before the upgrade."""

import json
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import inspect

from ledger.store.database import Database
from tests.keeping.damage import damage_packs, read_only, stored_packs
from tests.prepared import postgres_database
from tests.released.conftest import LEDGERS, install

ON_SQLITE = ["SELECT type, name, tbl_name, sql FROM sqlite_master"]
ON_POSTGRES = [
    "SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'",
    "SELECT pg_get_triggerdef(oid), tgenabled FROM pg_trigger WHERE NOT tgisinternal",
    "SELECT proname, prosrc FROM pg_proc WHERE pronamespace = 'public'::regnamespace",
    "SELECT conname, pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = 'public'::regnamespace",
    "SELECT table_name, ordinal_position, column_name, data_type, is_nullable, column_default, collation_name"
    " FROM information_schema.columns WHERE table_schema = 'public'",
]


def definitions(desk):
    """Every table, index, constraint and trigger, in the database's own words."""
    queries = ON_POSTGRES if "://" in desk.db else ON_SQLITE
    return {tuple(row) for query in queries for row in desk.sql(query)}


def of_a_new_ledger(desk):
    if "://" not in desk.db:
        desk.at("new.db")("init")
        return definitions(desk.at("new.db"))
    with postgres_database() as url:
        desk.at(url)("init")
        return definitions(desk.at(url))


def digests_shown(desk, expected):
    return {command: desk(command).split()[-1] for command in expected["digests"]}


def test_an_upgraded_schema_is_a_new_one(released):
    released("status")
    assert definitions(released) == of_a_new_ledger(released)


def test_an_upgrade_keeps_the_partial_indexes_and_the_triggers(released):
    """A migration that lost them would lose them from a new ledger too."""
    released("status")
    with closing(Database(released.db)) as database, database.reading() as connection:
        option = f"{connection.dialect.name}_where"
        indexes = inspect(connection).get_indexes("players")
    partial = {index["column_names"][0] for index in indexes if option in index.get("dialect_options", {})}
    assert partial >= {"merged_into", "erased_from", "unlisted"}
    for edit in ("DELETE FROM log WHERE number = 1", "UPDATE log SET who = 'x'"):
        with pytest.raises(Exception, match="append-only"):
            released.sql(edit)


def test_the_empty_packs_that_it_left_out_are_no_damage(released):
    packs = stored_packs(released)
    assert (released.json("verify")["notes"], stored_packs(released)) == ([], packs)


@pytest.mark.parametrize("way", ["flipped", "truncated", "deleted"])
def test_with_damaged_packs_it_shows_and_publishes_what_the_release_did(released, expected, way):
    packs = damage_packs(released, way)
    assert digests_shown(released, expected) == expected["digests"]
    then = expected["next"]
    (published,) = released.json("publish", then["month"])["lists"]
    assert published["digest"] == then["digest"]
    assert released.ratings() == {player["id"]: player["rating"] for player in then["players"]}
    assert released.json("verify")["ok"]
    now = stored_packs(released)
    assert {key: now.get(key) for key in packs} == packs


def test_with_its_packs_lost_it_is_corrected_as_a_sound_one_is(released):
    sound = released.at(released.folder / "ledger.sqlite")
    damage_packs(released, "deleted")
    correction = released.json("event withdraw 1 --reason why")
    assert (correction, bool(correction["revised"])) == (sound.json("event withdraw 1 --reason why"), True)
    assert released.json("verify")["digest"] == sound.json("verify")["digest"]


@pytest.mark.parametrize("folder", LEDGERS, ids=lambda folder: f"{folder.parent.name}-{folder.name}")
def test_a_read_only_file_is_read_without_an_upgrade(bare, folder):
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    damage_packs(install(folder, bare), "deleted")
    reader = read_only(bare)
    data = Path(bare.db).read_bytes()
    files = set(bare.folder.iterdir())
    then = expected["next"]
    assert digests_shown(reader, expected) == expected["digests"]
    assert reader.json("preview", then["month"])["summary"]["digest"] == then["digest"]
    assert reader.json("verify")["ok"]
    assert "permission to write" in reader.refusal("publish", then["month"])
    assert (Path(bare.db).read_bytes(), set(bare.folder.iterdir())) == (data, files)
