"""Each `analyse` command against the bare library calls that it makes, on the same games.

Both sides are fresh processes, so both pay for starting Python and importing. The bare side is handed its inputs
ready-made: it reads no ledger, replays no rules and prints nothing. Glicko and Glicko-2 are the project's own,
so they count against the command only.
"""

import pickle
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

from benchmarks.bench import Bench, do
from benchmarks.timing import Row, elobook, side_by_side, timed, within
from ledger.analysis import bradley_terry, groups
from ledger.analysis.glicko import SCALE
from ledger.analysis.trueskill import TrueSkill

LIBRARIES = {"health": "graspologic-native", "compare": "openskill and SciPy", "players": "SciPy", "estimate": "SciPy"}
_BARE = f"""
import os, pickle, sys
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
import numpy as np
work = pickle.load(open(sys.argv[1], "rb"))
for graph in work["graphs"]:
    from graspologic_native import leiden_csr
    leiden_csr(graph.indptr.astype(np.int64), graph.indices.astype(np.int32), graph.data, graph.shape[0], seed=0)
for design, lead, score, prior in work["fits"]:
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
if work["games"]:
    from openskill.models import ThurstoneMostellerFull
    model = ThurstoneMostellerFull(1500, 350, beta=200, epsilon=100, tau=0.0, gamma=lambda *_: 1.0)
    ratings = [model.rating() for _ in range(max(players.max() for players, _ in work["games"]) + 1)]
    for players, scores in work["games"]:
        for white, black, score in zip(*players.tolist(), scores.tolist()):
            [ratings[white]], [ratings[black]] = model.rate([[ratings[white]], [ratings[black]]], [1 - score, score])
"""


def library_inputs(ledger: Path, command: str) -> dict[str, list[Any]]:
    """Runs the command, and keeps what it hands to the libraries."""
    with (
        patch.object(groups, "circles", wraps=groups.circles) as circles,
        patch.object(bradley_terry, "solve", wraps=bradley_terry.solve) as solve,
        patch.object(TrueSkill, "learn") as learn,
    ):
        do(ledger, "analyse", command)
    graphs, problems, periods = ([call.args[0] for call in each.call_args_list] for each in (circles, solve, learn))
    return {
        "graphs": graphs,
        "fits": [(each.design, each.lead, each.score, each.prior) for each in problems],
        "games": [(each.players, each.score) for each in periods],
    }


def measure(bench: Bench) -> Iterator[Row]:
    ledger, work = bench.ledger("federation"), bench.scratch()
    for command, libraries in LIBRARIES.items():
        work.write_bytes(pickle.dumps(library_inputs(ledger, command)))
        sides = partial(elobook, ledger, "analyse", command), partial(timed, sys.executable, "-c", _BARE, work)
        ours, bare = side_by_side(bench.rounds, *sides)
        yield within(f"`analyse {command}`, federation", ours, libraries, bare, 2)
    work.unlink()
