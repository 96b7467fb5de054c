"""Correcting and verifying, against publishing the same lists in one run; and restoring, against backing up."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.bench import ANSWERS, Bench, do
from benchmarks.timing import Row, Run, elobook, side_by_side, within
from benchmarks.workloads import LAST_LIST, WORKLOADS
from ledger.dates import month_name

CORRECTION = ("event", "withdraw", 1, "--reason", "benchmark")  # The first event, so that every list is replayed.


def measure(bench: Bench) -> Iterator[Row]:
    yield from _replays(bench)
    yield _restore(bench)


def _restore(bench: Bench) -> Row:
    ledger = bench.scratch(bench.ledger("world"))
    with TemporaryDirectory(dir=bench.folder) as folder:
        ledger = ledger.rename(Path(folder, "world.db"))  # A restore keeps the ledger that it replaces beside it.
        backup = Path(folder, "backup.db")

        def back_up() -> Run:
            backup.unlink(missing_ok=True)
            return elobook(ledger, "backup", backup)

        backing_up, restoring = side_by_side(bench.rounds, back_up, lambda: elobook(ledger, "restore", backup))
    return within("`restore`, world", restoring, "`backup`", backing_up, 1.5)


def _replays(bench: Bench) -> Iterator[Row]:
    size = WORKLOADS["federation"]
    published = bench.ledger("federation")
    waiting = published.with_name("waiting.db")
    if not waiting.exists():
        ledger = bench.scratch(bench.ledger("federation", "opening"))
        for month in range(size.opening + 1, LAST_LIST + 1):
            do(ledger, "import", bench.reports("federation", month), *ANSWERS)
        shutil.move(ledger, waiting)
    publishing, correcting, verifying = side_by_side(
        bench.rounds,
        lambda: elobook(bench.scratch(waiting), "publish", month_name(LAST_LIST)),
        lambda: elobook(bench.scratch(published), *CORRECTION),
        lambda: elobook(published, "verify"),
    )
    reference = f"publishing the {size.months} lists in one run"
    yield within(f"A correction {size.months} lists back, federation", correcting, reference, publishing, 1)
    yield within("`verify`, federation", verifying, reference, publishing, 1)
