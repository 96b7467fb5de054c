"""Writing a file so that it is whole or untouched."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ledger.errors import LedgerError


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    partial = path.parent / f".{path.name}.{os.getpid()}.partial"
    try:
        if path.is_file():
            with path.open("rb") as existing:
                if existing.read(16) == b"SQLite format 3\0":
                    raise LedgerError(f"{path} is a database, and is left as it is. Name another file")
        elif path.exists():
            raise LedgerError(f"{path} is not a file. Name one, such as {path / 'list.csv'}")
        with partial.open("wb") as stream:
            yield stream
        partial.replace(path)
    except OSError as error:
        advice = " Is it open in another program?" * isinstance(error, PermissionError)
        raise LedgerError(f"{path} could not be written: {error.strerror}.{advice}") from None
    finally:
        if partial.is_file():
            partial.unlink()
