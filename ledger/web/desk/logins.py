"""Who is at the desk, and what they may do."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, TypeVar

from flask import Blueprint, Flask, abort, current_app, flash, get_flashed_messages, redirect, request, session
from flask_limiter import Limiter
from flask_limiter.util import get_remote_address
from flask_login import LoginManager, UserMixin, current_user, login_user, logout_user
from flask_wtf.csrf import generate_csrf
from werkzeug import Response

from ledger.errors import LedgerError
from ledger.language import speaking
from ledger.messages import Phrase, Problem
from ledger.services.changes import Consent
from ledger.services.desk import users
from ledger.store.database import Database
from ledger.store.desk import User
from ledger.web.desk.remedies import control_for
from ledger.web.serving import front, language, link, number, page, problems_of, public, text

Route = TypeVar("Route", bound=Callable[..., Any])
routes = Blueprint("logins", __name__, url_prefix="/desk")
CHANGED = Phrase("The ledger has changed meanwhile. Check again, then confirm.")
GIVE_A_REASON = Phrase("Give a reason.")


@dataclass
class _Login(UserMixin):  # type: ignore[misc]
    user: User

    def get_id(self) -> str:
        return self.user.token


def open_to(role: Literal["anyone", "arbiter", "officer"]) -> Callable[[Route], Route]:
    """What is open to an arbiter is open to the officer too. A desk route that says nothing is the officer's alone."""

    def with_role(route: Route) -> Route:
        route.role = role  # type: ignore[attr-defined]
        return route

    return with_role


def user() -> User:
    logged_in: User = current_user.user
    return logged_in


def user_if_any() -> User | None:
    return user() if current_user.is_authenticated else None


def database() -> Database:
    return public().database.used_by(user().name)


def is_as_shown() -> bool:
    """Whether the form was made for the ledger as it is now, so that the officer confirms only what they have seen."""
    return number("version") == front().version


def desk_page(template: str, /, **context: Any) -> str:
    shared = {
        "user": user_if_any(),
        "csrf_token": generate_csrf(),
        "flashes": get_flashed_messages(),
        "refusal": [],
        "control_for": partial(control_for, user=user_if_any()),
    }
    return page(f"desk/{template}", **shared | context)


def refused(template: str, error: LedgerError, /, **context: Any) -> tuple[str, int]:
    """The form again, with what was typed in it and what is wrong."""
    return desk_page(template, refusal=problems_of(error), **context), 400


def to_desk(path: str = "", message: Phrase | None = None) -> Response:
    if message:
        with speaking(language()):
            flash(str(message))
    return redirect(link("desk", path), 303)


def _check_role() -> Response | None:
    if not request.url_rule or not request.url_rule.rule.startswith("/desk"):
        return None
    role = getattr(current_app.view_functions[request.url_rule.endpoint], "role", "officer")
    if role != "anyone" and not current_user.is_authenticated:
        return to_desk("login")
    if role == "officer" and not user().is_officer:
        abort(403)
    return None


def _load(token: str) -> _Login | None:
    account = users.user_with_token(public().database, token)
    return _Login(account) if account else None


def install(app: Flask) -> None:
    LoginManager(app).user_loader(_load)
    app.before_request(_check_role)
    app.register_blueprint(routes)
    _limit_failures(app)


def _limit_failures(app: Flask) -> None:
    """They are counted for each address and, more loosely, for each name, so that nobody is easily locked out."""
    limiter = Limiter(get_remote_address, app=app, storage_uri="memory://")
    app.extensions["elobook limiter"] = limiter
    failures: dict[str, Any] = {"methods": ["POST"], "deduct_when": lambda response: response.status_code in (400, 401)}
    routed: dict[str, Any] = app.view_functions
    for endpoint in ("logins.log_in", "logins.change_password"):
        by_address = limiter.limit("10 per 5 minutes", **failures)
        routed[endpoint] = by_address(routed[endpoint])
    by_name = limiter.limit("30 per hour", key_func=lambda: f"name {users.user_key(text('name'))[:80]}", **failures)
    routed["logins.log_in"] = by_name(routed["logins.log_in"])


@routes.route("/login", methods=["GET", "POST"])
@open_to("anyone")
def log_in() -> Response | tuple[str, int]:
    if request.method != "POST":
        return desk_page("login.html", name=""), 200
    account = users.authenticate(public().database, text("name"), request.form.get("password", ""))
    if not account:
        problem = Problem("wrong-login", Phrase("The name or the password is wrong."))
        return desk_page("login.html", name=text("name"), refusal=[problem]), 401
    session.clear()
    login_user(_Login(account))
    return to_desk()


@routes.post("/logout")
@open_to("arbiter")
def log_out() -> Response:
    logout_user()
    return to_desk("login")


@routes.route("/password", methods=["GET", "POST"])
@open_to("arbiter")
def change_password() -> Response | str | tuple[str, int]:
    if request.method != "POST":
        return desk_page("password.html", shortest=users.SHORTEST_PASSWORD)
    try:
        if not users.authenticate(database(), user().name, request.form.get("old", "")):
            raise LedgerError(Problem("wrong-password", Phrase("The present password is wrong.")))
        if request.form.get("new") != request.form.get("again"):
            raise LedgerError(Problem("passwords-differ", Phrase("The two new passwords differ.")))
        users.set_password(database(), user().name, request.form.get("new", ""), Consent())
    except LedgerError as error:
        return refused("password.html", error, shortest=users.SHORTEST_PASSWORD)
    return to_desk("login", Phrase("Your password is changed. Log in again."))
