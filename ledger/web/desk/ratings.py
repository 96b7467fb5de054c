"""One player's rating: the one that they began with, and setting it from now on."""

from flask import Blueprint
from werkzeug import Response

from ledger.messages import Phrase
from ledger.services.players.editing.adjust import adjust_rating, remove_adjustment
from ledger.services.players.editing.checks import Edit
from ledger.services.players.register import player_file
from ledger.web.desk.frame import fields
from ledger.web.desk.frame.access import database
from ledger.web.desk.frame.changes import Proposal, propose
from ledger.web.desk.frame.pages import desk_page, player_page
from ledger.web.desk.players import FIGURES, asked_value, propose_edit
from ledger.web.serving import asked_speed, text

routes = Blueprint("ratings", __name__, url_prefix="/desk/player")


@routes.get("/first-rating")
def first_rating_form() -> Response:
    file = player_file(database(), text("who"))
    return desk_page("player_first_rating.html", **vars(file), first=file.first_ratings[asked_speed().text])


@routes.post("/first-rating")
def edit_first_rating() -> Response:
    figures = {name: asked_value(name) for name in FIGURES if fields.is_changed(name)}
    is_for_opening = fields.is_ticked("opening")
    if is_for_opening:
        figures["rating"] = asked_value("rating")
    guest = fields.if_changed("guest", fields.is_ticked)
    edit = Edit(speed=asked_speed(), rating=figures, on_opening_list=is_for_opening, guest=guest)
    return propose_edit(Phrase("Change the rating that a player began with"), edit)


@routes.post("/event-rating")
def edit_event_rating() -> Response:
    fields.required("event_rating")
    edit = Edit(rating={"rating": fields.whole_number("event_rating") or 0}, event=fields.required("event"))
    return propose_edit(Phrase("Their rating as a guest in one event"), edit)


@routes.get("/adjust")
def adjust_form() -> Response:
    return desk_page("player_adjust.html", **vars(player_file(database(), text("who"))))


@routes.post("/adjust")
def adjust() -> Response:
    who = text("who")
    fields.required("rating")
    rating = fields.whole_number("rating") or 0
    speed = asked_speed()
    month = fields.month("list")
    return propose(
        Proposal(
            Phrase("Set a rating from now on"),
            lambda ledger, consent: adjust_rating(ledger, who, rating, speed, consent, month),
            then=player_page(who),
            needs_reason=True,
        )
    )


@routes.post("/unadjust")
def take_back_adjustment() -> Response:
    who = text("who")
    speed = asked_speed()
    month = fields.month("list")
    return propose(
        Proposal(
            Phrase("Take an adjustment back"),
            lambda ledger, consent: remove_adjustment(ledger, who, speed, consent, month),
            then=player_page(who),
        )
    )
