"""Lists, players, events and search."""

from flask import Blueprint, Response, redirect
from werkzeug import Response as Redirect

from ledger.errors import NotFound
from ledger.messages import Phrase, Problem
from ledger.services.lists.pages import COMING, clubs_like
from ledger.services.players.search import search
from ledger.views.crosstable import event_pages
from ledger.views.rating_list import RatingList
from ledger.web.pages import player_context
from ledger.web.serving import (
    asked_filters,
    asked_month,
    asked_page,
    asked_selection,
    asked_span,
    download,
    front,
    link,
    one_of,
    page,
    public,
    text,
)
from ledger.writers.list_formats import FORMATS

routes = Blueprint("public", __name__)
PAGE_SIZE = 50
DOWNLOADS = {
    "csv": "CSV", "xlsx": "Excel", "html": "HTML", "json": "JSON", "fide-txt": "FIDE TXT", "fide-xml": "FIDE XML",
    "swiss-manager": "Swiss-Manager", "vega": "Vega",
}  # fmt: skip


@routes.get("/")
@routes.get("/lists/<month>")
def rating_list(month: str = "") -> str | Redirect:
    if not month and front().leads_with_today:
        month = COMING
    if not month and not front().months:
        return page("empty.html")
    selection = asked_selection()
    if format_name := one_of("format", *DOWNLOADS):
        return _download(public().rating_list(asked_month(month), selection).listing, format_name)
    at = asked_page()
    shown = public().rating_list(asked_month(month), selection, (at - 1) * PAGE_SIZE, PAGE_SIZE)
    like_clubs = clubs_like(selection.club, shown.clubs)
    if len(like_clubs) == 1:
        return redirect(link("this", club=like_clubs[0]))
    pages = shown.page_count(PAGE_SIZE)
    if at > max(pages, 1):
        raise NotFound(Problem("no-such-page", Phrase("The list has no page {number}.", number=at)))
    context = vars(shown) | {"at": at, "pages": pages, "selection": selection}
    return page("list.html", **context, kept=asked_filters(), like_clubs=like_clubs, downloads=DOWNLOADS)


def _download(listing: RatingList, format_name: str) -> Response:
    name = f"{listing.month}-{listing.speed}"
    if listing.edition in ("unofficial", "original"):
        name += f"-{listing.edition}"
    return download(listing, name, format_name, FORMATS)


@routes.get("/lists")
def choose_list() -> Redirect:
    """Where the list's form goes, as it works without a script."""
    return redirect(link("list" if text("month") else "home", text("month"), **asked_filters()))


@routes.get("/players/")
@routes.get("/players/<path:who>")
def player(who: str = "") -> str:
    who = who or text("id")
    shown = public().player(who, asked_month(text("list")), *asked_span())
    meeting = None
    others = []
    if text("versus"):
        try:
            meeting = public().versus(who, text("versus"))
        except NotFound:
            alike = search(public().database, text("versus")[:200], public=True)
            others = [other for other in alike if other.id != shown.profile.id]
    return page("player.html", **player_context(shown), meeting=meeting, others=others, versus=text("versus"))


@routes.get("/events")
def events() -> str:
    at = asked_page()
    lines, has_more = public().events(at, PAGE_SIZE)
    return page("events.html", events=lines, at=at, has_more=has_more)


@routes.get("/events/<int:event_id>")
def event(event_id: int) -> str | Redirect:
    results = public().event(event_id)
    if results.id != event_id:
        return redirect(link("event", results.id))
    pages = event_pages(results)
    at = asked_page()
    if at > len(pages):
        raise NotFound(Problem("no-such-page", Phrase("The event has no page {number}.", number=at)))
    return page("event.html", event=results, shown=pages[at - 1], pages=len(pages))


@routes.get("/search")
def find() -> str:
    matches = search(public().database, text("q")[:200], 50, public=True)
    return page("search.html", query=text("q"), matches=matches)
