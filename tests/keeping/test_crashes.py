"""Killed at any instant or out of disk, a command leaves whole lists, and running it again finishes the job.

ELOBOOK_TEST_KILLS sets at how many instants each command is killed.
"""

import math
import os
import shutil
import signal
import sys
from pathlib import Path

import pytest

from tests.keeping.conftest import state, tournament
from tests.keeping.processes import start

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGKILL and no file-size limit")
KILLS = int(os.environ.get("ELOBOOK_TEST_KILLS", "4"))
IMPORT = "import big.csv"
COMMANDS = [IMPORT, "publish 2026-06", "event withdraw 1 --reason why", "restore backup.db"]


def undisturbed(desk, busy_file, command):
    """How many steps the command takes and what it leaves, tried on a twin."""
    desk.file(tournament("Marathon", 6, rounds=40), "big.csv")
    if command.startswith("restore"):
        shutil.copy(busy_file, "backup.db")
        desk.at("backup.db")("publish 2026-04")
    twin = desk.at(shutil.copy(busy_file, "twin.db"))
    ended = start(twin, command)()
    assert ended.code == 0, ended.said
    return ended.steps, state(twin)


def is_on_the_way(now, before, after):
    """Only `publish` may stop in between, after a whole list."""
    is_between = now[0] == after[0][: len(now[0])] and now[0][-1][0] == "publish"
    return now in (before, after) or is_between


@pytest.mark.parametrize("command", COMMANDS)
def test_killed(busy, busy_file, command):
    before = state(busy)
    steps, after = undisturbed(busy, busy_file, command)
    assert before != after
    instants = sorted({math.ceil(steps * part / KILLS) for part in range(1, KILLS + 1)})
    killed = 0
    for instant in instants:
        code = start(busy, command, kill_at=instant)().code
        assert code in (-signal.SIGKILL, 0)
        assert is_on_the_way(state(busy), before, after)
        killed += code != 0
        if code == 0:  # A `publish` with less left to do, or PostgreSQL in fewer steps.
            break
    assert killed >= 2
    busy(command)
    assert state(busy) == after


def test_a_kill_really_leaves_a_half_written_file_to_roll_back(busy_on_file, busy_file):
    desk = busy_on_file
    ledger = Path(busy_on_file.db)
    steps, _ = undisturbed(desk, busy_file, IMPORT)
    start(desk, IMPORT, kill_at=steps - 1)()  # The last step follows the commit.
    assert ledger.read_bytes() != busy_file.read_bytes()
    desk("verify")
    assert ledger.read_bytes() == busy_file.read_bytes()


@pytest.mark.parametrize(("command", "ledger"), [("init", "new.db"), ("copy new.db", "elobook.db")])
def test_a_new_ledger_that_was_cut_short_can_be_made_again(busy_on_file, command, ledger):
    desk = busy_on_file.at(ledger)
    assert start(desk, command, kill_at=30)().code == -signal.SIGKILL
    assert Path("new.db").stat().st_size
    desk(command)
    desk.at("new.db")("verify")


def test_an_erasure_that_was_cut_short_is_finished_by_the_same_command(busy_on_file, busy_file):
    steps, after = undisturbed(busy_on_file, busy_file, "player erase M07")
    assert start(busy_on_file, "player erase M07", kill_at=steps)().code == -signal.SIGKILL
    assert "Nothing more to erase" in busy_on_file("player erase M07")
    assert state(busy_on_file) == after


# The limit is a share of the ledger's size: no room for the journal, for rewriting a page, or for growing.
@pytest.mark.parametrize(("command", "share"), [(command, 0.6) for command in COMMANDS] + [(IMPORT, 0.05), (IMPORT, 1)])
def test_out_of_disk(busy_on_file, busy_file, command, share):
    desk = busy_on_file
    before = state(desk)
    _, after = undisturbed(desk, busy_file, command)
    ended = start(desk, command, file_limit=int(busy_file.stat().st_size * share))()
    assert (ended.code, "run the command again" in ended.said) == (1, True), ended.said
    assert is_on_the_way(state(desk), before, after)
    desk(command)
    assert state(desk) == after


def test_a_backup_without_room_leaves_no_file(busy):
    files = set(Path().iterdir())
    ended = start(busy, "backup copy.db", file_limit=50_000)()
    assert (ended.code, "copy.db" in ended.said, "disk" in ended.said) == (1, True, True), ended.said
    assert set(Path().iterdir()) == files
