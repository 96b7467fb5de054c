"""Loading a list as long as FIDE's own."""

import sys
from collections.abc import Iterator

from benchmarks.bench import Bench, do
from benchmarks.timing import Row, Run, at_most, elobook, side_by_side, timed, within
from benchmarks.workloads import FEDERATIONS, Pool, Workload

READ_FWF = """
import sys, pandas
widths = [15, 61, 4, 4, 5, 5, 15, 4, 6, 4, 3, 6, 4, 3, 6, 4, 3, 6, 4]
pandas.read_fwf(sys.argv[1], widths=widths)
"""
PEER = "pandas `read_fwf`, parsing only"


def measure(bench: Bench) -> Iterator[Row]:
    file = bench.folder / f"fide-{bench.seed}.txt"
    if not file.exists():
        Pool(Workload("fide", 1_900_000, 0, 0, (0, 0)), bench.seed).write_fide_list(file)

    def load(*options: str) -> Run:
        ledger = bench.scratch()
        do(ledger, "init")
        return elobook(ledger, "player", "import", file, "--list", "2026-12", *options)

    whole, one_federation, pandas = side_by_side(
        bench.rounds,
        load,
        lambda: load("--federation", FEDERATIONS[0]),
        lambda: timed(sys.executable, "-c", READ_FWF, file),
    )
    yield within("`player import`, 1.9M rows", whole, PEER, pandas, 1)
    yield within("`player import`, one federation (an eighth of the rows)", one_federation, PEER, pandas, 0.2)
    yield at_most("`player import`, 1.9M rows: memory", whole.megabytes, 1000, "MB")
