"""backup, restore and copy."""

import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from ledger.store import schema
from ledger.store.keeping import copying
from tests.keeping.conftest import state


def every_list(desk):
    return [desk(f"list 2026-0{month} {flag} --format csv") for month in (1, 2, 3) for flag in ("", "--original")]


def set_aside(desk):
    (path,) = desk.folder.glob("*-before-restore-*.db")
    return path


def test_a_restore_keeps_both_the_backup_and_the_ledger_that_it_replaces(busy):
    lists = every_list(busy)
    assert "verified: 4 lists, 500 pairings" in busy("backup old.db")
    backup = Path("old.db").read_bytes()
    busy("event withdraw 1 --reason slip")
    replaced = state(busy)
    assert "Would restore" in busy("restore old.db --dry-run")
    assert state(busy) == replaced
    said = busy("restore old.db")
    assert (every_list(busy), Path("old.db").read_bytes()) == (lists, backup)
    assert state(busy)[0][-1][0] == "restore"
    assert set_aside(busy).name in said
    assert state(busy.at(set_aside(busy))) == replaced


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_nobody_writes_between_keeping_a_ledger_and_replacing_it(busy_on_file, busy_file, monkeypatch, journal):
    with closing(sqlite3.connect(busy_on_file.db)) as another_program:
        another_program.execute(f"PRAGMA journal_mode={journal}")
    snapshot = copying.snapshot
    refusals = []

    def snapshot_then_write(storage, path):
        snapshot(storage, path)
        if "before-restore" in path.name:
            with closing(sqlite3.connect(busy_on_file.db, timeout=0)) as other:
                with pytest.raises(sqlite3.OperationalError) as refusal:
                    other.execute("BEGIN IMMEDIATE")
                refusals.append(str(refusal.value))

    monkeypatch.setattr(copying, "snapshot", snapshot_then_write)
    busy_on_file("restore", busy_file)
    assert refusals == ["database is locked"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")
def test_a_restored_ledger_keeps_its_permissions_and_its_kind_of_journal(busy_on_file, busy_file):
    backup = shutil.copy(busy_file, "backup.db")
    with closing(sqlite3.connect(backup)) as connection:
        connection.execute("PRAGMA journal_mode=WAL")
    Path(busy_on_file.db).chmod(0o660)
    busy_on_file("restore", backup)
    assert Path(busy_on_file.db).stat().st_mode & 0o777 == 0o660
    assert busy_on_file.sql("PRAGMA journal_mode") == [("delete",)]


def test_a_backup_is_restored_where_there_is_no_ledger(blank, busy_on_file, busy_file):
    Path(busy_on_file.db).unlink()
    blank("restore", busy_file)
    assert every_list(blank) == every_list(blank.at(busy_file))
    assert not list(blank.folder.glob("*-before-restore-*"))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[:30_000],
        lambda data: bytes(100) + data[100:],
        lambda data: data[:-8192] + b"\xff" * 8192,
        lambda data: data.replace(schema.VERSION.encode(), b"9999"),
    ],
    ids=["cut short", "no header", "bad pages", "newer"],
)
def test_an_unreadable_ledger_is_set_aside_and_an_unreadable_backup_is_refused(busy_on_file, busy_file, spoil):
    desk = busy_on_file
    spoilt = spoil(busy_file.read_bytes())
    Path("spoilt.db").write_bytes(spoilt)
    assert "nothing was restored" in desk.refusal("restore spoilt.db")
    Path(desk.db).write_bytes(spoilt)
    desk("restore", busy_file)
    assert (set_aside(desk).read_bytes(), desk.json("verify")["games"]) == (spoilt, 500)


def test_a_ledger_edited_by_hand_is_neither_called_backed_up_nor_restored_nor_copied(busy):
    busy.sql("UPDATE games SET result = 2 - result WHERE event = 1")
    assert "true copy and is kept" in busy.refusal("backup edited.db")
    assert "nothing was restored" in busy.refusal("restore edited.db")
    assert "nothing was copied" in busy.refusal("copy new.db")
    assert "not an elobook ledger" in busy.at("new.db").attempt("log").err


def test_nothing_is_overwritten(busy_on_file):
    desk = busy_on_file
    Path("notes.txt").write_text("Dear all")
    for command in ("backup notes.txt", "copy notes.txt", "backup elobook.db", "copy elobook.db", "init"):
        assert "is left as it is" in desk.refusal(command)
    assert "the ledger itself" in desk.refusal("restore elobook.db")
    assert "There is no backup" in desk.refusal("restore missing.db")
    assert desk.refusal("backup nowhere/copy.db").startswith(f"{Path('nowhere/copy.db')} cannot be written")
    assert Path("notes.txt").read_text() == "Dear all"


def test_other_tables_in_the_database_are_left_alone(blank, busy_on_file, busy_file):
    other = blank.at(blank.db if "://" in blank.db else "accounts.db")
    other.sql("CREATE TABLE players (name TEXT)")
    other.sql("INSERT INTO players VALUES ('theirs')")
    assert other.attempt("init").code == 1
    assert "is left as it is" in busy_on_file.refusal("copy", other.db)
    if other.attempt("restore", busy_file).code == 0:
        other = other.at(set_aside(other))  # A file is set aside, and a server's database is refused.
    assert other.sql("SELECT name FROM players") == [("theirs",)]


def test_a_copy_to_postgresql_and_back_is_the_same_ledger(demo, postgres):
    demo("game correct 3.2 --result 1-0 --reason 'sheet misread'")
    demo("player edit L05 --unlisted")
    assert "Would copy" in demo("copy --dry-run", postgres)
    demo("copy", postgres)
    demo.at(postgres)("copy back.db")
    tables = [name for (name,) in demo.sql("SELECT name FROM sqlite_master WHERE type = 'table'")]
    for table in tables:
        assert sorted(demo.at("back.db").sql(f"SELECT * FROM {table}")) == sorted(demo.sql(f"SELECT * FROM {table}"))
    for command in ("list --format csv", "list 2025-05 --original", "changes", "player explain L02 2025-02"):
        assert demo.at(postgres)(command) == demo(command)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")
def test_a_backup_is_private(busy):
    busy("backup copy.db")
    assert Path("copy.db").stat().st_mode & 0o077 == 0
