"""Opening a user's file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ledger.readers.context import UnreadableFile
from ledger.readers.limits import too_large


@contextmanager
def opened(path: Path, limit: int) -> Iterator[BinaryIO]:
    try:
        if path.is_dir():
            raise UnreadableFile("this is a folder: name the files in it")
        if (size := path.stat().st_size) > limit:
            raise UnreadableFile(too_large(size, limit))
        with path.open("rb") as stream:
            yield stream
    except FileNotFoundError:
        raise UnreadableFile("there is no such file: check the name and the folder") from None
    except OSError as error:
        raise UnreadableFile(
            f"the file cannot be read ({error.strerror or error}): if a program has it open, close it"
        ) from None


def contents(path: Path, limit: int) -> bytes:
    with opened(path, limit) as stream:
        # A pipe has no size to check beforehand.
        data = stream.read() if path.is_file() else stream.read(limit + 1)
    if len(data) > limit:
        raise UnreadableFile(too_large(len(data), limit, "is at least"))
    return data
