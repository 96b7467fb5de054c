"""The ledger's own settings, and its accounts."""

from flask import Blueprint, request
from werkzeug import Response

from ledger.messages import Phrase
from ledger.services.admin.create import change_settings, ledger_settings
from ledger.services.changes import Consent
from ledger.services.desk import users
from ledger.web.desk.frame import fields
from ledger.web.desk.frame.access import database
from ledger.web.desk.frame.changes import Proposal, propose
from ledger.web.desk.frame.forms import once
from ledger.web.desk.frame.pages import desk_page, to_desk
from ledger.web.serving import text

routes = Blueprint("settings", __name__, url_prefix="/desk")


@routes.get("/settings")
def settings_form() -> Response:
    return desk_page("settings.html", settings=ledger_settings(database()))


@routes.post("/settings")
@once
def save_settings() -> Response:
    changes: dict[str, str | bool] = {}
    if fields.is_changed("name"):
        changes["name"] = fields.required("name")
    for name in ("show_birth_years", "members_only"):
        if fields.is_changed(name):
            changes[name] = fields.is_ticked(name)
    if not changes:
        return to_desk("settings", Phrase("Nothing was changed."))
    change_settings(database(), Consent(), **changes)
    return to_desk("settings", Phrase("The settings are saved."))


@routes.get("/accounts")
def accounts() -> Response:
    return desk_page("accounts.html", accounts=users.list_users(database()), shortest=users.SHORTEST_PASSWORD)


@routes.post("/accounts")
@once
def add_account() -> Response:
    role: users.Role = "officer" if text("role") == "officer" else "arbiter"
    outcome = users.add_user(database(), fields.required("name"), role, request.form.get("password", ""), Consent())
    return to_desk("accounts", outcome)


@routes.get("/accounts/password")
def password_form() -> Response:
    return desk_page("account_password.html", name=text("name"), shortest=users.SHORTEST_PASSWORD)


@routes.post("/accounts/password")
@once
def set_password() -> Response:
    return to_desk(
        "accounts", users.set_password(database(), text("name"), request.form.get("password", ""), Consent())
    )


@routes.post("/accounts/remove")
def remove_account() -> Response:
    name = text("account")
    title = Phrase("Remove an account")
    return propose(Proposal(title, lambda ledger, consent: users.remove_user(ledger, name, consent), then="accounts"))
