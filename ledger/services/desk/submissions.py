"""Reports that arbiters send in. Nothing in one is stored as a game until the officer accepts it."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import Literal

from ledger.errors import LedgerError, NotFound, Refused
from ledger.messages import Phrase
from ledger.names import name_keys
from ledger.options import ImportOptions, Use
from ledger.questions import Question
from ledger.readers import read_results
from ledger.services.changes import Consent
from ledger.services.imports.results import import_results
from ledger.store import desk, log, players
from ledger.store.database import Connection, Database, Unusable
from ledger.store.desk import Submission, User
from ledger.store.players import Player
from ledger.views.receipts import Receipt

DRAFT, WAITING, ACCEPTED, RETURNED, DROPPED = "draft", "waiting", "accepted", "returned", "dropped"
_DRAFT_DAYS, _MOST_DRAFTS = 14, 20
_ERASED = Phrase("A player who may be named in it has been erased, so its files were removed. Please send it again.")


@dataclass
class Choices:
    """`import`'s flags, as a form gives them."""

    event: str = ""
    date: str = ""
    speed: str = ""
    date_order: Literal["dmy", "mdy", "ymd"] | None = None
    ids: Literal["fide", "own", "none"] = "fide"
    encoding: str = ""
    columns: str = ""
    season: bool = False
    match_games: int = 0
    replace: bool = False
    remove_missing: bool = False
    not_duplicate: bool = False
    answers: dict[str, str] = field(default_factory=dict)  # A name, and who it is; "" for a new player.
    # The officer's alone:
    waive_time: bool = False
    ratings: Literal["guest", "start"] | None = None
    match: dict[str, str] = field(default_factory=dict)
    new: tuple[str, ...] = ()
    list: str = ""

    def reading(self) -> ImportOptions:  # TRANSITIONAL: Choices goes; store what ImportOptions.given takes
        return self.importing()

    def importing(self) -> ImportOptions:
        return ImportOptions.given(asdict(self), Use.RESULTS)


@dataclass
class Review:
    submission: Submission
    choices: Choices
    files: list[str]  # Their names; none once it is closed.
    answered: dict[str, str]  # For each id given as an answer, the player's name and id.
    receipt: Receipt | None = None  # What accepting it now would do.
    problems: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)


def _choices(submission: Submission) -> Choices:
    return Choices(**json.loads(submission.options))


def _visible(connection: Connection, user: User, number: int, *states: str) -> Submission:
    """An arbiter sees their own. The officer sees others' too, once they are sent."""
    found = desk.find_submissions(connection, number=number) if number < 2**31 else []
    if not found or (found[0].sender != user.name and (user.role != "officer" or found[0].state == DRAFT)):
        raise NotFound(Phrase("There is no submission {number}.", number=number))
    if states and found[0].state not in states:
        raise LedgerError(Phrase("Submission {number} has moved on meanwhile. Look at it again.", number=number))
    return found[0]


def list_submissions(database: Database, user: User) -> list[Submission]:
    """Those that wait for the officer first."""
    with database.reading() as connection:
        found = desk.find_submissions(connection, 100, sender=user.name)
        if user.role == "officer":
            others = desk.find_submissions(connection, state=WAITING) + desk.find_submissions(connection, 100)
            found += [each for each in others if each.state not in (DRAFT, DROPPED)]
    return sorted(set(found), key=lambda each: (each.state != WAITING, -each.number))


def start(database: Database, user: User, files: list[tuple[str, bytes]], choices: Choices, corrects: int = 0) -> int:
    with database.writing() as connection:
        if corrects:
            _visible(connection, user, corrects)
        drafts = desk.find_submissions(connection, state=DRAFT)
        surplus = [each for each in drafts if each.sender == user.name][_MOST_DRAFTS - 1 :]
        for stale in (each for each in drafts if each in surplus or each.sent < log.timestamp(_DRAFT_DAYS)):
            desk.close_submission(connection, stale.number, DROPPED)
        title = choices.event or ", ".join(name for name, _ in files)[:200]
        draft = Submission(0, user.name, log.timestamp(), DRAFT, title, "", json.dumps(asdict(choices)), "", corrects)
        number = desk.add_submission(connection, draft, files)
        log.append(connection, user.name, "upload", f"submission {number}")
        return number


def contents(database: Database, user: User, number: int) -> tuple[Choices, list[tuple[str, bytes]]]:
    with database.reading() as connection:
        return _choices(_visible(connection, user, number)), desk.uploaded(connection, number)


def review(database: Database, user: User, number: int) -> Review:
    with database.reading() as connection:
        submission, files = _visible(connection, user, number), desk.uploaded(connection, number)
        choices = _choices(submission)
        answered = players.players_by(connection, "id", list(choices.answers.values()))
    found = Review(
        submission, choices, [name for name, _ in files], {key: each.label for key, each in answered.items()}
    )
    try:
        if files:
            found.receipt = import_results(database, files, found.choices.importing(), Consent(dry_run=True))
    except Refused as refusal:
        found.questions, found.problems = refusal.questions, list(map(str, refusal.faults))
    except Unusable:
        raise
    except LedgerError as error:
        found.problems = [str(error)]
    return found


def choose(database: Database, user: User, number: int, changed: Callable[[Choices], Choices]) -> None:
    """Once it is sent, only the officer can alter it."""
    with database.writing() as connection:
        submission = _visible(connection, user, number, DRAFT, *[WAITING] * (user.role == "officer"))
        desk.update_submission(connection, number, options=json.dumps(asdict(changed(_choices(submission)))))
        log.append(connection, user.name, "answer" if submission.state == DRAFT else "amend", f"submission {number}")


def send(database: Database, user: User, number: int, note: str) -> None:
    receipt = review(database, user, number).receipt
    with database.writing() as connection:
        submission = _visible(connection, user, number, DRAFT)
        if not receipt:
            raise LedgerError(Phrase("Put the problems right and answer the questions first."))
        title = ", ".join(dict.fromkeys(event.name for event in receipt.events))[:200] or submission.title
        desk.update_submission(connection, number, state=WAITING, sent=log.timestamp(), note=note, title=title)
        for earlier in desk.find_submissions(connection, number=submission.corrects, state=WAITING, sender=user.name):
            desk.close_submission(connection, earlier.number, DROPPED)
        log.append(connection, user.name, "submit", f"submission {number}: {title}")


def drop(database: Database, user: User, number: int) -> None:
    with database.writing() as connection:
        if _visible(connection, user, number, DRAFT, WAITING).sender != user.name:
            raise LedgerError(Phrase("Only its sender can take a submission back. Return it instead."))
        desk.close_submission(connection, number, DROPPED)
        log.append(connection, user.name, "take back", f"submission {number}")


def send_back(database: Database, officer: User, number: int, why: str) -> None:
    if not why.strip():
        raise LedgerError(Phrase("Tell the arbiter what to put right."))
    with database.writing() as connection:
        _visible(connection, officer, number, WAITING)
        desk.close_submission(connection, number, RETURNED, why)
        log.append(connection, officer.name, "return", f"submission {number}", why)


def accept(database: Database, officer: User, number: int, reason: str) -> Receipt:
    with database.reading() as connection:
        submission, files = _visible(connection, officer, number, WAITING), desk.uploaded(connection, number)

    def close(connection: Connection, receipt: Receipt) -> None:
        _visible(connection, officer, number, WAITING)
        desk.close_submission(connection, number, ACCEPTED, str(receipt.outcome.summary))
        log.append(connection, officer.name, "accept", f"submission {number} from {submission.sender}")

    options = _choices(submission).importing()
    return import_results(database.used_by(officer.name), files, options, Consent(reason), close)


def return_those_naming(
    connection: Connection, records: list[Player], keys: set[str], cleaned: Callable[[str, int], str]
) -> None:
    """For an erasure: an open submission's files go if they name the person, or cannot be read to tell."""
    ids = {each for player in records for each in (player.id, player.fide_id) if each}
    for submission in (each for state in (DRAFT, WAITING) for each in desk.find_submissions(connection, state=state)):
        choices = _choices(submission)
        texts = [choices.event, *choices.answers, *choices.answers.values()]
        is_named = False
        for name, data in desk.uploaded(connection, submission.number):
            reading, reports = read_results(name, data, choices.reading())
            people = [entrant for report in reports for entrant in report.entrants]
            is_named |= bool(reading.problems) or any({each.name, each.id, each.fide_id} & ids for each in people)
            is_named |= any(keys & {*name_keys(each.name)} for each in people)
            texts.append(data.decode(errors="ignore"))
        if is_named or any(cleaned(text, 0) != text for text in texts):
            desk.close_submission(connection, submission.number, RETURNED, str(_ERASED))
