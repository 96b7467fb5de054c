"""Finding and adding players, and editing their details."""

from typing import Any

from flask import Blueprint, request
from werkzeug import Response

from ledger.messages import Phrase
from ledger.services.players.editing.add import add_player
from ledger.services.players.editing.checks import Edit, checked
from ledger.services.players.editing.edit import edit_player
from ledger.services.players.editing.on_lists import rename_club
from ledger.services.players.editing.renew import renew_memberships
from ledger.services.players.register import browse, clubs, player_file
from ledger.store.people.former_details import DATED_DETAILS
from ledger.web.desk.frame import fields
from ledger.web.desk.frame.access import database
from ledger.web.desk.frame.changes import Proposal, make_or_propose, propose
from ledger.web.desk.frame.forms import about, once, this_page, wrong
from ledger.web.desk.frame.pages import desk_page, player_page
from ledger.web.desk.frame.paging import paged
from ledger.web.serving import asked_speed, one_of, public, text

routes = Blueprint("players", __name__, url_prefix="/desk")
_NUMBERS = ("fide_id", "birth_year")
_DETAILS = ("name", "native_name", "id", "sex", "federation", "club", "title", "member_until", *_NUMBERS)
_MEMBERS_AT_ONCE = 300
FIGURES = ("rating", "k", "career", "peak")


def asked_value(name: str) -> Any:
    """A player's detail or figure, as it would be stored."""
    value = (fields.whole_number(name) or 0) if name in (*_NUMBERS, *FIGURES) else text(name)
    with about(name):
        return checked({name: value})[name]


def propose_edit(title: Phrase, edit: Edit) -> Response:
    who = text("who")
    then = player_page(edit.details.get("id") or who)
    return propose(Proposal(title, lambda ledger, consent: edit_player(ledger, who, edit, consent), then))


@routes.get("/players")
def player_list() -> Response:
    wanted = {"birth_year": 0} if text("no_birth_year") else {}
    page = paged(lambda offset, limit: browse(database(), text("q")[:200], offset, limit, **wanted))
    return desk_page("players.html", page=page)


@routes.get("/players/add")
def add_form() -> Response:
    return desk_page("player_add.html", clubs=clubs(database()))


@routes.post("/players/add")
@once
def add() -> Response:
    fields.required("name")
    details = {name: asked_value(name) for name in _DETAILS if text(name)}
    figures = {name: asked_value(name) for name in FIGURES if text(name)}
    newcomer = Edit(details, asked_speed(), figures, guest=fields.is_ticked("guest"))
    is_namesake = fields.is_ticked("namesake")
    return make_or_propose(
        Proposal(
            Phrase("Add a player"),
            lambda ledger, consent: add_player(ledger, newcomer, 0, is_namesake, consent),
            then="players/add" if text("another") else "players",
        )
    )


@routes.get("/player")
def player() -> Response:
    file = player_file(database(), text("who"))
    return desk_page("player.html", **vars(file), today=public().today_of(file.player), clubs=clubs(database()))


@routes.post("/player")
def edit() -> Response:
    details = {name: asked_value(name) for name in _DETAILS if fields.is_changed(name)}
    if details.get("name") == "":
        raise fields.empty("name")
    if fields.is_changed("unlisted"):
        details["unlisted"] = fields.is_ticked("unlisted")
    change = Edit(details, add_alias=text("alias"), drop_alias=text("drop_alias"))
    return propose_edit(Phrase("Change a player's details"), change)


@routes.get("/player/on-lists")
def on_lists_form() -> Response:
    detail = one_of("detail", *DATED_DETAILS) or "club"
    return desk_page("player_on_lists.html", player=player_file(database(), text("who")).player, detail=detail)


@routes.post("/player/on-lists")
def edit_on_lists() -> Response:
    detail = one_of("detail", *DATED_DETAILS) or "club"
    if not text("to"):
        fields.required("since")
    change = Edit({detail: asked_value(detail)}, since=fields.month("since") or 0, to=fields.month("to") or 0)
    return propose_edit(Phrase("Correct what published lists show"), change)


@routes.get("/memberships")
def memberships_form() -> Response:
    page = paged(lambda offset, limit: browse(database(), "", offset, limit), _MEMBERS_AT_ONCE)
    return desk_page("memberships.html", page=page)


@routes.post("/memberships")
def renew() -> Response:
    ids = request.form.getlist("who")
    until = fields.day("until")
    if not ids:
        raise wrong("who", "nobody-ticked", Phrase("Tick at least one player."))
    if not until:
        raise fields.empty("until")
    title = Phrase("Renew memberships")
    return propose(Proposal(title, lambda ledger, consent: renew_memberships(ledger, ids, until, consent), this_page()))


@routes.get("/clubs")
def club_form() -> Response:
    return desk_page("clubs.html", clubs=clubs(database()))


@routes.post("/clubs")
def correct_club() -> Response:
    old = fields.required("old")
    new = fields.required("new")
    since = fields.month("since") or 0
    title = Phrase("Correct a club's name")
    return propose(Proposal(title, lambda ledger, consent: rename_club(ledger, old, new, since, consent), "players"))
