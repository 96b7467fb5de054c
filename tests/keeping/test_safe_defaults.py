"""Ctrl-C, who may read a ledger's file, and consoles that are not UTF-8."""

import mimetypes
import os
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from ledger.services.desk.users import authenticate
from ledger.store.database import Database
from ledger.store.keeping import copying
from ledger.store.keeping.storage import Storage
from ledger.web.app import create_app

ELOBOOK = [sys.executable, "-m", "ledger_cli"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, permissions or terminals")


def heed_ctrl_c():
    """A shell's background job ignores it, and so would the commands that it starts."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@posix_only
def test_ctrl_c_stops_a_write_that_waits_to_commit(bare):
    bare("init")
    with closing(sqlite3.connect(bare.db, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM log").fetchall()
        adding = [*ELOBOOK, "player", "add", "Ann Alder"]
        with subprocess.Popen(adding, stderr=subprocess.PIPE, text=True, preexec_fn=heed_ctrl_c) as command:
            while not Path(f"{bare.db}-journal").exists():
                assert command.poll() is None
                time.sleep(0.05)
            time.sleep(0.5)
            command.send_signal(signal.SIGINT)
            _, said = command.communicate(timeout=20)
    assert (command.returncode, said) == (130, "Stopped. The ledger is as it was.\n")
    assert bare.sql("SELECT count(*) FROM players") == [(0,)]


def test_ctrl_c_just_after_a_commit_says_what_was_stored(desk, monkeypatch):
    commit = Storage.commit

    def interrupted(storage, connection):
        commit(storage, connection)
        raise KeyboardInterrupt

    monkeypatch.setattr(Storage, "commit", interrupted)
    done = desk.attempt("player add 'Ann Alder'")
    assert done.code == 130
    assert "a change was stored" in done.err
    assert "Ann Alder" in done.err


def interrupt(*_):
    raise KeyboardInterrupt


def test_ctrl_c_leaves_a_damaged_ledger_where_it_was(bare, monkeypatch):
    bare("init")
    bare("backup saved.db")
    Path(bare.db).write_bytes(b"damaged" * 1000)
    snapshot = copying.snapshot

    def interrupted_beside_the_ledger(storage, path):
        snapshot(storage, path)
        if path.parent == bare.folder:
            interrupt()

    monkeypatch.setattr(copying, "snapshot", interrupted_beside_the_ledger)
    assert bare.attempt("restore saved.db") == (130, "", "Stopped. The ledger is as it was.\n")
    assert sorted(path.name for path in bare.folder.iterdir()) == ["elobook.db", "saved.db"]
    assert Path(bare.db).read_bytes() == b"damaged" * 1000


def test_ctrl_c_says_that_an_erasure_is_unfinished(club, monkeypatch):
    monkeypatch.setattr(copying, "wipe_free_space", interrupt)
    done = club.attempt("player erase A --reason asked --yes")
    assert (done.code, "the free space may still hold the name" in done.err) == (130, True)


def test_ctrl_c_in_the_middle_of_a_statement_on_postgres(bare, postgres):
    bare.at(postgres)("init")
    with closing(Database(postgres)) as database, pytest.raises(KeyboardInterrupt), database.writing() as connection:
        connection.connection.driver_connection.pgconn.send_query(b"SELECT 1")
        interrupt()


def test_scripts_are_served_as_scripts_whatever_windows_registry_says(bare):
    bare("init")
    mimetypes.add_type("text/plain", ".js")
    with create_app(Database(bare.db)).test_client().get("/static/search.js") as script:
        assert script.mimetype == "text/javascript"


@posix_only
def test_only_its_owner_can_read_a_new_ledger(bare):
    for command in ("init", "copy copied.db", "backup saved.db", "demo sample"):
        bare(command)
    bare.at("restored.db")("restore saved.db")
    ledgers = list(bare.folder.rglob("*.db"))
    assert [path.stat().st_mode & 0o777 for path in ledgers] == [0o600] * 5


def test_commits_reach_the_disk_on_a_mac(bare):
    bare("init")
    with closing(Storage(bare.db).connect_sqlite()) as connection:
        assert connection.execute("PRAGMA fullfsync").fetchone() == (1,)


def piped(code_page, *arguments, given=b""):
    environment = os.environ | {"PYTHONIOENCODING": code_page}
    return subprocess.run([*ELOBOOK, *arguments], input=given, capture_output=True, env=environment)


def test_a_piped_password_is_utf_8_under_any_code_page(bare):
    bare("init")
    password = "pässwörd-合言葉です"
    assert (
        piped("cp1252", "user", "add", "ann", "--password-stdin", given=f"\ufeff{password}\r\n".encode()).returncode
        == 0
    )
    assert authenticate(Database(bare.db), "ann", password)

    refused = piped("cp932", "user", "add", "bo", "--password-stdin", given="合言葉はながいほうがよい".encode("cp932"))
    assert (refused.returncode, b"not UTF-8" in refused.stderr) == (1, True)


@pytest.mark.parametrize("code_page", ["cp932", "cp1252"])
def test_piped_names_are_whole(bare, code_page):
    bare("init")
    assert "髙木 Müller" in piped(code_page, "player", "add", "髙木 Müller").stdout.decode()


@posix_only
@pytest.mark.parametrize(("code_page", "shown"), [("cp932", "髙木 M\\xfcller"), ("cp1252", "\\u9ad9\\u6728 Müller")])
def test_a_terminal_gets_its_own_encoding(bare, code_page, shown):
    bare("init")
    screen, terminal = os.openpty()
    environment = os.environ | {"PYTHONIOENCODING": code_page}
    subprocess.run([*ELOBOOK, "player", "add", "髙木 Müller"], stdout=terminal, env=environment, check=True)
    assert shown in os.read(screen, 4096).decode(code_page)
    os.close(screen)
    os.close(terminal)
