"""Times elobook beside its peers, and prints the tables of docs/performance.md."""

import argparse
import compileall
import os
from importlib import import_module
from pathlib import Path

from benchmarks.bench import Bench
from benchmarks.timing import HEADING

PARTS = ("engine", "monthly", "members", "replays", "lookups", "postgres", "web", "analysis", "commands")


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all if none")
    parser.add_argument("--folder", type=Path, default=Path("build/bench"), help="keeps files and ledgers between runs")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    options.folder.mkdir(parents=True, exist_ok=True)
    bench = Bench(options.folder.resolve(), options.seed, options.rounds, os.environ.get("ELOBOOK_TEST_POSTGRES", ""))
    for source in ("ledger", "cli", "migrations"):  # As installing does, whatever the environment says.
        compileall.compile_dir(Path(__file__).parents[1] / source, quiet=1)
    shown = ""
    for part in options.parts or PARTS:
        module = import_module(f"benchmarks.{part}")
        if shown != (shown := getattr(module, "HEADING", HEADING)):
            print(f"\n{shown}")
        for row in module.measure(bench):
            print(row, flush=True)


main()
