"""The pages on the world ledger against the club's, and readers during a publication. All through `elobook serve`."""

import json
import random
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from benchmarks.bench import Bench
from benchmarks.timing import Row, Run, elobook, within
from benchmarks.workloads import LAST_LIST, WORKLOADS
from ledger.dates import month_name
from ledger.web.public_pages import PAGE_SIZE

READERS = 50
_SAMPLE = 30  # Addresses of each kind, in each round.


@contextmanager
def serving(ledger: Path) -> Iterator[str]:
    command = [sys.executable, "-m", "ledger_cli", "--db", str(ledger), "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield urlsplit(server.stdout.readline().split()[2]).netloc
        finally:
            server.terminate()


def fetch(host: str, path: str) -> tuple[float, bytes]:
    began = time.perf_counter()
    with closing(HTTPConnection(host, timeout=60)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        body = response.read()
    if response.status != 200:
        raise HTTPException(f"{path}: {response.status}")
    return time.perf_counter() - began, body


def addresses(host: str, chance: random.Random, count: int) -> dict[str, list[str]]:
    """Pages from anywhere in the list; players who have games on it, and so a working to show; and their names."""
    total = json.loads(fetch(host, "/api/lists/current?per_page=1")[1])["total"]
    pages = max(total // PAGE_SIZE, 1)
    players: list[dict[str, str]] = []
    while len(players) < count:
        page = f"/api/lists/current?per_page={PAGE_SIZE}&page={chance.randint(1, pages)}"
        players += [row for row in json.loads(fetch(host, page)[1])["players"] if row["games"]][:2]
    return {
        "A player page": [f"/players/{row['id']}" for row in players[:count]],
        "The top of the list": ["/"] * count,
        "Any page of the list": [f"/?page={chance.randint(1, pages)}" for _ in range(count)],
        "A search by name": [f"/search?{urlencode({'q': row['name']})}" for row in players[:count]],
    }


def _pages(bench: Bench) -> Iterator[Row]:
    with serving(bench.ledger("club")) as club, serving(bench.ledger("world")) as world:
        hosts, chance = (club, world), random.Random(bench.seed)
        for host in hosts:
            fetch(host, "/?speed=blitz&women=1")  # The templates are compiled once.
        # A list is ranked when it is first asked for, and its ties are put in order for the first page far down.
        for work, paths in (
            ("The first list page", ("/", "/")),
            ("The first page far down", ("/?page=2", "/?page=99")),
        ):
            reference, ours = (Run(fetch(host, path)[0]) for host, path in zip(hosts, paths, strict=True))
            yield Row(f"{work} after a start or a change, world", ours, f"club: {reference}")
        small, large = (addresses(host, chance, _SAMPLE * bench.rounds) for host in hosts)
        for kind in small:
            times = [
                (fetch(club, one)[0], fetch(world, other)[0])
                for one, other in zip(small[kind], large[kind], strict=True)
            ]
            reference, ours = (Run(statistics.median(side)) for side in zip(*times, strict=True))
            yield within(f"{kind}, world", ours, "club", reference, 1.5)


def _readers(bench: Bench) -> Row:
    ledger = bench.scratch(bench.ledger("federation", f"to-publish-{WORKLOADS['federation'].months}"))
    times: list[float] = []
    errors: list[Exception] = []
    is_published = threading.Event()

    def read(host: str, paths: list[str], chance: random.Random) -> None:
        is_last = False
        while not is_last:
            is_last = is_published.is_set()
            try:
                times.append(fetch(host, chance.choice(paths))[0])
            except (HTTPException, OSError) as error:
                errors.append(error)

    with serving(ledger) as host, ThreadPoolExecutor(READERS) as pool:
        paths = [path for kind in addresses(host, random.Random(bench.seed), _SAMPLE).values() for path in kind]
        readers = [pool.submit(read, host, paths, random.Random(number)) for number in range(READERS)]
        try:
            publishing = elobook(ledger, "publish", month_name(LAST_LIST), "--early")
        finally:
            is_published.set()
        for reader in readers:
            reader.result()
        assert json.loads(fetch(host, "/api/lists")[1])["lists"][0] == month_name(LAST_LIST)
    ledger.unlink()
    served = f"{len(times):,} pages, the slowest in {Run(max(times, default=0))}"
    work = f"{READERS} readers during `publish`, federation"
    return Row(work, served, f"`publish`: {Run(publishing.seconds)}", f"{len(errors)} errors", "0 errors", not errors)


def measure(bench: Bench) -> Iterator[Row]:
    yield from _pages(bench)
    yield _readers(bench)
