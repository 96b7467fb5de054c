"""The pages on the world ledger against the club's, readers during a publication, the desk, and the static site."""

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
from functools import partial
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode, urlsplit

from benchmarks.bench import Bench, do
from benchmarks.timing import Row, Run, at_most, elobook, side_by_side, within
from benchmarks.workloads import LAST_LIST, WORKLOADS
from ledger.dates import month_name
from ledger.store.database import Database
from ledger.web.app import create_app
from ledger.web.desk.frame.access import Local
from ledger.web.public_pages import PAGE_SIZE

READERS = 50
_SAMPLE = 30  # Addresses of each kind, in each round.
_DESK_PAGES = """
    ?home night players player?who=10000003 memberships duplicates events events/500 events/500/merge games/500.1
    games?player=10000003 imports lists lists/today publish revisions rules log
"""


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


def _desk(bench: Bench) -> Row:
    """In this process, which needs no login. Checking the ledger is a job, and is left out."""
    ledger = bench.scratch(bench.ledger("club", f"to-publish-{WORKLOADS['club'].months}"))
    for game in ("10.1", "450.1", "880.1"):
        do(ledger, "game", "exclude", game, "--reason", "So that there are revisions to show")
    with closing(Database(ledger)) as database:
        client = create_app(database, local=Local("officer", "/")).test_client()

        def timed_page(path: str) -> Run:
            began = time.perf_counter()
            assert client.get(f"/desk/{path}", follow_redirects=True).status_code == 200, path
            return Run(time.perf_counter() - began)

        list_page = f"lists/{month_name(LAST_LIST - 1)}"
        paths = [list_page, *_DESK_PAGES.split()]
        runs = side_by_side(bench.rounds + 2, *(partial(timed_page, path) for path in paths))
    ledger.unlink()
    slowest, path = max(zip(runs[1:], paths[1:], strict=True))
    return within(f"The slowest desk page (`/desk/{path}`), club", slowest, "its list page", runs[0], 3)


def _site(bench: Bench) -> Iterator[Row]:
    """One run each: of the club before its last month, and then with it."""
    with TemporaryDirectory(dir=bench.folder) as folder:
        whole = elobook(bench.ledger("club", f"to-import-{WORKLOADS['club'].months}"), "site", folder)
        update = elobook(bench.ledger("club"), "site", folder)
        size = sum(path.stat().st_size for path in Path(folder).rglob("*") if path.is_file())
    yield Row("`site`, club", whole, target="10 s", is_met=whole.seconds <= 10)
    yield Row("`site` after one more month, club", update, target="3 s", is_met=update.seconds <= 3)
    yield at_most("`site`, club: size", size / 1e6, 50, "MB")


def measure(bench: Bench) -> Iterator[Row]:
    yield from _pages(bench)
    yield _readers(bench)
    yield _desk(bench)
    yield from _site(bench)
