"""The web desk's users and submissions, and what its pages ask of the other tables."""

from typing import NamedTuple

from sqlalchemy import delete, insert, select, update

from ledger.store.bulk import next_number
from ledger.store.database import Connection
from ledger.store.log import LogLine
from ledger.store.schema import log, submissions, uploads, users


class User(NamedTuple):
    name: str
    role: str
    password_hash: str
    token: str

    @property
    def is_officer(self) -> bool:
        return self.role == "officer"


class Submission(NamedTuple):
    number: int
    sender: str
    sent: str
    state: str
    title: str
    note: str
    options: str  # JSON.
    response: str  # See services/desk/responses.py.
    corrects: int
    kind: str = "files"
    token: str = ""


def last_change(connection: Connection) -> LogLine:
    """The log's last line, leaving out the traffic in submissions, which alters no list and no receipt."""
    is_traffic = log.c.action.in_(("upload", "answer", "submit", "take back", "return"))
    query = select(log).where(~is_traffic).order_by(log.c.number.desc()).limit(1)
    return LogLine(*connection.execute(query).one())


def find_users(connection: Connection, **equal: str) -> list[User]:
    return [User(*row) for row in connection.execute(select(users).filter_by(**equal).order_by(users.c.name))]


def drop_user(connection: Connection, name: str) -> None:
    connection.execute(delete(users).where(users.c.name == name))


def save_user(connection: Connection, user: User) -> None:
    drop_user(connection, user.name)
    connection.execute(insert(users).values(user._asdict()))


def find_submissions(connection: Connection, limit: int | None = None, **equal: str | int) -> list[Submission]:
    """The latest first."""
    query = select(submissions).filter_by(**equal).order_by(submissions.c.number.desc()).limit(limit)
    return [Submission(*row) for row in connection.execute(query)]


def waiting_submissions(connection: Connection) -> list[Submission]:
    """Those that the officer has still to decide on, the oldest first."""
    return find_submissions(connection, state="waiting")[::-1]


def add_submission(connection: Connection, submission: Submission, files: list[tuple[str, bytes]]) -> int:
    number = next_number(connection, submissions)
    connection.execute(insert(submissions).values(submission._replace(number=number)._asdict()))
    for position, (name, data) in enumerate(files):
        connection.execute(insert(uploads).values(submission=number, position=position, name=name, data=data))
    return number


def update_submission(connection: Connection, number: int, **values: str) -> None:
    connection.execute(update(submissions).where(submissions.c.number == number).values(values))


def uploaded(connection: Connection, number: int) -> list[tuple[str, bytes]]:
    query = select(uploads.c.name, uploads.c.data).where(uploads.c.submission == number).order_by(uploads.c.position)
    return [(name, bytes(data)) for name, data in connection.execute(query)]


def upload_names(connection: Connection, number: int) -> list[str]:
    query = select(uploads.c.name).where(uploads.c.submission == number).order_by(uploads.c.position)
    return list(connection.scalars(query))


def replace_upload(connection: Connection, number: int, data: bytes) -> None:
    """For a submission that has only one."""
    connection.execute(update(uploads).where(uploads.c.submission == number).values(data=data))


def submissions_with_uploads(connection: Connection) -> list[Submission]:
    query = select(submissions).where(submissions.c.number.in_(select(uploads.c.submission)))
    return [Submission(*row) for row in connection.execute(query)]


def close_submission(connection: Connection, number: int, state: str, response: str = "") -> None:
    """Its files and the answers about their names go, as they hold personal data."""
    connection.execute(delete(uploads).where(uploads.c.submission == number))
    update_submission(connection, number, state=state, response=response, options="{}")
