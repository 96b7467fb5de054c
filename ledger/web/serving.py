"""What the server's routes share: the ledger, the language, links, and reading a request."""

import io
from typing import Any, TypeVar
from urllib.parse import quote, urlencode

from flask import Response, current_app, g, request, send_file

from ledger.dates import Month, parse_month
from ledger.errors import LedgerError
from ledger.language import LANGUAGES
from ledger.messages import SEMICOLON, Phrase, Problem, Series
from ledger.records import Speed
from ledger.services.lists.pages import COMING, Coming, no_such_list
from ledger.services.lists.selection import Selection
from ledger.services.public import Front, Public
from ledger.store.database import Unusable
from ledger.views.rating_list import PlayerTable
from ledger.web.pages import render_page
from ledger.writers.list_formats import Format, write_list

T = TypeVar("T", bound=str)
_FILTERS = ("speed", "club", "federation", "age", "under", "over", "women", "active", "members", "everyone")
_SWITCHES = ("active", "women", "original", "members", "everyone")
_PATHS = {"home": "", "list": "lists/", "player": "players/", "event": "events/", "file": "static/", "desk": "desk/"}


def public() -> Public:
    service: Public = current_app.extensions["elobook"]
    return service


def front() -> Front:
    """Read once for each request."""
    if "front" not in g:
        g.front = public().front()
    kept: Front = g.front
    return kept


def language() -> str:
    asked = request.args.get("lang") or request.cookies.get("lang", "")
    return asked if asked in LANGUAGES else request.accept_languages.best_match(LANGUAGES, "en")


def _is_fit_for_a_path(player_id: str) -> bool:
    """Browsers and proxies rewrite dots and slashes in a path, even when they are escaped."""
    return player_id.isprintable() and player_id.strip(".") != "" and not {"/", "\\"} & set(player_id)


def link(kind: str, key: str | int = "", /, **query: Any) -> str:
    if kind == "working":  # A player's, for one list.
        return _working_link(str(key), query["list"])
    if kind == "this":  # This page, with some of its query changed.
        path = quote(request.path) if request.method == "GET" else "/desk/"
        query = request.args.to_dict(flat=False) | {"lang": None} | query
    elif kind == "player" and not _is_fit_for_a_path(str(key)):
        path = "/players/"
        query = {"id": key} | query
    else:
        path = _PATHS.get(kind, kind) + quote(str(key), safe="/" if kind in ("desk", "file") else "")
    address = f"{request.script_root}/{path.lstrip('/')}"
    kept = {name: value for name, value in query.items() if _is_worth_saying(name, value)}
    return f"{address}?{urlencode(kept, doseq=True)}" if kept else address


def _working_link(player_id: str, month: str) -> str:
    if month in front().months or month >= front().coming:
        return link("player", player_id, list=month) + "#working"
    return link("player", player_id)


def _is_worth_saying(name: str, value: object) -> bool:
    is_empty = not value or value == [""]
    is_default = (name, value) in (("speed", "standard"), ("page", 1), ("sort", "change"))
    return not is_empty and not is_default


def page(template: str, /, **context: Any) -> str:
    return render_page(template, language(), link, front(), **context)


def download(table: PlayerTable, name: str, format_name: str, formats: dict[str, Format]) -> Response:
    file = io.BytesIO()
    write_list(table, format_name, file, formats=formats)
    file.seek(0)
    file_format = formats[format_name]
    return send_file(file, file_format.media_type, as_attachment=True, download_name=name + file_format.ending)


def problems_of(error: LedgerError) -> list[Problem]:
    """For a page to show. Those of a failed database name the server's files, so they go on to the log instead."""
    if isinstance(error, Unusable):
        raise error
    return error.problems


def message_of(error: LedgerError) -> Phrase:
    """The problems on one line, without their remedies."""
    return Series([problem.phrase for problem in problems_of(error)], SEMICOLON)


def text(name: str) -> str:
    """From the form of a POST, or else from the query."""
    fields = request.form if request.method == "POST" else request.args
    return fields.get(name, "").strip()


def number(name: str, most: int = 10**9, least: int = 0) -> int | None:
    value = text(name)
    if not value:
        return None
    if value.isdecimal() and len(value) < 15 and least <= int(value) <= most:
        return int(value)
    phrase = Phrase("“{value}” is not a whole number from {least} to {most}.", value=value[:40], least=least, most=most)
    raise LedgerError(Problem("bad-number", phrase))


def one_of(name: str, *choices: T) -> T | None:
    value = text(name)
    if not value:
        return None
    for choice in choices:
        if choice == value:
            return choice
    phrase = Phrase("{name}: “{value}” is not one of {choices}.", name=name, value=value[:40], choices=Series(choices))
    raise LedgerError(Problem("not-a-choice", phrase))


def asked_month(name: str) -> Month | Coming | None:
    if not name:
        return None
    if name == COMING:
        return COMING
    try:
        return parse_month(name)
    except LedgerError:
        raise no_such_list(name[:40]) from None


def asked_span() -> tuple[Month | None, Month | None]:
    """The first list and the last."""
    first = parse_month(text("from")[:40]) if text("from") else None
    last = parse_month(text("to")[:40]) if text("to") else None
    return first, last


def asked_speed() -> Speed:
    name = one_of("speed", *(speed.text for speed in Speed))
    return Speed.named(name or front().speeds[0])


def asked_page() -> int:
    return number("page", 10**6, 1) or 1


def asked_filters() -> dict[str, str]:
    """What stays as it is when the reader turns to another month."""
    return {key: text(key) for key in _FILTERS}


def _asked_ages() -> dict[str, Any]:
    group = one_of("age", "junior", "senior")
    is_exact = bool(text("under") or text("over"))
    if is_exact and front().show_birth_years:
        return {"under": number("under", 150), "over": number("over", 150)}
    if is_exact or (group and group not in front().age_groups):
        phrase = Phrase("Birth years are not shown here, and this filter would give them away.")
        raise LedgerError(Problem("birth-years-hidden", phrase))
    return front().age_groups[group] if group else {}


def asked_selection() -> Selection:
    ages = _asked_ages()
    switches = {name: text(name).lower() not in ("", "0", "no", "false") for name in _SWITCHES}
    return Selection(asked_speed(), club=text("club")[:200], federation=text("federation")[:200], **switches, **ages)
