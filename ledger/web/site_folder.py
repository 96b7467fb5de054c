"""Putting a site's files in a folder. Only those that elobook wrote there are ever touched."""

import json
import re
import shutil
import zlib
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from ledger.errors import LedgerError
from ledger.messages import Phrase, Plural, Problem, Series
from ledger.progress import track
from ledger.writers.files import whole_file

MANIFEST = ".elobook-site.json"
_OURS = re.compile(r"(ja/)?((lists|workings|reports|players|events|static)/)?[\w-]+\.(html|css|js|svg)")
_SCRATCH_FOLDERS = ".elobook-????????"  # Release 0.1.0 left one when it was interrupted, with pages in it.
_MOST_NAMED = 5

File = tuple[str, bytes]  # Its name in the folder, and its contents.
# Each file that elobook wrote, with its part's stamp: the key, then a checksum of all the part's files.
Manifest = dict[str, str]


class Part(NamedTuple):
    """Files that are made only if the folder does not have them, undamaged, under the same key."""

    key: str  # If it is empty, they are always made.
    files: Iterable[File]


def write_folder(folder: Path, contents: Iterable[File], parts: Iterable[Part] = ()) -> tuple[int, int]:
    """Returns how many files the site has, and how many old ones were removed."""
    folder.mkdir(parents=True, exist_ok=True)
    earlier = _read_manifest(folder)
    manifest: Manifest = {}
    # The pages wait in a file that has no name, so a run that is killed leaves no copy of them anywhere.
    with TemporaryFile() as waiting:
        sizes = {}
        for part in chain(parts, [Part("", contents)]):
            if kept := _still_good(folder, earlier, part.key):
                manifest |= kept
                continue
            checksums = {}
            for name, data in part.files:
                _require_free(folder, name, earlier)
                sizes[name] = waiting.write(data)
                checksums[name] = zlib.crc32(data)
            manifest |= dict.fromkeys(checksums, _stamp(part.key, checksums))
        outdated = earlier.keys() - manifest.keys()
        # First, so that a run that is cut short still owns its files.
        _write_manifest(folder, dict.fromkeys(outdated, "") | manifest)
        failed = _remove(folder, outdated) | _copy_out(folder, waiting, sizes)

    _write_manifest(folder, dict.fromkeys(failed, "") | manifest)
    if failed:
        raise LedgerError(_not_updated(failed))
    return len(manifest), len(outdated)


def _stamp(key: str, checksums: dict[str, int]) -> str:
    if not key:
        return ""
    return f"{key} {zlib.crc32(json.dumps(checksums, sort_keys=True).encode()):08x}"


def _still_good(folder: Path, earlier: Manifest, key: str) -> Manifest:
    """The files that were written under this key, unless any of them has since been changed or lost."""
    theirs = {name: stamp for name, stamp in earlier.items() if stamp.startswith(f"{key} ")}
    try:
        checksums = {name: zlib.crc32((folder / name).read_bytes()) for name in theirs}
    except OSError:
        return {}
    return theirs if set(theirs.values()) == {_stamp(key, checksums)} else {}


def _require_free(folder: Path, name: str, earlier: Manifest) -> None:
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
    for emptied in sorted({(folder / name).parent for name in names} - {folder}, reverse=True):
        with suppress(OSError):  # It has other files.
            emptied.rmdir()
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


def _read_manifest(folder: Path) -> Manifest:
    manifest = folder / MANIFEST
    if not manifest.exists():
        return {}
    try:
        stamps = json.loads(manifest.read_bytes())
        if not isinstance(stamps, dict):  # Release 0.1.0 wrote only the names.
            stamps = dict.fromkeys(stamps, "")
        return {name: str(stamp) for name, stamp in stamps.items() if _OURS.fullmatch(name)}
    except (ValueError, TypeError):
        phrase = Phrase("{file} is damaged. Build the site in a new folder", file=str(manifest))
        raise LedgerError(Problem("damaged-manifest", phrase)) from None


def _write_manifest(folder: Path, manifest: Manifest) -> None:
    with whole_file(folder / MANIFEST) as stream:
        stream.write(json.dumps(manifest, indent=0, sort_keys=True).encode())
