"""The rules alone, on a world month that is already in memory."""

import statistics
import timeit
from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench import Bench
from benchmarks.timing import Row, Run, faster, output_of, side_by_side
from benchmarks.workloads import LAST_LIST
from ledger.rules.engine import rate_list
from ledger.services.lists.load import load_history
from ledger.services.lists.replay import load_pools
from ledger.services.state import LedgerState
from ledger.store.database import Database
from ledger.store.results import games

PEERS = Path(__file__).with_name("peers")


def measure(bench: Bench) -> Iterator[Row]:
    with Database(bench.ledger("world", "to-publish-3")).reading() as connection:
        state = LedgerState(connection)
        month = games.games_on(connection, LAST_LIST)
        facts = state.facts()
        history = load_history(connection, LAST_LIST - 2, LAST_LIST - 1)
        pools = load_pools(connection, LAST_LIST, state.rulebook)
    peers = bench.peers()
    file = bench.files("world") / "games.csv"

    def engine() -> Run:
        times = timeit.repeat(lambda: rate_list(LAST_LIST, month, history, pools, facts), number=1, repeat=5)
        return Run(statistics.median(times))

    ours, echecs, evalica = side_by_side(
        bench.rounds,
        engine,
        lambda: Run(float(output_of("node", PEERS / "echecs.mjs", peers, file))),
        lambda: Run(float(output_of(peers / "bin/python", PEERS / "evalica_month.py", file))),
    )
    work = f"Engine, world month ({len(month) / ours.seconds / 1e6:.1f}M games a second)"
    yield faster(work, ours, "`@echecs/elo`", echecs, 2)
    yield faster("Engine, world month", ours, "`evalica`", evalica, 5)
