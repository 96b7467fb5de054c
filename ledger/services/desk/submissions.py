"""Reports that are sent to the desk. Nothing in one is stored as a game until the officer accepts it."""

import json

from ledger.errors import LedgerError, NotFound
from ledger.messages import Phrase, Problem
from ledger.services.desk import responses
from ledger.services.desk.options import OptionValues, offered_options, with_changes
from ledger.store import desk, log
from ledger.store.database import Connection, Database
from ledger.store.desk import Submission, User
from ledger.store.log_text import LogText

# States.
DRAFT = "draft"
WAITING = "waiting"
ACCEPTED = "accepted"
RETURNED = "returned"
DROPPED = "dropped"

# Kinds.
FILES = "files"
PASTED = "pasted"
NIGHT = "night"

Files = list[tuple[str, bytes]]  # Names and contents.

LONGEST_TITLE = 200
_DRAFT_DAYS = 14
_MOST_DRAFTS = 20
_MOST_LISTED = 100


def list_submissions(database: Database, user: User) -> list[Submission]:
    """Those that wait for the officer first, and then the latest."""
    with database.reading() as connection:
        listed = set(desk.find_submissions(connection, _MOST_LISTED, sender=user.name))
        listed.update(desk.find_submissions(connection, sender=user.name, state=DRAFT))
        if user.is_officer:
            latest = desk.find_submissions(connection, _MOST_LISTED)
            listed.update(submission for submission in latest if submission.state not in (DRAFT, DROPPED))
            listed.update(desk.find_submissions(connection, state=WAITING))
    kept = filter(is_worth_listing, listed)
    return sorted(kept, key=lambda submission: (submission.state != WAITING, -submission.number))


def unsent_drafts(database: Database, user: User) -> list[Submission]:
    """What the user began and left, perhaps in the belief that a receipt meant it was stored."""
    with database.reading() as connection:
        drafts = desk.find_submissions(connection, sender=user.name, state=DRAFT)
    return [draft for draft in drafts if is_worth_listing(draft)]


def accepted_by_import(database: Database) -> dict[int, Submission]:
    """By the number of the import that each became."""
    with database.reading() as connection:
        accepted = desk.find_submissions(connection, state=ACCEPTED)
    return {responses.import_number(submission.response): submission for submission in accepted}


def is_worth_listing(submission: Submission) -> bool:
    return submission.response not in (responses.DISCARDED, responses.UNTOUCHED)


def new_draft(user: User, title: str, kind: str, corrects: int) -> Submission:
    return Submission(0, user.name, log.timestamp(), DRAFT, title[:LONGEST_TITLE], "", "{}", "", corrects, kind)


def start(database: Database, user: User, kind: str, files: Files, options: OptionValues, corrects: int = 0) -> int:
    """Makes a draft of files or of pasted text, and returns its number. It takes the place of a draft it corrects."""
    options = with_changes({}, options, offered_options(user))
    title = options.get("event") or ", ".join(name for name, _ in files)
    with database.writing() as connection:
        note = ""
        if corrects:
            earlier = visible(connection, user, corrects)
            if earlier.state == DRAFT and earlier.kind != NIGHT:
                desk.close_submission(connection, earlier.number, DROPPED, responses.DISCARDED)
                corrects = earlier.corrects
                note = earlier.note
        _drop_old_drafts(connection, user)
        draft = new_draft(user, title, kind, corrects)._replace(options=json.dumps(options), note=note)
        number = desk.add_submission(connection, draft, files)
        log.append(connection, user.name, "upload", LogText("submission", number=number))
        return number


def contents(database: Database, user: User, number: int) -> tuple[Submission, Files]:
    """A night has no files."""
    with database.reading() as connection:
        submission = visible(connection, user, number)
        return submission, [] if submission.kind == NIGHT else desk.uploaded(connection, number)


def may_alter(user: User, submission: Submission) -> bool:
    """Once it is sent, only the officer may."""
    return submission.state == DRAFT or (submission.state == WAITING and user.is_officer)


def drop(database: Database, user: User, number: int) -> None:
    """Throws a draft away, or takes back a submission that waits."""
    with database.writing() as connection:
        submission = visible(connection, user, number)
        if submission.sender != user.name:
            phrase = Phrase("Only its sender can take a submission back. Return it instead.")
            raise LedgerError(Problem("not-the-sender", phrase))
        if submission.state == DROPPED:
            return
        require_state(submission, DRAFT, WAITING)
        if submission.state == DRAFT:
            desk.close_submission(connection, number, DROPPED, responses.DISCARDED)
        else:
            _hand_back(connection, submission, DROPPED)
            log.append(connection, user.name, "take back", LogText("submission", number=number))


def send_back(database: Database, officer: User, number: int, why: str) -> None:
    response = responses.typed_response(why)
    if not response:
        raise LedgerError(Problem("needs-response", Phrase("Tell the arbiter what to put right.")))
    with database.writing() as connection:
        submission = visible(connection, officer, number)
        if (submission.state, submission.response) == (RETURNED, response):
            return
        require_state(submission, WAITING)
        _hand_back(connection, submission, RETURNED, response)
        log.append(connection, officer.name, "return", LogText("submission", number=number), response)


def _hand_back(connection: Connection, submission: Submission, state: str, response: str = "") -> None:
    """Its sender still has their files, but what was typed or pasted is nowhere else, and so is kept."""
    if submission.kind == FILES:
        desk.close_submission(connection, submission.number, state, response)
    else:
        desk.update_submission(connection, submission.number, state=state, response=response)


def replace_earlier(connection: Connection, user: User, correction: Submission) -> None:
    """Once a correction is sent, what it corrects no longer waits, and need not be kept."""
    for earlier in desk.find_submissions(connection, number=correction.corrects):
        if earlier.state == WAITING and (earlier.sender == user.name or user.is_officer):
            desk.close_submission(connection, earlier.number, DROPPED, responses.REPLACED)
        elif earlier.state in (RETURNED, DROPPED):
            desk.close_submission(connection, earlier.number, earlier.state, earlier.response)


def may_see(user: User, submission: Submission) -> bool:
    """An arbiter sees their own. The officer sees others' too, once they are sent."""
    was_sent = submission.state != DRAFT and submission.response != responses.DISCARDED
    return submission.sender == user.name or (user.is_officer and was_sent)


def visible(connection: Connection, user: User, number: int) -> Submission:
    matching = desk.find_submissions(connection, number=number) if number < 2**31 else []
    if matching and may_see(user, matching[0]):
        return matching[0]
    raise NotFound(Problem("no-such-submission", Phrase("There is no submission {number}.", number=number)))


def require_state(submission: Submission, *states: str) -> None:
    if submission.state in states:
        return
    what_happened = {
        DRAFT: Phrase("This report has not been sent yet."),
        WAITING: Phrase("This report has been sent already, so it was left as it is."),
        ACCEPTED: Phrase("This report has been accepted already, so it was left as it is."),
        RETURNED: Phrase("This report has been returned meanwhile, so it was left as it is."),
        DROPPED: Phrase("This report has been taken back or replaced meanwhile, so it was left as it is."),
    }
    raise LedgerError(Problem("submission-moved-on", what_happened[submission.state]))


def _drop_old_drafts(connection: Connection, user: User) -> None:
    """Anybody's files that have expired, and enough of this user's to leave room for one more."""
    drafts = desk.find_submissions(connection, state=DRAFT, kind=FILES)
    own = [draft for draft in drafts if draft.sender == user.name]
    surplus = own[_MOST_DRAFTS - 1 :]
    oldest_kept = log.timestamp(_DRAFT_DAYS)
    for draft in drafts:
        if draft in surplus or draft.sent < oldest_kept:
            desk.close_submission(connection, draft.number, DROPPED, responses.DISCARDED)
