"""Logging in and out, and changing one's own password."""

from dataclasses import dataclass
from typing import Any

from flask import Blueprint, Flask, g, redirect, request, session
from flask_limiter import Limiter
from flask_limiter.util import get_remote_address
from flask_login import LoginManager, UserMixin, login_user, logout_user
from werkzeug import Response

from ledger.errors import LedgerError
from ledger.messages import Phrase, Problem
from ledger.services.changes import Consent
from ledger.services.desk import users
from ledger.store.desk import User
from ledger.web.desk.frame.access import database, open_to, user
from ledger.web.desk.frame.forms import about, desk_address, wrong
from ledger.web.desk.frame.pages import desk_page, to_desk
from ledger.web.serving import public, text

routes = Blueprint("logins", __name__, url_prefix="/desk")


@dataclass
class Login(UserMixin):  # type: ignore[misc]
    user: User

    def get_id(self) -> str:
        return self.user.token


def _load(token: str) -> Login | None:
    account = users.user_with_token(public().database, token)
    return Login(account) if account else None


def install(app: Flask) -> None:
    LoginManager(app).user_loader(_load)
    app.register_blueprint(routes)
    _limit_failures(app)


def _limit_failures(app: Flask) -> None:
    """They are counted for each address and, more loosely, for each name, so that nobody is easily locked out."""
    limiter = Limiter(get_remote_address, app=app, storage_uri="memory://")
    app.extensions["elobook limiter"] = limiter
    failures: dict[str, Any] = {"deduct_when": lambda _: "wrong_password" in g}
    routed: dict[str, Any] = app.view_functions
    for endpoint in ("logins.log_in", "logins.change_password"):
        by_address = limiter.limit("10 per 5 minutes", **failures)
        routed[endpoint] = by_address(routed[endpoint])
    by_name = limiter.limit("30 per hour", key_func=lambda: f"name {users.user_key(text('name'))[:80]}", **failures)
    routed["logins.log_in"] = by_name(routed["logins.log_in"])


def _account(name: str) -> User | None:
    """That of this name, if the form holds its password."""
    account = users.authenticate(public().database, name, request.form.get("password", ""))
    if not account:
        g.wrong_password = True
    return account


def to_login() -> Response:
    """Afterwards, the user comes back to the page that they asked for."""
    wanted = request.full_path.removeprefix("/desk/").removesuffix("?")
    return to_desk("login", then=wanted if request.method == "GET" else "")


@routes.get("/login")
@open_to("anyone")
def login_form() -> Response:
    return desk_page("login.html", then=text("then"))


@routes.post("/login")
@open_to("anyone")
def log_in() -> Response:
    account = _account(text("name"))
    if not account:
        raise LedgerError(Problem("wrong-login", Phrase("The name or the password is wrong.")))
    session.clear()
    login_user(Login(account))
    return redirect(desk_address(text("then")), 303)


@routes.post("/logout")
@open_to("arbiter")
def log_out() -> Response:
    users.end_logins(database(), user().name)
    logout_user()
    return to_desk("login")


@routes.get("/password")
@open_to("arbiter")
def password_form() -> Response:
    return desk_page("password.html", shortest=users.SHORTEST_PASSWORD)


@routes.post("/password")
@open_to("arbiter")
def change_password() -> Response:
    if not _account(user().name):
        raise wrong("password", "wrong-password", Phrase("The present password is wrong."))
    if request.form.get("new_password") != request.form.get("password_again"):
        raise wrong("password_again", "passwords-differ", Phrase("The two new passwords differ."))
    with about("new_password"):
        users.set_password(database(), user().name, request.form.get("new_password", ""), Consent())
    return to_desk("login", Phrase("Your password is changed. Log in again."))
