"""The officer's side of the desk. Every change is shown first, and made only when confirmed."""

from collections.abc import Callable

from flask import Blueprint, request
from werkzeug import Response

from ledger.dates import parse_month
from ledger.messages import Phrase
from ledger.services.changes import Consent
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
from ledger.store.database import Database
from ledger.views.records import Outcome
from ledger.web.desk.access import database, open_to, user
from ledger.web.desk.changes import Proposal, propose, shown_ledger
from ledger.web.desk.pages import desk_page, to_desk
from ledger.web.desk.remedies import PLAYER_NUMBERS, PLAYER_TEXTS
from ledger.web.serving import asked_page, asked_speed, front, number, public, text

routes = Blueprint("officer", __name__, url_prefix="/desk")
_PAGE_SIZE = 50
_LOG_LINES = 200


def _confirmed(change: Callable[[Database, Consent], Outcome], then: str, needs_reason: bool = False) -> Response:
    return propose(Proposal(Phrase("Check, then confirm"), change, then, needs_reason))


@routes.get("/players")
@open_to("officer")
def players() -> Response:
    matches = search(database(), text("q")[:200], 50)
    duplicates = likely_duplicates(database(), 50) if text("duplicates") else None
    return desk_page("players.html", typed=request.args, matches=matches, duplicates=duplicates)


@routes.route("/player", methods=["GET", "POST"])
@open_to("officer")
def edit_player() -> Response:
    player = editing.details_of(database(), text("who"))
    if request.method != "POST":
        return desk_page("player.html", player=player, was=player._asdict())
    edit = _asked_edit()
    return _confirmed(lambda ledger, consent: editing.edit_player(ledger, player.id, edit, consent), "players")


def _asked_edit() -> editing.Edit:
    details: dict[str, object] = {key: text(key) for key in PLAYER_TEXTS}
    details |= {key: number(key, 10**12) or 0 for key in PLAYER_NUMBERS}
    details["unlisted"] = bool(text("unlisted"))
    rating = {key: value for key in ("rating", "k") if (value := number(key)) is not None}
    return editing.Edit(details, asked_speed(), rating)


@routes.post("/merge")
@open_to("officer")
def merge() -> Response:
    keep = text("keep")
    drop = text("drop")
    return _confirmed(lambda ledger, consent: merge_players(ledger, keep, drop, consent), "players")


@routes.get("/events")
@open_to("officer")
def event_list() -> Response:
    at = asked_page()
    lines, has_more = public().events(at, _PAGE_SIZE)
    return desk_page("events.html", events=lines, at=at, has_more=has_more)


@routes.get("/events/<int:which>")
@open_to("officer")
def event(which: int) -> Response:
    return desk_page("event.html", event=show_event(database(), str(which)))


@routes.post("/events/<int:which>/withdraw")
@open_to("officer")
def withdraw(which: int) -> Response:
    undo = bool(text("undo"))
    return _confirmed(
        lambda ledger, consent: withdraw_event(ledger, str(which), consent, undo),
        then=f"events/{which}",
        needs_reason=not undo,
    )


@routes.post("/events/<int:which>/game")
@open_to("officer")
def correct_game(which: int) -> Response:
    game = text("game")
    result = text("result")
    then = f"events/{which}"
    if result in ("exclude", "include"):
        undo = result == "include"
        return _confirmed(
            lambda ledger, consent: exclude_game(ledger, game, consent, undo), then, needs_reason=not undo
        )
    fix = corrections.GameFix(result)
    return _confirmed(lambda ledger, consent: corrections.correct_game(ledger, game, fix, consent), then)


@routes.route("/publish", methods=["GET", "POST"])
@open_to("officer")
def publish() -> Response:
    if request.method == "POST":
        publishing.publish(shown_ledger(), parse_month(text("month")), early=bool(text("early")))
        return to_desk("", Phrase("The list is published."))
    if not front().coming:
        return to_desk("", Phrase("There is nothing to publish until some results are accepted."))
    coming = publishing.next_publication(database())
    waiting = sum(submission.state == WAITING for submission in list_submissions(database(), user()))
    return desk_page("publish.html", coming=coming, waiting=waiting)


@routes.get("/log")
@open_to("officer")
def log() -> Response:
    latest_first = reversed(read_log(database(), _LOG_LINES))
    return desk_page("log.html", lines=latest_first, actions=ACTIONS)
