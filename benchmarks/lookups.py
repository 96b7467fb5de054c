"""Looking up a player, and writing a list as CSV, on the world ledger."""

import csv
import os
import sys
import timeit
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.bench import Bench
from benchmarks.timing import Row, Run, elobook, side_by_side, timed, within
from benchmarks.workloads import LAST_LIST
from ledger.dates import month_name

EMPTY = """
import os; os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
import numpy, sqlalchemy, typer
typer.run(lambda: None)
"""


def some_players(bench: Bench, workload: str) -> list[tuple[str, str]]:
    """Ids and names from the last month's first report."""
    lines = bench.reports(workload).with_name("00000.trf").read_text("utf-8").splitlines()
    return [(line[57:68].strip(), line[14:47].strip()) for line in lines if line.startswith("001")]


def write_rows(rows: list[list[object]]) -> Run:
    with Path(os.devnull).open("w", encoding="utf-8", newline="") as file:
        return Run(timeit.timeit(lambda: csv.writer(file).writerows(rows), number=1))


def measure(bench: Bench) -> Iterator[Row]:
    ledger = bench.ledger("world")
    who, name = some_players(bench, "world")[0]
    commands = {"show": who, "explain": who, "find": name[:3] + name[4:]}  # The name has a letter missing.
    empty, *runs = side_by_side(
        bench.rounds * 5,
        lambda: timed(sys.executable, "-c", EMPTY),
        *(partial(elobook, ledger, "player", *command) for command in commands.items()),
    )
    for command, run in zip(commands, runs, strict=True):
        yield within(f"`player {command}`, world", run, "an empty command", empty, 1.3)

    file = bench.folder / "list.csv"
    for age, month in (("current", LAST_LIST), ("old", LAST_LIST - 2)):
        export = partial(elobook, ledger, "list", month_name(month), "--output", file)
        export()
        with file.open(encoding="utf-8-sig", newline="") as text:
            rows = [[int(cell) if cell.isdecimal() else cell for cell in row] for row in csv.reader(text)]
        ours, writer = side_by_side(bench.rounds, export, partial(write_rows, rows))
        yield within(f"The {age} list as CSV, world ({len(rows) - 1:,} rows)", ours, "`csv.writer`", writer, 2)
