"""Settling a submission's questions, sending it and accepting it. Doing any of these twice is doing it once."""

import json
from dataclasses import dataclass, replace

from ledger.errors import LedgerError, Refused
from ledger.messages import Phrase, Problem
from ledger.services.changes import Consent
from ledger.services.desk import responses
from ledger.services.desk.night.drafts import entry_of, follow_acceptance, store_entry, with_newcomers_settled
from ledger.services.desk.options import (
    Offered,
    OptionValues,
    import_options,
    night_options,
    offered_options,
    stored_options,
    with_changes,
    without_answers,
)
from ledger.services.desk.review import Review, as_stored, review, run_import
from ledger.services.desk.submissions import (
    ACCEPTED,
    DRAFT,
    LONGEST_TITLE,
    NIGHT,
    WAITING,
    may_alter,
    replace_earlier,
    require_state,
    visible,
)
from ledger.services.identity.find import id_in_label
from ledger.services.state import LedgerState
from ledger.store import desk, log
from ledger.store.database import Connection, Database
from ledger.store.desk import Submission, User
from ledger.store.log_text import LogText

_CHANGED = Problem("receipt-changed", Phrase("The receipt has changed since you saw it. Check it again, then go on."))
_NOT_READY = Problem("not-ready", Phrase("Put the problems right and answer the questions first."))


@dataclass
class Alterations:
    """What is typed on a submission's page."""

    options: OptionValues
    note: str | None  # None if the page has no field for it.
    birth_years: dict[str, str]  # Of a night's newcomers, by name.
    forgets_answers: bool


def options_of(user: User, submission: Submission) -> Offered:
    """Those that this user may set on it now."""
    if not may_alter(user, submission):
        return {}
    return night_options(user) if submission.kind == NIGHT else offered_options(user)


def alter(database: Database, user: User, number: int, typed: Alterations) -> bool:
    """Returns False if it is too late for that."""
    with database.writing() as connection:
        submission = visible(connection, user, number)
        if not may_alter(user, submission):
            return False
        if typed.note is not None and submission.state == DRAFT:
            desk.update_submission(connection, number, note=typed.note)
        before = stored_options(submission)
        matches = _settle_names(connection, submission, typed)
        options = with_changes(before, typed.options | {"match": matches}, options_of(user, submission))
        if typed.forgets_answers:
            options = without_answers(options)
        desk.update_submission(connection, number, options=json.dumps(options))
        is_amended = (
            typed.options.get("match") or typed.birth_years or import_options(options) != import_options(before)
        )
        if is_amended and submission.state == WAITING:
            log.append(connection, user.name, "amend", LogText("submission", number=number))
        return True


def _settle_names(connection: Connection, submission: Submission, typed: Alterations) -> dict[str, str]:
    """A night takes the members in place of the names. For a file, this returns their ids."""
    members: dict[str, str] = typed.options.get("match", {})
    if entry := entry_of(connection, submission):
        night = with_newcomers_settled(entry.night, members, typed.birth_years)
        store_entry(connection, submission, replace(entry, night=night))
        return {}
    state = LedgerState(connection)
    return {name: id_in_label(state, who) for name, who in members.items()}


def send(database: Database, user: User, number: int, seen: str) -> bool:
    """`seen` is that of the review which the user was shown. Returns False if it was sent already."""
    reviewed = review(database, user, number)
    with database.writing() as connection:
        now = as_stored(connection, user, number)
        if now.submission.state in (WAITING, ACCEPTED):
            return False
        require_state(now.submission, DRAFT)
        if not reviewed.receipt:
            raise LedgerError(_NOT_READY)
        if (reviewed.seen, reviewed.options, reviewed.night) != (seen, now.options, now.night):
            raise LedgerError(_CHANGED)
        title = _mark_as_sent(connection, user, reviewed)
        text = LogText("submission-sent", number=number, title=title) if title else LogText("submission", number=number)
        log.append(connection, user.name, "submit", text)
        return True


def accept(database: Database, officer: User, number: int, seen: str, reason: str) -> bool:
    """A submission that waits, or the officer's own draft. Returns False if it was accepted already."""
    with database.writing() as connection:
        submission = visible(connection, officer, number)
        if submission.state == ACCEPTED:
            return False
        require_state(submission, DRAFT, WAITING)
        reviewed = as_stored(connection, officer, number)
        try:
            receipt = run_import(database.used_by(officer.name), connection, reviewed, Consent(reason))
        except Refused:
            raise LedgerError(_NOT_READY) from None
        if reviewed.seen != seen:
            raise LedgerError(_CHANGED)

        if submission.state == DRAFT:
            _mark_as_sent(connection, officer, reviewed)
        else:
            text = LogText("submission-accepted", number=number, sender=submission.sender)
            log.append(connection, officer.name, "accept", text)
        desk.close_submission(connection, number, ACCEPTED, responses.accepted_response(receipt.outcome))
        if reviewed.night and receipt.outcome.id:
            follow_acceptance(connection, submission, reviewed.night, int(receipt.outcome.id))
        return True


def _mark_as_sent(connection: Connection, user: User, reviewed: Review) -> str:
    """Returns its title."""
    submission = reviewed.submission
    title = submission.title
    if reviewed.receipt and not reviewed.night:
        names = [str(event.name) for event in reviewed.receipt.events if not event.is_casual]
        title = ", ".join(dict.fromkeys(names))[:LONGEST_TITLE] or title
    desk.update_submission(connection, submission.number, state=WAITING, sent=log.timestamp(), title=title, response="")
    replace_earlier(connection, user, submission)
    return title
