"""Zip files: a packed rating list, or the container of a workbook."""

import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from ledger.readers.context import UnreadableFile
from ledger.readers.limits import too_large

DAMAGED = "the file is damaged or cut short: save or download it again"


@contextmanager
def unpacked(stream: BinaryIO, limit: int) -> Iterator[zipfile.ZipFile]:
    """zipfile stops at the size that a member declares, so the limit holds for one that lies too."""
    try:
        with zipfile.ZipFile(stream) as archive:
            if (size := sum(each.file_size for each in archive.infolist())) > limit:
                raise UnreadableFile(too_large(size, limit, "unpacks to"))
            if any(each.flag_bits & 1 for each in archive.infolist()):
                raise UnreadableFile("the file has a password: save it without one")
            yield archive
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, NotImplementedError, ValueError, OSError):
        raise UnreadableFile(DAMAGED) from None


def holds_workbook(archive: zipfile.ZipFile) -> bool:
    return any(name.lower().startswith(("xl/", "xl\\")) or name == "content.xml" for name in archive.namelist())
