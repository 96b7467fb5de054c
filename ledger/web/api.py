"""The same as JSON, read-only. docs/web.md documents it."""

import json
from typing import Any

from flask import Blueprint, Response

from ledger.reports.plain_data import plain
from ledger.services.events import list_events
from ledger.services.finding import search
from ledger.web.calculator import asked_calculation
from ledger.web.serving import asked_month, asked_selection, front, link, number, public, text

views = Blueprint("api", __name__, url_prefix="/api")


def _json(report: Any) -> Response:
    headers = {"Access-Control-Allow-Origin": "*"}  # It is public, and a club's own site may want it.
    return Response(json.dumps(plain(report), ensure_ascii=False), mimetype="application/json", headers=headers)


def _paging() -> tuple[int, int]:
    return number("page", 10**6, 1) or 1, number("per_page", 1000, 1) or 100


def _page(at: int, size: int, has_more: bool) -> dict[str, Any]:
    return {"page": at, "per_page": size, "next": link("this", page=at + 1) if has_more else None}


@views.get("/")
@views.get("/lists")
def lists() -> Response:
    return _json(
        {"name": front().name, "lists": front().months, "coming": front().coming or None, "speeds": front().speeds}
    )


@views.get("/lists/<month>")
def rating_list(month: str) -> Response:
    at, size = _paging()
    found = public().rating_list(asked_month(month * (month != "current")), asked_selection(), (at - 1) * size, size)[0]
    head = {
        "list": found.month,
        "speed": found.speed,
        "edition": found.edition,
        "digest": found.digest,
        "total": found.total,
    }
    return _json(head | _page(at, size, at * size < found.total) | {"players": found.rows()})


@views.get("/players/<path:who>")
def player(who: str) -> Response:
    found = public().player(who, asked_month(text("list")))
    extra: dict[str, Any] = {"statement": next(iter(found.statements), None)}
    if front().show_birth_years:
        extra["birth_year"] = found.birth_year
    if text("versus"):
        extra["versus"] = public().versus(who, text("versus"))
    return _json(plain(found.profile) | extra)


@views.get("/events")
def events() -> Response:
    at, size = _paging()
    found = list_events(public().database, (at - 1) * size, size + 1)
    return _json(_page(at, size, len(found) > size) | {"events": found[:size]})


@views.get("/events/<int:event_id>")
def event(event_id: int) -> Response:
    return _json(public().event(event_id))


@views.get("/search")
def find() -> Response:
    return _json({"players": search(public().database, text("q")[:200], 50, public=True)})


@views.get("/calculator")
def calculator() -> Response:
    asked = asked_calculation()
    return _json(plain(asked.result) | {"prospects": asked.prospects})
