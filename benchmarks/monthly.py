"""Importing and publishing: against peers, early against late, and the disk that they fill."""

import sys
from collections.abc import Callable, Iterator

from benchmarks.bench import ANSWERS, Bench
from benchmarks.engine import PEERS
from benchmarks.timing import Row, Run, at_most, elobook, faster, output_of, side_by_side, timed, within
from benchmarks.workloads import WORKLOADS
from ledger.dates import month_name

BYTES_WITHOUT_SOURCES = {"club": 77, "federation": 68, "world": 65}  # A game in format 0001. Sources may add a third.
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


def again(bench: Bench, workload: str) -> Callable[[], Run]:
    """The last month's files, into the ledger that holds them."""
    last = WORKLOADS[workload].months
    holding = bench.ledger(workload, f"to-publish-{last}")
    return lambda: elobook(bench.scratch(holding), *arguments(bench, "import", workload, last))


def measure(bench: Bench) -> Iterator[Row]:
    python, files = bench.peers() / "bin/python", bench.files("world")
    imported, parsed, published, rated, imported_again = side_by_side(
        bench.rounds,
        step(bench, "import", "world", 3),
        lambda: timed(python, "-c", TRF, bench.reports("world")),
        step(bench, "publish", "world", 3),
        lambda: timed(python, PEERS / "elote_month.py", files / "games.csv"),
        again(bench, "world"),
    )
    ours = Run(imported.seconds + published.seconds)
    peers = Run(parsed.seconds + rated.seconds)
    yield faster("A world month, from TRF files to a published list", ours, "`trf` and `elote`, in memory", peers, 2)
    yield faster("`publish`, world month", published, "`elote`, in memory", rated, 2)
    yield at_most("`publish`, world month: memory", published.megabytes, 400, "MB")
    yield within("The same files again, world", imported_again, "the first import", imported, 1)

    imported_again, imported = side_by_side(bench.rounds, again(bench, "quads"), step(bench, "import", "quads", 2))
    yield within("The same files again, tiny events", imported_again, "the first import", imported, 1)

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

    for workload, without_sources in BYTES_WITHOUT_SOURCES.items():
        size = WORKLOADS[workload]
        first, last = (bench.ledger(workload, stage).stat().st_size for stage in ("opening", "published"))
        each = (last - first) / (size.games * size.months)
        yield at_most(f"Disk for each game, {workload}", each, without_sources * 4 // 3, "bytes")
