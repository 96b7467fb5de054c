"""The rules alone, on a world month that is already in memory."""

import statistics
import timeit
from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench import Bench
from benchmarks.timing import Row, Run, faster, output_of, side_by_side
from benchmarks.workloads import LAST_LIST
from ledger.rules.engine import rate_list
from ledger.services.state import LedgerState
from ledger.store import games, lists
from ledger.store.database import Database

PEERS = Path(__file__).with_name("peers")


def measure(bench: Bench) -> Iterator[Row]:
    with Database(bench.ledger("world", "to-publish-3")).reading() as connection:
        month, facts = games.games_on(connection, LAST_LIST), LedgerState(connection).facts()
        history = lists.load_history(connection, LAST_LIST - 2, LAST_LIST - 1)
        pools = lists.load_pools(connection, 0, LAST_LIST - 1)
    peers, file = bench.peers(), bench.files("world") / "games.csv"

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
