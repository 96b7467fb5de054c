"""The application, safe by default."""

import mimetypes
from datetime import timedelta
from functools import partial

from flask import Flask, Response, abort, current_app, make_response, redirect, request
from flask_wtf.csrf import CSRFError, CSRFProtect
from werkzeug import Response as Redirect
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge, Unauthorized

from ledger.errors import LedgerError, NotFound
from ledger.language import LANGUAGES
from ledger.messages import Phrase, Problem
from ledger.services.admin.create import ledger_settings
from ledger.services.public import Front, Public
from ledger.store.database import Database, Unusable
from ledger.web import api, calculator, public_pages, reports
from ledger.web.desk import logins
from ledger.web.desk.frame.access import Local, check_role, user_if_any
from ledger.web.desk.frame.forms import form_again
from ledger.web.desk.frame.remedies import control_for
from ledger.web.desk.frame.upload_limit import TOO_LARGE, UPLOAD_BYTES, way_round
from ledger.web.desk.routes import FEATURES
from ledger.web.pages import render_page
from ledger.web.serving import language, link, page

_POLICY = "default-src 'self'; script-src '{scripts}'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
# Python takes them from Windows' registry, where a script is often text/plain. A browser would then not run it.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_TITLES = {
    400: Phrase("That did not work"),
    403: Phrase("Only the rating officer may do that"),
    404: Phrase("Not found"),
    413: TOO_LARGE,
    429: Phrase("Too many attempts: try again later"),
    500: Phrase("Something went wrong on the server"),
    503: Phrase("The ledger cannot be read just now"),
}
NO_LEDGER = Front(name="", months=[], coming="", speeds=(), show_birth_years=False, version=0)
_PAGES = (public_pages, reports, calculator, api, *FEATURES)


def create_app(database: Database, is_https: bool = False, local: Local | None = None) -> Flask:
    """With `local` there are no logins, so something in front of it must keep everybody else out."""
    app = guarded_app(ledger_settings(database).secret, local)
    app.config["SESSION_COOKIE_SECURE"] = is_https
    app.extensions["elobook"] = Public(database)
    if not local:
        logins.install(app)
    app.before_request(check_role)
    for module in _PAGES:
        app.register_blueprint(module.routes)
    return app


def guarded_app(secret: str, local: Local | None) -> Flask:
    """One with no pages yet."""
    for ending, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, ending)
    app = Flask(__name__)
    app.config.update(
        SECRET_KEY=secret,
        MAX_CONTENT_LENGTH=UPLOAD_BYTES,
        MAX_FORM_MEMORY_SIZE=UPLOAD_BYTES,  # For pasted text.
        MAX_FORM_PARTS=5000,
        SESSION_COOKIE_NAME="elobook",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_PATH=local.prefix if local else "/",
        PERMANENT_SESSION_LIFETIME=timedelta(days=7),
        WTF_CSRF_TIME_LIMIT=None,
    )
    app.extensions["elobook local"] = local
    app.before_request(_refuse_nul)
    CSRFProtect(app)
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
    response.headers.setdefault("Content-Security-Policy", _POLICY.format(scripts="self" if _is_desk() else "none"))
    response.vary.update(("Accept-Language", "Cookie"))
    if _is_desk():
        response.cache_control.no_store = True
    if _is_desk() and "attachment" in response.headers.get("Content-Disposition", ""):
        response.set_cookie("downloaded", "1", timedelta(minutes=1), samesite="Lax")  # For working.js.
    if _is_api():
        response.access_control_allow_origin = "*"  # It is public, and a club's own site may want it.
    if request.args.get("lang") in LANGUAGES:
        response.set_cookie("lang", request.args["lang"], timedelta(days=365), httponly=True, samesite="Lax")
    return response


def _explain(error: LedgerError | HTTPException) -> Redirect:
    status, problems = _status_and_problems(error)
    if status in (400, 401, 404) and _is_from_a_desk_form():
        return redirect(form_again(problems), 303)
    if isinstance(error, Unauthorized):
        return logins.to_login()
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
    if isinstance(error, CSRFError | Unauthorized):
        phrase = Phrase("The form had expired, or cookies are off, so nothing was done. Send it again.")
        return error.code or 400, [Problem("form-expired", phrase)]
    if isinstance(error, RequestEntityTooLarge):
        return 413, [Problem("upload-too-large", way_round())]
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
    controls = partial(control_for, user=user_if_any())
    return page("error.html", title=title, refusal=problems, is_desk=True, control_for=controls)


def _page_without_the_ledger(title: Phrase) -> str:
    return render_page("error.html", language(), link, NO_LEDGER, title=title, refusal=[], is_desk=False)


def _is_api() -> bool:
    return request.path.startswith("/api/")


def _is_desk() -> bool:
    return request.path.startswith("/desk/")


def _is_from_a_desk_form() -> bool:
    """Another site's form must not fill in one of ours."""
    is_ours = request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"
    return _is_desk() and is_ours and "from_page" in request.form
