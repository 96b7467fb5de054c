"""Who is at the desk, and what they may do."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from flask import Blueprint, Flask, abort, current_app, flash, get_flashed_messages, redirect, request, session
from flask_limiter import Limiter
from flask_limiter.util import get_remote_address
from flask_login import LoginManager, UserMixin, current_user, login_user, logout_user
from flask_wtf.csrf import generate_csrf
from werkzeug import Response

from ledger.errors import LedgerError
from ledger.services import users
from ledger.services.revising import Consent
from ledger.store.database import Database
from ledger.store.desk import User
from ledger.web.serving import link, page, public, text

View = TypeVar("View", bound=Callable[..., Any])
views = Blueprint("logins", __name__, url_prefix="/desk")


@dataclass
class _Login(UserMixin):  # type: ignore[misc]
    user: User

    def get_id(self) -> str:
        return self.user.token


def open_to(role: str) -> Callable[[View], View]:
    """ "anyone", "arbiter" (and so the officer too) or "officer". A desk view that says nothing is the officer's."""

    def marked(view: View) -> View:
        view.role = role  # type: ignore[attr-defined]
        return view

    return marked


def user() -> User:
    found: User = current_user.user
    return found


def database() -> Database:
    return public().database.used_by(user().name)


def desk_page(template: str, /, **context: Any) -> str:
    who = user() if current_user.is_authenticated else None
    return page(f"desk/{template}", user=who, csrf_token=generate_csrf(), flashes=get_flashed_messages(), **context)


def to_desk(path: str = "", message: str = "") -> Response:
    if message:
        flash(message)
    return redirect(link("desk", path), 303)


def _check_role() -> Response | None:
    if not request.endpoint or not request.path.startswith("/desk/"):
        return None
    role = getattr(current_app.view_functions[request.endpoint], "role", "officer")
    if role != "anyone" and not current_user.is_authenticated:
        return to_desk("login")
    if role == "officer" and user().role != "officer":
        abort(403)
    return None


def _load(token: str) -> _Login | None:
    found = users.user_with_token(public().database, token)
    return _Login(found) if found else None


def install(app: Flask) -> None:
    LoginManager(app).user_loader(_load)
    app.before_request(_check_role)
    app.register_blueprint(views)
    # Failures are counted for each address and, more loosely, for each name, so that nobody is easily locked out.
    limiter = app.extensions["elobook limiter"] = Limiter(get_remote_address, app=app, storage_uri="memory://")
    failures: dict[str, Any] = {"methods": ["POST"], "deduct_when": lambda response: response.status_code in (400, 401)}
    for endpoint in ("logins.log_in", "logins.change_password"):
        view = limiter.limit("10 per 5 minutes", **failures)(app.view_functions[endpoint])
        by_name = limiter.limit("30 per hour", key_func=lambda: f"name {users.user_key(text('name'))[:80]}", **failures)
        app.view_functions[endpoint] = by_name(view) if endpoint == "logins.log_in" else view


@views.route("/login", methods=["GET", "POST"])
@open_to("anyone")
def log_in() -> Response | tuple[str, int]:
    if request.method != "POST":
        return desk_page("login.html", has_failed=False), 200
    found = users.authenticate(public().database, text("name"), request.form.get("password", ""))
    if not found:
        return desk_page("login.html", has_failed=True), 401
    session.clear()
    login_user(_Login(found))
    return to_desk()


@views.post("/logout")
@open_to("arbiter")
def log_out() -> Response:
    logout_user()
    return to_desk("login")


@views.route("/password", methods=["GET", "POST"])
@open_to("arbiter")
def change_password() -> Response | str:
    if request.method != "POST":
        return desk_page("password.html", shortest=users.SHORTEST_PASSWORD)
    if not users.authenticate(database(), user().name, request.form.get("old", "")):
        raise LedgerError("The present password is wrong")
    users.set_password(database(), user().name, request.form.get("new", ""), Consent())
    return to_desk("login", "Your password is changed. Log in again.")
