"""A season's report, and the tables of expected scores."""

from typing import get_args

from flask import Blueprint, Response, redirect
from werkzeug import Response as Redirect

from ledger.services.lists.pages import clubs_like
from ledger.services.seasons.report import Prize
from ledger.views.report import Order, Report
from ledger.web.desk.frame.access import user_if_any
from ledger.web.public_pages import DOWNLOADS
from ledger.web.serving import (
    asked_filters,
    asked_page,
    asked_selection,
    asked_span,
    download,
    front,
    link,
    number,
    one_of,
    page,
    public,
    text,
)
from ledger.writers.list_formats import REPORT_FORMATS

routes = Blueprint("reports", __name__)
_PAGE_SIZE = 100
_DOWNLOADS = {name: label for name, label in DOWNLOADS.items() if name in REPORT_FORMATS}


def asked_report(rows: slice) -> Report:
    prize = Prize(one_of("sort", *get_args(Order)) or "change", number("min_games", 10**6, 1) or 1)
    return public().reports.report(*asked_span(), asked_selection(), prize, rows)


@routes.get("/report")
def report() -> str | Redirect:
    if not front().rated_lists:
        return page("empty.html")
    if format_name := one_of("format", *_DOWNLOADS):
        return _download(asked_report(slice(None)), format_name)
    selection = asked_selection()
    clubs = public().clubs()
    like_clubs = clubs_like(selection.club, clubs)
    if len(like_clubs) == 1:
        return redirect(link("this", club=like_clubs[0]))
    at = asked_page()
    shown = asked_report(slice((at - 1) * _PAGE_SIZE, at * _PAGE_SIZE))
    return page(
        "report.html",
        user=user_if_any(),
        report=shown,
        at=at,
        has_more=at * _PAGE_SIZE < shown.total,
        years=public().reports.years(),
        selection=selection,
        choices=asked_filters() | {name: text(name) for name in ("from", "to", "sort", "min_games")},
        clubs=clubs,
        like_clubs=like_clubs,
        downloads=_DOWNLOADS,
    )


def _download(shown: Report, format_name: str) -> Response:
    name = f"report-{shown.first}-to-{shown.last}-{shown.speed}"
    if not shown.official:
        name += "-unofficial"
    return download(shown, name, format_name, REPORT_FORMATS)


@routes.get("/tables")
def tables() -> str:
    return page("tables.html", dated_tables=public().score_tables())
