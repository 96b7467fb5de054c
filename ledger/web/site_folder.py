"""Putting a site's files in a folder. Only those that elobook wrote there are ever touched."""

import json
import re
import shutil
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from ledger.errors import LedgerError
from ledger.messages import Phrase, Plural, Problem, Series
from ledger.progress import track
from ledger.writers.files import whole_file

MANIFEST = ".elobook-site.json"
_OURS = re.compile(r"(ja/)?((lists|reports|players|events|static)/)?[\w-]+\.(html|css|js|svg)")
_SCRATCH_FOLDERS = ".elobook-????????"  # Release 0.1.0 left one when it was interrupted, with pages in it.
_MOST_NAMED = 5


def write_folder(folder: Path, contents: Iterable[tuple[str, bytes]]) -> tuple[int, int]:
    """Returns how many files the site has, and how many old ones were removed."""
    folder.mkdir(parents=True, exist_ok=True)
    earlier = _read_manifest(folder)
    # The pages wait in a file that has no name, so a run that is killed leaves no copy of them anywhere.
    with TemporaryFile() as waiting:
        sizes = {}
        for name, data in contents:
            _require_free(folder, name, earlier)
            sizes[name] = waiting.write(data)
        _write_manifest(folder, earlier | sizes.keys())  # First, so that a run that is cut short still owns its files.
        outdated = earlier - sizes.keys()
        failed = _remove(folder, outdated) | _copy_out(folder, waiting, sizes)

    _write_manifest(folder, {*sizes, *failed})
    if failed:
        raise LedgerError(_not_updated(failed))
    return len(sizes), len(outdated)


def _require_free(folder: Path, name: str, earlier: set[str]) -> None:
    if name not in earlier and (folder / name).exists():
        phrase = Phrase(
            "{file} was not written by elobook, so nothing was changed. Use another folder", file=str(folder / name)
        )
        raise LedgerError(Problem("file-in-the-way", phrase))


def _remove(folder: Path, names: set[str]) -> set[str]:
    """Returns those that could not be removed."""
    failed = set()
    for name in names:
        try:
            (folder / name).unlink(missing_ok=True)
        except PermissionError:
            failed.add(name)
    for scratch in folder.glob(_SCRATCH_FOLDERS):
        shutil.rmtree(scratch, ignore_errors=True)
        if scratch.is_dir():
            failed.add(scratch.name)
    return failed


def _copy_out(folder: Path, waiting: IO[bytes], sizes: dict[str, int]) -> set[str]:
    """Returns the files that could not be written.

    Each is written in place: a new one takes the folder's permissions, and Windows would not replace an open one.
    """
    waiting.seek(0)
    failed = set()
    for name in track(list(sizes), Phrase("Writing files")):
        data = waiting.read(sizes[name])
        path = folder / name
        try:
            if not path.is_file() or path.read_bytes() != data:  # An unchanged page need not be uploaded again.
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
        except PermissionError:
            failed.add(name)
    return failed


def _not_updated(names: set[str]) -> Problem:
    phrase = Plural(
        "The site is written, but for {count:,} file that is open or protected: {files}. Close it and try again.",
        "The site is written, but for {count:,} files that are open or protected: {files}. Close them and try again.",
        count=len(names),
        files=Series(sorted(names), most=_MOST_NAMED),
    )
    return Problem("site-files-in-use", phrase)


def _read_manifest(folder: Path) -> set[str]:
    """The files that an earlier run wrote."""
    manifest = folder / MANIFEST
    if not manifest.exists():
        return set()
    try:
        return {name for name in json.loads(manifest.read_bytes()) if _OURS.fullmatch(name)}
    except (ValueError, TypeError):
        phrase = Phrase("{file} is damaged. Build the site in a new folder", file=str(manifest))
        raise LedgerError(Problem("damaged-manifest", phrase)) from None


def _write_manifest(folder: Path, names: set[str]) -> None:
    with whole_file(folder / MANIFEST) as stream:
        stream.write(json.dumps(sorted(names), indent=0).encode())
