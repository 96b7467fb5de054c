"""Keeping a night while it is typed, and opening one that was sent so as to correct it."""

import secrets
from dataclasses import dataclass, replace

from ledger import clock
from ledger.errors import LedgerError
from ledger.messages import Phrase, Problem
from ledger.names import name_key
from ledger.services.desk import responses
from ledger.services.desk.night.form import Entry, Night, Seat
from ledger.services.desk.night.stored import entry_of_import
from ledger.services.desk.submissions import (
    ACCEPTED,
    DRAFT,
    DROPPED,
    NIGHT,
    RETURNED,
    WAITING,
    may_see,
    new_draft,
    visible,
)
from ledger.services.state import LedgerState
from ledger.store import desk
from ledger.store.database import Connection, Database
from ledger.store.desk import Submission, User


@dataclass
class OpenNight:
    submission: Submission | None  # None until something is typed.
    entry: Entry
    why_returned: Phrase | None = None  # Of the night that it corrects.


def new_token() -> str:
    return secrets.token_hex(8)


def entry_of(connection: Connection, submission: Submission) -> Entry | None:
    """None for files, and once a night is accepted or replaced."""
    if submission.kind != NIGHT:
        return None
    for _, data in desk.uploaded(connection, submission.number):
        return Entry.from_json(data)
    return None


def store_entry(connection: Connection, submission: Submission, entry: Entry) -> None:
    desk.replace_upload(connection, submission.number, entry.as_json())


def open_night(database: Database, user: User, token: str) -> OpenNight:
    """The night of the form with this token."""
    with database.reading() as connection:
        opened = _open(connection, user, token)
        corrects = opened.submission.corrects if opened.submission else 0
        for returned in desk.find_submissions(connection, number=corrects, state=RETURNED):
            opened.why_returned = responses.worded_response(connection, returned.response)
        return opened


def _open(connection: Connection, user: User, token: str) -> OpenNight:
    for submission in desk.find_submissions(connection, sender=user.name, token=token):
        return OpenNight(submission, entry_of(connection, submission) or Entry(Night()))
    return OpenNight(None, Entry(Night(date=clock.today().isoformat())))


def keep(database: Database, user: User, token: str, night: Night, revision: str) -> Submission:
    """Stores what is typed, whether or not it is whole. `revision` is that of the night which the form began with.

    If the draft has been changed in another window since, or sent, neither is lost: this becomes a draft of its own.
    """
    with database.writing() as connection:
        opened = _open(connection, user, token)
        submission = opened.submission
        if not submission:
            return _add(connection, user, Entry(night), token)
        if night == opened.entry.night:
            return submission
        entry = replace(opened.entry, night=night)
        if submission.state in (WAITING, RETURNED):
            return _set_apart(connection, user, entry, submission.number)
        if submission.state != DRAFT:
            return _set_apart(connection, user, entry)
        if revision != opened.entry.night.revision:
            return _set_apart(connection, user, entry, submission.corrects)
        store_entry(connection, submission, entry)
        response = "" if submission.response == responses.UNTOUCHED else submission.response
        desk.update_submission(connection, submission.number, title=night.title, response=response)
        return submission


def _set_apart(connection: Connection, user: User, entry: Entry, corrects: int = 0) -> Submission:
    draft = _add(connection, user, entry, new_token(), corrects)
    desk.update_submission(connection, draft.number, response=responses.SET_APART)
    return draft


def _add(connection: Connection, user: User, entry: Entry, token: str, corrects: int = 0) -> Submission:
    draft = new_draft(user, entry.night.title, NIGHT, corrects)._replace(token=token)
    return draft._replace(number=desk.add_submission(connection, draft, [("", entry.as_json())]))


def start_correction(database: Database, user: User, number: int) -> Submission:
    """A draft that holds the night's games, in their latest version. If the user has begun one, it is that one."""
    with database.writing() as connection:
        for version in _versions(connection, user, visible(connection, user, number)):
            if version.state == DRAFT and version.kind == NIGHT:
                return version
            if entry := _to_start_from(connection, version):
                corrects = version.number if may_see(user, version) else number
                draft = _add(connection, user, entry, new_token(), corrects)
                note = version.note if version.sender == user.name and version.state != ACCEPTED else ""
                kept = {"options": version.options, "note": note, "response": responses.UNTOUCHED}
                desk.update_submission(connection, draft.number, **kept)
                return draft
    raise LedgerError(Problem("games-not-kept", Phrase("The games of this report are no longer kept.")))


def _versions(connection: Connection, user: User, first: Submission) -> list[Submission]:
    """This submission and those that correct it, and so on, the latest first. Only those that still stand."""
    versions = [first]
    for version in versions:
        versions += desk.find_submissions(connection, corrects=version.number)
    later = [version for version in versions[1:] if version.state != DROPPED]
    later = [version for version in later if version.sender == user.name or version.state == ACCEPTED]
    return sorted([first, *later], key=lambda version: -version.number)


def _to_start_from(connection: Connection, version: Submission) -> Entry | None:
    if version.kind == NIGHT and version.state == ACCEPTED:
        return entry_of_import(LedgerState(connection), responses.import_number(version.response))
    return entry_of(connection, version)


def follow_acceptance(connection: Connection, accepted: Submission, night: Night, import_number: int) -> None:
    """A correction that was begun while the night waited is now one of its games in the ledger."""
    for draft in desk.find_submissions(connection, corrects=accepted.number, state=DRAFT):
        if entry := entry_of(connection, draft):
            store_entry(connection, draft, Entry(entry.night, import_number, night))


def with_newcomers_settled(night: Night, members: dict[str, str], birth_years: dict[str, str]) -> Night:
    """By name: who a supposed newcomer really is, or else when they were born."""
    by_key = {name_key(name): who for name, who in members.items()}

    def settled(seat: Seat) -> Seat:
        if who := by_key.get(name_key(seat.who)):
            return Seat(who)
        if seat.who in birth_years:
            return Seat(seat.who, True, birth_years[seat.who])
        return seat

    return night.with_seats(settled)
