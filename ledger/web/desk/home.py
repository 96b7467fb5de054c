"""The desk's first page, which says what needs doing now, and the page of everything else."""

from flask import Blueprint
from werkzeug import Response

from ledger.services.admin.kept_backups import holding_erased
from ledger.services.admin.status import status
from ledger.services.desk.submissions import unsent_drafts
from ledger.web.desk.frame.access import database, open_to, user
from ledger.web.desk.frame.pages import desk_page
from ledger.web.desk.submitting import submission_list

routes = Blueprint("home", __name__, url_prefix="/desk")


@routes.get("/")
@open_to("arbiter")
def home() -> Response:
    if not user().is_officer:
        return submission_list()
    return desk_page(
        "home.html",
        status=status(database()),
        unsent=unsent_drafts(database(), user()),
        outdated_backups=holding_erased(database()),
    )


@routes.get("/more")
def more() -> Response:
    return desk_page("more.html")
