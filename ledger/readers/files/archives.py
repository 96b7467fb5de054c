"""Zip files: a packed rating list, or the container of a workbook."""

import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from ledger.messages import Phrase, Problem
from ledger.readers.context import UnreadableFile
from ledger.readers.limits import LARGE_UNPACKED, MOST_PACKING, megabytes

_ENCRYPTED = 1  # A flag bit.


@contextmanager
def unpacked(stream: BinaryIO, limit: int) -> Iterator[zipfile.ZipFile]:
    """zipfile stops at the size that a member declares, so the limit holds for one that lies too."""
    try:
        with zipfile.ZipFile(stream) as archive:
            _check_files(archive.infolist(), limit)
            yield archive
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, NotImplementedError, ValueError, OSError):
        phrase = Phrase("the file is damaged or cut short: save or download it again")
        raise UnreadableFile(Problem("damaged-file", phrase)) from None


def _check_files(files: list[zipfile.ZipInfo], limit: int) -> None:
    size = sum(file.file_size for file in files)
    if size > limit:
        phrase = Phrase(
            "the file unpacks to {size:,} MB, and the limit is {limit:,} MB: split it",
            size=megabytes(size),
            limit=megabytes(limit),
        )
        raise UnreadableFile(Problem("file-too-large", phrase))
    if size > max(LARGE_UNPACKED, MOST_PACKING * sum(file.compress_size for file in files)):
        phrase = Phrase(
            "the file unpacks to more than {most} times its size, which is the limit: "
            "copy its table alone into a new file",
            most=MOST_PACKING,
        )
        raise UnreadableFile(Problem("file-too-large", phrase))
    if any(file.flag_bits & _ENCRYPTED for file in files):
        raise UnreadableFile(Problem("file-has-password", Phrase("the file has a password: save it without one")))


def holds_workbook(archive: zipfile.ZipFile) -> bool:
    return any(name.lower().startswith(("xl/", "xl\\")) or name == "content.xml" for name in archive.namelist())
