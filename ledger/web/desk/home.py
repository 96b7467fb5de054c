"""The desk's first page: what needs doing now."""

from flask import Blueprint
from werkzeug import Response

from ledger.web.desk.access import open_to
from ledger.web.desk.submitting import submission_list

routes = Blueprint("home", __name__, url_prefix="/desk")


@routes.get("/")
@open_to("arbiter")
def home() -> Response:
    return submission_list()
