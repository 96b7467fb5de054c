"""Work that is more than one command: in Python, at the desk, and with other rules or lists."""

import sys
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import numpy as np

from benchmarks.bench import Bench, do
from benchmarks.lookups import some_players
from benchmarks.timing import Run, elobook, timed
from benchmarks.workloads import LAST_LIST, WORKLOADS
from ledger.dates import month_name
from ledger.services.desk import submissions
from ledger.store.database import Database
from ledger.store.desk import User
from ledger.web.app import create_app
from ledger.web.desk.frame.access import Local

PAST_LISTS = 24
QUESTIONS = """
import glob, sys
from ledger.api import Ledger, Refused
try:
    Ledger(sys.argv[1]).import_results(*glob.glob(sys.argv[2]))
except Refused as refusal:
    assert refusal.questions
"""
WORKINGS = """
import sys
from ledger.api import Ledger
assert len(Ledger(sys.argv[1]).workings())
"""


def runs(bench: Bench, workload: str) -> dict[str, Run]:
    before_import = bench.ledger(workload, f"to-import-{WORKLOADS[workload].months}")
    return {
        "A month's questions, in Python": timed(
            sys.executable, "-c", QUESTIONS, bench.scratch(before_import), bench.reports(workload)
        ),
        "`workings()`, in Python": timed(sys.executable, "-c", WORKINGS, bench.ledger(workload)),
        f"{PAST_LISTS} past lists of a twentieth of the players": _past_lists(bench, workload),
        "Correcting a ladder's first game": _ladder_correction(bench, workload),
        **_desk(bench, workload, bench.scratch(before_import)),
    }


def _past_lists(bench: Bench, workload: str) -> Run:
    chance = np.random.default_rng(bench.seed)
    files = []
    for month in range(LAST_LIST - PAST_LISTS, LAST_LIST):
        ratings = chance.integers(1400, 2500, WORKLOADS[workload].players // 20)
        rows = [f"P{number},Player {number},{rating}\n" for number, rating in enumerate(ratings.tolist())]
        files.append(bench.folder / f"{month_name(month)}.csv")
        files[-1].write_text("".join(["id,name,rating\n", *rows]), "utf-8")
    ledger = bench.scratch()
    do(ledger, "init")
    run = elobook(ledger, "player", "import", *files)
    for file in files:
        file.unlink()
    return run


def _ladder_correction(bench: Bench, workload: str) -> Run:
    ledger = bench.scratch(bench.ledger(workload))
    first_list = month_name(WORKLOADS[workload].opening + 1)
    do(ledger, "rules", "set", "ladder", "--from", first_list, "--reason", "benchmark")
    return elobook(ledger, "game", "exclude", "1.1", "--reason", "benchmark")


def _desk(bench: Bench, workload: str, ledger: Path) -> dict[str, Run]:
    """Each page's second showing, as the first compiles its templates."""
    report = bench.reports(workload).with_name("00000.trf")
    (_, name), *_ = some_players(bench, workload)
    with closing(Database(ledger)) as database:
        officer = User("officer", "officer", password_hash="", token="")
        answers = {"all_new": True, "not_duplicate": True}
        number = submissions.start(database, officer, submissions.FILES, [(report.name, report.read_bytes())], answers)
        client = create_app(database, local=Local(officer.name, "/")).test_client()
        return {
            "The desk's receipt for a report": _again(lambda: client.get(f"/desk/submissions/{number}").status_code),
            "The desk's name suggestions": _again(lambda: client.get(f"/desk/names?q={name[:4]}").status_code),
        }


def _again(status_of_page: Callable[[], int]) -> Run:
    status_of_page()
    began = time.perf_counter()
    assert status_of_page() == 200
    return Run(time.perf_counter() - began)
