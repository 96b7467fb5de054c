"""The public pages as files, for any host or folder. Links are relative, and only files that it wrote are touched."""

import hashlib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ledger.dates import parse_month
from ledger.errors import LedgerError
from ledger.language import LANGUAGES
from ledger.names import name_key
from ledger.progress import track
from ledger.records import Speed
from ledger.services.events.show import list_events
from ledger.services.lists.read import Selection
from ledger.services.public import Public
from ledger.store.database import Database
from ledger.views.records import Named, Statement
from ledger.web.pages import render_page
from ledger.writers.files import whole_file

MANIFEST = ".elobook-site.json"
_PAGE_SIZE = 500
_OURS = re.compile(r"(ja/)?((lists|players|events|static)/)?[\w-]+\.(html|css|js|svg)")
Page = tuple[str, str, dict[str, Any]]  # Its file, template and context.


def _path(kind: str, key: str | int = "", speed: str = "standard", page: int = 1) -> str:
    if kind == "player":
        # Any id must give a file name that is safe, and distinct where letter case is ignored.
        is_plain = re.fullmatch(r"(?!(CON|PRN|AUX|NUL|COM[0-9]|LPT[0-9])$)[A-Z0-9][A-Z0-9_-]{0,60}", str(key))
        return f"players/{key if is_plain else '_' + hashlib.sha256(str(key).encode()).hexdigest()[:20]}.html"
    if kind == "list":
        return f"lists/{key}-{speed}{f'-{page}' * (page > 1)}.html"
    return {"home": "index.html", "event": f"events/{key}.html"}.get(kind, f"{kind}.html")


def _opponents(statements: list[Statement]) -> list[tuple[Named, Counter[float]]]:
    scores: dict[Named, Counter[float]] = defaultdict(Counter)
    for line in (line for each in statements for working in each.workings for line in working.games):
        if line.opponent and line.opponent.is_public and not line.is_void:
            scores[line.opponent][line.score] += 1
    return sorted(scores.items(), key=lambda item: (-item[1].total(), item[0].name))


def _pages(public: Public) -> Iterator[Page]:
    front = public.front()
    if not front.months:
        yield "index.html", "empty.html", {}
    for month in track(front.months, "Writing lists"):
        for speed in front.speeds:
            at, pages, selection = 0, 1, Selection(Speed.named(speed))
            while (at := at + 1) <= pages:
                found = public.rating_list(parse_month(month), selection, (at - 1) * _PAGE_SIZE, _PAGE_SIZE)
                pages = -(-found.listing.total // _PAGE_SIZE)
                context = vars(found) | {"at": at, "pages": pages, "selection": selection}
                yield _path("list", month, speed, at), "list.html", context
                if (month, speed, at) == (front.months[0], front.speeds[0], 1):
                    yield "index.html", "list.html", context
    index = []
    for page in track(public.all_players(), "Writing players"):
        who = page.profile
        yield _path("player", who.id), "player.html", vars(page) | {"opponents": _opponents(page.statements)}
        rating = next((each.rating for each in who.standings if each.speed == "standard"), None)
        row = {key: getattr(who, key) for key in ("id", "name", "native_name", "title", "federation", "club")}
        index.append(row | {"rating": rating, "key": name_key(f"{who.name} {who.native_name}")})
    yield "search.html", "search.html", {"query": "", "found": sorted(index, key=lambda row: row["name"].casefold())}
    events = list_events(public.database)
    yield "events.html", "events.html", {"events": events, "at": 1, "has_more": False}
    for event in track(events, "Writing events"):
        yield _path("event", event.id), "event.html", {"event": public.event(event.id)}


def _contents(public: Public) -> Iterator[tuple[str, bytes]]:
    front = public.front()
    for file in files("ledger.web").joinpath("static").iterdir():
        yield f"static/{file.name}", file.read_bytes()
    for path, template, context in _pages(public):
        for language in LANGUAGES:
            name = _in_language(path, language)
            yield name, render_page(template, language, _Links(path, language), front, True, **context).encode()


def _in_language(path: str, language: str) -> str:
    return path if language == "en" else f"{language}/{path}"


class _Links:
    def __init__(self, path: str, language: str) -> None:
        self.path, self.language = path, language
        self.top = "../" * _in_language(path, language).count("/")

    def __call__(self, kind: str, key: str | int = "", **query: Any) -> str:
        if kind == "file":
            return f"{self.top}static/{key}"
        if kind == "this":
            return self.top + _in_language(self.path, query["lang"])
        return self.top + _in_language(_path(kind, key, **query), self.language)


def _earlier(folder: Path) -> set[str]:
    try:
        names = json.loads((folder / MANIFEST).read_bytes()) if (folder / MANIFEST).exists() else []
        return {name for name in names if _OURS.fullmatch(name)}
    except (ValueError, TypeError):
        raise LedgerError(f"{folder / MANIFEST} is damaged. Build the site in a new folder") from None


def build_site(database: Database, folder: Path) -> tuple[int, int]:
    """Returns how many files were written, and how many old ones removed."""
    public = Public(database)
    public.front()  # A missing ledger is refused before any folder is made.
    folder.mkdir(parents=True, exist_ok=True)
    earlier, written = _earlier(folder), set()
    with TemporaryDirectory(prefix=".elobook-", dir=folder) as scratch:
        for name, data in _contents(public):
            if name not in earlier and (folder / name).exists():
                raise LedgerError(
                    f"{folder / name} was not written by elobook, so nothing was changed. Use another folder"
                )
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).write_bytes(data)
            written.add(name)
        _note(folder, earlier | written)  # First, so that a run that is cut short still owns its files.
        for name in written:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).replace(folder / name)
    for name in earlier - written:
        (folder / name).unlink(missing_ok=True)
    _note(folder, written)
    return len(written), len(earlier - written)


def _note(folder: Path, names: set[str]) -> None:
    with whole_file(folder / MANIFEST) as stream:
        stream.write(json.dumps(sorted(names), indent=0).encode())
