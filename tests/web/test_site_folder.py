"""What a build that is cut short, or that meets an open file, leaves in the web folder."""

from pathlib import Path

import pytest

from ledger.errors import LedgerError
from ledger.web.site_folder import write_folder

FIRST = [("index.html", b"Ann"), ("players/A.html", b"Ann"), ("players/B.html", b"Bo")]


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.html")}


def test_nothing_reaches_the_folder_until_every_page_is_made(tmp_path):
    def pages():
        yield from FIRST
        assert list(tmp_path.iterdir()) == []
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_folder(tmp_path, pages())
    assert list(tmp_path.iterdir()) == []


def test_pages_that_an_earlier_release_left_behind_are_removed(tmp_path):
    left = tmp_path / ".elobook-x1y2z3_4" / "players"
    left.mkdir(parents=True)
    (left / "E.html").write_bytes(b"Erased")
    write_folder(tmp_path, FIRST)
    assert files_in(tmp_path) == dict(FIRST)


def test_an_open_page_does_not_stop_the_others(tmp_path, monkeypatch):
    write_folder(tmp_path, FIRST)
    write_bytes = Path.write_bytes

    def as_windows(path, data):
        if path.name == "index.html":
            raise PermissionError
        return write_bytes(path, data)

    second = [("index.html", b"Bo"), ("players/B.html", b"Bo, again")]
    with monkeypatch.context() as patch, pytest.raises(LedgerError, match=r"1 file .*: index\.html"):
        patch.setattr(Path, "write_bytes", as_windows)
        write_folder(tmp_path, second)
    assert files_in(tmp_path) == {"index.html": b"Ann", "players/B.html": b"Bo, again"}
    assert write_folder(tmp_path, second) == (2, 0)
    assert files_in(tmp_path) == dict(second)
