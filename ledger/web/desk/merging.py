"""Merging two records of one person, splitting them again, and erasing a person."""

from flask import Blueprint
from werkzeug import Response

from ledger.messages import Phrase
from ledger.services.changes import Consent
from ledger.services.players.erase import erase_player
from ledger.services.players.merge import merge_players, unmerge_player
from ledger.services.players.register import duplicates_in_full
from ledger.store.database import Database
from ledger.views.records import Outcome
from ledger.web.desk.frame import fields
from ledger.web.desk.frame.access import database
from ledger.web.desk.frame.changes import Proposal, propose
from ledger.web.desk.frame.pages import desk_page, player_page
from ledger.web.desk.frame.paging import PAGE_SIZE
from ledger.web.serving import text

routes = Blueprint("merging", __name__, url_prefix="/desk")


@routes.get("/duplicates")
def duplicates() -> Response:
    return desk_page("duplicates.html", pairs=duplicates_in_full(database(), PAGE_SIZE))


@routes.get("/merge")
def merge_form() -> Response:
    return desk_page("merge.html")


@routes.post("/merge")
def merge() -> Response:
    keep = fields.player("keep").id
    drop = fields.player("drop").id
    then = "duplicates" if text("among_duplicates") else player_page(keep)
    title = Phrase("Merge two records of one person")
    return propose(Proposal(title, lambda ledger, consent: merge_players(ledger, keep, drop, consent), then))


@routes.post("/player/unmerge")
def unmerge() -> Response:
    who = text("who")
    title = Phrase("Undo a merge")
    return propose(Proposal(title, lambda ledger, consent: unmerge_player(ledger, who, consent), player_page(who)))


@routes.post("/player/erase")
def erase() -> Response:
    who = text("who")

    def erasing(ledger: Database, consent: Consent) -> Outcome:
        outcome = erase_player(ledger, who, consent)
        if outcome.stored:
            outcome.summary = Phrase("The player is now the nameless record {id}.", id=outcome.id)
        return outcome

    title = Phrase("Erase a player for good")
    return propose(Proposal(title, erasing, then="backups", template="confirm_erasure.html", is_erasure=True))
