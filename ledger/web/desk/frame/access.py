"""Who is at the desk, and what they may do."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from flask import abort, current_app, request
from flask_login import current_user

from ledger.store.database import Database
from ledger.store.desk import User
from ledger.web.serving import public

Route = TypeVar("Route", bound=Callable[..., Any])


@dataclass
class Local:
    """How a ledger is open for the person at this computer, who is its officer without an account."""

    who: str
    prefix: str  # Of every address.
    is_sample: bool = False
    backup_failed: bool = False


def local() -> Local | None:
    opened: Local | None = current_app.extensions["elobook local"]
    return opened


def open_to(role: Literal["anyone", "arbiter", "officer"]) -> Callable[[Route], Route]:
    """What is open to an arbiter is open to the officer too. A desk route that says nothing is the officer's alone."""

    def with_role(route: Route) -> Route:
        route.role = role  # type: ignore[attr-defined]
        return route

    return with_role


def user() -> User:
    if opened := local():
        return User(opened.who, "officer", password_hash="", token="")
    logged_in: User = current_user.user
    return logged_in


def user_if_any() -> User | None:
    return user() if local() or current_user.is_authenticated else None


def database() -> Database:
    """The ledger, with its log in the user's name."""
    return public().database.used_by(user().name)


def check_role() -> None:
    if not request.url_rule or not request.url_rule.rule.startswith("/desk"):
        return
    role = getattr(current_app.view_functions[request.url_rule.endpoint], "role", "officer")
    if role != "anyone" and not user_if_any():
        abort(401)
    if role == "officer" and not user().is_officer:
        abort(403)
