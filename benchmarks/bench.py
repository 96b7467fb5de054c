"""The files, ledgers and peers of one run, each built when first wanted."""

import os
import shutil
import subprocess
import sys
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path

from benchmarks.workloads import LAST_LIST, WORKLOADS, Pool
from ledger.dates import month_name
from ledger_cli.app import build

PYTHON_PEERS = ("chess", "elote", "evalica", "trf")  # Two are GPL, so they get an environment of their own.
PGN_EVENTS = 500

# Generated newcomers have like names, and a pair may meet in two events that have the same dates.
ANSWERS = ("--all-new", "--not-duplicate")


def do(ledger: object, *arguments: object) -> None:
    """A command in this process, untimed."""
    words = ["--db", *map(str, (ledger, *arguments))]
    with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere):
        build(words)(words, standalone_mode=False)


@dataclass(frozen=True)
class Bench:
    folder: Path
    seed: int
    rounds: int
    postgres: str = ""  # The URL of a server on which databases may be created.

    def files(self, workload: str) -> Path:
        """A folder with players.txt, each list's TRF reports, and the last month as games.csv and games.pgn."""
        folder = self.folder / f"{workload}-{self.seed}"
        if not (folder / "games.pgn").exists():
            print(f"Writing the {workload} files", file=sys.stderr)
            folder.mkdir(parents=True, exist_ok=True)
            pool = Pool(WORKLOADS[workload], self.seed)
            pool.write_fide_list(folder / "players.txt")
            for month, events in pool.months():
                (folder / month_name(month)).mkdir(exist_ok=True)
                for number, event in enumerate(events):
                    (folder / month_name(month) / f"{number:05}.trf").write_text(pool.trf(event), "utf-8")
            pool.write_csv(events, folder / "games.csv")
            pool.write_pgn(events[:PGN_EVENTS], folder / "games.pgn")
        return folder

    def reports(self, workload: str, month: int = LAST_LIST) -> Path:
        return self.files(workload) / month_name(month) / "*.trf"

    def ledger(self, workload: str, stage: str = "published") -> Path:
        """Stages: opening; to-import-N and to-publish-N for the second and the last month; published."""
        folder, size = self.files(workload), WORKLOADS[workload]
        if not (folder / "published.db").exists():
            print(f"Building the {workload} ledger", file=sys.stderr)
            ledger = folder / "building.db"
            ledger.unlink(missing_ok=True)
            do(ledger, "init", "--name", workload.capitalize())
            do(ledger, "player", "import", folder / "players.txt", "--list", month_name(size.opening))
            shutil.copy(ledger, folder / "opening.db")
            for number in range(1, size.months + 1):
                month = size.opening + number
                for command in (("import", self.reports(workload, month), *ANSWERS), ("publish", month_name(month))):
                    if number in (2, size.months):
                        shutil.copy(ledger, folder / f"to-{command[0]}-{number}.db")
                    do(ledger, *command)
            ledger.rename(folder / "published.db")
        return folder / f"{stage}.db"

    def scratch(self, ledger: Path | None = None) -> Path:
        """A copy that may be written to, or a free place for a ledger. It lasts until the next is taken."""
        copy = self.folder / f"scratch-{os.getpid()}.db"
        copy.unlink(missing_ok=True)
        if ledger:
            shutil.copy(ledger, copy)
            with copy.open("rb") as file:  # Or the timed command's commit would pay for writing the copy.
                os.fsync(file.fileno())
        return copy

    def peers(self) -> Path:
        folder = self.folder / "peers"
        if not (folder / "node_modules").exists():
            print("Installing the peers", file=sys.stderr)
            subprocess.run([sys.executable, "-m", "venv", folder], check=True)
            subprocess.run([folder / "bin/pip", "install", "--quiet", *PYTHON_PEERS], check=True)
            subprocess.run(["npm", "install", "--silent", "--prefix", folder, "@echecs/elo"], check=True)
        return folder
