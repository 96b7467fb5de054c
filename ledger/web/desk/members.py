"""Loading members and past lists from files, with their questions."""

from dataclasses import dataclass, field
from functools import partial

from flask import Blueprint, request
from werkzeug import Response

from ledger import clock
from ledger.dates import month_name, month_of
from ledger.errors import LedgerError
from ledger.messages import Phrase
from ledger.options import ImportOptions, Use
from ledger.records import HeldFile
from ledger.services.changes import Consent, NeedsReason
from ledger.services.desk.options import OptionValues, offered_options, with_changes, without_answers
from ledger.services.imports.members import import_members
from ledger.web.desk.frame import fields
from ledger.web.desk.frame.access import database, user
from ledger.web.desk.frame.changes import expired, give_a_reason, shown_ledger
from ledger.web.desk.frame.forms import once
from ledger.web.desk.frame.memory import Memory
from ledger.web.desk.frame.option_fields import option_fields, read_options
from ledger.web.desk.frame.pages import desk_page, to_desk
from ledger.web.desk.frame.remedies import control_for
from ledger.web.serving import front, problems_of, text

routes = Blueprint("members", __name__, url_prefix="/desk/members")


@dataclass
class _Upload:
    files: list[HeldFile]
    values: OptionValues = field(default_factory=dict)

    @property
    def options(self) -> ImportOptions:
        return ImportOptions.given(self.values, Use.MEMBERS)


_uploads = Memory[_Upload](10)


def _upload(ticket: str) -> _Upload:
    upload = _uploads.get(ticket)
    if not upload:
        raise expired()
    return upload


@routes.get("")
def upload_form() -> Response:
    return desk_page("members.html")


@routes.post("")
def start() -> Response:
    files = [HeldFile(*file) for file in fields.uploads("files")]
    if not files:
        raise fields.no_file("files")
    return to_desk(f"members/{_uploads.keep(_Upload(files))}")


@routes.get("/<ticket>")
def review(ticket: str) -> Response:
    upload = _upload(ticket)
    front()  # First, so that the page's version is never newer than its receipt.
    receipt = None
    refusal = LedgerError()
    try:
        receipt = import_members(database(), upload.files, upload.options, Consent(dry_run=True))
    except LedgerError as error:
        refusal = LedgerError(*problems_of(error))
    offered = offered_options(user(), Use.MEMBERS)
    return desk_page(
        "members_review.html",
        upload=ticket,
        this_month=month_name(month_of(clock.today())),
        receipt=receipt,
        refusal=refusal,
        has_answers=any(upload.values.get(name) for name in ("answers", "match", "new")),
        fields=option_fields(offered, upload.values, refusal.problems, Use.MEMBERS),
        control_for=partial(control_for, user=user(), offered=offered),
    )


@routes.post("/<ticket>")
@once
def go_on(ticket: str) -> Response:
    """Takes an answer or an option. It imports only if that leaves everything as the officer saw it."""
    upload = _upload(ticket)
    offered = offered_options(user(), Use.MEMBERS)
    as_shown = upload.options
    values = with_changes(upload.values, read_options(request.form, offered), offered, Use.MEMBERS)
    upload.values = without_answers(values, Use.MEMBERS) if text("forget") else values
    if not text("confirm"):
        return to_desk(f"members/{ticket}")
    if upload.options != as_shown:
        return to_desk(f"members/{ticket}", Phrase("The options have changed. Check again, then confirm."))
    try:
        receipt = import_members(shown_ledger(), upload.files, upload.options, Consent(text("reason")))
    except NeedsReason:
        raise give_a_reason() from None
    return to_desk("players", receipt.outcome)
