"""The officer's side of the desk. Every change is shown first, and made only when confirmed."""

from collections.abc import Callable
from contextlib import suppress

from flask import Blueprint, request
from werkzeug import Response

from ledger.dates import parse_month
from ledger.errors import LedgerError
from ledger.messages import Phrase
from ledger.services.changes import Consent, NeedsReason
from ledger.services.desk.submissions import WAITING, list_submissions
from ledger.services.events import correct as corrections
from ledger.services.events.exclude import exclude_game, withdraw_event
from ledger.services.events.show import show_event
from ledger.services.lists import publish as publishing
from ledger.services.log.actions import ACTIONS
from ledger.services.log.read import read_log
from ledger.services.players import edit as editing
from ledger.services.players.duplicates import likely_duplicates
from ledger.services.players.merge import merge_players
from ledger.services.players.search import search
from ledger.views.records import Outcome
from ledger.web.desk.logins import (
    CHANGED,
    GIVE_A_REASON,
    database,
    desk_page,
    is_as_shown,
    open_to,
    refused,
    to_desk,
    user,
)
from ledger.web.desk.remedies import PLAYER_NUMBERS, PLAYER_TEXTS
from ledger.web.serving import asked_page, asked_speed, front, number, public, text

routes = Blueprint("officer", __name__, url_prefix="/desk")
_PAGE_SIZE = 50
_LOG_LINES = 200


def _confirmed(change: Callable[[Consent], Outcome], then: str, needs_reason: bool = False) -> Response | str:
    """Makes the change and goes to the page `then`, if the officer has confirmed it. If not, shows its effect."""
    if is_as_shown() and (text("reason") or not needs_reason):
        with suppress(NeedsReason):
            is_stored = change(Consent(text("reason"))).stored
            return to_desk(then, Phrase("The change is stored.") if is_stored else Phrase("Nothing was changed."))
    form = {key: value for key, value in request.form.items() if key not in ("csrf_token", "version", "reason")}
    outcome = change(Consent(text("reason"), dry_run=True))
    outcome.needs_reason |= needs_reason
    refusal = []
    if text("version"):  # They did confirm.
        refusal.append(GIVE_A_REASON if is_as_shown() else CHANGED)
    return desk_page("confirm.html", outcome=outcome, form=form, reason=text("reason"), refusal=refusal, back=then)


@routes.get("/players")
@open_to("officer")
def players() -> str:
    matches = search(database(), text("q")[:200], 50)
    duplicates = likely_duplicates(database(), 50) if text("duplicates") else None
    return desk_page("players.html", typed=request.args, matches=matches, duplicates=duplicates)


@routes.route("/player", methods=["GET", "POST"])
@open_to("officer")
def edit_player() -> Response | str | tuple[str, int]:
    player = editing.details_of(database(), text("who"))
    if request.method != "POST":
        return desk_page("player.html", player=player, typed=player._asdict())
    try:
        edit = _asked_edit()
        return _confirmed(lambda consent: editing.edit_player(database(), player.id, edit, consent), "players")
    except LedgerError as error:
        return refused("player.html", error, player=player, typed=request.form)


def _asked_edit() -> editing.Edit:
    details: dict[str, object] = {key: text(key) for key in PLAYER_TEXTS}
    details |= {key: number(key, 10**12) or 0 for key in PLAYER_NUMBERS}
    details["unlisted"] = bool(text("unlisted"))
    rating = {key: value for key in ("rating", "k") if (value := number(key)) is not None}
    return editing.Edit(details, asked_speed(), rating)


@routes.post("/merge")
@open_to("officer")
def merge() -> Response | str | tuple[str, int]:
    keep = text("keep")
    drop = text("drop")
    try:
        return _confirmed(lambda consent: merge_players(database(), keep, drop, consent), "players")
    except LedgerError as error:
        return refused("players.html", error, typed=request.form, matches=[], duplicates=None)


@routes.get("/events")
@open_to("officer")
def event_list() -> str:
    at = asked_page()
    lines, has_more = public().events(at, _PAGE_SIZE)
    return desk_page("events.html", events=lines, at=at, has_more=has_more)


@routes.get("/events/<int:which>")
@open_to("officer")
def event(which: int) -> str:
    return desk_page("event.html", event=show_event(database(), str(which)))


@routes.post("/events/<int:which>/withdraw")
@open_to("officer")
def withdraw(which: int) -> Response | str:
    undo = bool(text("undo"))
    return _confirmed(
        lambda consent: withdraw_event(database(), str(which), consent, undo),
        then=f"events/{which}",
        needs_reason=not undo,
    )


@routes.post("/events/<int:which>/game")
@open_to("officer")
def correct_game(which: int) -> Response | str:
    game = text("game")
    result = text("result")
    then = f"events/{which}"
    if result in ("exclude", "include"):
        undo = result == "include"
        return _confirmed(lambda consent: exclude_game(database(), game, consent, undo), then, needs_reason=not undo)
    fix = corrections.GameFix(result)
    return _confirmed(lambda consent: corrections.correct_game(database(), game, fix, consent), then)


@routes.route("/publish", methods=["GET", "POST"])
@open_to("officer")
def publish() -> Response | str:
    if request.method == "POST":
        if not is_as_shown():
            return to_desk("publish", CHANGED)
        publishing.publish(database(), parse_month(text("month")), early=bool(text("early")))
        return to_desk("", Phrase("The list is published."))
    if not front().coming:
        return to_desk("", Phrase("There is nothing to publish until some results are accepted."))
    coming = publishing.next_publication(database())
    waiting = sum(submission.state == WAITING for submission in list_submissions(database(), user()))
    return desk_page("publish.html", coming=coming, waiting=waiting)


@routes.get("/log")
@open_to("officer")
def log() -> str:
    latest_first = reversed(read_log(database(), _LOG_LINES))
    return desk_page("log.html", lines=latest_first, actions=ACTIONS)
