"""Correcting and verifying, against publishing the same lists in one run."""

import shutil
from collections.abc import Iterator

from benchmarks.bench import ANSWERS, Bench, do
from benchmarks.timing import Row, elobook, side_by_side, within
from benchmarks.workloads import LAST_LIST, WORKLOADS
from ledger.dates import month_name

CORRECTION = ("event", "withdraw", 1, "--reason", "benchmark")  # The first event, so that every list is replayed.


def measure(bench: Bench) -> Iterator[Row]:
    size, published = WORKLOADS["federation"], bench.ledger("federation")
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
