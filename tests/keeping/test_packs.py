"""A damaged pack is rebuilt, and changes no rating."""

import shutil

import pytest

from ledger.dates import parse_month
from tests.keeping.damage import WAYS, damage_pack, damage_packs, read_only, stored_packs
from tests.prepared import prepared_file

KINDS = ["changes", "pools", "checkpoint"]
CHECKPOINT = parse_month("2025-12")
READS = [
    "list",
    "list 2025-03",
    "list 2025-12",
    "list 2025-04 --original",
    "status",
    "preview",
    "player explain Eva 2026-03",
]
# Eva draws once a month with a player of 1800. The last is her fifth game, which waits for the list of March 2026.
EVAS_MONTHS = ["2025-02", "2025-06", "2025-11", "2026-01", "2026-02"]


@prepared_file
def twin(bare):
    """Fifteen lists, with a checkpoint, a revision, and a pool that is one game short of a first rating."""
    bare("init")
    steady = "".join(f"S{number},Steady {number},1800\n" for number in range(5))
    bare.players(f"id,name,rating\nA,Ann,1900\nB,Bob,1700\n{steady}", "--list 2024-12")
    rows = [f"Match {month},2025-{month:02}-10,A,B,{'1-0' if month % 3 else '0-1'}" for month in range(1, 13)]
    rows += [f"Visit {month},{month}-12,Eva,S{number},1/2-1/2" for number, month in enumerate(EVAS_MONTHS)]
    bare.games("\n".join(["event,date,white,black,result", *rows]), "--speed standard")
    bare("publish 2026-02")
    bare("game correct", first_game_of(bare, "Match 2"), "--result", "1/2-1/2", "--reason", "misread")


def first_game_of(desk, event):
    return f"{desk.json('event show', event)['id']}.1"


@pytest.fixture
def sound(twin):
    return twin.at(shutil.copy(twin.db, "sound.db"))


@pytest.fixture
def ledger(blank, sound):
    """As `twin`, on each database in turn."""
    if "://" in blank.db:
        sound("copy", blank.db)
    return blank


def everything_read(desk):
    return [desk.json(command) for command in READS]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("kind", KINDS)
def test_a_reader_sees_the_same_and_a_new_list_is_the_same(twin, sound, kind, way):
    damage_packs(twin, way, [kind])
    damaged = stored_packs(twin)
    assert everything_read(twin) == everything_read(sound)
    assert stored_packs(twin) == damaged
    assert twin.json("publish 2026-03") == sound.json("publish 2026-03")
    # Five draws, and the two of 8.2.2, all with players of 1800.
    assert [row["rating"] for row in twin.json("list") if row["name"] == "Eva"] == [1800]


def test_any_one_pack_can_be_lost(sound):
    due = sound.json("preview")
    for (kind, month), data in stored_packs(sound).items():
        ledger = sound.at(shutil.copy(sound.db, "one.db"))
        damage_pack(ledger, kind, month, data, "deleted")
        assert ledger.json("preview") == due, (kind, month)


@pytest.mark.parametrize("way", WAYS)
def test_verify_mends_them_and_says_so(ledger, way):
    before = ledger("log")
    packs = damage_packs(ledger, way)
    result = ledger.json("verify")
    assert (result["ok"], result["differences"]) == (True, [])
    assert result["notes"][0].startswith("Rebuilt the packed copies of lists 2024-12")
    assert (stored_packs(ledger), ledger("log"), ledger.json("verify")["notes"]) == (packs, before, [])


def test_verify_misses_a_checkpoint(ledger):
    packs = damage_packs(ledger, "deleted", ["checkpoint"])
    assert ledger.json("verify")["notes"][0].startswith("Rebuilt the packed copy of list 2025-12,")
    assert stored_packs(ledger) == packs


@pytest.mark.parametrize("way", ["flipped", "deleted"])
def test_a_publication_mends_those_that_it_needs(ledger, way):
    packs = damage_packs(ledger, way)
    ledger("publish 2026-03")
    now = stored_packs(ledger)
    if way == "deleted":  # Nothing shows that there was one, so the new list gets one instead.
        del packs["checkpoint", CHECKPOINT]
        assert ("checkpoint", parse_month("2026-03")) in now
    assert {key: now.get(key) for key in packs} == packs


@pytest.mark.parametrize("way", ["flipped", "deleted"])
@pytest.mark.parametrize(
    "correction",
    [
        "event withdraw 'Match 1'",
        "event withdraw 'Match 12'",
        "event withdraw 'Visit 2025-06'",
        "player edit A --birth-year 2012",
        "player merge S0 S1",
        "rules set rules.toml --from 2025-08",
    ],
)
def test_a_correction_is_the_same(twin, sound, correction, way):
    twin.file("inactive_lists = 3\nprovisional_games = 2\nfirst_games = 3", "rules.toml")  # Two are in the digest.
    damage_packs(twin, way)
    assert twin.json(f"{correction} --reason why") == sound.json(f"{correction} --reason why")
    assert everything_read(twin) == everything_read(sound)
    assert twin.json("verify")["ok"]


def test_other_rules_can_be_tried(ledger, sound):
    rules = ledger.file("k_other = 50\nfirst_lists = 40", "rules.toml")
    damage_packs(ledger, "flipped")
    assert ledger.json("preview --rules", rules) == sound.json("preview --rules", rules)


@pytest.mark.parametrize("way", ["flipped", "deleted"])
def test_a_read_only_ledger_is_read_and_verified(ledger, sound, way):
    damage_packs(ledger, way)
    reader = read_only(ledger)
    assert everything_read(reader) == everything_read(sound)
    result = reader.json("verify")
    assert (result["ok"], "could not be written to mend it" in result["notes"][0]) == (True, True)


def test_backups_and_copies_are_whole(ledger):
    packs = damage_packs(ledger, "truncated")
    ledger("backup backup.db")
    ledger("copy copy.db")
    assert stored_packs(ledger.at("backup.db")) == stored_packs(ledger.at("copy.db")) == packs


@pytest.mark.parametrize(
    ("edit", "kinds"),
    [
        ("UPDATE entries SET rating = rating + 1 WHERE list = {list}", ["changes"]),
        ("UPDATE entries SET player = player + 500 WHERE list = {list}", ["changes"]),
        ("DELETE FROM entries WHERE list = {list}", ["changes"]),
        ("UPDATE games SET result = 2 - result WHERE list = {list}", ["pools"]),
    ],
)
def test_what_does_not_fit_the_digest_is_refused(ledger, edit, kinds):
    ledger.sql(edit.format(list=parse_month("2026-01")))
    damage_packs(ledger, "deleted", kinds)
    damaged = stored_packs(ledger)
    for command in ("preview", "publish 2026-03"):
        assert "List 2026-01 is damaged" in ledger.refusal(command)
    assert "List 2026-01" in ledger.refusal("verify")
    assert stored_packs(ledger) == damaged
