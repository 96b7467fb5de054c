"""The application, safe by default."""

from datetime import timedelta
from functools import partial

from flask import Flask, Response, abort, current_app, make_response, request
from flask_wtf.csrf import CSRFError, CSRFProtect
from werkzeug.exceptions import HTTPException

from ledger.errors import LedgerError, NotFound
from ledger.language import LANGUAGES
from ledger.messages import Phrase, Problem
from ledger.services.admin.create import ledger_settings
from ledger.services.public import Front, Public
from ledger.store.database import Database, Unusable
from ledger.web import api, calculator, public_pages
from ledger.web.desk import logins, officer, submitting
from ledger.web.desk.remedies import control_for
from ledger.web.pages import render_page
from ledger.web.serving import language, link, page

UPLOAD_MEGABYTES = 20
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; script-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
_TITLES = {
    400: Phrase("That did not work"),
    403: Phrase("Only the rating officer may do that"),
    404: Phrase("Not found"),
    413: Phrase("The upload is over {size} MB", size=UPLOAD_MEGABYTES),
    429: Phrase("Too many attempts: try again later"),
    500: Phrase("Something went wrong on the server"),
    503: Phrase("The ledger cannot be read just now"),
}


def create_app(database: Database, is_https: bool = False) -> Flask:
    app = Flask(__name__)
    app.config.update(
        SECRET_KEY=ledger_settings(database).secret,
        MAX_CONTENT_LENGTH=UPLOAD_MEGABYTES * 2**20,
        MAX_FORM_PARTS=5000,
        SESSION_COOKIE_NAME="elobook",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=is_https,
        PERMANENT_SESSION_LIFETIME=timedelta(days=7),
        WTF_CSRF_TIME_LIMIT=None,
    )
    app.extensions["elobook"] = Public(database)
    app.before_request(_refuse_nul)
    CSRFProtect(app)
    logins.install(app)
    for module in (public_pages, calculator, api, submitting, officer):
        app.register_blueprint(module.routes)
    app.after_request(_finish)
    for kind in (LedgerError, HTTPException):
        app.register_error_handler(kind, _explain)
    return app


def _refuse_nul() -> None:
    """No text in a ledger holds one, and PostgreSQL cannot be asked for it."""
    if "\0" in request.path:
        abort(400)
    for _, value in request.values.items(multi=True):
        if "\0" in value:
            abort(400)


def _finish(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.vary.update(("Accept-Language", "Cookie"))
    if _is_desk():
        response.cache_control.no_store = True
    if _is_api():
        response.access_control_allow_origin = "*"  # It is public, and a club's own site may want it.
    if request.args.get("lang") in LANGUAGES:
        response.set_cookie("lang", request.args["lang"], timedelta(days=365), httponly=True, samesite="Lax")
    return response


def _explain(error: LedgerError | HTTPException) -> Response:
    status, problems = _status_and_problems(error)
    title = _TITLES.get(status, _TITLES[400])
    if _is_api():
        return api.error_response([problem.phrase for problem in problems] or [title], status)
    if status >= 500:
        return make_response(_page_without_the_ledger(title), status)
    try:
        return make_response(_error_page(title, problems), status)
    except Unusable as failure:
        return _explain(failure)


def _status_and_problems(error: LedgerError | HTTPException) -> tuple[int, list[Problem]]:
    if isinstance(error, CSRFError):
        phrase = Phrase("The form has expired, or cookies are off. Load the page again and resend it.")
        return 400, [Problem("form-expired", phrase)]
    if isinstance(error, HTTPException):
        return error.code or 500, []
    if isinstance(error, Unusable):  # Its message names the server's files.
        current_app.logger.error("%s", error)
        return 503, []
    status = 404 if isinstance(error, NotFound) else 400
    return status, error.problems


def _error_page(title: Phrase, problems: list[Problem]) -> str:
    if not _is_desk():  # A remedy is for whoever keeps the ledger.
        return page("error.html", title=title, refusal=[problem.phrase for problem in problems], is_desk=False)
    controls = partial(control_for, user=logins.user_if_any())
    return page("error.html", title=title, refusal=problems, is_desk=True, control_for=controls)


def _page_without_the_ledger(title: Phrase) -> str:
    blank = Front(name="", months=[], coming="", speeds=(), show_birth_years=False, version=0)
    return render_page("error.html", language(), link, blank, False, title=title, refusal=[], is_desk=False)


def _is_api() -> bool:
    return request.path.startswith("/api/")


def _is_desk() -> bool:
    return request.path.startswith("/desk/")
