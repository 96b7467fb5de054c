"""The application, safe by default."""

from datetime import timedelta

from flask import Flask, Response, abort, current_app, jsonify, make_response, request
from flask_wtf.csrf import CSRFError, CSRFProtect
from werkzeug.exceptions import HTTPException

from ledger.errors import LedgerError, NotFound
from ledger.language import LANGUAGES
from ledger.messages import Phrase
from ledger.services.admin.create import ledger_settings
from ledger.services.public import Front, Public
from ledger.store.database import Database, Unusable
from ledger.web import api, calculator, logins, officer, public_pages, submitting
from ledger.web.pages import render_page
from ledger.web.serving import language, link, message_of, page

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
    values = (each for _, all_of_them in request.values.lists() for each in all_of_them)
    if "\0" in request.path or any("\0" in each for each in values):
        abort(400)


def _finish(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.vary.update(("Accept-Language", "Cookie"))
    if _is_desk():
        response.cache_control.no_store = True
    if request.path.startswith("/api/"):
        response.access_control_allow_origin = "*"  # It is public, and a club's own site may want it.
    if request.args.get("lang") in LANGUAGES:
        response.set_cookie("lang", request.args["lang"], timedelta(days=365), httponly=True, samesite="Lax")
    return response


def _explain(error: LedgerError | HTTPException) -> Response:
    message: Phrase | str = ""
    if isinstance(error, CSRFError):
        status, message = 400, Phrase("The form has expired, or cookies are off. Load the page again and resend it.")
    elif isinstance(error, HTTPException):
        status = error.code or 500
    elif isinstance(error, Unusable):  # Its message names the server's files.
        current_app.logger.error("%s", error)
        status = 503
    else:
        status, message = 404 if isinstance(error, NotFound) else 400, message_of(error)
    title = _TITLES.get(status, _TITLES[400])
    if request.path.startswith("/api/"):
        return make_response(jsonify(error=str(message or title)), status)
    if status < 500:
        try:
            return make_response(page("error.html", title=title, message=message, is_desk=_is_desk()), status)
        except Unusable as failure:
            return _explain(failure)
    blank = Front("", [], "", (), False, 0)
    shown = render_page("error.html", language(), link, blank, False, title=title, message="", is_desk=False)
    return make_response(shown, status)


def _is_desk() -> bool:
    return request.path.startswith("/desk/")
