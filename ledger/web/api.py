"""The same as JSON, read-only. docs/api.md documents it."""

import json
from itertools import chain
from typing import Any

from flask import Blueprint, Response

from ledger.language import speaking
from ledger.messages import SEMICOLON, Phrase, Series
from ledger.services.explain.calculator import Calculation
from ledger.services.players.search import search
from ledger.views.plain_data import plain
from ledger.web.calculator import asked_calculation
from ledger.web.reports import asked_report
from ledger.web.serving import asked_month, asked_page, asked_selection, asked_span, front, link, number, public, text

routes = Blueprint("api", __name__, url_prefix="/api")


def _json(*parts: Any, status: int = 200) -> Response:
    """One object with the keys of all the parts. It is for programs, so it is in English whoever asks."""
    document: dict[str, Any] = {}
    with speaking("en"):
        for part in parts:
            document |= plain(part)
    return Response(json.dumps(document, ensure_ascii=False), status, mimetype="application/json")


def error_response(phrases: list[Phrase], status: int) -> Response:
    return _json({"error": Series(phrases, SEMICOLON)}, status=status)


def _page_size() -> int:
    return number("per_page", 1000, 1) or 100


def _paging(page: int, size: int, has_more: bool) -> dict[str, Any]:
    return {"page": page, "per_page": size, "next": link("this", page=page + 1) if has_more else None}


@routes.get("/")
@routes.get("/lists")
def lists() -> Response:
    return _json(
        {"name": front().name, "lists": front().months, "coming": front().coming or None, "speeds": front().speeds}
    )


@routes.get("/lists/<month>")
def rating_list(month: str) -> Response:
    page = asked_page()
    size = _page_size()
    wanted = None if month == "current" else asked_month(month)
    shown = public().rating_list(wanted, asked_selection(), (page - 1) * size, size)
    listing = shown.listing
    head = {
        "list": listing.month,
        "speed": listing.speed,
        "edition": listing.edition,
        "digest": listing.digest,
        "total": listing.total,
        "left_out": listing.left_out,
    }
    rows = {"gains": shown.gains, "losses": shown.losses, "players": listing.rows()}
    return _json(head, _paging(page, size, page * size < listing.total), rows)


@routes.get("/report")
def report() -> Response:
    page = asked_page()
    size = _page_size()
    shown = asked_report(slice((page - 1) * size, page * size))
    head = {
        "first": shown.first,
        "last": shown.last,
        "speed": shown.speed,
        "official": shown.official,
        "sort": shown.order,
        "total": shown.total,
        "left_out": shown.left_out,
    }
    return _json(head, _paging(page, size, page * size < shown.total), {"players": shown.rows()})


@routes.get("/players/")
@routes.get("/players/<path:who>")
def player(who: str = "") -> Response:
    who = who or text("id")
    shown = public().player(who, asked_month(text("list")), *asked_span())
    extra: dict[str, Any] = {"statement": next(iter(shown.statements), None), "season": shown.season}
    if front().leads_with_today:
        extra["today"] = shown.today
    if front().show_birth_years:
        extra["birth_year"] = shown.birth_year
    if text("versus"):
        extra["versus"] = public().versus(who, text("versus"))
    return _json(shown.profile, extra)


@routes.get("/events")
def events() -> Response:
    page = asked_page()
    size = _page_size()
    lines, has_more = public().events(page, size)
    return _json(_paging(page, size, has_more), {"events": lines})


@routes.get("/events/<int:event_id>")
def event(event_id: int) -> Response:
    return _json(public().event(event_id))


@routes.get("/search")
def find() -> Response:
    return _json({"players": search(public().database, text("q")[:200], 50, public=True)})


@routes.get("/calculator")
def calculator() -> Response:
    asked = asked_calculation()
    prospects = list(chain.from_iterable(asked.prospects.values()))
    return _json(asked.result or Calculation(None, None), {"prospects": prospects})
