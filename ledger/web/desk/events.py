"""Correcting, withdrawing and merging events, and undoing imports."""

from flask import Blueprint
from werkzeug import Response

from ledger.messages import Phrase
from ledger.options import ImportOptions, Use, parse_list
from ledger.records import Speed
from ledger.services.desk.submissions import accepted_by_import
from ledger.services.events.correct import EventFix, correct_event
from ledger.services.events.exclude import withdraw_event
from ledger.services.events.export import event_trf
from ledger.services.events.merge import merge_events
from ledger.services.events.search import games_of_event, nearby_events
from ledger.services.events.show import list_events, stored_event
from ledger.services.imports.undo import undo_import
from ledger.services.log.read import standing_imports
from ledger.web.desk.frame import fields
from ledger.web.desk.frame.access import database
from ledger.web.desk.frame.changes import Proposal, propose
from ledger.web.desk.frame.downloads import download
from ledger.web.desk.frame.forms import about
from ledger.web.desk.frame.pages import desk_page
from ledger.web.desk.frame.paging import paged
from ledger.web.serving import text

routes = Blueprint("events", __name__, url_prefix="/desk")
_MOST_OFFERED = 500


@routes.get("/events")
def event_list() -> Response:
    return desk_page("events.html", page=paged(lambda offset, limit: list_events(database(), offset, limit)))


@routes.get("/events/<int:number>")
def event(number: int) -> Response:
    stored = stored_event(database(), str(number))
    page = paged(lambda offset, limit: games_of_event(database(), stored.number, offset, limit))
    return desk_page("event.html", event=stored, page=page)


@routes.get("/events/<int:number>/correct")
def correction_form(number: int) -> Response:
    stored = stored_event(database(), str(number))
    return desk_page("event_correct.html", event=stored, speed=Speed(stored.speed).text)


@routes.post("/events/<int:number>/correct")
def correct(number: int) -> Response:
    fix = EventFix(
        name=fields.if_changed("name", text),
        section=fields.if_changed("section", text),
        place=fields.if_changed("place", text),
        start=fields.if_changed("start", fields.day),
        end=fields.if_changed("end", fields.day),
        speed=fields.if_changed("speed", fields.speed),
        time_control=fields.if_changed("time_control", text),
        list=fields.parsed("list", parse_list),
        season=fields.if_changed("season", fields.is_ticked),
        waive_time=fields.if_changed("waive_time", fields.is_ticked),
        match_games=fields.if_changed("match_games", _match_games),
        waive_match=fields.if_changed("waive_match", fields.is_ticked),
    )
    return propose(
        Proposal(
            Phrase("Correct an event"),
            lambda ledger, consent: correct_event(ledger, str(number), fix, consent),
            then=f"events/{number}",
        )
    )


def _match_games(name: str) -> int:
    with about(name):
        return ImportOptions.given({name: text(name)}, Use.RESULTS).match_games


@routes.post("/events/<int:number>/withdraw")
def withdraw(number: int) -> Response:
    undo = fields.is_ticked("undo")
    return propose(
        Proposal(
            Phrase("Bring the event back") if undo else Phrase("Withdraw the event"),
            lambda ledger, consent: withdraw_event(ledger, str(number), consent, undo),
            then=f"events/{number}",
            needs_reason=not undo,
        )
    )


@routes.get("/events/<int:number>/merge")
def merge_form(number: int) -> Response:
    stored = stored_event(database(), str(number))
    return desk_page("event_merge.html", event=stored, others=nearby_events(database(), stored)[:_MOST_OFFERED])


@routes.post("/events/<int:number>/merge")
def merge(number: int) -> Response:
    drop = fields.required("drop")
    not_duplicate = fields.is_ticked("not_duplicate")
    return propose(
        Proposal(
            Phrase("Merge two events"),
            lambda ledger, consent: merge_events(ledger, str(number), drop, consent, not_duplicate),
            then=f"events/{number}",
        )
    )


@routes.get("/events/<int:number>/trf")
def export(number: int) -> Response:
    data = event_trf(database(), str(number), birth_years=fields.is_ticked("birth_years"))
    return download(f"event-{number}.trf", lambda stream: stream.write(data))


@routes.get("/imports")
def import_list() -> Response:
    page = paged(lambda offset, limit: standing_imports(database(), offset, limit))
    return desk_page("imports.html", page=page, submissions=accepted_by_import(database()))


@routes.post("/imports/<int:number>/undo")
def undo(number: int) -> Response:
    title = Phrase("Undo an import")
    return propose(Proposal(title, lambda ledger, consent: undo_import(ledger, number, consent), then="imports"))
