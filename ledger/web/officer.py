"""The officer's side of the desk. Every change is shown first, and made only when confirmed."""

from collections.abc import Callable

from flask import Blueprint, request
from werkzeug import Response

from ledger.dates import parse_month
from ledger.records import Speed
from ledger.reports.records import Outcome
from ledger.services import corrections, editing, events, merging, publishing
from ledger.services.audit import read_log
from ledger.services.finding import search
from ledger.services.revising import Consent
from ledger.services.submissions import WAITING, list_submissions
from ledger.web.logins import database, desk_page, open_to, to_desk, user
from ledger.web.serving import front, number, text

views = Blueprint("officer", __name__, url_prefix="/desk")
_CHANGED = "The ledger has changed meanwhile. Check again, then confirm."


def _confirmed(change: Callable[[Consent], Outcome], then: str, needs_reason: bool = False) -> Response | str:
    is_current = number("version") == front().version
    if is_current:
        change(Consent(text("reason")))
        return to_desk(then, "Done.")
    form = {key: value for key, value in request.form.items() if key not in ("csrf_token", "version", "reason")}
    outcome = change(Consent(text("reason"), dry_run=True))
    outcome.needs_reason |= needs_reason
    warning = _CHANGED * bool(text("version"))
    return desk_page("confirm.html", outcome=outcome, form=form, reason=text("reason"), warning=warning, back=then)


@views.get("/players")
@open_to("officer")
def players() -> str:
    found = search(database(), text("q")[:200], 50)
    duplicates = merging.likely_duplicates(database(), 50) if text("duplicates") else None
    return desk_page("players.html", query=text("q"), found=found, duplicates=duplicates)


@views.route("/player", methods=["GET", "POST"])
@open_to("officer")
def edit_player() -> Response | str:
    if request.method != "POST":
        return desk_page("player.html", player=editing.details_of(database(), text("who")))
    details: dict[str, object] = {
        key: text(key) for key in ("id", "name", "native_name", "sex", "federation", "club", "title")
    }
    details |= {key: number(key, 10**12) or 0 for key in ("fide_id", "birth_year")} | {
        "unlisted": bool(text("unlisted"))
    }
    rating = {key: value for key in ("rating", "k") if (value := number(key)) is not None}
    edit = editing.Edit(details, Speed.named(text("speed") or "standard"), rating)
    return _confirmed(lambda consent: editing.edit_player(database(), text("who"), edit, consent), "players")


@views.post("/merge")
@open_to("officer")
def merge() -> Response | str:
    return _confirmed(lambda consent: merging.merge_players(database(), text("keep"), text("drop"), consent), "players")


@views.get("/events")
@open_to("officer")
def event_list() -> str:
    at = number("page", 10**6, 1) or 1
    found = events.list_events(database(), (at - 1) * 100, 101)
    return desk_page("events.html", events=found[:100], at=at, pages=at + (len(found) > 100))


@views.get("/events/<int:which>")
@open_to("officer")
def event(which: int) -> str:
    return desk_page("event.html", event=events.show_event(database(), str(which)))


@views.post("/events/<int:which>/withdraw")
@open_to("officer")
def withdraw(which: int) -> Response | str:
    undo = bool(text("undo"))
    return _confirmed(
        lambda consent: corrections.withdraw_event(database(), str(which), consent, undo), f"events/{which}"
    )


@views.post("/events/<int:which>/game")
@open_to("officer")
def correct_game(which: int) -> Response | str:
    game, result, then = text("game"), text("result"), f"events/{which}"
    if result in ("exclude", "include"):
        undo = result == "include"
        return _confirmed(lambda consent: corrections.exclude_game(database(), game, consent, undo), then, not undo)
    return _confirmed(
        lambda consent: corrections.correct_game(database(), game, corrections.GameFix(result), consent), then
    )


@views.route("/publish", methods=["GET", "POST"])
@open_to("officer")
def publish() -> Response | str:
    if request.method == "POST":
        if number("version") != front().version:
            return to_desk("publish", _CHANGED)
        publishing.publish(database(), parse_month(text("month")), early=bool(text("early")))
        return to_desk("", "The list is published.")
    coming = publishing.next_publication(database())
    waiting = sum(each.state == WAITING for each in list_submissions(database(), user()))
    return desk_page("publish.html", coming=coming, waiting=waiting)


@views.get("/log")
@open_to("officer")
def log() -> str:
    return desk_page("log.html", lines=read_log(database(), 200)[::-1])
