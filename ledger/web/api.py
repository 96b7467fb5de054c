"""The same as JSON, read-only. docs/api.md documents it."""

import json
from typing import Any

from flask import Blueprint, Response

from ledger.services.events.show import list_events
from ledger.services.explain.calculator import Calculation
from ledger.services.players.search import search
from ledger.views.plain_data import plain
from ledger.web.calculator import asked_calculation
from ledger.web.serving import asked_month, asked_page, asked_selection, front, link, number, public, text

routes = Blueprint("api", __name__, url_prefix="/api")


def _json(report: Any) -> Response:
    return Response(json.dumps(plain(report), ensure_ascii=False), mimetype="application/json")


def _paging() -> tuple[int, int]:
    return asked_page(), number("per_page", 1000, 1) or 100


def _page(at: int, size: int, has_more: bool) -> dict[str, Any]:
    return {"page": at, "per_page": size, "next": link("this", page=at + 1) if has_more else None}


@routes.get("/")
@routes.get("/lists")
def lists() -> Response:
    return _json(
        {"name": front().name, "lists": front().months, "coming": front().coming or None, "speeds": front().speeds}
    )


@routes.get("/lists/<month>")
def rating_list(month: str) -> Response:
    at, size = _paging()
    wanted = None if month == "current" else asked_month(month)
    found = public().rating_list(wanted, asked_selection(), (at - 1) * size, size)
    listing = found.listing
    head = {
        "list": listing.month,
        "speed": listing.speed,
        "edition": listing.edition,
        "digest": listing.digest,
        "total": listing.total,
    }
    rows = {"gains": found.gains, "losses": found.losses, "players": listing.rows()}
    return _json(head | _page(at, size, at * size < listing.total) | rows)


@routes.get("/players/")
@routes.get("/players/<path:who>")
def player(who: str = "") -> Response:
    who = who or text("id")
    found = public().player(who, asked_month(text("list")))
    extra: dict[str, Any] = {"statement": next(iter(found.statements), None)}
    if front().show_birth_years:
        extra["birth_year"] = found.birth_year
    if text("versus"):
        extra["versus"] = public().versus(who, text("versus"))
    return _json(plain(found.profile) | extra)


@routes.get("/events")
def events() -> Response:
    at, size = _paging()
    found = list_events(public().database, (at - 1) * size, size + 1)
    return _json(_page(at, size, len(found) > size) | {"events": found[:size]})


@routes.get("/events/<int:event_id>")
def event(event_id: int) -> Response:
    return _json(public().event(event_id))


@routes.get("/search")
def find() -> Response:
    return _json({"players": search(public().database, text("q")[:200], 50, public=True)})


@routes.get("/calculator")
def calculator() -> Response:
    asked = asked_calculation()
    prospects = [each for three in asked.prospects.values() for each in three]
    return _json(plain(asked.result or Calculation(None, None)) | {"prospects": prospects})
