"""What the server's views share: the ledger, the language, links, and reading a request."""

from typing import Any, TypeVar
from urllib.parse import quote, urlencode

from flask import current_app, g, request

from ledger.dates import Month, parse_month
from ledger.errors import LedgerError, NotFound
from ledger.language import LANGUAGES
from ledger.messages import Phrase
from ledger.records import Speed
from ledger.services.lists.read import Selection
from ledger.services.public import COMING, Front, Public
from ledger.store.database import Unusable
from ledger.web.pages import render_page

T = TypeVar("T", bound=str)
AGE_GROUPS: dict[str, dict[str, Any]] = {"junior": {"under": 18}, "senior": {"over": 50}}
_PATHS = {"home": "", "list": "lists/", "player": "players/", "event": "events/", "file": "static/", "desk": "desk/"}


def public() -> Public:
    found: Public = current_app.extensions["elobook"]
    return found


def front() -> Front:
    if "front" not in g:
        g.front = public().front()
    found: Front = g.front
    return found


def language() -> str:
    asked = request.args.get("lang") or request.cookies.get("lang", "")
    return asked if asked in LANGUAGES else request.accept_languages.best_match(LANGUAGES, "en")


def _is_fit_for_a_path(player_id: str) -> bool:
    """Browsers and proxies rewrite dots and slashes in a path, even when they are escaped."""
    return player_id.isprintable() and player_id.strip(".") != "" and not {"/", "\\"} & set(player_id)


def link(kind: str, key: str | int = "", **query: Any) -> str:
    if kind == "this":  # This page, with some of its query changed.
        path = quote(request.path) if request.method == "GET" else "/desk/"
        query = request.args.to_dict(flat=False) | {"lang": None} | query
    elif kind == "player" and not _is_fit_for_a_path(str(key)):
        path, query = "/players/", {"id": key} | query
    else:
        path = f"/{_PATHS.get(kind, kind)}{quote(str(key), safe='/' * (kind == 'desk'))}"
    defaults = (("speed", "standard"), ("page", 1))
    kept = {name: value for name, value in query.items() if value and value != [""] and (name, value) not in defaults}
    return f"{request.script_root}/{path.lstrip('/')}{'?' * bool(kept)}{urlencode(kept, doseq=True)}"


def page(template: str, /, **context: Any) -> str:
    return render_page(template, language(), link, front(), False, **context)


def message_of(error: LedgerError) -> Phrase | str:
    """For a page to show. That of a failed database names the server's files, so it goes on to the log instead."""
    if isinstance(error, Unusable):
        raise error
    return error.problems[0].phrase


def text(name: str) -> str:
    """From the form of a POST, or else from the query."""
    return (request.form if request.method == "POST" else request.args).get(name, "").strip()


def number(name: str, most: int = 10**9, least: int = 0) -> int | None:
    value = text(name)
    if value and not (value.isdecimal() and len(value) < 15 and least <= int(value) <= most):
        values = {"name": name, "value": value[:40], "least": least, "most": most}
        raise LedgerError(Phrase("{name}: “{value}” is not a whole number from {least} to {most}.", **values))
    return int(value) if value else None


def one_of(name: str, *choices: T) -> T | None:
    value = text(name)
    if value and value not in choices:
        values = {"name": name, "value": value[:40], "choices": ", ".join(choices)}
        raise LedgerError(Phrase("{name}: “{value}” is not one of {choices}.", **values))
    return next((each for each in choices if each == value), None)


def asked_month(name: str) -> Month | None:
    try:
        return COMING if name == "coming" else parse_month(name) if name else None
    except LedgerError:
        raise NotFound(Phrase("There is no list {list}.", list=name[:40])) from None


def asked_speed() -> Speed:
    return Speed.named(one_of("speed", *(speed.text for speed in Speed)) or front().speeds[0])


def asked_page() -> int:
    return number("page", 10**6, 1) or 1


def asked_selection() -> Selection:
    ages = AGE_GROUPS.get(one_of("age", *AGE_GROUPS) or "", {})
    if text("under") or text("over"):
        if not front().show_birth_years:  # Finer filters would give birth years away.
            raise LedgerError(Phrase("Birth years are not shown here, so the only age filters are junior and senior."))
        ages = {"under": number("under", 150), "over": number("over", 150)}
    flags = {name: text(name).lower() not in ("", "0", "no", "false") for name in ("active", "women", "original")}
    return Selection(asked_speed(), club=text("club")[:200], federation=text("federation")[:200], **flags, **ages)
