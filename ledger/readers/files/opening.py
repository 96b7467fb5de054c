"""Opening a user's file."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ledger.messages import Phrase, Problem
from ledger.readers.context import UnreadableFile
from ledger.readers.limits import megabytes, too_large
from ledger.records import HeldFile


@contextmanager
def opened(path: Path | HeldFile, limit: int) -> Iterator[BinaryIO]:
    if isinstance(path, HeldFile):
        yield io.BytesIO(path.data)
        return
    try:
        if path.is_dir():
            raise UnreadableFile(Problem("not-a-file", Phrase("this is a folder: name the files in it")))
        size = path.stat().st_size
        if size > limit:
            raise UnreadableFile(too_large(size, limit))
        with path.open("rb") as stream:
            yield stream
    except FileNotFoundError:
        phrase = Phrase("there is no such file: check the name and the folder")
        raise UnreadableFile(Problem("no-such-file", phrase)) from None
    except OSError as error:
        reason = error.strerror or str(error)
        phrase = Phrase("the file cannot be read ({reason}): if a program has it open, close it", reason=reason)
        raise UnreadableFile(Problem("cannot-open-file", phrase)) from None


def contents(path: Path, limit: int) -> bytes:
    with opened(path, limit) as stream:
        # A pipe has no size to check beforehand.
        data = stream.read() if path.is_file() else stream.read(limit + 1)
    if len(data) > limit:
        phrase = Phrase("the file is larger than {limit:,} MB, which is the limit: split it", limit=megabytes(limit))
        raise UnreadableFile(Problem("file-too-large", phrase))
    return data
