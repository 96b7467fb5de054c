"""Each ledger that a release wrote, on each database, still in that release's format."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from ledger.store.database import Database
from ledger.store.keeping import copying, migrating

LEDGERS = sorted(each.parent for each in Path(__file__).parent.glob("*/*/ledger.sqlite"))


def install(folder, desk):
    """Puts the ledger and its files in the desk's place, without upgrading it."""
    shutil.copytree(folder, desk.folder, dirs_exist_ok=True)
    if "://" not in desk.db:
        shutil.copy(folder / "ledger.sqlite", desk.db)
        return desk
    # A migration is never edited, so this builds the tables that the release built.
    original = Database(desk.folder / "ledger.sqlite")
    with closing(Database(desk.db)) as server, original.transaction(write=False) as source, server.creating() as target:
        migrating.create_schema(server, target, original.version(source))
        copying.copy_rows(source, target)
        target.commit()
    return desk


@pytest.fixture(params=LEDGERS, ids=lambda folder: f"{folder.parent.name}-{folder.name}")
def released(request, blank):
    return install(request.param, blank)


@pytest.fixture
def expected(released):
    return json.loads((released.folder / "expected.json").read_text(encoding="utf-8"))


@pytest.fixture
def first_federation(blank):
    return install(Path(__file__).parent / "0.1.0" / "federation", blank)


@pytest.fixture
def second_federation(blank):
    return install(Path(__file__).parent / "0.2.0" / "federation", blank)


@pytest.fixture
def first_club(blank):
    return install(Path(__file__).parent / "0.1.0" / "club", blank)
