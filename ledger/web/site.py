"""The public pages as files, for any host or folder. Links are relative."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from importlib.resources import files
from itertools import count, product
from pathlib import Path
from typing import Any

from ledger.dates import parse_month
from ledger.language import LANGUAGES
from ledger.messages import Phrase
from ledger.names import name_key
from ledger.progress import track
from ledger.records import Speed
from ledger.services.events.show import list_events
from ledger.services.identity.names.name_forms import KANJI_GROUPS
from ledger.services.lists.pages import COMING, WantedList
from ledger.services.lists.read import Selection
from ledger.services.public import Front, Public
from ledger.services.seasons.report import Prize
from ledger.store.database import Database
from ledger.views.crosstable import event_pages
from ledger.views.records import Named, Profile, Statement
from ledger.views.report import Order
from ledger.web.pages import render_page
from ledger.web.site_folder import write_folder

_PAGE_SIZE = 500
_REPORT_ORDERS: tuple[Order, ...] = ("change", "points", "performance")
_SAFE_ID = re.compile(r"(?!(CON|PRN|AUX|NUL|COM[0-9]|LPT[0-9])$)[A-Z0-9][A-Z0-9_-]{0,60}")
Page = tuple[str, str, dict[str, Any]]  # Its file, template and context.


def _path(kind: str, key: str | int = "", speed: str = "standard", page: int = 1) -> str:
    if kind == "player":
        return f"players/{_file_stem(str(key))}.html"
    if kind == "list":
        return f"lists/{key}-{speed}-{page}.html" if page > 1 else f"lists/{key}-{speed}.html"
    if kind == "event":
        return f"events/{key}-{page}.html" if page > 1 else f"events/{key}.html"
    return "index.html" if kind == "home" else f"{kind}.html"


def _report_path(year: int | None = None, speed: str = "", age: str = "", sort: str = "change") -> str:
    """With no speed, the one that the menu leads to."""
    if not speed:
        return "report.html"
    return f"reports/{year or 'latest'}-{speed}-{age or 'all'}-{sort}.html"


def _file_stem(player_id: str) -> str:
    """Any id must give a file name that is safe, and distinct where letter case is ignored."""
    if _SAFE_ID.fullmatch(player_id):
        return player_id
    return "_" + hashlib.sha256(player_id.encode()).hexdigest()[:20]


def _opponents(statements: list[Statement]) -> list[tuple[Named, Counter[float]]]:
    """How often the player made each score against each opponent, the most met first."""
    scores: dict[Named, Counter[float]] = defaultdict(Counter)
    for statement in statements:
        for working in statement.workings:
            for game in working.games:
                if game.opponent and game.opponent.is_public and not game.is_void:
                    scores[game.opponent][game.score] += 1
    return sorted(scores.items(), key=lambda item: (-item[1].total(), item[0].name))


def _list_names(front: Front) -> list[str]:
    """The front page's comes first."""
    return [COMING, *front.months] if front.leads_with_today else front.months


def _list_pages(public: Public, front: Front, month: str, speed: str) -> Iterator[Page]:
    selection = Selection(Speed.named(speed))
    wanted: WantedList = COMING if month == COMING else parse_month(month)
    is_home = month == _list_names(front)[0] and speed == front.speeds[0]
    for at in count(1):
        shown = public.rating_list(wanted, selection, (at - 1) * _PAGE_SIZE, _PAGE_SIZE)
        pages = shown.page_count(_PAGE_SIZE)
        context = vars(shown) | {"at": at, "pages": pages, "selection": selection}
        yield _path("list", month, speed, at), "list.html", context
        if is_home and at == 1:
            yield "index.html", "list.html", context
        if at >= pages:
            return


def _report_pages(public: Public, front: Front) -> Iterator[Page]:
    """The top of the latest lists and of each year, for everybody and for juniors, in a few orders."""
    years = public.reports.years()
    spans = {None: (None, None)} | {year: (span[0], span[-1]) for year, span in years.items()}
    ages = ["", "junior"] if front.age_groups else [""]
    for year, speed, age, order in product(spans, front.speeds, ages, _REPORT_ORDERS):
        selection = Selection(Speed.named(speed), **front.age_groups.get(age, {}))
        first, last = spans[year]
        report = public.reports.report(first, last, selection, Prize(order), slice(_PAGE_SIZE))
        choices = {"year": year, "speed": speed, "age": age, "sort": order}
        context = {"report": report, "years": years, "choices": choices, "static_orders": _REPORT_ORDERS}
        yield _report_path(year, speed, age, order), "report.html", context
        if (year, speed, age, order) == (None, front.speeds[0], "", "change"):
            yield _report_path(), "report.html", context


def _search_row(profile: Profile) -> dict[str, Any]:
    row = {key: getattr(profile, key) for key in ("id", "name", "native_name", "title", "federation", "club")}
    ratings = {standing.speed: standing.rating for standing in profile.standings}
    row["rating"] = ratings.get(Speed.STANDARD.text)
    row["key"] = name_key(f"{profile.name} {profile.native_name}")
    if profile.fide_id:
        row["key"] += f" {profile.fide_id}"
    return row


def _player_pages(public: Public) -> Iterator[Page]:
    """Each player's, and the search page."""
    rows = []
    for player in track(public.all_players(), Phrase("Writing players")):
        context = vars(player) | {"opponents": _opponents(player.statements)}
        yield _path("player", player.profile.id), "player.html", context
        rows.append(_search_row(player.profile))
    rows.sort(key=lambda row: row["name"].casefold())
    yield "search.html", "search.html", {"query": "", "matches": rows, "kanji_groups": KANJI_GROUPS}


def _event_pages(public: Public) -> Iterator[Page]:
    """The address of an event that was merged shows the one that it joined."""
    events = list_events(public.database)
    yield "events.html", "events.html", {"events": events, "at": 1, "has_more": False}
    shown_at = {event.id: event.id for event in events} | public.merged_events()
    for number, kept in track(shown_at.items(), Phrase("Writing events")):
        results = public.event(kept)
        pages = event_pages(results)
        for shown in pages if number == kept else pages[:1]:
            context = {"event": results, "shown": shown, "pages": len(pages)}
            yield _path("event", number, page=shown.number), "event.html", context


def _pages(public: Public) -> Iterator[Page]:
    front = public.front()
    if not _list_names(front):
        yield "index.html", "empty.html", {}
    for month in track(_list_names(front), Phrase("Writing lists")):
        for speed in front.speeds:
            yield from _list_pages(public, front, month, speed)
    if front.rated_lists:
        yield from _report_pages(public, front)
    yield "tables.html", "tables.html", {"dated_tables": public.score_tables()}
    yield from _player_pages(public)
    yield from _event_pages(public)


def _contents(public: Public) -> Iterator[tuple[str, bytes]]:
    front = public.front()
    for file in files("ledger.web").joinpath("static").iterdir():
        if file.is_file():  # The desk's are in a folder.
            yield f"static/{file.name}", file.read_bytes()
    for path, template, context in _pages(public):
        for language in LANGUAGES:
            name = _in_language(path, language)
            yield name, render_page(template, language, _Links(path, language), front, True, **context).encode()


def _in_language(path: str, language: str) -> str:
    return path if language == "en" else f"{language}/{path}"


class _Links:
    def __init__(self, path: str, language: str) -> None:
        self.path = path
        self.language = language
        self.top = "../" * _in_language(path, language).count("/")

    def __call__(self, kind: str, key: str | int = "", /, **query: Any) -> str:
        if kind == "file":
            return f"{self.top}static/{key}"
        if kind == "report":
            return self.top + _in_language(_report_path(**query), self.language)
        if kind == "this":
            return self.top + _in_language(self.path, query["lang"])
        return self.top + _in_language(_path(kind, key, **query), self.language)


def build_site(database: Database, folder: Path) -> tuple[int, int]:
    """Returns how many files the site has, and how many old ones were removed."""
    public = Public(database)
    public.front()  # A missing ledger is refused before any folder is made.
    return write_folder(folder, _contents(public))
