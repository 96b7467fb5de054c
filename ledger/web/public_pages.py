"""Lists, players, events and search."""

import io

from flask import Blueprint, Response, redirect, request, send_file
from werkzeug import Response as Redirect

from ledger.errors import NotFound
from ledger.reports.list_formats import FORMATS, write_list
from ledger.services.events import list_events
from ledger.services.finding import search
from ledger.web.serving import asked_month, asked_selection, front, link, number, one_of, page, public, text

views = Blueprint("public", __name__)
PAGE_SIZE = 100
DOWNLOADS = [name for name in FORMATS if name != "table"]


@views.get("/")
@views.get("/lists/<month>")
def rating_list(month: str = "") -> str | Response:
    if not month and not front().months:
        return page("empty.html")
    selection = asked_selection()
    if name := one_of("format", *DOWNLOADS):
        listing, file = public().rating_list(asked_month(month), selection)[0], io.BytesIO()
        write_list(listing, name, file)
        file.seek(0)
        unofficial = "-unofficial" * (listing.edition == "unofficial")
        called = f"{listing.month}-{listing.speed}{unofficial}{FORMATS[name].ending}"
        return send_file(file, FORMATS[name].media_type, as_attachment=True, download_name=called)
    at = number("page", least=1) or 1
    listing, movers = public().rating_list(asked_month(month), selection, (at - 1) * PAGE_SIZE, PAGE_SIZE, at == 1)
    pages = -(-listing.total // PAGE_SIZE)
    return page(
        "list.html", listing=listing, movers=movers, at=at, pages=pages, asked=request.args, downloads=DOWNLOADS
    )


@views.get("/lists")
def choose_list() -> Redirect:
    """Where the list's form goes, as it works without a script."""
    query = {key: value for key, value in request.args.items() if key not in ("month", "kind", "key")}
    return redirect(link("list", text("month"), **query) if text("month") else link("home"))


@views.get("/players/<path:who>")
def player(who: str) -> str:
    found, meeting, others = public().player(who, asked_month(text("list"))), None, []
    if text("versus"):
        try:
            meeting = public().versus(who, text("versus"))
        except NotFound:
            others = search(public().database, text("versus")[:200], public=True)
    return page("player.html", **vars(found), meeting=meeting, others=others, versus=text("versus"))


@views.get("/events")
def events() -> str:
    at = number("page", 10**6, 1) or 1
    found = list_events(public().database, (at - 1) * PAGE_SIZE, PAGE_SIZE + 1)
    return page("events.html", events=found[:PAGE_SIZE], at=at, pages=at + (len(found) > PAGE_SIZE))


@views.get("/events/<int:event_id>")
def event(event_id: int) -> str:
    return page("event.html", event=public().event(event_id))


@views.get("/search")
def find() -> str:
    return page("search.html", query=text("q"), found=search(public().database, text("q")[:200], 50, public=True))
