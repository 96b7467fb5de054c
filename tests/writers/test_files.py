"""Files are whole or untouched, and `publish --output` writes the month's."""

import errno
import subprocess
import sys

import pytest

from ledger.writers import list_page
from ledger.writers.text_table import table


@pytest.mark.parametrize("earlier", [None, b"last month's page"])
def test_a_failed_export_leaves_things_as_they_were(awkward, monkeypatch, earlier):
    def fill_the_disk(listing, stream):
        stream.write(b"<!doctype html>")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(list_page, "write_html", fill_the_disk)
    folder = awkward.folder / "site"
    folder.mkdir()
    if earlier:
        (folder / "list.html").write_bytes(earlier)
    assert "No space left" in awkward.refusal("list --output site/list.html")
    assert [path.read_bytes() for path in folder.iterdir()] == ([earlier] if earlier else [])


def test_a_spreadsheet_that_outgrows_the_disk(bare):
    resource = pytest.importorskip("resource", reason="needs a limit on file sizes")
    bare("init")
    bare.players("id,rating\n" + "".join(f"N{number},1500\n" for number in range(500)))
    done = subprocess.run(
        [sys.executable, "-B", "-m", "ledger_cli", "list", "--output", "list.xlsx"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "could not be written" in done.stderr, "Traceback" in done.stderr) == (1, True, False)
    assert sorted(path.name for path in bare.folder.iterdir()) == ["elobook.db", "players.csv"]


@pytest.mark.parametrize(
    ("output", "message"),
    [("elobook.db", "is a database"), (".", "is not a file"), ("nowhere/list.csv", "could not be written")],
)
def test_where_a_list_cannot_go(awkward, output, message):
    assert message in awkward.refusal("list --format csv --output", output)


def test_publish_writes_each_new_list_in_each_speed_and_format(awkward):
    awkward("publish 2026-03 --output out")
    endings = [".csv", ".json", ".xlsx", ".html", ".xml", "-fide.txt", "-swiss-manager.xlsx", "-vega.csv"]
    stems = [f"{month}-{speed}" for month in ("2026-02", "2026-03") for speed in ("standard", "rapid")]
    out = awkward.folder / "out"
    assert {path.name for path in out.iterdir()} == {stem + ending for stem in stems for ending in endings}
    written = (out / "2026-03-standard.csv").read_bytes().decode("utf-8-sig")
    assert written == awkward("list --format csv")
    assert "birth" not in written


def test_publishing_again_writes_the_files_again(awkward):
    assert "Wrote 16 files" in awkward("publish 2026-01 --output out")


def test_a_dry_run_writes_nothing(awkward):
    awkward("publish 2026-02 --output out --dry-run")
    assert not (awkward.folder / "out").exists()


def test_a_terminal_table_lines_up_kanji_and_lets_no_control_through():
    rows = [("霧城 葵", None, 5), ("a\nb\x1b[2J", None, 1500)]
    assert table(["Name", "Unused", ">Rating"], rows).split("\n") == [
        "Name     Rating",
        "霧城 葵       5",
        "a b [2J    1500",
    ]
