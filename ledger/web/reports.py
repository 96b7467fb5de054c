"""A season's report, and the tables of expected scores."""

from typing import get_args

from flask import Blueprint, Response

from ledger.services.seasons.report import Prize
from ledger.views.report import Order, Report
from ledger.web.serving import (
    asked_page,
    asked_selection,
    asked_span,
    download,
    front,
    number,
    one_of,
    page,
    public,
    text,
)
from ledger.writers.list_formats import REPORT_FORMATS

routes = Blueprint("reports", __name__)
_PAGE_SIZE = 100
_DOWNLOADS = {"csv": "CSV", "xlsx": "Excel", "html": "HTML", "json": "JSON"}


def asked_report(rows: slice) -> Report:
    prize = Prize(one_of("sort", *get_args(Order)) or "change", number("min_games", 10**6, 1) or 1)
    return public().reports.report(*asked_span(), asked_selection(), prize, rows)


@routes.get("/report")
def report() -> str | Response:
    if not front().rated_lists:
        return page("empty.html")
    if format_name := one_of("format", *_DOWNLOADS):
        return _download(asked_report(slice(None)), format_name)
    at = asked_page()
    shown = asked_report(slice((at - 1) * _PAGE_SIZE, at * _PAGE_SIZE))
    return page(
        "report.html",
        report=shown,
        at=at,
        has_more=at * _PAGE_SIZE < shown.total,
        years=public().reports.years(),
        selection=asked_selection(),
        asked=text,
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
