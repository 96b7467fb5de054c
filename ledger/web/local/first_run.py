"""The page that starts a ledger, or shows the sample club."""

import secrets
from typing import Protocol

from flask import Blueprint, Flask, current_app, g, request
from werkzeug import Response

from ledger.rules.settings import PRESETS, Rules
from ledger.store.database import Database
from ledger.web.app import NO_LEDGER, guarded_app
from ledger.web.desk.frame.access import Local
from ledger.web.desk.frame.fields import required
from ledger.web.desk.frame.pages import desk_page, to_desk
from ledger.web.serving import one_of, text

PATH = "/desk/start"
routes = Blueprint("first_run", __name__, url_prefix=PATH)


class Starter(Protocol):
    """Each of these does nothing once there is a ledger."""

    database: Database

    def open_ledger_if_any(self) -> bool: ...
    def create_ledger(self, rules: Rules, name: str) -> None: ...
    def show_sample(self) -> None: ...


def create_first_run(starter: Starter, local: Local) -> Flask:
    app = guarded_app(secrets.token_hex(), local)
    app.config["SESSION_COOKIE_NAME"] = "elobook-start"
    app.extensions["elobook starter"] = starter
    app.before_request_funcs[None].insert(0, _only_the_start)
    app.register_blueprint(routes)
    return app


def _starter() -> Starter:
    starter: Starter = current_app.extensions["elobook starter"]
    return starter


def _only_the_start() -> Response | None:
    g.front = NO_LEDGER
    return None if request.url_rule else to_desk("start")


@routes.get("")
def start() -> Response:
    if _starter().open_ledger_if_any():
        return to_desk()
    database = _starter().database
    return desk_page("start.html", user=None, place=database.path.absolute() if database.path else database.shown)


@routes.post("")
def create() -> Response:
    name = required("name")
    _starter().create_ledger(PRESETS[one_of("rules", *PRESETS) or "club"], name)
    return to_desk("members" if text("members") == "file" else "")


@routes.post("/sample")
def sample() -> Response:
    _starter().show_sample()
    return to_desk()
