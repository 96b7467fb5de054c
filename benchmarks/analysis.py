"""Times each `analyse` command against the bare library calls that it makes, on the same games.

    python benchmarks/analysis.py LEDGER [--rounds 3]

Both sides run as fresh processes, so both pay for starting Python and importing. The bare side is handed
its inputs ready-made: it reads no ledger, replays no rules and prints nothing. Glicko and Glicko-2 are
the project's own, so they count against the command only.
"""

import argparse
import pickle
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from ledger.analysis import estimate, groups, periods
from ledger.analysis.bradley_terry import Problem, Trends
from ledger.analysis.glicko import SCALE
from ledger.analysis.periods import RECENT_LISTS
from ledger.records import Speed
from ledger.rules.history import compact
from ledger.services.books import Books
from ledger.services.replay import Replay
from ledger.store.database import Database

BARE = f"""
import os, pickle, sys
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
import numpy as np
work = pickle.load(open(sys.argv[1], "rb"))
if "graph" in work:
    from sknetwork.clustering import Louvain
    Louvain(random_state=0, return_probs=False, return_aggregate=False).fit_predict(work["graph"])
for design, lead, score, prior in work.get("fits", ()):
    from scipy.optimize import minimize
    from scipy.special import expit
    unit = (prior**-2.0 + design.power(2).sum(axis=0) * 0.2 / {SCALE}**2) ** -0.5
    def cost(steps):
        x = steps * unit
        odds = (lead + design @ x) / {SCALE}
        loss = np.log1p(np.exp(-np.abs(odds))).sum() + np.maximum(odds, 0).sum() - score @ odds
        return loss + ((x / prior) ** 2).sum() / 2, ((expit(odds) - score) @ design / {SCALE} + x / prior**2) * unit
    options = dict(gtol=1e-3, ftol=1e-11, maxcor=5, maxiter=2000)
    minimize(cost, np.zeros(len(unit)), jac=True, method="L-BFGS-B", options=options)
if "games" in work:
    from openskill.models import ThurstoneMostellerFull
    model = ThurstoneMostellerFull(1500, 350, beta=200, epsilon=100, tau=0.0, gamma=lambda *_: 1.0)
    ratings = [model.rating() for _ in range(work["players"])]
    for players, scores in work["games"]:
        for white, black, score in zip(*players.tolist(), scores.tolist()):
            [ratings[white]], [ratings[black]] = model.rate([[ratings[white]], [ratings[black]]], [1 - score, score])
"""


def _fit(problem: Problem) -> tuple[Any, ...]:
    return problem.design, problem.lead, problem.score, problem.prior


def library_inputs(ledger: str) -> dict[str, Callable[[], dict[str, Any]]]:
    database = Database(ledger)
    with database.reading() as connection:
        books = Books(connection)
        replay, born = Replay(books, books.published[0], books.last), periods.birth_years(books)
        workings = (replay.advance(month).working for month in replay.months)
        played = [periods.period_of(each, Speed.STANDARD) for each in workings if each]
        sides, score = estimate.results(books, Speed.STANDARD)
    database.close()
    numbers, slots = compact(sides, len(born))
    met, pairs = compact(np.concatenate([each.players for each in played[-RECENT_LISTS:]], axis=1), len(born))
    start = np.zeros(len(numbers))
    return {
        "health": lambda: {"graph": groups.meetings(pairs, len(met))},
        "compare": lambda: {
            "fits": [_fit(Trends(played[:at][-RECENT_LISTS:], born).problem) for at in range(1, len(played))],
            "games": [(each.players, each.score) for each in played[:-1]],
            "players": len(born),
        },
        "players": lambda: {"fits": [_fit(Trends(played[-RECENT_LISTS:], born).problem)]},
        "estimate": lambda: {"fits": [_fit(estimate.problem_of(slots, score, start, start + estimate.PRIOR))]},
    }


def seconds(*arguments: str) -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("ledger")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", nargs="+", choices=("health", "compare", "players", "estimate"))
    options = parser.parse_args()
    print(f"{'Command':10}{'elobook':>10}{'Libraries':>11}{'Ratio':>7}")
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder) / "work.pickle"
        for command, inputs in library_inputs(options.ledger).items():
            if options.only and command not in options.only:
                continue
            work.write_bytes(pickle.dumps(inputs()))
            sides = ("-m", "ledger_cli", "--db", options.ledger, "analyse", command), ("-c", BARE, str(work))
            rounds = [[seconds(*side) for side in sides] for _ in range(options.rounds)]
            ours, bare = map(statistics.median, zip(*rounds, strict=True))
            print(f"{command:10}{ours:8.2f} s{bare:9.2f} s{ours / bare:7.2f}", flush=True)


if __name__ == "__main__":
    main()
