"""Writing a file so that it is whole or untouched."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ledger.errors import LedgerError
from ledger.messages import Phrase, Problem

_SQLITE_HEADER = b"SQLite format 3\0"


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """A stream whose contents replace the file only once they are complete."""
    partial = path.parent / f".{path.name}.{os.getpid()}.partial"
    try:
        _require_replaceable(path)
        with partial.open("wb") as stream:
            yield stream
        partial.replace(path)
    except OSError as error:
        phrase = Phrase("{path} could not be written: {error}.", path=path, error=error.strerror)
        if isinstance(error, PermissionError):
            phrase = Phrase("{fault} {advice}", fault=phrase, advice=Phrase("Is it open in another program?"))
        raise LedgerError(Problem("cannot-write", phrase)) from None
    finally:
        if partial.is_file():
            partial.unlink()


def _require_replaceable(path: Path) -> None:
    if not path.exists():
        return
    if not path.is_file():
        phrase = Phrase("{path} is not a file. Name one, such as {example}", path=path, example=path / "list.csv")
        raise LedgerError(Problem("not-a-file", phrase))
    with path.open("rb") as existing:
        if existing.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER:
            phrase = Phrase("{path} is a database, and is left as it is. Name another file", path=path)
            raise LedgerError(Problem("output-is-a-database", phrase))
