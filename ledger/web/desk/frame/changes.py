"""The one way to change the ledger from the desk: show the effect, confirm it, and say what happened."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from flask import Blueprint
from werkzeug import Response

from ledger.errors import LedgerError, NotFound
from ledger.messages import Phrase, Problem
from ledger.services.changes import Consent, NeedsReason, as_shown
from ledger.store.database import Database
from ledger.views.records import Outcome
from ledger.web.desk.frame.access import database, user
from ledger.web.desk.frame.forms import form_again, sent_form, wrong
from ledger.web.desk.frame.memory import Memory, forget_everything
from ledger.web.desk.frame.pages import desk_page, to_desk
from ledger.web.serving import front, number, problems_of, text

routes = Blueprint("changes", __name__, url_prefix="/desk/changes")


@dataclass
class Proposal:
    title: Phrase
    change: Callable[[Database, Consent], Outcome]  # It runs in later requests, so it must not read this one.
    then: str  # The page that tells the outcome.
    needs_reason: bool = False  # Even if it touches no published list.
    template: str = "confirm.html"  # Another extends it.
    context: Callable[[Database], dict[str, Any]] = lambda _: {}  # What else that template shows.
    is_erasure: bool = False


@dataclass
class _Pending:
    proposal: Proposal
    who: str
    form: str  # The address of the form that led to it.
    effect: Outcome | None  # As it was found when it was proposed, until that is shown.
    version: int  # Of the ledger then.
    outcome: Outcome | None = None  # Once it is confirmed.
    lock: threading.Lock = field(default_factory=threading.Lock)


_pending = Memory[_Pending](100)


def propose(proposal: Proposal) -> Response:
    """Leads to the page that shows the effect. If the change is refused, that is shown on the form instead."""
    version = front().version
    effect = proposal.change(database(), Consent(dry_run=True))
    ticket = _pending.keep(_Pending(proposal, user().name, form_again(), effect, version))
    return to_desk(f"changes/{ticket}")


def make_or_propose(proposal: Proposal) -> Response:
    """For a small change. It is made at once, unless it touches a published list. Mark its route `once`."""
    try:
        return to_desk(proposal.then, proposal.change(database(), Consent()))
    except NeedsReason:
        return propose(proposal)


def shown_ledger() -> Database:
    """The ledger, which refuses a change unless it is still as the page that was sent showed it."""
    return as_shown(database(), number("version") or 0)


def give_a_reason() -> LedgerError:
    return wrong("reason", "needs-reason", Phrase("Give a reason."))


def expired() -> NotFound:
    phrase = Phrase("This page has expired. If the change was confirmed, it is in the log.")
    return NotFound(Problem("change-expired", phrase))


def _own(ticket: str) -> _Pending:
    pending = _pending.get(ticket)
    if not pending or pending.who != user().name:
        raise expired()
    return pending


@routes.get("/<ticket>")
def preview(ticket: str) -> Response:
    pending = _own(ticket)
    proposal = pending.proposal
    front()  # First, so that the page's version is never newer than its effect.
    with pending.lock:
        if pending.outcome:
            return desk_page("confirmed.html", proposal=proposal, said=pending.outcome)
        try:
            outcome = _effect(pending)
        except LedgerError as error:
            return desk_page("overtaken.html", proposal=proposal, refusal=problems_of(error))
    outcome.needs_reason |= proposal.needs_reason
    shown = {"proposal": proposal, "outcome": outcome, "change": ticket, "back": pending.form}
    return desk_page(proposal.template, **shown, **proposal.context(database()))


def _effect(pending: _Pending) -> Outcome:
    """The first showing comes straight after the proposal, so ten years of lists need not be replayed twice."""
    effect = pending.effect
    pending.effect = None
    if effect and pending.version == front().version:
        return effect
    return pending.proposal.change(database(), Consent(sent_form().typed.get("reason", ""), dry_run=True))


@routes.post("/<ticket>/confirm")
def confirm(ticket: str) -> Response:
    pending = _own(ticket)
    with pending.lock:
        pending.outcome = pending.outcome or _make(pending.proposal)
        if pending.proposal.is_erasure:
            forget_everything()
            _pending.first_under(ticket, pending)
    return to_desk(pending.proposal.then, pending.outcome)


def _make(proposal: Proposal) -> Outcome:
    if proposal.needs_reason and not text("reason"):
        raise give_a_reason()
    try:
        return proposal.change(shown_ledger(), Consent(text("reason")))
    except NeedsReason:
        raise give_a_reason() from None
