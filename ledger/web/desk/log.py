"""Who changed what, when and why."""

from flask import Blueprint
from werkzeug import Response

from ledger.language import speaking
from ledger.services.log.actions import ACTIONS
from ledger.services.log.read import search_log
from ledger.web.desk.frame.access import database
from ledger.web.desk.frame.pages import desk_page
from ledger.web.desk.frame.paging import paged
from ledger.web.serving import language, text

routes = Blueprint("log", __name__, url_prefix="/desk")


@routes.get("/log")
def log() -> Response:
    with speaking(language()):  # The search is for the words that the reader sees.
        page = paged(lambda offset, limit: search_log(database(), text("q")[:200], offset, limit))
    return desk_page("log.html", page=page, actions=ACTIONS)
