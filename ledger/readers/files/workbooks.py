"""The sheets of xlsx, xlsb, xls and ods files. A workbook is measured here, and read in another process."""

import io
import json
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from ledger.messages import Phrase, Problem, Verbatim
from ledger.readers.context import Context, UnreadableFile
from ledger.readers.files import workbook_process
from ledger.readers.files.archives import holds_workbook, unpacked
from ledger.readers.files.extents import Extent, check_extents, ods_extents, xls_extents, xlsb_extent, xlsx_extent
from ledger.readers.files.kinds import ZIP
from ledger.readers.files.other_kinds import refuse_old_document, refuse_packed_document
from ledger.readers.files.sheets import Row, Sheet
from ledger.readers.limits import (
    ENTITIES,
    LARGEST_WORKBOOK,
    MEGABYTE,
    MOST_COLUMNS,
    MOST_ROWS,
    OUT_OF_MEMORY,
    TOO_MANY_ROWS,
)

_SHEET_FILE = re.compile(r"(?i)sheets[/\\][^/\\]*?([0-9]{0,9})\.(xml|bin)$")
_LONGEST_WAIT = 600  # Seconds.
_NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)
_DAMAGED = Problem(
    "damaged-file", Phrase("this is not a workbook, or the file is damaged or cut short: save or download it again")
)
_PROBLEMS_BY_EXIT_CODE = {
    workbook_process.DAMAGED: _DAMAGED,
    workbook_process.HAS_PASSWORD: Problem(
        "file-has-password", Phrase("the workbook has a password: save it without one")
    ),
}


class _Measures(NamedTuple):
    format: str
    size: int  # Unpacked.
    extents: list[Extent]

    @property
    def memory(self) -> int:
        """Well above what an honest workbook needs. One long text, repeated in many cells, needs more."""
        span = sum(extent.span for extent in self.extents)
        return 300 * MEGABYTE + 10 * self.size + 150 * span


def read_sheets(data: bytes, context: Context) -> Iterator[Sheet]:
    measures = _measure_packed(data) if data.startswith(ZIP) else _measure_xls(data)
    check_extents(measures.extents)
    context.reading.format = Verbatim(measures.format)
    row_count = 0
    for number, (heading, *batches) in enumerate(_lines_by_sheet(_converted(data, measures)), 1):
        sheet = json.loads(heading)
        last_row, last_column = sheet["end"]
        if last_column >= MOST_COLUMNS:  # Cells need not say where they stand, and then they were not measured.
            extent = Extent(number)
            extent.add(last_row + 1, last_column + 1)
            check_extents([extent])
        row_count += last_row + 1
        if row_count > MOST_ROWS:
            raise UnreadableFile(TOO_MANY_ROWS)
        merged = [(tuple(first), tuple(last)) for first, last in sheet["merged"]]
        yield Sheet(context.on_sheet(sheet["name"]), _rows(batches), merged)


def _converted(data: bytes, measures: _Measures) -> bytes:
    command = [sys.executable, "-P", workbook_process.__file__, measures.format, str(measures.memory)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_LONGEST_WAIT, creationflags=_NO_WINDOW)
    except subprocess.TimeoutExpired:
        raise UnreadableFile(_DAMAGED) from None
    if done.returncode == 1:  # Python's own code: the fault is in the installation, and not in the file.
        raise RuntimeError(done.stderr.decode(errors="replace"))
    if done.returncode:
        raise UnreadableFile(_PROBLEMS_BY_EXIT_CODE.get(done.returncode, OUT_OF_MEMORY))
    return done.stdout


def _lines_by_sheet(output: bytes) -> list[list[bytes]]:
    sheets: list[list[bytes]] = []
    for line in io.BytesIO(output):
        if line.startswith(b"{"):
            sheets.append([])
        sheets[-1].append(line)
    return sheets


def _rows(batches: list[bytes]) -> Iterator[Row]:
    return map(tuple, chain.from_iterable(map(json.loads, batches)))


def _measure_xls(data: bytes) -> _Measures:
    import olefile

    try:
        with olefile.OleFileIO(io.BytesIO(data)) as container:
            refuse_old_document(container.exists)
            names = [name for name in ("Workbook", "Book") if container.exists(name)]
            if any(container.get_size(name) > len(data) for name in names):
                raise UnreadableFile(_DAMAGED)
            extents = xls_extents(container.openstream(names[0]).read()) if names else []
    except UnreadableFile:
        raise
    except Exception:  # olefile has many ways to fail on a damaged file.
        raise UnreadableFile(_DAMAGED) from None
    return _Measures("xls", len(data), extents)


def _measure_packed(data: bytes) -> _Measures:
    with unpacked(io.BytesIO(data), LARGEST_WORKBOOK) as archive:
        refuse_packed_document(archive)
        if not holds_workbook(archive):
            phrase = Phrase("this is a zip file or a document, not a workbook: unpack it, and name the files in it")
            raise UnreadableFile(Problem("not-a-workbook", phrase))
        files = archive.infolist()
        extents = [extent for file in files for extent in _extents_in(archive, file)]
        format = "ods" if "content.xml" in archive.namelist() else "xlsx"
        return _Measures(format, sum(file.file_size for file in files), extents)


def _extents_in(archive: zipfile.ZipFile, file: zipfile.ZipInfo) -> list[Extent]:
    """Calamine would read past the size that a file declares, so each is read through here, sheet or not."""
    if file.filename == "content.xml":
        return ods_extents(_pieces(archive, file))
    sheet_file = _SHEET_FILE.search(file.filename)
    number = int(sheet_file[1] or 1) if sheet_file else 1
    if sheet_file and sheet_file[2] == "bin" and "binaryIndex" not in file.filename:
        with archive.open(file) as stream:
            return [xlsb_extent(number, stream)]
    return [xlsx_extent(number, _pieces(archive, file))]


def _pieces(archive: zipfile.ZipFile, file: zipfile.ZipInfo) -> Iterator[bytes]:
    """Cut between tags."""
    rest = b""
    with archive.open(file) as stream:
        while chunk := stream.read(1_000_000):
            piece, bracket, tail = (rest + chunk).rpartition(b"<")
            rest = bracket + tail[:1000]
            if b"<!ENTITY" in piece:
                raise UnreadableFile(ENTITIES)
            yield piece + rest[:2]
