"""The same commands on PostgreSQL and on SQLite."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from sqlalchemy import NullPool, create_engine, make_url

from benchmarks.bench import Bench, do
from benchmarks.lookups import some_players
from benchmarks.monthly import arguments
from benchmarks.replays import CORRECTION
from benchmarks.timing import Row, Run, elobook, side_by_side, within

NAME = "elobook_bench"


def measure(bench: Bench) -> Iterator[Row]:
    if not bench.postgres:
        print("Skipping PostgreSQL: ELOBOOK_TEST_POSTGRES names no server", file=sys.stderr)
        return
    server = make_url(bench.postgres)
    url = server.set(database=NAME).render_as_string(hide_password=False)
    engine = create_engine(
        server.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT", poolclass=NullPool
    )

    def sql(*statements: str) -> None:
        with engine.connect() as connection:
            for statement in statements:
                connection.exec_driver_sql(statement)

    def on_postgres(command: tuple[object, ...]) -> Run:
        sql(f"DROP DATABASE IF EXISTS {NAME}", f"CREATE DATABASE {NAME} TEMPLATE {NAME}_start", "CHECKPOINT")
        return elobook(url, *command)

    def on_sqlite(ledger: Path, command: tuple[object, ...]) -> Run:
        return elobook(bench.scratch(ledger), *command)

    who = some_players(bench, "world")[0][0]
    reading = {
        "player explain": ("player", "explain", who),
        "list --format csv": ("list", "--format", "csv"),
    }
    drop = [f"DROP DATABASE IF EXISTS {each}" for each in (NAME, f"{NAME}_start")]
    for workload, stage, commands in (
        ("world", "to-import-3", {"import": arguments(bench, "import", "world", 3)}),
        ("world", "to-publish-3", {"publish": arguments(bench, "publish", "world", 3), **reading}),
        ("federation", "published", {"event withdraw": CORRECTION, "verify": ("verify",)}),
    ):
        ledger = bench.ledger(workload, stage)
        sql(*drop, f"CREATE DATABASE {NAME}_start TEMPLATE template0 ENCODING 'UTF8'")
        do(ledger, "copy", server.set(database=f"{NAME}_start").render_as_string(hide_password=False))
        for name, command in commands.items():
            ours, sqlite = side_by_side(
                bench.rounds, partial(on_postgres, command), partial(on_sqlite, ledger, command)
            )
            yield within(f"`{name}` on PostgreSQL, {workload}", ours, "SQLite", sqlite, 3)
    sql(*drop)
