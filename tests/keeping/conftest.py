"""A ledger with three published lists and games waiting for three more."""

import random
import shutil

import pytest

from tests.released.conftest import expected, released  # noqa: F401 (fixtures)

PLAYERS = [f"M{number:02}" for number in range(40)]


def tournament(name, month, rounds=5):
    dice = random.Random(name)
    rows = ["event,date,round,white,black,result,speed"]
    for round_ in range(1, rounds + 1):
        order = dice.sample(PLAYERS, len(PLAYERS))
        rows += [
            f"{name},2026-{month:02}-10,{round_},{white},{black},{dice.choice(['1-0', '0-1', '1/2-1/2'])},standard"
            for white, black in zip(order[::2], order[1::2], strict=True)
        ]
    return "\n".join(rows)


def state(desk):
    """It must verify. What it holds, without the times of day."""
    return [(line["action"], line["detail"]) for line in desk.json("log")], desk.json("verify")


@pytest.fixture(scope="session")
def busy_file(tmp_path_factory):
    return tmp_path_factory.mktemp("busy") / "elobook.db"


@pytest.fixture
def busy_on_file(bare, busy_file):
    if not busy_file.exists():
        desk = bare.at(busy_file)
        desk("init")
        desk.players(
            "id,name,rating\n" + "".join(f"{who},Member {who},{1600 + 10 * int(who[1:])}\n" for who in PLAYERS)
        )
        desk("import", *(desk.file(tournament(f"Open {month}", month), f"{month}.csv") for month in range(1, 6)))
        desk("publish 2026-03")
        desk("game correct 2.1 --result 0-0 --reason 'both left'")
    shutil.copy(busy_file, bare.db)
    return bare


@pytest.fixture
def busy(blank, busy_on_file, busy_file):
    """On each database in turn."""
    if "://" in blank.db:
        busy_on_file.at(busy_file)("copy", blank.db)
    return blank
