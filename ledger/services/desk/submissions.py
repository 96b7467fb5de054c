"""Reports that arbiters send in. Nothing in one is stored as a game until the officer accepts it."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field

from ledger.errors import LedgerError, NotFound
from ledger.messages import Phrase, Problem, Verbatim
from ledger.options import Use
from ledger.questions import Question
from ledger.services.changes import Consent
from ledger.services.desk import responses
from ledger.services.desk.naming import Person
from ledger.services.desk.options import OptionValues, import_options, stored_options, with_changes, without_answers
from ledger.services.imports.results import import_results
from ledger.store import desk, log, players
from ledger.store.database import Connection, Database, Unusable
from ledger.store.desk import Submission, User
from ledger.store.log_text import LogText
from ledger.store.players import Player
from ledger.views.receipts import Receipt

DRAFT = "draft"
WAITING = "waiting"
ACCEPTED = "accepted"
RETURNED = "returned"
DROPPED = "dropped"

TYPED_FILE = "typed games.csv"  # The one file of a submission whose games were typed in.
Files = list[tuple[str, bytes]]  # Names and contents.

_DRAFT_DAYS = 14
_MOST_DRAFTS = 20
_MOST_LISTED = 100
_LONGEST_TITLE = 200
# An answer that no longer fits is simply not used, or its question is asked again. The desk shows no question's id.
_STALE_ANSWER_CODES = ("unused-answer", "no-such-choice")


@dataclass
class Review:
    """A submission, and what accepting it now would do."""

    submission: Submission
    options: OptionValues
    files: list[str]  # Their names; none once it is closed.
    response: Phrase | None
    answered: list[tuple[Phrase, Phrase]]  # What was asked, and the answer.
    receipt: Receipt | None = None
    problems: list[Problem] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)


def list_submissions(database: Database, user: User) -> list[Submission]:
    """Those that wait for the officer first, and then the latest."""
    with database.reading() as connection:
        listed = set(desk.find_submissions(connection, _MOST_LISTED, sender=user.name))
        if user.is_officer:
            latest = desk.find_submissions(connection, _MOST_LISTED)
            listed.update(submission for submission in latest if submission.state not in (DRAFT, DROPPED))
            listed.update(desk.find_submissions(connection, state=WAITING))
    return sorted(listed, key=lambda submission: (submission.state != WAITING, -submission.number))


def start(database: Database, user: User, files: Files, options: OptionValues, corrects: int = 0) -> int:
    """Makes a draft, and returns its number."""
    options = with_changes({}, options, user)
    title = options.get("event") or ", ".join(name for name, _ in files if name != TYPED_FILE)
    with database.writing() as connection:
        if corrects:
            _visible(connection, user, corrects)
        _drop_old_drafts(connection, user)
        draft = Submission(
            number=0,
            sender=user.name,
            sent=log.timestamp(),
            state=DRAFT,
            title=title[:_LONGEST_TITLE],
            note="",
            options=json.dumps(options),
            response="",
            corrects=corrects,
        )
        number = desk.add_submission(connection, draft, files)
        log.append(connection, user.name, "upload", LogText("submission", number=number))
        return number


def contents(database: Database, user: User, number: int) -> tuple[OptionValues, Files]:
    with database.reading() as connection:
        submission = _visible(connection, user, number)
        return stored_options(submission), desk.uploaded(connection, number)


def review(database: Database, user: User, number: int) -> Review:
    with database.reading() as connection:
        submission = _visible(connection, user, number)
        files = desk.uploaded(connection, number)
        options = stored_options(submission)
        response = responses.worded_response(connection, submission.response)
        answered = _answers_by_name(connection, options)
    reviewed = Review(submission, options, [name for name, _ in files], response, answered)
    if not files:
        return reviewed
    try:
        receipt = _import(database, submission, files, Consent(dry_run=True))
    except Unusable:
        raise
    except LedgerError as error:
        reviewed.questions = error.questions
        reviewed.problems = [problem for problem in error.faults if problem.code not in _STALE_ANSWER_CODES]
    else:
        receipt.warnings = [note for note in receipt.warnings if note.code not in _STALE_ANSWER_CODES]
        reviewed.receipt = receipt
        reviewed.answered += receipt.answered
    return reviewed


def set_options(database: Database, user: User, number: int, changes: OptionValues) -> None:
    _alter(database, user, number, lambda options: with_changes(options, changes, user))


def forget_answers(database: Database, user: User, number: int) -> None:
    _alter(database, user, number, without_answers)


def may_alter(user: User, submission: Submission) -> bool:
    """Once it is sent, only the officer may."""
    return submission.state == DRAFT or (submission.state == WAITING and user.is_officer)


def send(database: Database, user: User, number: int, note: str) -> None:
    receipt = review(database, user, number).receipt
    with database.writing() as connection:
        submission = _visible(connection, user, number, DRAFT)
        if not receipt:
            raise LedgerError(Problem("not-ready", Phrase("Put the problems right and answer the questions first.")))
        title = _title_of(receipt) or submission.title
        desk.update_submission(connection, number, state=WAITING, sent=log.timestamp(), note=note, title=title)
        for earlier in desk.find_submissions(connection, number=submission.corrects, state=WAITING, sender=user.name):
            desk.close_submission(connection, earlier.number, DROPPED)
        text = LogText("submission-sent", number=number, title=title) if title else LogText("submission", number=number)
        log.append(connection, user.name, "submit", text)


def drop(database: Database, user: User, number: int) -> None:
    with database.writing() as connection:
        submission = _visible(connection, user, number, DRAFT, WAITING)
        if submission.sender != user.name:
            phrase = Phrase("Only its sender can take a submission back. Return it instead.")
            raise LedgerError(Problem("not-the-sender", phrase))
        desk.close_submission(connection, number, DROPPED)
        log.append(connection, user.name, "take back", LogText("submission", number=number))


def send_back(database: Database, officer: User, number: int, why: str) -> None:
    response = responses.typed_response(why)
    if not response:
        raise LedgerError(Problem("needs-response", Phrase("Tell the arbiter what to put right.")))
    with database.writing() as connection:
        _visible(connection, officer, number, WAITING)
        desk.close_submission(connection, number, RETURNED, response)
        log.append(connection, officer.name, "return", LogText("submission", number=number), response)


def accept(database: Database, officer: User, number: int, reason: str) -> Receipt:
    with database.reading() as connection:
        submission = _visible(connection, officer, number, WAITING)
        files = desk.uploaded(connection, number)

    def close(connection: Connection, receipt: Receipt) -> None:
        _visible(connection, officer, number, WAITING)  # It may have been taken back meanwhile.
        desk.close_submission(connection, number, ACCEPTED, responses.accepted_response(connection, receipt.outcome))
        text = LogText("submission-accepted", number=number, sender=submission.sender)
        log.append(connection, officer.name, "accept", text)

    return _import(database.used_by(officer.name), submission, files, Consent(reason), close)


def return_those_naming(
    connection: Connection, records: list[Player], keys: set[str], cleaned: Callable[[str, int], str]
) -> None:
    """For an erasure: an open submission's files go if they name the person, or cannot be read to tell."""
    person = Person(records, keys, lambda text: cleaned(text, 0) != text)
    for state in (DRAFT, WAITING):
        for submission in desk.find_submissions(connection, state=state):
            files = desk.uploaded(connection, submission.number)
            if person.may_be_named(files, import_options(stored_options(submission))):
                desk.close_submission(connection, submission.number, RETURNED, responses.ERASURE)


def _visible(connection: Connection, user: User, number: int, *states: str) -> Submission:
    """An arbiter sees their own. The officer sees others' too, once they are sent. `states` are those allowed."""
    matching = desk.find_submissions(connection, number=number) if number < 2**31 else []
    for submission in matching:
        if submission.sender == user.name or (user.is_officer and submission.state != DRAFT):
            if states and submission.state not in states:
                raise _moved_on(number)
            return submission
    raise NotFound(Problem("no-such-submission", Phrase("There is no submission {number}.", number=number)))


def _moved_on(number: int) -> LedgerError:
    phrase = Phrase("Submission {number} has moved on meanwhile. Look at it again.", number=number)
    return LedgerError(Problem("submission-moved-on", phrase))


def _alter(database: Database, user: User, number: int, altered: Callable[[OptionValues], OptionValues]) -> None:
    with database.writing() as connection:
        submission = _visible(connection, user, number)
        if not may_alter(user, submission):
            raise _moved_on(number)
        options = altered(stored_options(submission))
        desk.update_submission(connection, number, options=json.dumps(options))
        action = "answer" if submission.state == DRAFT else "amend"
        log.append(connection, user.name, action, LogText("submission", number=number))


def _drop_old_drafts(connection: Connection, user: User) -> None:
    """Anybody's that have expired, and enough of this user's to leave room for one more."""
    drafts = desk.find_submissions(connection, state=DRAFT)
    own = [draft for draft in drafts if draft.sender == user.name]
    surplus = own[_MOST_DRAFTS - 1 :]
    oldest_kept = log.timestamp(_DRAFT_DAYS)
    for draft in drafts:
        if draft in surplus or draft.sent < oldest_kept:
            desk.close_submission(connection, draft.number, DROPPED)


def _import(
    database: Database,
    submission: Submission,
    files: Files,
    consent: Consent,
    then: Callable[[Connection, Receipt], None] | None = None,
) -> Receipt:
    options = import_options(stored_options(submission))
    is_typed = any(name == TYPED_FILE for name, _ in files)
    # Typed games are a batch of their own. A correction of some is not, or its games would count twice.
    use = Use.TYPED_GAMES if is_typed and not options.replace else Use.RESULTS
    return import_results(database, files, options, consent, then, use=use)


def _title_of(receipt: Receipt) -> str:
    """The events' names. Casual games have none."""
    names = [str(event.name) for event in receipt.events if not event.is_casual]
    return ", ".join(dict.fromkeys(names))[:_LONGEST_TITLE]


def _answers_by_name(connection: Connection, options: OptionValues) -> list[tuple[Phrase, Phrase]]:
    """The names in the file that the user has said are a certain player, or a new one."""
    matches: dict[str, str] = options.get("match", {})
    matched = players.players_by(connection, "id", list(matches.values()))
    answered: list[tuple[Phrase, Phrase]] = []
    for name, who in matches.items():
        label = matched[who].label if who in matched else who
        answered.append((Verbatim(name), Verbatim(label)))
    for name in options.get("new", []):
        answered.append((Verbatim(name), Phrase("A new player")))
    return answered
