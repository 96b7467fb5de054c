"""Importing and publishing: against peers, early against late, and the disk that they fill."""

import sys
from collections.abc import Callable, Iterator

from benchmarks.bench import ANSWERS, Bench
from benchmarks.engine import PEERS
from benchmarks.timing import Row, Run, at_most, elobook, faster, output_of, side_by_side, timed, within
from benchmarks.workloads import WORKLOADS
from ledger.dates import month_name

TRF = "import glob, sys, trf\nfor name in glob.glob(sys.argv[1]): trf.load(open(name, encoding='utf-8'))"
# These two time the reading alone, as one side's start-up is several times the other's.
PGN = """
import sys, time, chess.pgn
began, file = time.perf_counter(), open(sys.argv[1], encoding="utf-8")
while chess.pgn.read_headers(file): pass
print(time.perf_counter() - began)
"""
OUR_PGN = """
import gc, pathlib, sys, time
import ledger.readers.pgn.games  # Readers are imported on first use, which is start-up too.
from ledger.readers import load, read_results
from ledger.options import ImportOptions
gc.set_threshold(2_000_000)  # As the command does.
began = time.perf_counter()
assert read_results("games.pgn", load(pathlib.Path(sys.argv[1])), ImportOptions())[1]
print(time.perf_counter() - began)
"""


def arguments(bench: Bench, command: str, workload: str, number: int) -> tuple[object, ...]:
    month = WORKLOADS[workload].opening + number
    if command == "publish":
        return command, month_name(month)
    return command, bench.reports(workload, month), *ANSWERS


def step(bench: Bench, command: str, workload: str, number: int) -> Callable[[], Run]:
    """`import` or `publish` for that month of the workload."""
    before = bench.ledger(workload, f"to-{command}-{number}")
    return lambda: elobook(bench.scratch(before), *arguments(bench, command, workload, number))


def measure(bench: Bench) -> Iterator[Row]:
    python, files = bench.peers() / "bin/python", bench.files("world")
    ours, peer = side_by_side(
        bench.rounds,
        step(bench, "publish", "world", 3),
        lambda: timed(python, PEERS / "elote_month.py", files / "games.csv"),
    )
    yield faster("`publish`, world month", ours, "`elote`, in memory", peer, 2)
    yield at_most("`publish`, world month: memory", ours.megabytes, 400, "MB")

    ours, peer = side_by_side(
        bench.rounds, step(bench, "import", "world", 3), lambda: timed(python, "-c", TRF, bench.reports("world"))
    )
    yield within("`import`, world month of TRF", ours, "`trf`, parsing only", peer, 1)

    ours, peer = side_by_side(
        bench.rounds,
        lambda: Run(float(output_of(sys.executable, "-c", OUR_PGN, files / "games.pgn"))),
        lambda: Run(float(output_of(python, "-c", PGN, files / "games.pgn"))),
    )
    yield faster("Reading PGN", ours, "python-chess `read_headers`", peer, 3)

    for workload in ("club", "federation"):
        size = WORKLOADS[workload]
        for command in ("import", "publish"):
            late, early = side_by_side(bench.rounds, *(step(bench, command, workload, at) for at in (size.months, 2)))
            yield within(f"`{command}`, {workload}, month {size.months}", late, "month 2", early, 1.25)

    for size in (WORKLOADS[name] for name in ("club", "federation", "world")):
        first, last = (bench.ledger(size.name, stage).stat().st_size for stage in ("opening", "published"))
        yield at_most(f"Disk for each game, {size.name}", (last - first) / (size.games * size.months), 80, "bytes")
