"""Which pages the site has, and what each one's template is given."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, product
from typing import Any, NamedTuple

from ledger.dates import Month, month_name
from ledger.messages import Phrase
from ledger.names import name_key
from ledger.progress import track
from ledger.records import Speed
from ledger.services.identity.names.name_forms import KANJI_GROUPS
from ledger.services.lists.pages import COMING, WantedList
from ledger.services.lists.selection import Selection
from ledger.services.seasons.report import Prize
from ledger.services.seasons.span import Span, span_of, spans_by_year
from ledger.services.site.contents import SiteContents
from ledger.views.crosstable import event_pages
from ledger.views.players import Profile
from ledger.views.records import Named
from ledger.views.report import Order
from ledger.views.score_tables import score_tables
from ledger.web.pages import player_context
from ledger.web.site.addresses import file_stem, path_of, report_path, working_page

_PAGE_SIZE = 500
_GAMES_ON_A_PAGE = 750
_REPORT_ORDERS: tuple[Order, ...] = ("change", "points", "performance")


class Page(NamedTuple):
    path: str
    template: str
    context: dict[str, Any]


class SitePages:
    """Nothing is worked out for a page until it is asked for."""

    def __init__(self, contents: SiteContents) -> None:
        self._contents = contents
        self._front = contents.front
        self._events = contents.events_by_last_list()
        self.years = spans_by_year(contents.state)
        self.months = sorted({*contents.state.all_lists, *self._front.rated_lists, *self._events})
        games = contents.games_by_list()
        self.working_pages = {}
        for month in self._front.rated_lists:
            self.working_pages[month_name(month)] = math.ceil(games[month] / _GAMES_ON_A_PAGE) or 1

    def of_list(self, month: Month) -> Iterator[Page]:
        """The list at each speed, its workings, and the events that end on it."""
        if month_name(month) in self._front.months:
            for speed in self._front.speeds:
                yield from self._list_pages(month, speed)
        if month in self._front.rated_lists:
            yield from self._working_pages(month)
        for number in self._events.get(month, []):
            yield from self._event_pages(number, number)

    def of_year(self, year: int) -> Iterator[Page]:
        yield from self._report_pages(year, self.years[year])

    def current(self) -> Iterator[Page]:
        """Those that belong to no one list or year."""
        contents = self._contents
        yield from self._front_pages()
        if self._front.rated_lists:
            reports = list(self._report_pages(None, span_of(contents.state, None, None)))
            yield from reports
            yield reports[0]._replace(path=report_path())
        if self._front.months:
            yield Page(path_of("lists"), "lists.html", {})
        yield Page(path_of("tables"), "tables.html", {"dated_tables": score_tables(contents.state.rulebook)})
        events = list(contents.event_lines.values())
        yield Page(path_of("events"), "events.html", {"events": events, "at": 1, "has_more": False})
        for number, kept in contents.merged_events().items():
            yield next(self._event_pages(number, kept))
        yield from self._player_pages()

    def _front_pages(self) -> Iterator[Page]:
        """A club's leads with today's ratings."""
        front = self._front
        if front.leads_with_today:
            for speed in front.speeds:
                yield from self._list_pages(COMING, speed)
        if front.leads_with_today or front.months:
            wanted: WantedList = COMING if front.leads_with_today else self._contents.state.all_lists[-1]
            yield next(self._list_pages(wanted, front.speeds[0]))._replace(path=path_of("home"))
        else:
            yield Page(path_of("home"), "empty.html", {})

    def _list_pages(self, month: WantedList, speed: str) -> Iterator[Page]:
        contents = self._contents
        selection = Selection(Speed.named(speed))
        name = month_name(month) if isinstance(month, int) else COMING
        for at in count(1):
            shown = contents.lists.page(contents.state, month, selection, (at - 1) * _PAGE_SIZE, _PAGE_SIZE)
            pages = shown.page_count(_PAGE_SIZE)
            context = vars(shown) | {"at": at, "pages": pages, "selection": selection}
            yield Page(path_of("list", name, speed, at), "list.html", context)
            if at >= pages:
                return

    def _working_pages(self, month: Month) -> Iterator[Page]:
        name = month_name(month)
        by_page = defaultdict(list)
        for number, statement in self._contents.statements(month).items():
            player = self._contents.players[number]
            who = Named(player.id, player.name, native_name=player.native_name)
            by_page[working_page(player.id, self.working_pages[name])].append((who, file_stem(player.id), statement))
        for at, sections in by_page.items():
            sections.sort(key=lambda section: (section[0].name.casefold(), section[0].id))
            yield Page(path_of("working", name, page=at), "workings.html", {"month": name, "sections": sections})

    def _event_pages(self, address: int, number: int) -> Iterator[Page]:
        """The two differ for an event that was merged, whose address shows the one that it joined."""
        results = self._contents.event(number)
        pages = event_pages(results)
        for shown in pages:
            context = {"event": results, "shown": shown, "pages": len(pages)}
            yield Page(path_of("event", address, page=shown.number), "event.html", context)

    def _report_pages(self, year: int | None, span: Span) -> Iterator[Page]:
        """The top, for everybody and for juniors, in a few orders."""
        front = self._front
        ages = ["", "junior"] if front.age_groups else [""]
        for speed, age, order in product(front.speeds, ages, _REPORT_ORDERS):
            age_group = front.age_groups.get(age, {})
            selection = Selection(Speed.named(speed), birth_years=front.show_birth_years, **age_group)
            report = self._contents.report(span, selection, Prize(order), slice(_PAGE_SIZE))
            choices = {"year": year, "speed": speed, "age": age, "sort": order}
            context = {"report": report, "years": self.years, "choices": choices, "static_orders": _REPORT_ORDERS}
            yield Page(report_path(year, speed, age, order), "report.html", context)

    def _player_pages(self) -> Iterator[Page]:
        """Each player's, and the search page."""
        rows = []
        pages = self._contents.player_pages()
        numbers = track(self._contents.players, Phrase("Writing players"))
        worked_lists = self._contents.worked_lists()
        for number, (shown, opponents) in zip(numbers, pages, strict=True):
            context = player_context(shown, is_static=True)
            context |= {"opponents": opponents, "worked_lists": worked_lists[number]}
            yield Page(path_of("player", shown.profile.id), "player.html", context)
            rows.append(_search_row(shown.profile))
        rows.sort(key=lambda row: row["name"].casefold())
        yield Page(path_of("search"), "search.html", {"query": "", "matches": rows, "kanji_groups": KANJI_GROUPS})


def _search_row(profile: Profile) -> dict[str, Any]:
    row = {key: getattr(profile, key) for key in ("id", "name", "native_name", "title", "federation", "club")}
    ratings = {standing.speed: standing.rating for standing in profile.standings}
    row["rating"] = ratings.get(Speed.STANDARD.text)
    row["key"] = name_key(f"{profile.name} {profile.native_name}")
    if profile.fide_id:
        row["key"] += f" {profile.fide_id}"
    return row
