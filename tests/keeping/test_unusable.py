"""Plain messages for a database that cannot be used, and no password in any of them."""

import socket
from pathlib import Path

import pytest
from sqlalchemy import make_url

from ledger.store import schema
from tests.keeping.damage import read_only

COMMANDS = ["status", "list", "verify", "publish", "player erase M01", "backup copy.db", "copy copy.db"]


def refusals(desk):
    attempts = [desk.attempt(command) for command in COMMANDS]
    assert {(attempt.code, attempt.out) for attempt in attempts} == {(1, "")}, attempts
    return {attempt.err for attempt in attempts}


def test_a_missing_ledger_is_not_created(blank):
    (said,) = refusals(blank)
    assert "Start a ledger: elobook init\n" in said
    assert list(blank.folder.iterdir()) == []


@pytest.mark.parametrize(
    ("spoil", "named"),
    [
        (lambda data: b"", "is not an elobook ledger"),
        (lambda data: b"id,name\n" * 100, "is not an elobook ledger"),
        (lambda data: data[:30_000], "is damaged"),
        (lambda data: data.replace(schema.VERSION.encode(), b"9999"), "newer elobook"),
    ],
    ids=["empty", "text", "cut short", "newer"],
)
def test_an_unreadable_file_is_named_and_left_alone(bare, busy_on_file, busy_file, spoil, named):
    spoilt = spoil(busy_file.read_bytes())
    Path(bare.db).write_bytes(spoilt)
    (said,) = refusals(bare)
    assert (named in said, said.startswith(bare.db), Path(bare.db).read_bytes()) == (True, True, spoilt)


def test_a_folder_is_no_ledger(bare):
    (said,) = refusals(bare.at(bare.folder))
    assert "this is a file" in said


def test_a_read_only_ledger_can_be_read(busy_on_file):
    read_only(busy_on_file)
    assert len(busy_on_file.ratings()) == 40
    assert "permission to write" in busy_on_file.refusal("publish 2026-04")


@pytest.mark.parametrize("name", ["名簿 2026.db", "50% #1 & more.db", "a'b;mode=memory.db"])
def test_any_file_name_will_do(bare, name):
    bare.at(name)("init")
    bare.at(name)("backup", f"copy of {name}")
    assert {path.name for path in bare.folder.iterdir()} == {name, f"copy of {name}"}


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.mark.parametrize(
    "address",
    [
        "postgresql://ann:sesame@127.0.0.1:{}/ratings",
        "postgres://ann:ses%40ame@127.0.0.1:{}/ratings",
        "postgresql://ann:ses@ame@127.0.0.1:{}/ratings",
        "postgresql://ann:ses/ame@127.0.0.1:{}/ratings",
        "postgresql://ann@127.0.0.1:{}/ratings?password=sesame",
        "postgresql://ann:sesame/ratings",
        "postgresql:/ann:sesame@127.0.0.1:{}/ratings",
        "mysql://ann:sesame@127.0.0.1:{}/ratings",
        "host=127.0.0.1 port={} password=sesame",
    ],
)
def test_a_password_reaches_no_refusal(busy_on_file, closed_port, address):
    address = address.format(closed_port)
    attempts = [busy_on_file.at(address).attempt(command) for command in ("status", "init")]
    attempts += [busy_on_file.attempt(command, address) for command in ("copy", "backup", "restore")]
    for attempt in attempts:
        assert (attempt.code, "ses" in attempt.out + attempt.err, "ame@" in attempt.err) == (1, False, False), attempt


def test_a_password_reaches_neither_output_nor_the_ledger(busy_on_file, postgres):
    url = make_url(postgres)
    password = url.password or "sesame"  # A server that asks for none ignores it.
    server = busy_on_file.at(url.set(password=password).render_as_string(hide_password=False))
    said = busy_on_file("copy", server.db) + server("backup b.db") + server("restore b.db") + server("log")
    said += server.refusal("init") + busy_on_file("log")
    assert (":***@" in said, f":{password}@" in said) == (True, False)
    assert not any(f":{password}@".encode() in path.read_bytes() for path in busy_on_file.folder.glob("*.db"))
