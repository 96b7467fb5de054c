"""A program that turns a workbook into rows of text, with each cell as a CSV file would hold it.

Calamine ends its process when memory runs out, so it gets a process of its own. To start quickly, this imports
nothing of the ledger's. The workbook comes on standard input, and lines of JSON go out: an object for each sheet,
and then lists of its rows. The arguments are the workbook's format and the bytes of memory that it may take.
"""

import datetime
import io
import json
import os
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from itertools import islice

HAS_PASSWORD = 10  # Exit codes.
DAMAGED = 11
OUT_OF_MEMORY = 12
_BATCH = 5_000
_BETWEEN_LOOKS = 0.005  # Seconds.


def _write_sheets(data: bytes, has_merges: bool) -> None:
    from python_calamine import CalamineWorkbook

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for name in book.sheet_names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=has_merges)
        if not sheet.start:
            continue
        _write({"name": name, "end": sheet.end, "merged": sheet.merged_cell_ranges if has_merges else []})
        # An error cell would otherwise be empty, and an empty result is a game not yet played.
        rows = _filled_rows(sheet.iter_rows(preserve_errors=True), first_column=sheet.start[1])
        while batch := list(islice(rows, _BATCH)):
            _write(batch)


def _write(value: object) -> None:
    sys.stdout.buffer.write(json.dumps(value, ensure_ascii=False).encode() + b"\n")


def _filled_rows(rows: Iterator[Sequence[object]], first_column: int) -> Iterator[tuple[int, list[str]]]:
    """Calamine gives the empty rows above a table, but not the empty columns to its left."""
    margin = [""] * first_column
    for line, row in enumerate(rows, 1):
        cells = [cell if type(cell) is str else _text(cell) for cell in row]
        if "".join(cells).strip():
            yield line, margin + cells


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime.datetime):
        return cell.date().isoformat()
    return str(getattr(cell, "value", cell))  # An error cell has a value, such as "#N/A".


def _main(format: str, memory: int) -> int:
    from python_calamine import PasswordError

    if sys.platform == "linux":
        _limit_memory(memory)
    else:
        threading.Thread(target=_watch_memory, args=[_peak_memory() + memory], daemon=True).start()
    try:
        _write_sheets(sys.stdin.buffer.read(), has_merges=format != "ods")
    except PasswordError:
        return HAS_PASSWORD
    except MemoryError:
        return OUT_OF_MEMORY
    except BaseException:  # A panic in its Rust code is no Exception.
        return DAMAGED
    return 0


def _limit_memory(memory: int) -> None:
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    present, ceiling = resource.getrlimit(resource.RLIMIT_AS)
    if present == resource.RLIM_INFINITY or memory < present:
        resource.setrlimit(resource.RLIMIT_AS, (memory, ceiling))


def _watch_memory(most: int) -> None:
    """Only Linux enforces a limit on memory, so elsewhere the process ends itself."""
    while _peak_memory() < most:
        time.sleep(_BETWEEN_LOOKS)
    os._exit(OUT_OF_MEMORY)


def _peak_memory() -> int:
    """In bytes."""
    if sys.platform == "win32":
        import ctypes

        counters = (ctypes.c_size_t * 9)()  # PROCESS_MEMORY_COUNTERS in 64 bits. The second is PeakWorkingSetSize.
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.K32GetProcessMemoryInfo(this_process, counters, ctypes.sizeof(counters))
        return int(counters[1])
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak * 1024


if __name__ == "__main__":
    sys.exit(_main(sys.argv[1], int(sys.argv[2])))
