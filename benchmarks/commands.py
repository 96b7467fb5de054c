"""Every other command and feature, once: on the club, on a tenth of the world, and on the world."""

import shutil
from collections.abc import Iterator

from benchmarks import features
from benchmarks.bench import Bench
from benchmarks.lookups import some_players
from benchmarks.monthly import step
from benchmarks.timing import Row, Run, elobook
from benchmarks.workloads import LAST_LIST, WORKLOADS
from ledger.dates import month_name
from ledger.writers.list_formats import FORMATS

HEADING = (
    "| Command | Club | A tenth of the world | World | Growth for ten times the size | |\n|---|---|---|---|---|---|"
)


def _runs(bench: Bench, workload: str) -> dict[str, Run]:
    runs = {
        f"{each} (a month)": step(bench, each, workload, WORKLOADS[workload].months)() for each in ("import", "publish")
    }
    imported = bench.ledger(workload, f"to-publish-{WORKLOADS[workload].months}")
    runs["preview"] = elobook(imported, "preview")
    runs["undo"] = elobook(bench.scratch(imported), "undo")
    ledger, out = bench.scratch(bench.ledger(workload)), bench.folder / "out"
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir()
    (who, _), (other, _), *_ = some_players(bench, workload)
    reason = ("--reason", "benchmark")
    commands: dict[str, tuple[object, ...]] = {
        "status": (),
        "event list": (),
        "event show": (1,),
        "player versus": (who, other),
        "player games": (who,),
        "player duplicates": (),
        "report": ("--from", month_name(LAST_LIST - 2), "--format", "csv", "--output", out / "report.csv"),
        **{f"list --format {name}": ("--output", out / name) for name in FORMATS},
        "list --top 100 --women --under 18": (),
        "player add": ("Zz Twin", "--id", "twin"),
        "player edit": (other, "--birth-year", 2015, *reason),
        "player merge": ("twin", who, *reason),
        "player unmerge": (who, *reason),
        "game exclude": ("1.1", *reason),
        "list --original --format csv": (),
        "changes": (),
        "log": (),
        "player erase": (other, "--yes"),
        "verify": (),
        "backup": (out / "backup.db",),
        "restore": (out / "backup.db",),
    }
    runs |= {name: elobook(ledger, *name.split(), *more) for name, more in commands.items()}
    for leftover in (*ledger.parent.glob(f"{ledger.stem}*"), *out.iterdir()):
        leftover.unlink()
    return {f"`{name}`": run for name, run in runs.items()} | features.runs(bench, workload)


def measure(bench: Bench) -> Iterator[Row]:
    club, tenth, world = (_runs(bench, workload) for workload in ("club", "tenth", "world"))
    for name, run in world.items():
        growth = run.seconds / tenth[name].seconds
        yield Row(
            name,
            Run(club[name].seconds),
            Run(tenth[name].seconds),
            str(run),
            f"{growth:.1f}×",
            growth <= 10,
        )
