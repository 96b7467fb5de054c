"""Whole processes timed in interleaved rounds, and the rows of the report."""

import json
import statistics
import subprocess
import sys
from collections.abc import Callable
from typing import NamedTuple

# A child's peak memory starts from its parent's, so a small process stands between.
_LAUNCHER = """
import json, os, subprocess, sys, time
began = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, used = os.wait4(child.pid, 0)
megabytes = used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3 / 1.024)
print(json.dumps([time.perf_counter() - began, used.ru_utime + used.ru_stime, megabytes]))
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Run(NamedTuple):
    seconds: float
    cpu: float = 0
    megabytes: float = 0

    def __str__(self) -> str:
        time = f"{self.seconds:.2f} s" if self.seconds >= 0.2 else f"{self.seconds * 1000:.1f} ms"
        return f"{time} (CPU {self.cpu:.2f} s, {self.megabytes:.0f} MB)" if self.megabytes else time


class Row(NamedTuple):
    work: str
    ours: object
    reference: object = ""
    result: str = ""
    target: str = ""
    is_met: bool | None = None

    def __str__(self) -> str:
        verdict = {True: "met", False: "**missed**", None: ""}[self.is_met]
        return "| " + " | ".join(map(str, (*self[:-1], verdict))) + " |"


HEADING = "| Work | elobook | Reference | Result | Target | |\n|---|---|---|---|---|---|"


def output_of(*command: object) -> str:
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True).stdout


def timed(*command: object) -> Run:
    return Run(*json.loads(output_of(sys.executable, "-S", "-c", _LAUNCHER, *command)))


def elobook(ledger: object, *arguments: object) -> Run:
    return timed(sys.executable, "-m", "ledger_cli", "--db", ledger, *arguments)


def side_by_side(rounds: int, *sides: Callable[[], Run]) -> list[Run]:
    """Each side's medians."""
    runs = [[side() for side in sides] for _ in range(rounds)]
    return [Run(*map(statistics.median, zip(*side, strict=True))) for side in zip(*runs, strict=True)]


def faster(work: str, ours: Run, name: str, reference: Run, least: float) -> Row:
    ratio = reference.seconds / ours.seconds
    return Row(work, ours, f"{name}: {reference}", f"{ratio:.2f}× as fast", f"{least:g}×", ratio >= least)


def within(work: str, ours: Run, name: str, reference: Run, most: float) -> Row:
    ratio = ours.seconds / reference.seconds
    return Row(work, ours, f"{name}: {reference}", f"{ratio:.2f}× the time", f"{most:g}×", ratio <= most)


def at_most(work: str, value: float, most: float, unit: str) -> Row:
    return Row(work, "", "", f"{value:.0f} {unit}", f"{most:g} {unit}", value <= most)
